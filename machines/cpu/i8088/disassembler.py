"""Instructions as nasm reads them. What nasm has no name for is shown as bytes, with a comment."""

import re
from collections.abc import Callable

from machines.core.processor import Flow, Instruction
from machines.cpu.i8088.prefixes import MOST_PREFIXES, PREFIXES, SEGMENT_PREFIXES
from machines.cpu.i8088.state import Prefix, linear, signed

BYTE_REGISTERS = ("al", "cl", "dl", "bl", "ah", "ch", "dh", "bh")
WORD_REGISTERS = ("ax", "cx", "dx", "bx", "sp", "bp", "si", "di")
SEGMENTS = ("es", "cs", "ss", "ds")
ADDRESSES = ("bx+si", "bx+di", "bp+si", "bp+di", "si", "di", "bp", "bx")
ARITHMETIC = ("add", "or", "adc", "sbb", "and", "sub", "xor", "cmp")
SHIFTS = ("rol", "ror", "rcl", "rcr", "shl", "shr", "?setmo", "sar")
CONDITIONS = "o no c nc z nz na a s ns pe po l nl ng g".split()

# Operands: E is the ModR/M operand, M the same if it must be memory, G its register, S its
# segment register, I an immediate, J a jump's distance, O a plain address, P a far address.
# Sizes: b byte, w word, s a byte that is sign-extended. A "?" marks what nasm can't assemble.
Form = str | tuple[str, ...]


def _group(names: tuple[str, ...], operands: str) -> tuple[str, ...]:
    return tuple(f"{name} {operands}" for name in names)


def _unary(size: str) -> tuple[str, ...]:
    others = _group(("not", "neg", "mul", "imul", "div", "idiv"), f"E{size}")
    return (f"test E{size},I{size}",) * 2 + others


def _first_quarter() -> list[Form]:
    forms = ("Eb,Gb", "Ew,Gw", "Gb,Eb", "Gw,Ew", "al,Ib", "ax,Iw")
    ends = [(f"push {segment}", f"pop {segment}") for segment in SEGMENTS]
    ends += [("?prefix", name) for name in ("daa", "das", "aaa", "aas")]
    rows = zip(ARITHMETIC, ends, strict=True)
    return [text for name, end in rows for text in (*(f"{name} {form}" for form in forms), *end)]


_INDIRECT = ("inc Ew", "dec Ew", "call Ew", "call far Mw", "jmp Ew", "jmp far Mw", "push Ew")
FORMS: tuple[Form, ...] = (
    *_first_quarter(),
    *(f"{name} {word}" for name in ("inc", "dec", "push", "pop") for word in WORD_REGISTERS),
    *[f"j{condition} short Js" for condition in CONDITIONS] * 2,
    *(_group(ARITHMETIC, operands) for operands in ("Eb,Ib", "Ew,Iw", "Eb,Ib", "Ew,Is")),
    "test Eb,Gb", "test Ew,Gw", "xchg Gb,Eb", "xchg Gw,Ew",
    "mov Eb,Gb", "mov Ew,Gw", "mov Gb,Eb", "mov Gw,Ew", "mov Ew,Sw", "lea Gw,Mw", "mov Sw,Ew",
    "pop Ew", "nop", *(f"xchg ax,{register}" for register in WORD_REGISTERS[1:]),
    "cbw", "cwd", "call Pw", "wait", "pushf", "popf", "sahf", "lahf",
    "mov al,Ob", "mov ax,Ow", "mov Ob,al", "mov Ow,ax", "movsb", "movsw", "cmpsb", "cmpsw",
    "test al,Ib", "test ax,Iw", "stosb", "stosw", "lodsb", "lodsw", "scasb", "scasw",
    *(f"mov {register},Ib" for register in BYTE_REGISTERS),
    *(f"mov {register},Iw" for register in WORD_REGISTERS),
    "ret Iw", "ret", "ret Iw", "ret", "les Gw,Mw", "lds Gw,Mw", "mov Eb,Ib", "mov Ew,Iw",
    "retf Iw", "retf", "retf Iw", "retf", "int3", "int Ib", "into", "iret",
    *(_group(SHIFTS, operands) for operands in ("Eb,1", "Ew,1", "Eb,cl", "Ew,cl")),
    "aam Ib", "aad Ib", "salc", "xlatb", *["?esc Ew"] * 8,
    "loopne Js", "loope Js", "loop Js", "jcxz Js", "in al,Ib", "in ax,Ib", "out Ib,al", "out Ib,ax",
    "call Jw", "jmp near Jw", "jmp Pw", "jmp short Js",
    "in al,dx", "in ax,dx", "out dx,al", "out dx,ax",
    *["?prefix"] * 4, "hlt", "cmc", _unary("b"), _unary("w"),
    "clc", "stc", "cli", "sti", "cld", "std",
    ("inc Eb", "dec Eb", "?call Eb", "?call far Eb", "?jmp Eb", "?jmp far Eb", *["?push Eb"] * 2),
    (*_INDIRECT, "push Ew"),
)  # fmt: skip
OPERAND = re.compile("[EMGSIJOP][bws]")
FLOWS = {"call": Flow.CALL, "int": Flow.CALL, "ret": Flow.RETURN, "iret": Flow.RETURN}
FLOWS |= {"j": Flow.JUMP, "loop": Flow.JUMP}


