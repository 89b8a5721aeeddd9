"""The country and its code page, which are always the United States and 437."""

import struct
import unicodedata
from typing import TYPE_CHECKING

from machines.pc.firmware.dos.calls import call
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.guest import Routine
from machines.pc.firmware.dos.state import COUNTRY_TABLES, DATA_SEGMENT

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

UNITED_STATES, CODE_PAGE, CURRENT = 1, 437, 0xFFFF
COUNTRY = struct.Struct("<H5s2s2s2s2sBBBHH2s")
EXTENDED = struct.Struct("<BHHH34s")
TABLE_POINTER = struct.Struct("<BHH")
GENERAL, CAPITALS, NAME_CAPITALS, NAME_CHARACTERS, COLLATING = 1, 2, 4, 5, 6

_CAPITALS = "ÇÜEAÄAÅÇEEEIIIÄÅÉÆÆOÖOUUYÖÜ¢£¥₧ƒAIOUÑÑ".encode("cp437") + bytes(range(0xA6, 0x100))
_WEIGHTS = "".join(
    unicodedata.normalize("NFD", letter)[0]
    for letter in (bytes(range(0x80)).upper() + _CAPITALS).decode("cp437")
).encode("cp437")
_TERMINATORS = b'."/\\[]:|<>+=;,'
# The range that names may use, the range that they may not, and the characters that end them.
_NAME_CHARACTERS = bytes([1, 0x00, 0xFF, 0, 0x00, 0x20, 2, len(_TERMINATORS)]) + _TERMINATORS
# Each table's offset among them, and its content.
TABLES = {
    CAPITALS: (0x000, _CAPITALS),
    NAME_CAPITALS: (0x000, _CAPITALS),
    NAME_CHARACTERS: (0x090, _NAME_CHARACTERS),
    COLLATING: (0x0B0, _WEIGHTS),
}


def _conventions() -> bytes:
    segment, offset = Routine.FAR_RETURN.pointer  # changes no letter's case
    return COUNTRY.pack(0, b"$", b",", b".", b"-", b":", 0, 2, 0, offset, segment, b",")


@call(0x38)
def country(dos: "Dos", al: int, ds: int, dx: int) -> None:
    if al > UNITED_STATES:
        raise DosError(Code.FILE_NOT_FOUND)
    if dx != CURRENT:
        dos.memory.write_far(ds, dx, _conventions())
    dos.frame.ax = dos.frame.bx = UNITED_STATES


@call(0x65)
def extended_country(dos: "Dos", al: int, bx: int, cx: int, dx: int, es: int, di: int) -> None:
    if (al != GENERAL and al not in TABLES) or cx < TABLE_POINTER.size:
        raise DosError(Code.INVALID_FUNCTION)
    if bx not in (CURRENT, CODE_PAGE) or dx not in (CURRENT, UNITED_STATES):
        raise DosError(Code.FILE_NOT_FOUND)
    if al == GENERAL:
        size = min(cx, EXTENDED.size) - struct.calcsize("<BH")
        answer = EXTENDED.pack(al, size, UNITED_STATES, CODE_PAGE, _conventions())[:cx]
    else:
        offset, table = TABLES[al]
        at = COUNTRY_TABLES + offset
        dos.memory.write_far(DATA_SEGMENT, at, struct.pack("<H", len(table)) + table)
        answer = TABLE_POINTER.pack(al, at, DATA_SEGMENT)
    dos.memory.write_far(es, di, answer)
    dos.frame.ax, dos.frame.cx = CODE_PAGE, len(answer)


@call(0x66)
def code_page(dos: "Dos", al: int, bx: int) -> None:
    if al != 1 and bx != CODE_PAGE:
        raise DosError(Code.FILE_NOT_FOUND)
    dos.frame.bx = dos.frame.dx = CODE_PAGE
