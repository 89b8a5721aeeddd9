"""The Z80 for the debugger and scripts."""

from collections.abc import Callable
from types import MappingProxyType

from machines.core.processor import GdbTarget, Instruction, Peek, Processor
from machines.cpu.z80.disassembler import disassemble
from machines.cpu.z80.state import Z80, Flag, refresh, set_refresh

# The record's field for each register that is one.
WORDS = {
    **{name: name for name in ("bc", "de", "hl", "ix", "iy", "sp", "pc", "wz")},
    **{f"{name}'": f"other_{name}" for name in ("af", "bc", "de", "hl")},
}
FIELDS = WORDS | {name: name for name in ("a", "f", "i", "iff1", "iff2")} | {"im": "interrupt_mode"}
# Each half's pair, and its shift within that.
HALVES = {
    "b": ("bc", 8), "c": ("bc", 0), "d": ("de", 8), "e": ("de", 0), "h": ("hl", 8), "l": ("hl", 0),
    "ixh": ("ix", 8), "ixl": ("ix", 0), "iyh": ("iy", 8), "iyl": ("iy", 0),
}  # fmt: skip


class Z80Processor(Processor):
    name = "Z80"
    byte_order = "little"
    address_bits = 16
    widths = MappingProxyType(
        dict.fromkeys(("af", *WORDS), 16)
        | dict.fromkeys(("a", "f", *HALVES, "i", "r"), 8)
        | {"im": 2, "iff1": 1, "iff2": 1}
    )
    shown = (
        "af", "bc", "de", "hl", "ix", "iy", "sp", "pc",
        "af'", "bc'", "de'", "hl'", "i", "r", "im", "iff1",
    )  # fmt: skip
    arguments = ("a", "bc", "de", "hl")
    flags_register = "f"
    flag_masks = MappingProxyType(
        {
            "s": Flag.SIGN,
            "z": Flag.ZERO,
            "h": Flag.HALF_CARRY,
            "p": Flag.PARITY,
            "n": Flag.SUBTRACT,
            "c": Flag.CARRY,
        }
    )
    gdb = GdbTarget(
        "z80",
        "org.gnu.gdb.z80.cpu",
        (
            *((name, name, 16) for name in ("af", "bc", "de", "hl", "sp", "pc", "ix", "iy")),
            *((name, name, 16) for name in ("af'", "bc'", "de'", "hl'")),
            ("ir", "", 16),
        ),
    )
    interrupt_mask = ("iff1", 1, 0)

    def __init__(self, cpu: Z80) -> None:
        self.cpu = cpu

    def get(self, register: str) -> int:
        if register in HALVES:
            pair, shift = HALVES[register]
            return self.get(pair) >> shift & 0xFF
        if register == "af":
            return self.cpu.a << 8 | self.cpu.f
        return refresh(self.cpu) if register == "r" else int(getattr(self.cpu, FIELDS[register]))

    def set(self, register: str, value: int) -> None:
        if register in HALVES:
            pair, shift = HALVES[register]
            self.set(pair, self.get(pair) & ~(0xFF << shift) | value << shift)
        elif register == "af":
            self.cpu.a, self.cpu.f = divmod(value, 0x100)
        elif register == "r":
            set_refresh(self.cpu, value)
        else:
            setattr(self.cpu, FIELDS[register], value)
        if register == "pc":
            self.cpu.halted = False

    def disassemble(self, peek: Peek, address: int) -> Instruction:
        return disassemble(peek, address)

    def call(self, address: int, poke: Callable[[int, int], None]) -> int:
        cpu, back = self.cpu, self.cpu.pc
        for byte in divmod(back, 0x100):
            cpu.sp = (cpu.sp - 1) & 0xFFFF
            poke(cpu.sp, byte)
        self.set("pc", address)
        return back
