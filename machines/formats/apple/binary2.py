"""Binary II (.bny, .bqy): ProDOS files one after another, each behind a 128-byte header."""

import struct

from machines.core.errors import BadFile
from machines.core.files import member_of
from machines.formats.apple import squeeze
from machines.formats.apple.files import (
    ENCODING,
    LARGEST_FORK,
    Archived,
    FileType,
    Info,
    from_prodos_time,
)

RECORD = 128
_HEADER = struct.Struct("<3xBBH3x4s4s2x3s65p36x?2xB")


def is_binary2(content: bytes) -> bool:
    return content.startswith(b"\x0aGL") and content[0x12:0x13] == b"\x02"


def members(content: bytes) -> list[Archived]:
    found, place, following, room = [], 0, 1, LARGEST_FORK
    while following:
        header = content[place : place + RECORD]
        if len(header) < RECORD or not is_binary2(header):
            raise BadFile("this Binary II archive ends early; download it again")
        access, file_type, aux, modified, created, length, raw_name, is_phantom, following = (
            _HEADER.unpack(header)
        )
        name = raw_name.decode(ENCODING)
        size = 0 if file_type == FileType.DIR else int.from_bytes(length, "little")
        data = content[place + RECORD : place + RECORD + size]
        if len(data) < size:
            raise BadFile(f"this Binary II archive ends inside {name}; download it again")
        place += RECORD + size + -size % RECORD
        if data.startswith(squeeze.MAGIC) and name.upper().endswith(".QQ"):
            name, data = name[:-3], _unsqueezed(name, data, room)
            room -= len(data)
        info = Info(file_type, aux, access, from_prodos_time(created), from_prodos_time(modified))
        if not is_phantom:
            found.append(Archived(tuple(name.split("/")), info, member_of(data)))
    return found


def _unsqueezed(name: str, data: bytes, most: int) -> bytes:
    try:
        return squeeze.expand_file(data, most)
    except ValueError as error:
        raise BadFile(f"{name} is damaged in its archive: {error}; download it again") from None