class _Decoder:
    def __init__(self, peek: Callable[[int], int], segment: int, offset: int) -> None:
        self.peek, self.segment, self.offset = peek, segment, offset
        self.taken: list[int] = []
        self.override = ""
        self.modrm = 0
        self.is_valid = True
        self.target: int | None = None
        self.target_text = ""

    def byte(self) -> int:
        self.taken.append(self.peek(linear(self.segment, self.offset + len(self.taken) & 0xFFFF)))
        return self.taken[-1]

    def number(self, size: str) -> int:
        if size == "w":
            return self.byte() | self.byte() << 8
        return signed(self.byte(), False) if size == "s" else self.byte()

    def memory(self, address: str) -> str:
        override, self.override = self.override, ""
        return f"[{override}:{address}]" if override else f"[{address}]"

    def register_or_memory(self, size: str, is_sized: bool) -> str:
        mode, form = self.modrm >> 6, self.modrm & 7
        if mode == 3:
            return (WORD_REGISTERS if size == "w" else BYTE_REGISTERS)[form]
        if mode == 0:
            address = f"{self.number('w'):#x}" if form == 6 else ADDRESSES[form]
        else:
            address = f"{ADDRESSES[form]}{self.number('s' if mode == 1 else 'w'):+#x}"
        return ("" if is_sized else "word " if size == "w" else "byte ") + self.memory(address)

    def operand(self, found: re.Match[str]) -> str:
        kind, size = found[0][0], found[0][1]
        if kind in "EM":
            self.is_valid &= kind == "E" or self.modrm >> 6 != 3
            is_sized = kind == "M" or bool(re.search("[GS][bw]", found.string))
            return self.register_or_memory(size, is_sized)
        if kind == "G":
            return (WORD_REGISTERS if size == "w" else BYTE_REGISTERS)[self.modrm >> 3 & 7]
        if kind == "S":
            return SEGMENTS[self.modrm >> 3 & 3]
        if kind == "O":
            return self.memory(f"{self.number('w'):#x}")
        value = self.number(size)
        if kind == "I":
            return f"{value:#x}"
        segment = self.number("w") if kind == "P" else self.segment
        offset = value if kind == "P" else self.offset + len(self.taken) + value & 0xFFFF
        self.target = linear(segment, offset)
        self.target_text = f"{segment:#x}:{offset:#x}" if kind == "P" else f"{offset:#x}"
        return self.target_text

    def text(self) -> str:
        lock = repeat = ""
        while (opcode := self.byte()) in PREFIXES and len(self.taken) <= MOST_PREFIXES:
            if opcode in SEGMENT_PREFIXES:
                self.override = SEGMENTS[opcode >> 3 & 3]
            elif opcode >= Prefix.REPNE:
                repeat = "rep" if opcode == Prefix.REP else "repne"
            else:
                lock = "lock"
        form = FORMS[opcode]
        if isinstance(form, tuple) or re.search("[EM][bw]", form):
            self.modrm = self.byte()
        if isinstance(form, tuple):
            form = form[self.modrm >> 3 & 7]
        self.is_valid = not form.startswith("?")
        body = OPERAND.sub(self.operand, form.removeprefix("?"))
        return " ".join(filter(None, (lock, repeat, self.override, body)))


def disassemble(peek: Callable[[int], int], segment: int, offset: int) -> Instruction:
    decoder = _Decoder(peek, segment, offset)
    text = decoder.text()
    words = text.split()
    flows = (flow for start, flow in FLOWS.items() if any(w.startswith(start) for w in words))
    if not decoder.is_valid:
        text = f"db {','.join(f'{byte:#04x}' for byte in decoder.taken)} ; {text}"
    flow = next(flows, Flow.ONWARD)
    return Instruction(text, len(decoder.taken), flow, decoder.target, decoder.target_text)
