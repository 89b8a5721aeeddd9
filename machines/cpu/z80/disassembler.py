"""Z80 instructions as text, in Zilog's syntax as Pasmo and most assemblers read it.

Bytes that have no mnemonic of their own, or that an assembler would encode differently, come out
as `defb` with what they do in a comment. So every listing assembles back to the same bytes.
"""

from machines.core.processor import Flow, Instruction, Peek

# In templates: {n} a byte, {nn} a word, {e} a relative jump;
# {hl}, {h}, {l} and {m} are HL, its halves and (HL), or what a prefix makes of them.
REGISTERS = ("b", "c", "d", "e", "{h}", "{l}", "{m}", "a")
PLAIN_REGISTERS = ("b", "c", "d", "e", "h", "l", "(hl)", "a")
PAIRS = ("bc", "de", "{hl}", "sp")
STACKED_PAIRS = ("bc", "de", "{hl}", "af")
CONDITIONS = ("nz", "z", "nc", "c", "po", "pe", "p", "m")
OPERATIONS = ("add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp ")
SHIFTS = ("rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl")
BLOCKS = (
    ("ldi", "cpi", "ini", "outi"),
    ("ldd", "cpd", "ind", "outd"),
    ("ldir", "cpir", "inir", "otir"),
    ("lddr", "cpdr", "indr", "otdr"),
)
INDEXES = {0xDD: "ix", 0xFD: "iy"}
BITS_PREFIX = 0xCB
EXTENDED_PREFIX = 0xED
MEMORY = 6
FLOWS = {
    "jp": Flow.JUMP, "jr": Flow.JUMP, "djnz": Flow.JUMP, "call": Flow.CALL, "rst": Flow.CALL,
    "ret": Flow.RETURN, "reti": Flow.RETURN, "retn": Flow.RETURN,
}  # fmt: skip


def _first_quarter(row: int, column: int) -> str:
    pair, odd, register = PAIRS[row >> 1], row & 1, REGISTERS[row]
    place, held = (("(bc)", "a"), ("(de)", "a"), ("({nn})", "{hl}"), ("({nn})", "a"))[row >> 1]
    return (
        ("nop", "ex af,af'", "djnz {e}", "jr {e}", *(f"jr {c},{{e}}" for c in CONDITIONS))[row],
        f"add {{hl}},{pair}" if odd else f"ld {pair},{{nn}}",
        f"ld {held},{place}" if odd else f"ld {place},{held}",
        f"dec {pair}" if odd else f"inc {pair}",
        f"inc {register}",
        f"dec {register}",
        f"ld {register},{{n}}",
        ("rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf")[row],
    )[column]


def _load(target: int, source: int) -> str:
    if target == MEMORY:
        return "halt" if source == MEMORY else f"ld {{m}},{PLAIN_REGISTERS[source]}"
    return f"ld {(PLAIN_REGISTERS if source == MEMORY else REGISTERS)[target]},{REGISTERS[source]}"


def _last_quarter(row: int, column: int) -> str:
    pair, odd, condition = STACKED_PAIRS[row >> 1], row & 1, CONDITIONS[row]
    return (
        f"ret {condition}",
        ("ret", "exx", "jp ({hl})", "ld sp,{hl}")[row >> 1] if odd else f"pop {pair}",
        f"jp {condition},{{nn}}",
        ("jp {nn}", "", "out ({n}),a", "in a,({n})", "ex (sp),{hl}", "ex de,hl", "di", "ei")[row],
        f"call {condition},{{nn}}",
        "call {nn}" if odd else f"push {pair}",
        OPERATIONS[row] + "{n}",
        f"rst ${row * 8:02x}",
    )[column]


def _unprefixed(opcode: int) -> str:
    row, column = opcode >> 3 & 7, opcode & 7
    match opcode >> 6:
        case 0:
            return _first_quarter(row, column)
        case 1:
            return _load(row, column)
        case 2:
            return OPERATIONS[row] + REGISTERS[column]
        case _:
            return _last_quarter(row, column)


