"""How the dialog shows the folder, the free space and each file."""

import struct

from machines.formats.apple.files import BLOCK, FileType
from machines.iigs.firmware.system import heap, paths
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Later,
    Outcome,
    Pointer,
    System,
    Word,
    call_guest,
    routine,
    step,
)
from machines.iigs.firmware.toolbox.lists import members
from machines.iigs.firmware.toolbox.lists.members import Flag, Member
from machines.iigs.firmware.toolbox.quickdraw import Mode, Point, Rect, StoredRect
from machines.iigs.firmware.toolbox.standard_file.session import Session, rows_of

MEMBER_SIZE = 5
# Technical Note 96 lets an item's routine find the list's own arguments this far up the stack.
_GAP = 6 * (0,)


def store_members(system: System, selected: str) -> int:
    """Each member points to a name, a file type and an aux type. Returns the first's address."""
    session, rows = system.data(Session), rows_of(system)
    names = [paths.encode(row.name)[:255] for row in rows]
    items = [
        bytes([len(name)]) + name + struct.pack("<HI", row.file_type, row.aux_type)
        for name, row in zip(names, rows, strict=True)
    ]
    heap.set_content(system, session.members, bytes(MEMBER_SIZE * len(rows)) + b"".join(items))
    first = system.pointer(session.members)
    item = first + MEMBER_SIZE * len(rows)
    for index, row in enumerate(rows):
        flags = (
            Flag.SELECTED * (row.name == selected)
            if row.is_enabled
            else Flag.DISABLED | Flag.INACTIVE
        )
        system.view(Member, first + MEMBER_SIZE * index).set(text=item, flags=flags)
        item += len(items[index])
    return first


def _write(system: System, box: Rect, text: bytes, indent: int = 0) -> None:
    with quickdraw.using(system, system.data(Session).dialog, clip=box) as port:
        quickdraw.fill_rect(system, box, quickdraw.WHITE)
        port.pen, port.text_mode = Point(box.left + indent, box.top + 8), Mode.FORE
        quickdraw.draw_string(system, text)


@step
def draw_labels(system: System) -> None:
    session = system.data(Session)
    if session.path_box:
        box, path = Rect(*session.path_box), paths.encode(paths.spell(session.folder) + ":")
        with quickdraw.using(system, session.dialog):
            while len(path) > 4 and quickdraw.width_of(system, path) > box.width:
                path = b"..." + path[4:]
        _write(system, box, path if session.folder else b"Volumes:")
    if session.free_box:
        _write(system, Rect(*session.free_box), _free_space(system, session.folder))


def _free_space(system: System, folder: tuple[str, ...]) -> bytes:
    try:
        volume = paths.place_of(system, folder).volume if folder else None
    except CallError:
        volume = None
    kilobytes = (
        (volume.free_blocks * BLOCK >> 10, volume.total_blocks * BLOCK >> 10) if volume else ()
    )
    return b"%dK free of %dK" % kilobytes if kilobytes else b""


@routine
def draw_standard_file_label(system: System, dialog: Pointer, item: Word) -> Later[None]:
    return draw_labels()


def _draw_sign(system: System, x: int, y: int, file_type: int) -> None:
    """A disk, a folder with its tab, or a page."""
    unit = 2 if quickdraw.is_640(system) else 1
    if file_type != FileType.DIR:
        shapes = [(1, 1, 7, 8)]
    elif system.data(Session).folder:
        shapes = [(0, 1, 4, 2), (0, 2, 9, 7)]
    else:
        shapes = [(0, 1, 9, 8), (2, 1, 5, 3)]
    with quickdraw.using(system) as port:
        port.pen_size, port.pen_pattern = Point(unit, 1), quickdraw.BLACK
        for left, top, width, height in shapes:
            quickdraw.frame_rect(system, Rect.at(x + left * unit, y + top, width * unit, height))


@routine
def draw_standard_file_row(
    system: System, box: StoredRect, member: Member, control: Handle
) -> Later[None]:
    session, unit = system.data(Session), 2 if quickdraw.is_640(system) else 1
    name, rect = system.pascal_string(member.text), box.value
    _write(system, rect, b"" if session.item_draw else name, 14 * unit)
    if session.item_draw:
        arguments = (box, member, control, *_GAP, member.text)
        return [
            call_guest(session.item_draw, "l" * len(arguments), *arguments),
            _mark(rect, member),
        ]
    _draw_sign(
        system, rect.left + 2 * unit, rect.top, system.memory.word(member.text + 1 + len(name))
    )
    return _mark(rect, member)


@step
def _mark(system: System, rect: Rect, member: Member) -> Outcome:
    if member.flags & Flag.DISABLED:
        members.dim(system, rect)
    elif member.flags & Flag.SELECTED:
        quickdraw.invert_rect(system, rect)
