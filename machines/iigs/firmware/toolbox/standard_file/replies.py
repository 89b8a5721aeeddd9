"""The three kinds of reply record."""

import struct

from machines.iigs.firmware.system import heap, launcher, parameters, paths
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.records import Raw, Record, long, pointer, word
from machines.iigs.firmware.toolbox.calls import TRUE, System
from machines.iigs.firmware.toolbox.resources import Reference
from machines.iigs.firmware.toolbox.standard_file.session import Purpose, Row, Session


class OldReply(Record):
    good = word()
    file_type = word()
    aux_type = word()
    name = Raw(16)
    path = Raw(129)


class Reply(Record):
    good = word()
    file_type = word()
    aux_type = long()
    name_kind = word()
    name = pointer()
    path_kind = word()
    path = pointer()


class MultipleReply(Record):
    count = word()
    names = pointer()


def _owner(system: System) -> int:
    return system.data(launcher.Running).user_id or heap.SYSTEM_OWNER


def _give_text(system: System, how: int, reference: int, text: bytes) -> tuple[int, int]:
    """As a result buffer. Returns the reference and an error."""
    buffer = struct.pack("<HH", len(text) + 4, len(text)) + text
    if how == Reference.NEW_HANDLE:
        return heap.store(system, buffer, _owner(system)), 0
    if how == Reference.HANDLE and heap.is_handle(system, reference):
        heap.set_content(system, reference, buffer)
    elif reference and parameters.store_result(system, reference, text):
        return reference, Error.BUFFER_TOO_SMALL
    return reference, 0


def give(system: System, rows: list[Row]) -> int:
    """No rows if the user cancelled. Returns an error, or 0."""
    session = system.data(Session)
    system.memory.set_word(session.reply, TRUE if rows else 0)
    if not rows:
        return 0
    if session.purpose == Purpose.GET_SEVERAL:
        _give_several(system, system.view(MultipleReply, session.reply), rows)
        return 0
    row, full = rows[0], (*session.folder, rows[0].name)
    if session.is_old:
        old = system.view(OldReply, session.reply).set(
            file_type=row.file_type, aux_type=row.aux_type
        )
        system.set_pascal_string(
            old.address_of("name"), paths.encode(row.name)[: len(old.name) - 1]
        )
        system.set_pascal_string(
            old.address_of("path"), paths.encode(paths.spell(full, "/"))[: len(old.path) - 1]
        )
        return 0
    reply = system.view(Reply, session.reply).set(file_type=row.file_type, aux_type=row.aux_type)
    reply.name, first = _give_text(system, reply.name_kind, reply.name, paths.encode(row.name))
    reply.path, second = _give_text(
        system, reply.path_kind, reply.path, paths.encode(paths.spell(full))
    )
    return first or second


def _give_several(system: System, reply: MultipleReply, rows: list[Row]) -> None:
    """Each name is relative to prefix 8."""
    entries = b""
    for row in rows:
        name = b"8:" + paths.encode(row.name)[:253]
        entries += struct.pack("<HIB", row.file_type, row.aux_type, len(name)) + name
    content = struct.pack("<H", len(entries) + 2 & 0xFFFF) + entries
    reply.set(count=len(rows), names=heap.store(system, content, _owner(system)))
