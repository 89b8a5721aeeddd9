"""The 65816 as the debugger and scripts see it."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from machines.core.processor import GdbTarget, Instruction, Peek, Processor
from machines.cpu.w65816 import state
from machines.cpu.w65816.bus import IN_BANK
from machines.cpu.w65816.disassembler import disassemble
from machines.cpu.w65816.opcodes import OPERATIONS, Op
from machines.cpu.w65816.state import Cpu

_WIDTH_FLAGS = state.SHORT_A | state.SHORT_INDEX
_LONGEST_ROUTINE = 1000  # instructions to look through for a return


class W65816(Processor):
    """Here `pc` has all 24 bits and `a` all 16, of which `al` is the low byte and `b` the high."""

    name = "65816"
    byte_order = "little"
    address_bits = 24
    widths: ClassVar[Mapping[str, int]] = {
        **{"pc": 24, "e": 1},
        **dict.fromkeys(("a", "x", "y", "sp", "s", "d"), 16),
        **dict.fromkeys(("al", "b", "p", "dbr", "pbr"), 8),
    }
    shown = ("pc", "a", "x", "y", "sp", "d", "dbr", "p", "e")
    arguments = ("a", "x", "y")
    flags_register = "p"
    flag_masks: ClassVar[Mapping[str, int]] = {
        letter: 0x80 >> place for place, letter in enumerate("nvmxdizc")
    }
    gdb = GdbTarget(
        "w65816",
        "org.retroemu.w65816.core",
        (
            *((name, name, 16) for name in ("a", "x", "y", "sp", "d")),
            *((name, name, 8) for name in ("dbr", "p", "e")),
            ("pc", "pc", 32),
        ),
    )
    interrupt_mask = ("p", state.IRQ_DISABLE, state.IRQ_DISABLE)
    address_parts = ("/", 16)
    stack_alignment = 1

    def __init__(self, cpu: Cpu, peek: Peek) -> None:
        self._cpu = cpu
        self._peek = peek
        # The CPU's place when a listing was last made, and where that goes on, in what widths.
        self._listed = (-1, -1, 0)

    def get(self, register: str) -> int:
        cpu = self._cpu
        match register:
            case "pc":
                return state.location(cpu)
            case "p":
                return state.status(cpu)
            case "al" | "b":
                return cpu.a >> 8 if register == "b" else cpu.a & 0xFF
        return int(getattr(cpu, "s" if register == "sp" else register))

    def set(self, register: str, value: int) -> None:
        cpu = self._cpu
        match register:
            case "pc":
                cpu.pbr, cpu.pc = divmod(value, 0x10000)
                cpu.waiting = cpu.stopped = False
            case "p":
                state.set_status(cpu, value)
            case "e":
                state.set_emulation(cpu, bool(value))
            case "sp" | "s":
                state.set_stack(cpu, value)
            case "x" | "y":
                setattr(cpu, register, value & state.mask_of(cpu.short_index))
            case "al":
                cpu.a = cpu.a & 0xFF00 | value
            case "b":
                cpu.a = value << 8 | cpu.a & 0xFF
            case _:
                setattr(cpu, register, value)

    def disassemble(self, peek: Peek, address: int) -> Instruction:
        """Instructions asked for one after another follow the REP and SEP among them."""
        location, expected, flags = self._listed
        if (location, expected) != (self.location, address) or address == self.location:
            flags = state.status(self._cpu)
        instruction, flags = self._decode(peek, address, flags)
        self._listed = (self.location, address + instruction.length, flags)
        return instruction

    def _decode(self, peek: Peek, address: int, flags: int) -> tuple[Instruction, int]:
        short_a, short_index = flags & state.SHORT_A, flags & state.SHORT_INDEX
        instruction = disassemble(peek, address, bool(short_a), bool(short_index), self._cpu.dbr)
        operation = OPERATIONS[peek(address)]
        if operation in (Op.REP, Op.SEP):
            changed = peek(address + 1 & 0xFFFFFF) & _WIDTH_FLAGS
            flags = flags | changed if operation == Op.SEP else flags & ~changed
        return instruction, flags

    def call(self, address: int, poke: Callable[[int, int], None]) -> int:
        """As JSL if the routine's first return is RTL, and otherwise as JSR from its own bank."""
        cpu = self._cpu
        is_long = self._returns_long(address)
        back = self.location if is_long else address & ~IN_BANK | cpu.pc
        pushed = (cpu.pc - 1 & IN_BANK).to_bytes(2, "big")
        for byte in bytes([cpu.pbr]) * is_long + pushed:
            poke(cpu.s, byte)
            state.set_stack(cpu, cpu.s - 1)
        self.set("pc", address)
        return back

    def _returns_long(self, address: int) -> bool:
        flags = state.status(self._cpu)
        for _ in range(_LONGEST_ROUTINE):
            operation = OPERATIONS[self._peek(address)]
            if operation in (Op.RTL, Op.RTS):
                return operation == Op.RTL
            instruction, flags = self._decode(self._peek, address, flags)
            if operation in (Op.JMP, Op.JML, Op.BRA, Op.BRL) and instruction.target is not None:
                address = instruction.target
            else:
                address = address + instruction.length & 0xFFFFFF
        return not self._cpu.e

    @property
    def stack_location(self) -> int:
        """The stack pointer rests below the last byte pushed."""
        return self._cpu.s + 1 & IN_BANK

    def return_addresses(self, stacked: bytes) -> tuple[int, ...]:
        """For RTS, RTL and RTI, of which only the last returns to the very address pushed."""
        offset, bank = int.from_bytes(stacked[:2], "little"), stacked[2] << 16
        following = offset + 1 & IN_BANK
        return self._cpu.pbr << 16 | following, bank | following, bank | offset

    def format_address(self, address: int) -> str:
        return f"{address >> 16:02x}/{address & IN_BANK:04x}"
