"""trackdisk.device. Sectors come straight from the image, but the drive is left as a real
transfer would leave it, for loaders that go on to drive the hardware themselves."""

from machines.amiga.firmware.calls import A1, D0
from machines.amiga.firmware.devices.requests import OK, OPEN, PENDING, Device
from machines.amiga.firmware.devices.structures import CiaRegister, Command, IOError_
from machines.amiga.firmware.exec.structures import IOStdReq, Library, Source
from machines.amiga.firmware.system import System
from machines.amiga.registers import SET, Register
from machines.core.media import Disk
from machines.core.steps import Outcome
from machines.formats import adf, mfm

# The ETD_ commands are the same numbers with the top bit set.
TRACKDISK = Device("trackdisk.device", command_mask=0x7FFF)

(
    TD_MOTOR, TD_SEEK, TD_FORMAT, TD_REMOVE, TD_CHANGENUM, TD_CHANGESTATE, TD_PROTSTATUS,
    TD_RAWREAD, TD_RAWWRITE, TD_GETDRIVETYPE, TD_GETNUMTRACKS, TD_ADDCHANGEINT, TD_REMCHANGEINT,
) = range(9, 22)  # fmt: skip
TDERR_WRITE_PROTECTED, TDERR_DISK_CHANGED, TDERR_BAD_UNIT = 28, 29, 32
DRIVE_3_5 = 1
UNITS = 4
STEP, OUTWARDS, SELECT_0, MOTOR_OFF, IDLE = 0x01, 0x02, 0x08, 0x80, 0xFF  # CIA-B's port B
DISK_DMA = 0x0010
MFM_FAST = 0x1100  # in ADKCON
SYNC_WORD, DISK_DMA_OFF = 0x4489, 0x4000
BYTE_CYCLES = 2
LONGEST_RAW_READ = 0x8000


@TRACKDISK.setup
def start(system: System, base: Library) -> None:
    write = system.machine.write_custom
    write(Register.DSKLEN, DISK_DMA_OFF)
    write(Register.DSKSYNC, SYNC_WORD)
    write(Register.ADKCON, SET | MFM_FAST)
    write(Register.DMACON, SET | DISK_DMA)
    write(Register.INTENA, SET | 1 << Source.DSKBLK)
    for unit in range(UNITS):
        system.data.disk_changes[unit] = change_number(system, unit)
        _drive(system, unit, motor=False, cylinder=0)


def _drive(system: System, unit: int, motor: bool, cylinder: int | None = None) -> None:
    """Select the drive, which latches its motor; a step also clears its disk-change latch."""
    idle = IDLE & ~MOTOR_OFF if motor else IDLE
    selected = idle & ~(SELECT_0 << unit)
    steps = () if cylinder is None else (selected & ~STEP, selected)
    for value in (IDLE, idle, selected, *steps, IDLE):
        system.machine.write_cia(1, CiaRegister.PRB, value)
    if cylinder is not None:
        system.board.drives[unit].cylinder = cylinder


def disk_in(system: System, unit: int) -> Disk | None:
    return system.machine.floppies.disks[unit] if system.board.drives[unit].inserted else None


def change_number(system: System, unit: int) -> int:
    """It grows as a disk leaves the drive, and again as the next arrives."""
    drive = system.board.drives[unit]
    return 2 * drive.changes + drive.inserted


def is_protected(system: System, unit: int) -> bool:
    return system.board.drives[unit].protected


def _unit(request: IOStdReq) -> int:
    return (request.unit - 1) % UNITS


@TRACKDISK.call(OPEN)
def open_trackdisk(system: System, request: A1[IOStdReq], unit: D0[int]) -> None:
    exists = unit < UNITS and system.board.drives[unit].connected
    request.set(unit=unit + 1, error=OK if exists else TDERR_BAD_UNIT)


