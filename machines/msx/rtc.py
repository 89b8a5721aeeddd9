"""The RP5C01 clock chip: the date and time, and three more blocks of thirteen nibbles.

It starts at the same moment on every run and counts emulated seconds.
Not emulated: the alarm's output, the test register, and the 12-hour mode.
"""

from datetime import datetime, timedelta
from enum import IntEnum
from typing import Annotated

from machines.core.jit import compiled, inline, table
from machines.core.records import Bytes, Record

BLOCK_SIZE = 13
BLOCK_BITS = 0x03
RUNNING = 0x08
RESET_FRACTION = 0x02
FIRST_YEAR = 1980
DAYS_IN_MONTH = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
# The bits that exist in each register of the time block, the alarm block and the two of RAM.
MASKS = table(
    "B",
    (
        *(0xF, 0x7, 0xF, 0x7, 0xF, 0x3, 0x7, 0xF, 0x3, 0xF, 0x1, 0xF, 0xF),
        *(0x0, 0x0, 0xF, 0x7, 0xF, 0x3, 0x7, 0xF, 0x3, 0x0, 0x1, 0x3, 0x0),
        *(0xF,) * 2 * BLOCK_SIZE,
    ),
)


class Register(IntEnum):
    """Those of two digits have their units here and their tens next."""

    SECOND = 0
    MINUTE = 2
    HOUR = 4
    WEEKDAY = 6
    DAY = 7
    MONTH = 9
    YEAR = 11
    MODE = 13
    RESET = 15


TWENTY_FOUR_HOURS = BLOCK_SIZE + 10
YEARS_SINCE_LEAP = BLOCK_SIZE + 11


class Rtc(Record):
    second_began: int  # in cycles
    address: int
    mode: int = RUNNING
    nibbles: Annotated[Bytes, 4 * BLOCK_SIZE]


@inline
def _number(rtc: Rtc, register: int) -> int:
    return rtc.nibbles[register + 1] * 10 + rtc.nibbles[register]


@inline
def _set_number(rtc: Rtc, register: int, value: int) -> None:
    rtc.nibbles[register + 1], rtc.nibbles[register] = value // 10, value % 10


@compiled
def _count(rtc: Rtc, register: int, first: int, last: int) -> bool:
    """Whether it wrapped round."""
    value = _number(rtc, register)
    _set_number(rtc, register, first if value >= last else value + 1)
    return value >= last


@inline
def _count_day(rtc: Rtc) -> None:
    rtc.nibbles[Register.WEEKDAY] = (rtc.nibbles[Register.WEEKDAY] + 1) % 7
    month = (_number(rtc, Register.MONTH) - 1) % 12
    days = DAYS_IN_MONTH[month] + (month == 1 and rtc.nibbles[YEARS_SINCE_LEAP] == 0)
    if _count(rtc, Register.DAY, 1, days) and _count(rtc, Register.MONTH, 1, 12):
        _count(rtc, Register.YEAR, 0, 99)
        rtc.nibbles[YEARS_SINCE_LEAP] = (rtc.nibbles[YEARS_SINCE_LEAP] + 1) % 4


@compiled
def catch_up(rtc: Rtc, clock_rate: int, cycles: int) -> None:
    while rtc.second_began + clock_rate <= cycles:
        rtc.second_began += clock_rate
        if (
            rtc.mode & RUNNING
            and _count(rtc, Register.SECOND, 0, 59)
            and _count(rtc, Register.MINUTE, 0, 59)
            and _count(rtc, Register.HOUR, 0, 23)
        ):
            _count_day(rtc)


@compiled
def peek(rtc: Rtc) -> int:
    """The selected register. The chip drives only four data lines."""
    register = rtc.address & 0x0F
    if register < BLOCK_SIZE:
        return 0xF0 | rtc.nibbles[(rtc.mode & BLOCK_BITS) * BLOCK_SIZE + register]
    return 0xF0 | rtc.mode if register == Register.MODE else 0xFF


@compiled
def write(rtc: Rtc, cycles: int, value: int) -> None:
    """The chip must have caught up."""
    register = rtc.address & 0x0F
    if register < BLOCK_SIZE:
        place = (rtc.mode & BLOCK_BITS) * BLOCK_SIZE + register
        rtc.nibbles[place] = value & MASKS[place]
    elif register == Register.MODE:
        rtc.mode = value & 0x0F
    elif register == Register.RESET and value & RESET_FRACTION:
        rtc.second_began = cycles


def power_on(rtc: Rtc) -> None:
    """Noon on Monday, 1 January 1990."""
    start = {Register.HOUR: 12, Register.DAY: 1, Register.MONTH: 1, Register.YEAR: 10}
    for register, value in start.items():
        _set_number(rtc, register, value)
    rtc.nibbles[Register.WEEKDAY] = rtc.nibbles[TWENTY_FOUR_HOURS] = 1
    rtc.nibbles[YEARS_SINCE_LEAP] = start[Register.YEAR] % 4


def now(rtc: Rtc) -> datetime:
    """Digits that make no date carry over, as 31 April would into May."""
    year, month, day, hour, minute, second = (
        _number(rtc, Register[name]) for name in "YEAR MONTH DAY HOUR MINUTE SECOND".split()
    )
    into_month = timedelta(days=day - 1, hours=hour, minutes=minute, seconds=second)
    return datetime(FIRST_YEAR + year, (month - 1) % 12 + 1, 1) + into_month


def registers(rtc: Rtc) -> dict[str, int | str]:
    return {
        "time": str(now(rtc)),
        "block": rtc.mode & BLOCK_BITS,
        "running": int(rtc.mode & RUNNING != 0),
    }
