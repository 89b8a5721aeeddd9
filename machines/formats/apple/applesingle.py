"""AppleSingle, a whole file in one, and AppleDouble, the same without the data fork."""

import enum
import struct
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from machines.core.errors import BadFile
from machines.formats.apple.files import ENCODING, FileType, Info, from_prodos_time

SINGLE = b"\x00\x05\x16\x00"
DOUBLE = b"\x00\x05\x16\x07"

_HEADER = struct.Struct(">4sI16sH")
_DESCRIPTOR = struct.Struct(">III")
_PRODOS_INFO = struct.Struct(">HHI")
_DATES = struct.Struct(">iiii")
_VERSION_2 = 0x20000
_EPOCH = datetime(2000, 1, 1)
_NO_DATE = -(1 << 31)
_MAC_TYPES = {b"TEXT": FileType.TXT, b"PSYS": FileType.SYS, b"PS16": FileType.S16}


class _Part(enum.IntEnum):
    DATA_FORK = 1
    RESOURCE_FORK = 2
    REAL_NAME = 3
    OLD_FILE_INFO = 7
    DATES = 8
    FINDER_INFO = 9
    PRODOS_INFO = 11


@dataclass(frozen=True)
class Wrapped:
    """Each part is None where the file doesn't have it."""

    info: Info | None = None
    resource: bytes | None = None
    data: bytes | None = None
    name: str | None = None


def unpack(content: bytes) -> Wrapped:
    parts = _parts(content)
    name = parts.get(_Part.REAL_NAME)
    is_old = _HEADER.unpack_from(content)[1] < _VERSION_2
    return Wrapped(
        _info(parts, content[8:].startswith(b"ProDOS")),
        parts.get(_Part.RESOURCE_FORK),
        parts.get(_Part.DATA_FORK),
        name.decode(ENCODING if is_old else "utf-8", "replace") if name else None,
    )


def _parts(content: bytes) -> dict[int, bytes]:
    count = int.from_bytes(content[_HEADER.size - 2 : _HEADER.size], "big")
    end = _HEADER.size + count * _DESCRIPTOR.size
    if end <= len(content):
        places = {
            kind: place for kind, *place in _DESCRIPTOR.iter_unpack(content[_HEADER.size : end])
        }
        if all(start + length <= len(content) for start, length in places.values()):
            return {k: content[places[k][0] : sum(places[k])] for k in _Part if k in places}
    raise BadFile("this AppleSingle or AppleDouble file ends early; download it again")


def _info(parts: dict[int, bytes], is_from_prodos: bool) -> Info | None:
    old, prodos = parts.get(_Part.OLD_FILE_INFO, b""), parts.get(_Part.PRODOS_INFO, b"")
    if is_from_prodos and len(old) >= 16:
        access, file_type, aux = _PRODOS_INFO.unpack_from(old, 8)
        stamps = (bytes([old[n + 1], old[n], old[n + 3], old[n + 2]]) for n in (0, 4))
        return Info(file_type, aux, access, *map(from_prodos_time, stamps))
    if len(prodos) >= _PRODOS_INFO.size:
        access, file_type, aux = _PRODOS_INFO.unpack_from(prodos)
        info: Info | None = Info(file_type, aux, access)
    else:
        info = _from_finder(parts.get(_Part.FINDER_INFO, b""))
    if info and len(dates := parts.get(_Part.DATES, b"")) >= _DATES.size:
        created, modified = (
            None if seconds == _NO_DATE else _EPOCH + timedelta(seconds=seconds)
            for seconds in _DATES.unpack_from(dates)[:2]
        )
        return replace(info, created=created, modified=modified)
    return info


def _from_finder(finder: bytes) -> Info | None:
    """A Macintosh keeps ProDOS's types as "p", the type and the aux type, made by "pdos"."""
    mac_type, creator = finder[:4], finder[4:8]
    if creator == b"pdos" and mac_type.startswith(b"p"):
        return Info(mac_type[1], int.from_bytes(mac_type[2:], "big"))
    return Info(_MAC_TYPES[mac_type]) if mac_type in _MAC_TYPES else None


def pack(wrapped: Wrapped) -> bytes:
    """As AppleDouble if there is no data fork."""
    info = wrapped.info or Info()
    created, modified = (
        max(_NO_DATE, min(int((time - _EPOCH).total_seconds()), ~_NO_DATE)) if time else _NO_DATE
        for time in (info.created, info.modified)
    )
    optional = {
        _Part.REAL_NAME: wrapped.name.encode() if wrapped.name else None,
        _Part.DATES: _DATES.pack(created, modified, _NO_DATE, _NO_DATE),
        _Part.PRODOS_INFO: _PRODOS_INFO.pack(info.access, info.file_type, info.aux_type),
        _Part.RESOURCE_FORK: wrapped.resource,
        _Part.DATA_FORK: wrapped.data,
    }
    parts = {kind: part for kind, part in optional.items() if part is not None}
    header = _HEADER.pack(DOUBLE if wrapped.data is None else SINGLE, _VERSION_2, b"", len(parts))
    place = len(header) + len(parts) * _DESCRIPTOR.size
    for kind, part in parts.items():
        header += _DESCRIPTOR.pack(kind, place, len(part))
        place += len(part)
    return header + b"".join(parts.values())
