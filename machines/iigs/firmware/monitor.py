"""Serves the traps of the ROM in bank $FF: the monitor, the slots, reset and BRK."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from machines.core.errors import Fault, Unimplemented
from machines.iigs.firmware import battery
from machines.iigs.firmware.mouse import Mouse
from machines.iigs.firmware.smartport import SmartPort
from machines.iigs.mapping import OFFSET, Kind
from machines.iigs.traps import Trap

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

PWREDUP = 0x3F4
BANK_COUNT = 0xE11624  # undocumented, but self-booting programs look here
APPLESOFT = range(0xD000, 0xF800)
ROM_BANK = 0xFF
FIRST_SLOT = 0xC100
BRK_LENGTH = 2
TRAP_CYCLES = 30


class Monitor:
    def __init__(self, machine: "IigsMachine") -> None:
        self._machine = machine
        self.smartport = SmartPort(machine)
        self._calls: dict[int, Callable[[], None]] = {
            **self._console_calls(),
            Trap.BOOT: self.smartport.boot,
            Trap.BLOCK_DEVICE: self.smartport.block_call,
            Trap.SMARTPORT: self.smartport.call,
            Trap.MOUSE: Mouse(machine).call,
            Trap.READ_BATTERY: functools.partial(battery.read, machine),
            Trap.WRITE_BATTERY: functools.partial(battery.write, machine),
            Trap.APPLY_BATTERY: functools.partial(battery.apply, machine),
            Trap.READ_TIME: functools.partial(battery.read_time, machine),
            Trap.WRITE_TIME: functools.partial(battery.write_time, machine),
            Trap.COUNT_BANKS: lambda: machine.memory.set_word(BANK_COUNT, machine.board.ram_banks),
            Trap.BREAK: self._report_break,
        }

    def _console_calls(self) -> dict[int, Callable[[], None]]:
        console, cpu = self._machine.console, self._machine.board.cpu
        return {
            Trap.COUT1: lambda: console.write(cpu.a & 0xFF),
            Trap.COUTZ: lambda: console.write(cpu.a & 0xFF, masked=False),
            Trap.STORADV: self._store_and_advance,
            Trap.ADVANCE: console.advance,
            Trap.BS: console.backspace,
            Trap.UP: console.up,
            Trap.CR: console.carriage_return,
            Trap.LF: console.line_feed,
            Trap.SCROLL: console.scroll,
            Trap.VTABZ: lambda: console.set_base(cpu.a & 0xFF),
            Trap.HOME: console.home,
            Trap.CLREOP: console.clear_to_end,
            Trap.CLREOL: lambda: console.clear_line(console.column),
            Trap.CLREOLZ: lambda: console.clear_line(cpu.y & 0xFF),
            Trap.START_TEXT: lambda: console.start(cpu.a & 0xFF),
            Trap.PASCAL_WRITE: lambda: console.write_pascal(cpu.a),
            Trap.SHOW_CURSOR: console.show_cursor,
            Trap.HIDE_CURSOR: console.hide_cursor,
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
