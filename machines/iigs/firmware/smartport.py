"""The disk firmware of slots 5 and 7: booting, ProDOS block calls, and SmartPort calls."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from machines.core.errors import Fault, Unimplemented
from machines.core.media import BLOCK, Disk
from machines.cpu.w65816.state import set_emulation
from machines.iigs.disk.drives import FLOPPIES, FLOPPY_SLOT, HARD_DISKS, drive_name
from machines.iigs.timing import CLOCK_RATE

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

BOOT_ADDRESS = 0x800
# A ProDOS block call's parameters.
COMMAND, UNIT, BUFFER, BLOCK_NUMBER = 0x42, 0x43, 0x44, 0x46
MSLOT = 0x7F8
SECOND_DRIVE = 0x80
EXTENDED = 0x40  # in a command: its addresses and block number have four bytes
BLOCK_CYCLES = 4000
LIGHT_TIME = CLOCK_RATE // 10

# In a device's status byte.
BLOCK_DEVICE_ABILITIES = 0xE8
ONLINE, WRITE_PROTECTED = 0x10, 0x04
DEVICE_INFORMATION = 3
EJECT = 4
# The 3.5-inch drive's own control codes, and its driver's variables: see roms/iigs/firmware/disk.s.
SET_HOOK, RESET_HOOK, SET_INTERLEAVE = 5, 6, 10
DRIVE_NUMBER, HOOKS = 0xE10F28, 0xE10F6F
HOOK_COUNT, FORMAT_HOOK = 8, 5


class Command(IntEnum):
    STATUS = 0
    READ = 1
    WRITE = 2
    FORMAT = 3
    CONTROL = 4
    INIT = 5


class Error(IntEnum):
    NONE = 0
    BAD_COMMAND = 0x01
    BAD_CODE = 0x21
    IO = 0x27
    NO_DRIVE = 0x28
    NO_WRITE = 0x2B
    BAD_BLOCK = 0x2D
    OFFLINE = 0x2F


@dataclass
class Activity:
    until: int = 0


class SmartPort:
    def __init__(self, machine: "IigsMachine") -> None:
        self._machine = machine
        self._cpu, self._memory = machine.board.cpu, machine.memory
        self._activity = machine.keep("disk_light", Activity())

    @property
    def is_active(self) -> bool:
        return self._machine.board.cycles < self._activity.until

    @property
    def _slot(self) -> int:
        """The one whose ROM made the call."""
        return self._cpu.pc >> 8 & 7

    def _disk(self, unit: int) -> Disk | None:
        return self._machine.drives.disk_in(drive_name(self._slot, unit))

    def _unit_count(self) -> int:
        if self._slot == FLOPPY_SLOT:
            return len(FLOPPIES)
        return sum(name in self._machine.drives.media_keys for name in HARD_DISKS)

    def boot(self) -> None:
        """From the slot that was entered, if it has a disk, and otherwise from the first disk."""
        cpu, drives = self._cpu, self._machine.drives
        name = drive_name(self._slot, 1) if self._disk(1) and cpu.e else drives.first
        disk = drives.disk_in(name)
        block = disk.read(0, BLOCK) if disk and len(disk) >= BLOCK else b""
        if not any(block[1:2]):
            raise Fault("there is no disk that can start the machine; open one with a boot block")
        slot = int(name[1])
        set_emulation(cpu, True)
        self._memory.write(BOOT_ADDRESS, block)
        self._memory.write(COMMAND, bytes([Command.READ, slot << 4, 0, BOOT_ADDRESS >> 8, 0, 0]))
        self._memory.set_byte(MSLOT, 0xC0 | slot)
        self._memory.set_word(0, 0xC000 | slot << 8)
        cpu.a, cpu.x, cpu.y, cpu.d, cpu.dbr, cpu.irq_disable = 0, slot << 4, 0, 0, 0, False
        cpu.pbr, cpu.pc = 0, BOOT_ADDRESS + 1

    def _finish(self, error: int, count: int) -> None:
        cpu = self._cpu
        cpu.a, cpu.x, cpu.y = cpu.a & 0xFF00 | error, count & 0xFF, count >> 8 & 0xFF
        cpu.carry, cpu.zero, cpu.negative = error != Error.NONE, error == Error.NONE, False

    def _transfer(self, disk: Disk | None, command: int, buffer: int, block: int) -> Error:
        if disk is None:
            return Error.OFFLINE
        if command != Command.READ and disk.write_protected:
            return Error.NO_WRITE
        if command == Command.FORMAT:
            return Error.NONE
        if (block + 1) * BLOCK > len(disk):
            return Error.BAD_BLOCK
        if hooks := self._changed_hooks() - {FORMAT_HOOK}:
            raise Unimplemented(f"hook {min(hooks)} of the 3.5-inch driver")
        if command == Command.READ:
            self._memory.write(buffer, disk.read(block * BLOCK, BLOCK))
        else:
            disk.write(block * BLOCK, self._memory.read(buffer, BLOCK))
        self._machine.spend(BLOCK_CYCLES)
        self._activity.until = self._machine.board.cycles + LIGHT_TIME
        return Error.NONE

    def block_call(self) -> None:
        memory = self._memory
        command, disk = memory.byte(COMMAND), self._disk(1 + (memory.byte(UNIT) >= SECOND_DRIVE))
        buffer, block = memory.word(BUFFER), memory.word(BLOCK_NUMBER)
        self._machine.announce("block device", {"command": command, "block": block})
        if command == Command.STATUS:
            blocks = min(len(disk or b"") // BLOCK, 0xFFFF)
            self._finish(self._transfer(disk, Command.FORMAT, 0, 0), blocks)
        elif command <= Command.FORMAT:
            error = self._transfer(disk, command, buffer, block)
            self._finish(Error.IO if error == Error.BAD_BLOCK else error, BLOCK)
        else:
            self._finish(Error.BAD_COMMAND, 0)

    def call(self) -> None:
        """The command and the address of its parameters follow the caller's JSR."""
        memory, stack = self._memory, self._cpu.s + 1
        inline = memory.word(stack) + 1
        command = memory.byte(inline)
        size = 4 if command & EXTENDED else 2
        memory.set_word(stack, inline + size)
        parameters = memory.read(int.from_bytes(memory.read(inline + 1, size), "little"), 10)
        unit, buffer = parameters[1], int.from_bytes(parameters[2 : 2 + size], "little")
        rest = parameters[2 + size :]
        self._machine.announce("SmartPort", {"command": command, "unit": unit, "buffer": buffer})
        command &= ~EXTENDED
        if unit > self._unit_count():
            self._finish(Error.NO_DRIVE, 0)
        elif command == Command.STATUS:
            status = self._status(unit, rest[0], max(size, 3))
            memory.write(buffer, status)
            self._finish(Error.NONE if status else Error.BAD_CODE, len(status))
        elif command == Command.FORMAT and unit and FORMAT_HOOK in self._changed_hooks():
            memory.set_byte(DRIVE_NUMBER, unit - 1)
            self._cpu.pc = self._machine.labels["format_by_hook"]
        elif command <= Command.FORMAT:
            block = int.from_bytes(rest[:3], "little")
            self._finish(self._transfer(self._disk(unit), command, buffer, block), BLOCK)
        elif command == Command.CONTROL:
            self._finish(self._control(unit, rest[0], buffer), 0)
        else:
            self._finish(Error.NONE if command == Command.INIT else Error.BAD_COMMAND, 0)

    def _status(self, unit: int, code: int, count_size: int) -> bytes:
        if not unit:
            return b"" if code else bytes([self._unit_count()]).ljust(8, b"\0")
        disk, flags = self._disk(unit), BLOCK_DEVICE_ABILITIES
        if disk is not None:
            flags |= ONLINE | disk.write_protected * WRITE_PROTECTED
        status = bytes([flags]) + (len(disk or b"") // BLOCK).to_bytes(count_size, "little")
        if code != DEVICE_INFORMATION:
            return b"" if code else status
        is_floppy = self._slot == FLOPPY_SLOT
        name, kind = (b"DISK 3.5", b"\x01\xc0") if is_floppy else (b"HARD DISK", b"\x02\xa0")
        return status + bytes([len(name)]) + name.ljust(16) + kind + b"\x00\x10"

    def _changed_hooks(self) -> set[int]:
        if self._slot != FLOPPY_SLOT:
            return set()
        table = self._memory.read(HOOKS, 8 * HOOK_COUNT)
        return {n + 1 for n in range(HOOK_COUNT) if table[8 * n :][:4] != table[8 * n + 4 :][:4]}

    def _control(self, unit: int, code: int, control_list: int) -> Error:
        """Marks, sides and interleave mean nothing to a block image."""
        memory = self._memory
        if self._slot != FLOPPY_SLOT or not unit:
            return Error.NONE if code <= EJECT else Error.BAD_CODE
        if code == EJECT:
            self._machine.insert(drive_name(self._slot, unit), None)
        elif code in (SET_HOOK, RESET_HOOK):
            hook = HOOKS + 8 * ((memory.byte(control_list + 2) - 1) % HOOK_COUNT)
            memory.write(
                hook + 1, memory.read(control_list + 3 if code == SET_HOOK else hook + 5, 3)
            )
        return Error.NONE if code <= SET_INTERLEAVE else Error.BAD_CODE
