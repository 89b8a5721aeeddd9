"""The date and the time, which follow the clock chip."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from machines.formats.filesystem import Stamp
from machines.msx.firmware.dos.calls import DONE, FAILED, call

if TYPE_CHECKING:
    from machines.msx.firmware.dos.system import Dos

YEARS = range(1980, 2080)


def now(dos: "Dos") -> datetime:
    return dos.rtc() + timedelta(seconds=dos.state.clock_offset)


def stamp(dos: "Dos") -> Stamp:
    time = now(dos)
    return Stamp.of(min(time.year, YEARS[-1]), *time.timetuple()[1:6])


def _set(dos: "Dos", **fields: int) -> int:
    try:
        wanted = now(dos).replace(**fields)  # type: ignore[arg-type]
    except ValueError:
        return FAILED
    if wanted.year not in YEARS:
        return FAILED
    dos.state.clock_offset = round((wanted - dos.rtc()).total_seconds())
    return DONE


@call(0x2A, as_cpm=False)
def get_date(dos: "Dos") -> int:
    guest, today = dos.guest, now(dos)
    guest["hl"], guest["d"], guest["e"] = today.year, today.month, today.day
    return today.isoweekday() % 7


@call(0x2B, as_cpm=False)
def set_date(dos: "Dos", hl: int, d: int, e: int) -> int:
    return _set(dos, year=hl, month=d, day=e)


@call(0x2C, as_cpm=False)
def get_time(dos: "Dos") -> int:
    guest, time = dos.guest, now(dos)
    guest["h"], guest["l"], guest["d"], guest["e"] = time.hour, time.minute, time.second, 0
    return DONE


@call(0x2D, as_cpm=False)
def set_time(dos: "Dos", hl: int, d: int) -> int:
    return _set(dos, hour=hl >> 8, minute=hl & 0xFF, second=d)
