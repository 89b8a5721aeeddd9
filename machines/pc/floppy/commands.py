"""The µPD765's execution phase, on sector images: every sector is 512 bytes and none is deleted."""

import operator
from collections.abc import Callable
from enum import IntFlag

from machines.core.board import NEVER
from machines.formats.fat_layout import SECTOR
from machines.pc import dma, pic
from machines.pc.floppy.controller import COMMAND_MASK, Command, Phase, is_interrupting
from machines.pc.floppy.drives import Drives, Floppy
from machines.pc.memory import Memory
from machines.pc.state import Pc

MULTI_TRACK = 0x80
SIZE_CODE = 2  # 512 bytes
# With this size code, the command says how many bytes to move. A real disk would have to be
# formatted to match, but an image has no ID fields, and floppies shared by a network had none.
BY_DATA_LENGTH = 0
ID_SIZE = 4
SCANS: dict[int, Callable[[bytes, bytes], bool]] = {
    Command.SCAN_EQUAL: operator.eq,
    Command.SCAN_LOW_OR_EQUAL: operator.le,
    Command.SCAN_HIGH_OR_EQUAL: operator.ge,
}
WRITES = (Command.WRITE, Command.WRITE_DELETED, Command.FORMAT)


class Status0(IntFlag):
    NORMAL = 0
    SEEK_END = 0x20
    ABNORMAL = 0x40
    INVALID = 0x80


class Status1(IntFlag):
    NONE = 0
    MISSING_ADDRESS_MARK = 0x01
    NOT_WRITABLE = 0x02
    NO_DATA = 0x04
    OVERRUN = 0x10
    END_OF_CYLINDER = 0x80


class Status2(IntFlag):
    NONE = 0
    SCAN_NOT_SATISFIED = 0x04
    SCAN_HIT = 0x08
    WRONG_CYLINDER = 0x10


class Status3(IntFlag):
    TWO_SIDED = 0x08
    TRACK_0 = 0x10
    READY = 0x20
    WRITE_PROTECTED = 0x40


