"""The 68000 as the debugger and scripts see it."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from machines.core.processor import GdbTarget, Instruction, Peek, Processor
from machines.cpu.m68000.disassembler import REGISTERS, disassemble
from machines.cpu.m68000.state import (
    ADDRESS_MASK,
    LONG,
    LONG_MASK,
    SP,
    Cpu,
    Flag,
    Pending,
    get_ccr,
    get_sr,
    set_ccr,
    set_sr,
)

_NUMBERS = {name: number for number, name in enumerate(REGISTERS)} | {"sp": SP}


class M68000(Processor):
    name = "68000"
    byte_order = "big"
    address_bits = 24
    widths: ClassVar[Mapping[str, int]] = {
        **dict.fromkeys((*_NUMBERS, "usp", "ssp", "pc"), 32),
        "sr": 16,
        "ccr": 8,
    }
    shown = (*REGISTERS, "usp", "ssp", "pc", "sr")
    arguments = ("d0", "d1", "a0", "a1")
    flags_register = "sr"
    flag_masks: ClassVar[Mapping[str, int]] = {
        flag.name.lower(): flag.value for flag in reversed(Flag)
    }
    gdb = GdbTarget(
        "m68k:68000",
        "org.gnu.gdb.m68k.core",
        (
            *((name, name, 32) for name in REGISTERS[:14]),
            ("fp", "a6", 32),
            ("sp", "sp", 32),
            ("ps", "sr", 32),
            ("pc", "pc", 32),
        ),
    )
    interrupt_mask = ("sr", 0x0700, 0x0700)

    def __init__(self, cpu: Cpu) -> None:
        self.cpu = cpu

    def _number(self, register: str) -> int | None:
        active_stack = "ssp" if self.cpu.supervisor else "usp"
        return SP if register == active_stack else _NUMBERS.get(register)

    def get(self, register: str) -> int:
        cpu, number = self.cpu, self._number(register)
        if number is not None:
            return cpu.r[number]
        others = {"pc": cpu.pc, "sr": get_sr(cpu), "ccr": get_ccr(cpu)}
        return others.get(register, cpu.other_sp) & LONG_MASK

    def set(self, register: str, value: int) -> None:
        cpu, number = self.cpu, self._number(register)
        if number is not None:
            cpu.r[number] = value
        elif register == "pc":
            cpu.pc, cpu.pending = value, Pending.REFILL
        elif register == "sr":
            set_sr(cpu, value)
        elif register == "ccr":
            set_ccr(cpu, value)
        else:
            cpu.other_sp = value

    def disassemble(self, peek: Peek, address: int) -> Instruction:
        return disassemble(peek, address)

    def call(self, address: int, poke: Callable[[int, int], None]) -> int:
        back = self.location
        self.cpu.r[SP] = self.cpu.r[SP] - LONG & LONG_MASK
        for offset, byte in enumerate(back.to_bytes(LONG)):
            poke(self.cpu.r[SP] + offset & ADDRESS_MASK, byte)
        self.set("pc", address)
        return back

    @property
    def location(self) -> int:
        return self.cpu.pc & ADDRESS_MASK

    @property
    def stack_location(self) -> int:
        return self.cpu.r[SP] & ADDRESS_MASK