def _transfer(system: System, request: IOStdReq, writes: bool) -> int:
    unit, offset, count = _unit(request), request.offset, request.count
    disk, request.actual = disk_in(system, unit), 0
    if disk is None:
        return TDERR_DISK_CHANGED
    if offset % adf.SECTOR or offset + count > len(disk):
        return IOError_.BADLENGTH
    if writes and is_protected(system, unit):
        return TDERR_WRITE_PROTECTED
    if writes:
        disk.write(offset, system.read(request.data, count))
    else:
        system.write(request.data, disk.read(offset, count))
    request.actual = count
    _drive(system, unit, motor=True, cylinder=(offset + max(count - 1, 0)) // adf.CYLINDER)
    system.machine.floppies.note_activity()
    system.spend(count * BYTE_CYCLES)
    return OK


@TRACKDISK.command(Command.READ)
def read(system: System, request: IOStdReq) -> int:
    return _transfer(system, request, writes=False)


@TRACKDISK.command(TD_RAWREAD)
def read_raw(system: System, request: IOStdReq) -> int:
    unit, number = _unit(request), request.offset
    if (disk := disk_in(system, unit)) is None:
        return TDERR_DISK_CHANGED
    if (number + 1) * adf.TRACK > len(disk) or request.count > LONGEST_RAW_READ:
        return IOError_.BADLENGTH
    track = mfm.encode(number, disk.read(number * adf.TRACK, adf.TRACK))
    system.write(request.data, (track * (request.count // len(track) + 1))[: request.count])
    request.actual = request.count
    _drive(system, unit, motor=True, cylinder=number // 2)
    return OK


@TRACKDISK.command(Command.WRITE, TD_FORMAT)
def write(system: System, request: IOStdReq) -> int:
    return _transfer(system, request, writes=True)


@TRACKDISK.command(
    Command.RESET, Command.UPDATE, Command.CLEAR, Command.STOP, Command.START, Command.FLUSH
)
def settle(system: System, request: IOStdReq) -> int:
    """There is neither a track buffer nor a queue."""
    return OK


@TRACKDISK.command(TD_MOTOR)
def motor(system: System, request: IOStdReq) -> int:
    request.actual = system.board.drives[_unit(request)].motor
    _drive(system, _unit(request), motor=bool(request.count))
    return OK


@TRACKDISK.command(TD_SEEK)
def seek(system: System, request: IOStdReq) -> int:
    unit, cylinder = _unit(request), min(request.offset // adf.CYLINDER, adf.MOST_CYLINDERS - 1)
    _drive(system, unit, system.board.drives[unit].motor, cylinder)
    return OK


@TRACKDISK.command(TD_CHANGENUM, TD_CHANGESTATE, TD_PROTSTATUS, TD_GETDRIVETYPE, TD_GETNUMTRACKS)
def report(system: System, request: IOStdReq) -> int:
    unit = _unit(request)
    request.actual = {
        TD_CHANGENUM: change_number(system, unit),
        TD_CHANGESTATE: disk_in(system, unit) is None,
        TD_PROTSTATUS: is_protected(system, unit),
        TD_GETDRIVETYPE: DRIVE_3_5,
        TD_GETNUMTRACKS: 2 * adf.CYLINDERS,
    }[request.command & 0xFF]
    return OK


@TRACKDISK.command(TD_ADDCHANGEINT)
def add_change_interrupt(system: System, request: IOStdReq) -> Outcome:
    system.data.change_interrupts.append((_unit(request), request.data))
    return PENDING


@TRACKDISK.command(TD_REMCHANGEINT, TD_REMOVE)
def replace_change_interrupt(system: System, request: IOStdReq) -> int:
    unit, is_old_style = _unit(request), request.command == TD_REMOVE
    gone = [(u, i) for u, i in system.data.change_interrupts if u == unit]
    for entry in gone:
        if is_old_style or entry[1] == request.data:
            system.data.change_interrupts.remove(entry)
    if is_old_style and request.data:
        system.data.change_interrupts.append((unit, request.data))
    return OK