class Execution:
    """One command, from its bytes to its result."""

    def __init__(self, board: Pc, memory: Memory, drives: Drives) -> None:
        self.board, self.memory, self.fdc = board, memory, board.fdc
        self.command = bytes(board.fdc.command)
        self.code = self.command[0] & COMMAND_MASK
        # The adapter selects the drive; the chip's own select lines aren't connected.
        self.floppy = drives[board.fdc.output & 3]
        self.drive = board.fdc.units[board.fdc.output & 3]
        self.unit, self.side = self.command[1] & 3, self.command[1] >> 2 & 1
        self.cylinder, self.head, self.sector, self.size_code = self.command[2:6]
        self.last_sector, _, self.data_length = self.command[6:]

    def run(self) -> None:
        fdc = self.fdc
        pic.set_line(self.board.pic, pic.Irq.FLOPPY, False)
        result = self._result()
        fdc.due, fdc.result_length = NEVER, len(result)
        fdc.result[: len(result)] = bytes(value & 0xFF for value in result)
        fdc.phase = Phase.RESULT if result else Phase.COMMAND
        pic.set_line(self.board.pic, pic.Irq.FLOPPY, is_interrupting(fdc))

    def _result(self) -> tuple[int, ...]:
        match self.code:
            case Command.SPECIFY:
                return ()
            case Command.SENSE_DRIVE:
                return (self._drive_status(),)
            case Command.SENSE_INTERRUPT:
                return self._news()
            case Command.RECALIBRATE | Command.SEEK:
                self.drive.cylinder = self.cylinder if self.code == Command.SEEK else 0
                self._report_seek()
                return ()
            case code if code not in list(Command):
                return (Status0.INVALID,)
        self.fdc.interrupt = True
        status1, status2 = self._access()
        status0 = (Status0.ABNORMAL if status1 else Status0.NORMAL) | self.side << 2 | self.unit
        return status0, status1, status2, self.cylinder, self.head, self.sector, self.size_code

    def _drive_status(self) -> int:
        status = Status3.READY | Status3.TWO_SIDED | self.side << 2 | self.unit
        if self.floppy and self.floppy.disk.write_protected:
            status |= Status3.WRITE_PROTECTED
        return status if self.drive.cylinder else status | Status3.TRACK_0

    def _report_seek(self) -> None:
        for unit in self.fdc.units:
            unit.has_news = unit is self.drive
        self.drive.changed = self.floppy is None
        self.drive.news = Status0.SEEK_END | self.unit
        self.fdc.interrupt = True

    def _news(self) -> tuple[int, ...]:
        for unit in self.fdc.units:
            if unit.has_news:
                unit.has_news = False
                return unit.news, unit.cylinder
        return (Status0.INVALID,)

    def _access(self) -> tuple[Status1, Status2]:
        floppy = self.floppy
        if floppy is None or floppy.geometry.offset(self.drive.cylinder, self.side, 1) is None:
            return Status1.MISSING_ADDRESS_MARK, Status2.NONE
        if self.code in WRITES and floppy.disk.write_protected:
            return Status1.NOT_WRITABLE, Status2.NONE
        if self.code == Command.READ_ID:
            self.drive.sector = self.drive.sector % floppy.geometry.sectors + 1
            self.cylinder, self.head = self.drive.cylinder, self.side
            self.sector, self.size_code = self.drive.sector, SIZE_CODE
            return Status1.NONE, Status2.NONE
        if not dma.is_ready(self.board.dma, dma.FLOPPY_CHANNEL):
            return Status1.OVERRUN, Status2.NONE
        if self.code == Command.FORMAT:
            return self._format(floppy), Status2.NONE
        if self.cylinder != self.drive.cylinder:
            return Status1.NO_DATA, Status2.WRONG_CYLINDER
        return self._transfer(floppy)

    def _transfer(self, floppy: Floppy) -> tuple[Status1, Status2]:
        if self.code == Command.READ_TRACK:
            self.sector = 1
        unmatched = Status2.SCAN_NOT_SATISFIED if self.code in SCANS else Status2.NONE
        while True:
            at = floppy.geometry.offset(self.cylinder, self.side, self.sector)
            if (
                at is None
                or self.size_code not in (SIZE_CODE, BY_DATA_LENGTH)
                or self.head != self.side
            ):
                return Status1.NO_DATA, Status2.NONE
            on_disk = floppy.disk.read(at, SECTOR if self.size_code else self.data_length)
            given, is_last = self._exchange(on_disk)
            if self.code in WRITES:
                floppy.disk.write(at, given.ljust(SECTOR, b"\0"))
            elif self.code in SCANS and SCANS[self.code](on_disk[: len(given)], given):
                return Status1.NONE, Status2.SCAN_HIT if given == on_disk else Status2.NONE
            has_more = self._step()
            if is_last:
                return Status1.NONE, unmatched
            if not has_more:
                return Status1.END_OF_CYLINDER, unmatched

    def _step(self) -> bool:
        """On to the next sector. Returns whether that is still on this cylinder."""
        if self.sector != self.last_sector:
            self.sector += 1
            return True
        self.sector = 1
        if self.command[0] & MULTI_TRACK:
            self.head ^= 1
            if self.head:
                self.side = 1
                return True
        self.cylinder += 1
        return False

    def _format(self, floppy: Floppy) -> Status1:
        """Fills the sectors that the image has room for."""
        count, filler = self.command[3], self.command[5]
        for _ in range(count):
            identity, is_last = self._exchange(bytes(ID_SIZE))
            self.cylinder, self.head, self.sector, self.size_code = identity.ljust(ID_SIZE, b"\0")
            if (
                at := floppy.geometry.offset(self.drive.cylinder, self.side, self.sector)
            ) is not None:
                floppy.disk.write(at, bytes([filler]) * SECTOR)
            if is_last:
                break
        return Status1.NONE

    def _exchange(self, offered: bytes) -> tuple[bytes, bool]:
        """DMA for as many bytes: returns what memory holds, and whether the count ran out."""
        channel = self.board.dma.channels[dma.FLOPPY_CHANNEL]
        length, is_last = min(len(offered), channel.count + 1), channel.count < len(offered)
        order = -1 if channel.mode & dma.DECREMENT else 1
        page, start = channel.page << 12, channel.address - (length - 1 if order < 0 else 0)
        if channel.mode & dma.DIRECTION_MASK == dma.TO_MEMORY:
            self.memory.write_far(page, start, offered[:length][::order])
        dma.count_transfers(self.board.dma, dma.FLOPPY_CHANNEL, length)
        return self.memory.read_far(page, start, length)[::order], is_last
