"""The ModR/M byte: a register, and a register or memory operand."""

from machines.core.jit import compiled, inline
from machines.cpu.i8088.bus_unit import fetch, fetch_signed, fetch_word, load, spend, store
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
BASES = (BX, BX, BP, BP, SI, DI, BP, BX)
INDEXES = (SI, DI, SI, DI)
ADDRESS_CYCLES = (7, 8, 8, 7, 5, 5, 5, 5)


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


@compiled
def _locate(m: I8088Board, modrm: int) -> None:
    cpu, mode, form = m.cpu, modrm >> 6, modrm & 7
    if mode == NO_DISPLACEMENT and form == DIRECT:
        spend(m, 1)
        cpu.operand_offset = fetch_word(m)
        cpu.operand_segment = data_segment(cpu, DS)
        spend(m, 3)
        return
    offset = cpu.registers[BASES[form] & 7]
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
    cpu.operand_offset = offset & 0xFFFF
    cpu.operand_segment = data_segment(cpu, SS if BASES[form] == BP else DS)


@inline
def fetch_modrm(m: I8088Board) -> int:
    """Also fetches any displacement, and works out where a memory operand is."""
    modrm = fetch(m)
    if in_memory(modrm):
        _locate(m, modrm)
    return modrm


@inline
def read_operand(m: I8088Board, modrm: int, wide: bool) -> int:
    if in_memory(modrm):
        value = load(m, m.cpu.operand_segment, m.cpu.operand_offset, wide)
        spend(m, 2)
        return value
    return get_register(m.cpu, modrm & 7, wide)


@inline
def write_operand(m: I8088Board, modrm: int, wide: bool, value: int) -> None:
    if in_memory(modrm):
        spend(m, 3)
        store(m, m.cpu.operand_segment, m.cpu.operand_offset, wide, value)
    else:
        set_register(m.cpu, modrm & 7, wide, value)


@inline
def read_far_pointer(m: I8088Board) -> tuple[int, int]:
    """The segment and the offset. With a register operand, the chip uses the last address."""
    cpu = m.cpu
    offset = load(m, cpu.operand_segment, cpu.operand_offset, True)
    spend(m, 6)
    return load(m, cpu.operand_segment, cpu.operand_offset + 2, True), offset
