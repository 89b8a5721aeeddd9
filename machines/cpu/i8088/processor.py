"""The 8088 as the debugger and scripts see it. "pc" is the linear address of CS:IP."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from machines.core.processor import GdbTarget, Instruction, Peek, Processor
from machines.cpu.i8088 import state
from machines.cpu.i8088.disassembler import BYTE_REGISTERS, SEGMENTS, WORD_REGISTERS, disassemble
from machines.cpu.i8088.state import CS, I8088, SP, SS, Flag, linear


class I8088Processor(Processor):
    name = "8088"
    byte_order = "little"
    address_bits = 20
    widths: ClassVar[Mapping[str, int]] = {
        **dict.fromkeys((*WORD_REGISTERS, *SEGMENTS, "ip", "flags"), 16),
        **dict.fromkeys(BYTE_REGISTERS, 8),
        "pc": 20,
    }
    shown = ("ax", "bx", "cx", "dx", "si", "di", "bp", "sp", "ds", "es", "ss", "cs", "ip", "flags")
    arguments = ("ax", "bx", "cx", "dx")
    flags_register = "flags"
    flag_masks: ClassVar[Mapping[str, int]] = {
        f"{flag.name[0].lower()}f": flag.value for flag in reversed(Flag)
    }
    # gdb knows real mode only as an i386 with its FPU, and no segments: eip is linear.
    gdb = GdbTarget(
        "i8086",
        "org.gnu.gdb.i386.core",
        (
            *((f"e{name}", name, 32) for name in WORD_REGISTERS),
            ("eip", "pc", 32),
            ("eflags", "flags", 32),
            *((name, name, 32) for name in ("cs", "ss", "ds", "es")),
            *((name, "", 32) for name in ("fs", "gs")),
            *((f"st{number}", "", 80) for number in range(8)),
            *((name, "", 32) for name in "fctrl fstat ftag fiseg fioff foseg fooff fop".split()),
        ),
    )
    interrupt_mask = ("flags", Flag.INTERRUPT, 0)
    address_parts = (":", 4)
    usual_segments: ClassVar[Mapping[str, str]] = {
        "ip": "cs", "sp": "ss", "bp": "ss", "bx": "ds", "si": "ds", "di": "ds",
    }  # fmt: skip

    def __init__(self, cpu: I8088) -> None:
        self.cpu = cpu

    def get(self, register: str) -> int:
        cpu = self.cpu
        if register in WORD_REGISTERS:
            return cpu.registers[WORD_REGISTERS.index(register)]
        if register in BYTE_REGISTERS:
            return state.get_register(cpu, BYTE_REGISTERS.index(register), False)
        if register in SEGMENTS:
            return cpu.segments[SEGMENTS.index(register)]
        if register == "flags":
            return state.get_flags(cpu)
        return {"ip": cpu.ip, "pc": linear(cpu.segments[CS], cpu.ip)}[register]

    def set(self, register: str, value: int) -> None:
        cpu = self.cpu
        if register in WORD_REGISTERS:
            cpu.registers[WORD_REGISTERS.index(register)] = value
        elif register in BYTE_REGISTERS:
            state.set_register(cpu, BYTE_REGISTERS.index(register), False, value)
        elif register in SEGMENTS:
            cpu.segments[SEGMENTS.index(register)] = value
        elif register == "flags":
            state.set_flags(cpu, value)
        elif register == "ip":
            state.resume_at(cpu, cpu.segments[CS], value)
        else:
            state.resume_at(cpu, *self._as_code(value))

    def _as_code(self, address: int) -> tuple[int, int]:
        """A segment and an offset: within CS if the address lies there."""
        segment = self.cpu.segments[CS]
        offset = address - (segment << 4) & state.ADDRESS_MASK
        return (segment, offset) if offset <= 0xFFFF else (address >> 4 & 0xF000, address & 0xFFFF)

    def disassemble(self, peek: Peek, address: int) -> Instruction:
        return disassemble(peek, *self._as_code(address))

    def call(self, address: int, poke: Callable[[int, int], None]) -> int:
        """A near call within CS, and otherwise a far one."""
        cpu, returns_to = self.cpu, self.location
        segment, offset = self._as_code(address)
        for word in (cpu.ip,) if segment == cpu.segments[CS] else (cpu.segments[CS], cpu.ip):
            for byte in word.to_bytes(2, "big"):
                poke(linear(cpu.segments[SS], state.adjust(cpu, SP, -1)), byte)
        state.resume_at(cpu, segment, offset)
        return returns_to

    @property
    def stack_location(self) -> int:
        return linear(self.cpu.segments[SS], self.cpu.registers[SP])

    def return_addresses(self, stacked: bytes) -> tuple[int, ...]:
        offset, segment = (int.from_bytes(word, "little") for word in (stacked[:2], stacked[2:]))
        return linear(self.cpu.segments[CS], offset), linear(segment, offset)

    def format_address(self, address: int) -> str:
        return "{:04x}:{:04x}".format(*self._as_code(address))

    def format_data_address(self, address: int) -> str:
        """Within a segment register's reach, or else in a segment such as B800h."""
        segments = (self.get(name) for name in ("ds", "ss", "es", "cs"))
        segment = next(
            (s for s in segments if 0 <= address - (s << 4) <= 0xFFFF), address >> 4 & 0xF800
        )
        return f"{segment:04x}:{address - (segment << 4):04x}"
