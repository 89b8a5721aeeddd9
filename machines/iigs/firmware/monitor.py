"""Serves the traps of the ROM in bank $FF: the monitor, the slots, reset and BRK."""

import functools
from collections.abc import Callable
from enum import IntEnum, auto
from typing import TYPE_CHECKING

from machines.core.errors import Fault, Unimplemented
from machines.iigs.firmware import battery
from machines.iigs.firmware.mouse import Mouse
from machines.iigs.firmware.smartport import SmartPort
from machines.iigs.mapping import OFFSET, Kind
from machines.iigs.traps import FIRST_TRAP

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

PWREDUP = 0x3F4
BANK_COUNT = 0xE11624  # undocumented, but self-booting programs look here
APPLESOFT = range(0xD000, 0xF800)
ROM_BANK = 0xFF
FIRST_SLOT = 0xC100
BRK_LENGTH = 2
TRAP_CYCLES = 30


class Call(IntEnum):
    """As in roms/iigs/firmware/traps.inc."""

    COUT1 = FIRST_TRAP
    COUTZ = auto()
    STORADV = auto()
    ADVANCE = auto()
    BS = auto()
    UP = auto()
    CR = auto()
    LF = auto()
    SCROLL = auto()
    VTABZ = auto()
    HOME = auto()
    CLREOP = auto()
    CLREOL = auto()
    CLREOLZ = auto()
    START_TEXT = auto()
    PASCAL_WRITE = auto()
    SHOW_CURSOR = auto()
    HIDE_CURSOR = auto()
    BOOT = auto()
    BLOCK_DEVICE = auto()
    SMARTPORT = auto()
    MOUSE = auto()
    READ_BATTERY = auto()
    WRITE_BATTERY = auto()
    APPLY_BATTERY = auto()
    READ_TIME = auto()
    WRITE_TIME = auto()
    BREAK = auto()
    COUNT_BANKS = auto()


class Monitor:
    def __init__(self, machine: "IigsMachine") -> None:
        self._machine = machine
        self.smartport = SmartPort(machine)
        self._calls: dict[int, Callable[[], None]] = {
            **self._console_calls(),
            Call.BOOT: self.smartport.boot,
            Call.BLOCK_DEVICE: self.smartport.block_call,
            Call.SMARTPORT: self.smartport.call,
            Call.MOUSE: Mouse(machine).call,
            Call.READ_BATTERY: functools.partial(battery.read, machine),
            Call.WRITE_BATTERY: functools.partial(battery.write, machine),
            Call.APPLY_BATTERY: functools.partial(battery.apply, machine),
            Call.READ_TIME: functools.partial(battery.read_time, machine),
            Call.WRITE_TIME: functools.partial(battery.write_time, machine),
            Call.COUNT_BANKS: lambda: machine.memory.set_word(BANK_COUNT, machine.board.ram_banks),
            Call.BREAK: self._report_break,
        }

    def _console_calls(self) -> dict[int, Callable[[], None]]:
        console, cpu = self._machine.console, self._machine.board.cpu
        return {
            Call.COUT1: lambda: console.write(cpu.a & 0xFF),
            Call.COUTZ: lambda: console.write(cpu.a & 0xFF, masked=False),
            Call.STORADV: self._store_and_advance,
            Call.ADVANCE: console.advance,
            Call.BS: console.backspace,
            Call.UP: console.up,
            Call.CR: console.carriage_return,
            Call.LF: console.line_feed,
            Call.SCROLL: console.scroll,
            Call.VTABZ: lambda: console.set_base(cpu.a & 0xFF),
            Call.HOME: console.home,
            Call.CLREOP: console.clear_to_end,
            Call.CLREOL: lambda: console.clear_line(console.column),
            Call.CLREOLZ: lambda: console.clear_line(cpu.y & 0xFF),
            Call.START_TEXT: lambda: console.start(cpu.a & 0xFF),
            Call.PASCAL_WRITE: lambda: console.write_pascal(cpu.a),
            Call.SHOW_CURSOR: console.show_cursor,
            Call.HIDE_CURSOR: console.hide_cursor,
        }

    def serve(self, trap: int) -> None:
        """A stray WDM in a program does nothing. A copy of the ROM in RAM still works."""
        cpu = self._machine.board.cpu
        is_firmware = cpu.pbr == ROM_BANK or (cpu.pbr in (0, 1) and cpu.pc >= FIRST_SLOT)
        if is_firmware and trap in self._calls:
            self._machine.spend(TRAP_CYCLES)
            self._calls[trap]()

    def force_cold_start(self) -> None:
        """Spoil the check byte by which a program claims the reset vector."""
        memory = self._machine.memory
        memory.set_byte(PWREDUP, memory.byte(PWREDUP - 1))

    def _store_and_advance(self) -> None:
        self._machine.console.store(self._machine.board.cpu.a & 0xFF)
        self._machine.console.advance()

    def _report_break(self) -> None:
        """The interrupt's frame is on top of the stack. Unused ROM is full of BRK."""
        board, memory = self._machine.board, self._machine.memory
        cpu = board.cpu
        cpu.pbr = 0 if cpu.e else memory.byte(cpu.s + 4)
        cpu.pc = memory.word(cpu.s + 2) - BRK_LENGTH & 0xFFFF
        address = cpu.pbr << 16 | cpu.pc
        if board.read_pages[address >> 8] & ~OFFSET != Kind.ROM:
            instruction = self._machine.processor.disassemble(memory.byte, address)
            raise Fault(f"the program crashed into {instruction.text}")
        advice = "give Apple's ROM with --set firmware=PATH"
        if cpu.pc in APPLESOFT and cpu.pbr in (0, ROM_BANK):
            raise Unimplemented(f"Applesoft BASIC (entered at ${cpu.pc:04X})", advice)
        raise Unimplemented(f"the ROM routine at ${cpu.pbr:02X}/{cpu.pc:04X}", advice)
