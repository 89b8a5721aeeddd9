"""Instructions as text, in Motorola's syntax."""

import itertools

from machines.core.processor import Flow, Instruction, Peek
from machines.cpu.m68000 import arithmetic
from machines.cpu.m68000.control import FROM_USP
from machines.cpu.m68000.moves import MOVEP_TO_MEMORY, exchanged, move_target
from machines.cpu.m68000.opcodes import VARIANT_OF, VARIANTS, Kind
from machines.cpu.m68000.operands import LONG_INDEX, Mode, mode_of, upper_register
from machines.cpu.m68000.state import (
    A0,
    ADDRESS_MASK,
    BYTE,
    LONG,
    LONG_MASK,
    WORD,
    mask_of,
    signed,
)

REGISTERS = tuple(f"{bank}{number}" for bank in "da" for number in range(8))
CONDITIONS = "t f hi ls cc cs ne eq vc vs pl mi ge lt gt le".split()
SUFFIXES = {BYTE: ".b", WORD: ".w", LONG: ".l"}
FLOWS = {
    **dict.fromkeys((Kind.BCC, Kind.DBCC, Kind.JMP), Flow.JUMP),
    **dict.fromkeys((Kind.BSR, Kind.JSR, Kind.TRAP), Flow.CALL),
    **dict.fromkeys((Kind.RTS, Kind.RTE, Kind.RTR), Flow.RETURN),
}


def _number(value: int) -> str:
    return str(value) if abs(value) < 10 else f"{'-' * (value < 0)}${abs(value):x}"