def _bits(opcode: int, operand: str) -> str:
    row = opcode >> 3 & 7
    return (f"{SHIFTS[row]} ", f"bit {row},", f"res {row},", f"set {row},")[opcode >> 6] + operand


def _extended(opcode: int) -> tuple[str, bool]:
    """The template, and whether this is the encoding that an assembler gives it."""
    quarter, row, column = opcode >> 6, opcode >> 3 & 7, opcode & 7
    if quarter == 2 and row >= 4 and column < 4:
        return BLOCKS[row - 4][column], True
    if quarter != 1:
        return "nop", False
    pair, odd, register = PAIRS[row >> 1], row & 1, PLAIN_REGISTERS[row]
    return (
        ("in f,(c)", False) if row == MEMORY else (f"in {register},(c)", True),
        ("out (c),0", False) if row == MEMORY else (f"out (c),{register}", True),
        (f"{'adc' if odd else 'sbc'} hl,{pair}", True),
        (f"ld {pair},({{nn}})" if odd else f"ld ({{nn}}),{pair}", pair != "{hl}"),
        ("neg", row == 0),
        ("reti" if row == 1 else "retn", row < 2),
        (f"im {(0, 0, 1, 2)[row & 3]}", row in (0, 2, 3)),
        (("ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld", "nop", "nop")[row], row < 6),
    )[column]


class _Reader:
    """Takes one instruction's bytes. As a mapping it fills in a template, operand by operand."""

    def __init__(self, peek: Peek, address: int) -> None:
        self.peek, self.address = peek, address
        self.taken: list[int] = []
        self.index = ""
        self.used_index = False
        self.target: int | None = None

    def ahead(self) -> int:
        return self.peek((self.address + len(self.taken)) & 0xFFFF)

    def byte(self) -> int:
        self.taken.append(self.ahead())
        return self.taken[-1]

    def signed(self) -> int:
        return (self.byte() ^ 0x80) - 0x80

    def __getitem__(self, operand: str) -> str:
        if operand == "n":
            return f"${self.byte():02x}"
        if operand == "e":
            self.target = (self.signed() + self.address + len(self.taken)) & 0xFFFF
        elif operand == "nn":
            self.target = self.byte() | self.byte() << 8
        else:
            return self._register(operand)
        return f"${self.target:04x}"

    def _register(self, name: str) -> str:
        if not self.index:
            return "(hl)" if name == "m" else name
        self.used_index = True
        if name != "m":
            return self.index if name == "hl" else self.index + name
        displacement = self.signed()
        return f"({self.index}{'-' if displacement < 0 else '+'}${abs(displacement):02x})"


def _decode(reader: _Reader) -> tuple[str, bool]:
    opcode = reader.byte()
    if opcode == EXTENDED_PREFIX:
        template, is_usual = _extended(reader.byte())
        return template.format_map(reader), is_usual
    if opcode in INDEXES:
        if reader.ahead() in (*INDEXES, EXTENDED_PREFIX):
            return "nop", False
        reader.index, opcode = INDEXES[opcode], reader.byte()
    if opcode != BITS_PREFIX:
        return _unprefixed(opcode).format_map(reader), reader.used_index or not reader.index
    memory, opcode = reader["m"], reader.byte()
    register = PLAIN_REGISTERS[opcode & 7]
    if not reader.index:
        return _bits(opcode, register), True
    copies = opcode & 7 != MEMORY and opcode >> 6 != 1
    return _bits(opcode, f"{memory},{register}" if copies else memory), opcode & 7 == MEMORY


def disassemble(peek: Peek, address: int) -> Instruction:
    reader = _Reader(peek, address)
    text, is_usual = _decode(reader)
    mnemonic, _, operands = text.partition(" ")
    target, target_text = reader.target, ""
    if mnemonic == "rst":
        target, target_text = int(operands[1:], 16), operands
    elif target is not None:
        target_text = f"${target:04x}"
    if not is_usual:
        text = f"defb {','.join(f'${byte:02x}' for byte in reader.taken)} ; {text}"
    flow = FLOWS.get(mnemonic, Flow.ONWARD)
    return Instruction(text, len(reader.taken), flow, target, target_text)
