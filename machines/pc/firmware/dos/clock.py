"""The date and the time, which follow the BIOS's tick count."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from machines.formats.filesystem import Stamp
from machines.pc.firmware import bios_data
from machines.pc.firmware.dos.calls import fcb_call, plain_call
from machines.pc.firmware.dos.errors import Code, DosError

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

FIRST_DAY = datetime(1985, 1, 1)
YEARS = range(1980, 2100)
DAY = timedelta(days=1)
HUNDREDTH = 10_000  # microseconds


def now(dos: "Dos") -> datetime:
    memory = dos.memory
    if memory.byte(bios_data.MIDNIGHT):
        memory.set_byte(bios_data.MIDNIGHT, 0)
        dos.state.days += 1
    ticks = memory.long(bios_data.TICKS) % bios_data.TICKS_PER_DAY
    return FIRST_DAY + dos.state.days * DAY + DAY * ticks // bios_data.TICKS_PER_DAY


def stamp(dos: "Dos") -> Stamp:
    return Stamp.of(*now(dos).timetuple()[:6])


@plain_call(0x2A)
def get_date(dos: "Dos") -> None:
    frame, today = dos.frame, now(dos)
    frame.cx, frame.dh, frame.dl = today.year, today.month, today.day
    frame.al = today.isoweekday() % 7


@fcb_call(0x2B)
def set_date(dos: "Dos", cx: int, dh: int, dl: int) -> None:
    try:
        dos.state.days = (datetime(YEARS[YEARS.index(cx)], dh, dl) - FIRST_DAY).days
    except ValueError:
        raise DosError(Code.INVALID_FUNCTION) from None


@plain_call(0x2C)
def get_time(dos: "Dos") -> None:
    frame, time = dos.frame, now(dos)
    frame.ch, frame.cl, frame.dh = time.hour, time.minute, time.second
    frame.al, frame.dl = 0, time.microsecond // HUNDREDTH


@fcb_call(0x2D)
def set_time(dos: "Dos", ch: int, cl: int, dh: int, dl: int) -> None:
    try:
        time = FIRST_DAY.replace(hour=ch, minute=cl, second=dh, microsecond=dl * HUNDREDTH)
    except ValueError:
        raise DosError(Code.INVALID_FUNCTION) from None
    ticks = min(-((FIRST_DAY - time) * bios_data.TICKS_PER_DAY // DAY), bios_data.TICKS_PER_DAY - 1)
    dos.memory.set_long(bios_data.TICKS, ticks)