def _register_list(chosen: int) -> str:
    runs = []
    for (_, is_chosen), run in itertools.groupby(range(16), lambda n: (n // 8, chosen >> n & 1)):
        first, *rest = (REGISTERS[number] for number in run)
        if is_chosen:
            runs.append(f"{first}-{rest[-1]}" if rest else first)
    return "/".join(runs) or "#0"


class _Decoder:
    """Each operand takes its extension words as it is spelled, so spell them in order."""

    def __init__(self, peek: Peek, address: int) -> None:
        self.peek, self.next = peek, address
        self.target: int | None = None
        self.opcode = self.word()
        self.kind, operation, self.size = VARIANTS[VARIANT_OF[self.opcode]]
        self.name = operation.name.lower()
        self.suffix = "" if self.name.endswith("bcd") else SUFFIXES[self.size]
        upper, lower = upper_register(self.opcode), self.opcode & 7
        self.dx, self.ax, self.dy, self.ay = f"d{upper}", f"a{upper}", f"d{lower}", f"a{lower}"

    def word(self) -> int:
        self.next += 2
        return self.peek(self.next - 2 & ADDRESS_MASK) << 8 | self.peek(
            self.next - 1 & ADDRESS_MASK
        )

    def label(self, address: int) -> str:
        if self.target is None:
            self.target = address & ADDRESS_MASK
        return f"${address & LONG_MASK:x}"

    def relative(self) -> str:
        return self.label(self.next + signed(self.word(), WORD))

    def immediate(self) -> str:
        value = self.word() << 16 | self.word() if self.size == LONG else self.word()
        return f"#{_number(value & mask_of(self.size))}"

    def indexed(self, base: str) -> str:
        place, extension = self.next, self.word()
        distance = signed(extension, BYTE)
        offset = self.label(place + distance) if base == "pc" else _number(distance)
        width = "l" if extension & LONG_INDEX else "w"
        return f"{offset}({base},{REGISTERS[extension >> 12]}.{width})"

    def ea(self, ea: int | None = None) -> str:
        ea = self.opcode & 63 if ea is None else ea
        base = REGISTERS[A0 + (ea & 7)]
        match mode_of(ea):
            case Mode.DATA | Mode.ADDRESS:
                return REGISTERS[ea]
            case Mode.INDIRECT:
                return f"({base})"
            case Mode.POSTINCREMENT:
                return f"({base})+"
            case Mode.PREDECREMENT:
                return f"-({base})"
            case Mode.DISPLACEMENT:
                return f"{_number(signed(self.word(), WORD))}({base})"
            case Mode.INDEX:
                return self.indexed(base)
            case Mode.ABSOLUTE_SHORT:
                return f"({self.label(signed(self.word(), WORD))}).w"
            case Mode.ABSOLUTE_LONG:
                return f"({self.label(self.word() << 16 | self.word())}).l"
            case Mode.PC_DISPLACEMENT:
                return f"{self.relative()}(pc)"
            case Mode.PC_INDEX:
                return self.indexed("pc")
        return self.immediate()

    def move(self) -> str:
        opcode, suffix = self.opcode, self.suffix
        match self.kind:
            case Kind.MOVEA:
                return f"movea{suffix} {self.ea()},{self.ax}"
            case Kind.MOVEQ:
                return f"moveq #{_number(signed(opcode, BYTE))},{self.dx}"
            case Kind.MOVEM_STORE:
                chosen = self.word()
                if mode_of(opcode & 63) == Mode.PREDECREMENT:
                    chosen = int(f"{chosen:016b}"[::-1], 2)
                return f"movem{suffix} {_register_list(chosen)},{self.ea()}"
            case Kind.MOVEM_LOAD:
                chosen = self.word()
                return f"movem{suffix} {self.ea()},{_register_list(chosen)}"
            case Kind.MOVEP:
                pair = [self.ea(Mode.DISPLACEMENT << 3 | opcode & 7), self.dx]
                return f"movep{suffix} {','.join(pair[:: -1 if opcode & MOVEP_TO_MEMORY else 1])}"
            case Kind.LEA:
                return f"lea {self.ea()},{self.ax}"
            case Kind.PEA:
                return f"pea {self.ea()}"
            case Kind.EXG:
                return "exg " + ",".join(REGISTERS[number] for number in exchanged(opcode))
            case Kind.SWAP:
                return f"swap {self.dy}"
            case Kind.EXT:
                return f"ext{suffix} {self.dy}"
            case Kind.LINK:
                return f"link {self.ay},#{_number(signed(self.word(), WORD))}"
            case Kind.UNLK:
                return f"unlk {self.ay}"
        return f"move{suffix} {self.ea()},{self.ea(move_target(opcode))}"

    def calculation(self) -> str:
        opcode, name, suffix = self.opcode, self.name, self.suffix
        match self.kind:
            case Kind.TO_REGISTER:
                return f"{name}{suffix} {self.ea()},{self.dx}"
            case Kind.FROM_REGISTER:
                return f"{name}{suffix} {self.dx},{self.ea()}"
            case Kind.TO_ADDRESS:
                return f"{name}a{suffix} {self.ea()},{self.ax}"
            case Kind.IMMEDIATE:
                return f"{name}i{suffix} {self.immediate()},{self.ea()}"
            case Kind.QUICK:
                return f"{name}q{suffix} #{arithmetic.quick_value(opcode)},{self.ea()}"
            case Kind.EXTENDED if opcode & arithmetic.IN_MEMORY:
                return f"{name}{suffix} -({self.ay}),-({self.ax})"
            case Kind.EXTENDED:
                return f"{name}{suffix} {self.dy},{self.dx}"
            case Kind.CMPM:
                return f"cmpm{suffix} ({self.ay})+,({self.ax})+"
            case Kind.UNARY:
                return f"{name}{suffix} {self.ea()}"
            case Kind.TST | Kind.TAS:
                return f"{self.kind.name.lower()}{suffix} {self.ea()}"
            case Kind.SCC:
                return f"s{CONDITIONS[opcode >> 8 & 15]} {self.ea()}"
            case Kind.BIT:
                number = self.dx if opcode & arithmetic.BIT_IN_REGISTER else self.immediate()
                return f"{arithmetic.BitAction(opcode >> 6 & 3).name.lower()} {number},{self.ea()}"
            case Kind.SHIFT | Kind.SHIFT_MEMORY:
                return f"{name}{'l' if opcode & arithmetic.LEFT else 'r'}{suffix} {self.shifted()}"
            case Kind.MULTIPLY | Kind.DIVIDE:
                sign = "s" if opcode & arithmetic.SIGNED else "u"
                return f"{self.kind.name[:3].lower()}{sign}.w {self.ea()},{self.dx}"
        return f"chk.w {self.ea()},{self.dx}"

    def shifted(self) -> str:
        if self.kind is Kind.SHIFT_MEMORY:
            return self.ea()
        if self.opcode & arithmetic.COUNT_IN_REGISTER:
            return f"{self.dx},{self.dy}"
        return f"#{arithmetic.quick_value(self.opcode)},{self.dy}"

    def control(self) -> str:
        opcode, name, condition = self.opcode, self.kind.name.lower(), self.opcode >> 8 & 15
        status = "ccr" if self.size == BYTE else "sr"
        match self.kind:
            case Kind.BCC | Kind.BSR:
                name = "b" + ["ra", "sr", *CONDITIONS[2:]][condition]
                if opcode & 0xFF:
                    return f"{name}.s {self.label(self.next + signed(opcode, BYTE))}"
                return f"{name}.w {self.relative()}"
            case Kind.DBCC:
                return f"db{CONDITIONS[condition]} {self.dy},{self.relative()}"
            case Kind.JMP | Kind.JSR:
                return f"{name} {self.ea()}"
            case Kind.TRAP:
                return f"trap #{opcode & 15}"
            case Kind.STOP:
                return f"stop {self.immediate()}"
            case Kind.TO_STATUS:
                return f"{self.name}i{self.suffix} {self.immediate()},{status}"
            case Kind.MOVE_TO_STATUS:
                self.size = WORD
                return f"move.w {self.ea()},{status}"
            case Kind.MOVE_FROM_SR:
                return f"move.w sr,{self.ea()}"
            case Kind.MOVE_USP:
                return f"move.l usp,{self.ay}" if opcode & FROM_USP else f"move.l {self.ay},usp"
        return name

    def text(self) -> str:
        if self.kind >= Kind.BCC:
            return self.control()
        if self.kind >= Kind.TO_REGISTER:
            return self.calculation()
        return self.move() if self.kind >= Kind.MOVE else f"dc.w ${self.opcode:04x}"


def disassemble(peek: Peek, address: int) -> Instruction:
    decoder = _Decoder(peek, address)
    text, target = decoder.text(), decoder.target
    spelled = "" if target is None else f"${target:x}"
    flow = FLOWS.get(decoder.kind, Flow.ONWARD)
    return Instruction(text, decoder.next - address, flow, target, spelled * (spelled in text))
