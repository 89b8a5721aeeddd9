"""The ModR/M byte: a register, and a register or memory operand."""

from machines.core.jit import inline, table
from machines.cpu.i8088.bus import fetch, fetch_signed, fetch_word, load, read, spend, write
from machines.cpu.i8088.state import (
    BP,
    BX,
    DI,
    DS,
    I8088,
    NO_OVERRIDE,
    SI,
    SS,
    I8088Board,
    get_register,
    set_register,
)

NO_DISPLACEMENT, BYTE_DISPLACEMENT, WORD_DISPLACEMENT, REGISTER_MODE = range(4)
DIRECT = 6  # with no displacement, this form is a plain address and not [bp]
# By the r/m field. The first four forms add an index to the base.
BASES = table("B", (BX, BX, BP, BP, SI, DI, BP, BX))
INDEXES = table("B", (SI, DI, SI, DI))
SEGMENTS = table("B", [SS if base == BP else DS for base in BASES])
ADDRESS_CYCLES = table("B", (7, 8, 8, 7, 5, 5, 5, 5))
READ_CYCLES, WRITE_CYCLES = 2, 3  # besides the bus's


@inline
def in_memory(modrm: int) -> bool:
    return modrm >> 6 != REGISTER_MODE


@inline
def middle(byte: int) -> int:
    """Bits 5 to 3: a register or an operation, in an opcode and in a ModR/M byte alike."""
    return byte >> 3 & 7


@inline
def data_segment(cpu: I8088, default: int) -> int:
    return cpu.segments[(default if cpu.override == NO_OVERRIDE else cpu.override) & 3]


@inline
def locate(m: I8088Board, modrm: int) -> tuple[int, int]:
    """Fetches any displacement. Returns a memory operand's segment and offset."""
    cpu, mode, form = m.cpu, modrm >> 6, modrm & 7
    if mode == NO_DISPLACEMENT and form == DIRECT:
        spend(m, 1)
        segment, offset = DS, fetch_word(m)
        spend(m, 3)
    else:
        segment, offset = SEGMENTS[form], cpu.registers[BASES[form] & 7]
        if form < len(INDEXES):
            offset += cpu.registers[INDEXES[form] & 7]
        spend(m, ADDRESS_CYCLES[form] - 1)
        if mode == BYTE_DISPLACEMENT:
            offset += fetch_signed(m)
            spend(m, 3)
        elif mode == WORD_DISPLACEMENT:
            offset += fetch_word(m)
            spend(m, 2)
        spend(m, 1)
    cpu.operand_segment, cpu.operand_offset = data_segment(cpu, segment), offset & 0xFFFF
    return cpu.operand_segment, cpu.operand_offset


@inline
def fetch_modrm(m: I8088Board) -> int:
    """Also fetches any displacement, and works out where a memory operand is."""
    modrm = fetch(m)
    if in_memory(modrm):
        locate(m, modrm)
    return modrm


@inline
def read_operand(m: I8088Board, modrm: int, wide: bool) -> int:
    if in_memory(modrm):
        value = load(m, m.cpu.operand_segment, m.cpu.operand_offset, wide)
        spend(m, READ_CYCLES)
        return value
    return get_register(m.cpu, modrm & 7, wide)


@inline
def fetch_operand(m: I8088Board, wide: bool) -> tuple[int, int]:
    """`fetch_modrm` and `read_operand` in one call. Returns both results."""
    modrm = fetch(m)
    if in_memory(modrm):
        segment, offset = locate(m, modrm)
        value = read(m, segment, offset, wide)
        spend(m, READ_CYCLES)
        return modrm, value
    return modrm, get_register(m.cpu, modrm & 7, wide)


@inline
def write_operand(m: I8088Board, modrm: int, wide: bool, value: int) -> None:
    if in_memory(modrm):
        spend(m, WRITE_CYCLES)
        write(m, m.cpu.operand_segment, m.cpu.operand_offset, wide, value)
    else:
        set_register(m.cpu, modrm & 7, wide, value)


@inline
def read_far_pointer(m: I8088Board) -> tuple[int, int]:
    """The segment and the offset. With a register operand, the chip uses the last address."""
    cpu = m.cpu
    offset = load(m, cpu.operand_segment, cpu.operand_offset, True)
    spend(m, 6)
    return load(m, cpu.operand_segment, cpu.operand_offset + 2, True), offset
