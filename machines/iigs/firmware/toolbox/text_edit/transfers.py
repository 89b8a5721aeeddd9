"""Text, styles and rulers from and to the program."""

import enum
import re
import struct

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap, launcher
from machines.iigs.firmware.toolbox import resources
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Later,
    Long,
    Pointer,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.editing import Span
from machines.iigs.firmware.toolbox.resources import Reference
from machines.iigs.firmware.toolbox.text_edit.document import STYLE_SIZE, Document, Ruler, Style
from machines.iigs.firmware.toolbox.text_edit.handling import DRAWING_CYCLES
from machines.iigs.firmware.toolbox.text_edit.view import DIRTY, Error, TextFlag, View

LONGEST_TEXT = 1 << 20
ONLY_SELECTION = 0x0020
_REFERENCE_SHIFT = 3
_LONGEST_RULER = 1024
_EMBEDDED = re.compile(rb"(\x01(?:[Ff]....|[A-Za-z]..|\x01))", re.DOTALL)
_FACE, _SIZE, _FAMILY = 0x00FF0000, 0xFF000000, 0x0000FFFF  # of a font ID


class Form(enum.IntEnum):
    PASCAL_STRING = 0
    C_STRING = 1
    INPUT_STRING = 2
    OUTPUT_STRING = 3
    TEXT_BOX = 4
    BLOCK = 5


_RESOURCE_TYPES = (
    ResourceType.PASCAL_STRING,
    ResourceType.C_STRING,
    ResourceType.C1_INPUT_STRING,
    ResourceType.C1_OUTPUT_STRING,
    ResourceType.TEXT_FOR_LE_TEXT_BOX2,
    ResourceType.TEXT,
)


class Change(enum.IntEnum):
    """TEStyleChange's flags."""

    SWITCH_FACE = 0x01
    FACE = 0x02
    USER_DATA = 0x04
    BACK = 0x08
    FORE = 0x10
    SIZE = 0x20
    FAMILY = 0x40


def _split(descriptor: int) -> tuple[int, int]:
    how, form = divmod(descriptor % ONLY_SELECTION, 1 << _REFERENCE_SHIFT)
    if form > Form.BLOCK:
        raise CallError(Error.BAD_DESCRIPTOR)
    return how, form


def _text(system: System, descriptor: int, reference: int, length: int) -> bytes:
    how, form = _split(descriptor)
    if not reference:
        return b""
    if how == Reference.RESOURCE:
        how, reference = Reference.HANDLE, resources.load(system, _RESOURCE_TYPES[form], reference)
    address = resources.resolve(system, how, reference, 0)
    if form >= Form.TEXT_BOX:
        length = heap.size_of(system, reference & 0xFFFFFF) if how else length
        if length > LONGEST_TEXT:
            raise CallError(Error.BAD_PARAMETER)
        return system.memory.read(address, length)
    read = (system.pascal_string, system.c_string, system.word_string, system.word_string)[form]
    return read(address + 2 * (form == Form.OUTPUT_STRING))


def _without_codes(document: Document, coded: bytes) -> tuple[bytes, bytes]:
    """LETextBox2's text, as plain text and its marks."""
    style, text, marks = document.style(document.next_mark), bytearray(), bytearray()
    for piece in _EMBEDDED.split(coded):
        letter, value = piece[1:2].upper(), int.from_bytes(piece[2:], "little")
        if not _EMBEDDED.fullmatch(piece):
            text += piece
            marks += bytes([document.mark_of(style)]) * len(piece)
        elif letter in (b"F", b"S"):
            style = style._replace(
                font=value if letter == b"F" else style.font & ~_FACE | value << 16 & _FACE
            )
        elif letter in (b"C", b"B"):
            style = style._replace(fore=value) if letter == b"C" else style._replace(back=value)
    return bytes(text), bytes(marks)


def _format(system: System, how: int, reference: int) -> bytes:
    start = place = reference and resources.resolve(
        system, how, reference, ResourceType.STYLE_BLOCK
    )
    place += 2
    for unit in (1, 1, 8):
        place += 4 + min(system.memory.long(place) * unit, LONGEST_TEXT)
    return system.memory.read(start, place - start) if start else b""


def _given(
    view: View, descriptor: int, reference: int, length: int, how: int, style: int
) -> tuple[bytes, bytes, bytes]:
    """The text, its marks and the ruler."""
    text = _text(view.system, descriptor, reference, length)
    ruler, marks = view.document.read_format(_format(view.system, how, style), len(text))
    if _split(descriptor)[1] == Form.TEXT_BOX:
        text, marks = _without_codes(view.document, text)
    return text, marks, ruler


def set_text(
    view: View, descriptor: int, reference: int, length: int, how: int, style: int
) -> None:
    document = view.document
    text, marks, ruler = _given(view, descriptor, reference, length, how, style)
    document.ruler, document.next_mark = (
        ruler or document.ruler,
        marks[0] if marks else document.next_mark,
    )
    document.replace(Span(0, len(document.text)), text, marks)
    view.record.set(start=0, end=0, scrolled=0, kept_x=-1, length=len(text))


@tool(0x0B22, cycles=DRAWING_CYCLES)
def te_set_text(
    system: System,
    descriptor: Word,
    text: Long,
    length: Long,
    how: Word,
    style: Long,
    handle: Handle,
) -> Later[None]:
    view = View(system, handle)
    before = view.document.text
    set_text(view, descriptor, text, length, how, style)
    view.record.flag |= DIRTY * (view.document.text != before)
    return view.draw()


@tool(0x1A22, cycles=DRAWING_CYCLES)
def te_insert(
    system: System,
    descriptor: Word,
    text: Long,
    length: Long,
    how: Word,
    style: Long,
    handle: Handle,
) -> Later[None]:
    """Before the selection, which stays selected."""
    view = View(system, handle)
    (start, end), before = view.selection, len(view.document.text)
    steps = view.replace(
        Span(start, start), *_given(view, descriptor, text, length, how, style)[:2]
    )
    added = len(view.document.text) - before
    return steps + view.select(Span(start + added, end + added))


@tool(0x1B22, cycles=DRAWING_CYCLES)
def te_replace(
    system: System,
    descriptor: Word,
    text: Long,
    length: Long,
    how: Word,
    style: Long,
    handle: Handle,
) -> Later[None]:
    view = View(system, handle)
    return view.replace(view.selection, *_given(view, descriptor, text, length, how, style)[:2])


def _hand_over(system: System, how: int, reference: int, kind: int, content: bytes) -> None:
    if how == Reference.NEW_HANDLE:
        owner = system.data(launcher.Running).user_id or heap.SYSTEM_OWNER
        system.memory.set_long(reference, heap.store(system, content, owner))
    elif how == Reference.POINTER:
        system.memory.write(reference, content)
    else:
        handle = resources.load(system, kind, reference) if how == Reference.RESOURCE else reference
        heap.set_content(system, handle & 0xFFFFFF, content)


@tool(0x0C22, cycles=10_000)
def te_get_text(
    system: System,
    descriptor: Word,
    buffer: Long,
    room: Long,
    style_how: Word,
    style: Long,
    handle: Handle,
) -> Long:
    view, (how, form) = View(system, handle), _split(descriptor)
    whole = Span(0, len(view.document.text))
    text = view.document.text[slice(*view.selection if descriptor & ONLY_SELECTION else whole)]
    if style:
        _hand_over(system, style_how, style, ResourceType.STYLE_BLOCK, view.document.format(whole))
    overhead, most = ((1, 0xFF), (1, LONGEST_TEXT), (2, 0xFFFF), (4, 0xFFFB), (0, LONGEST_TEXT))[
        min(form, Form.TEXT_BOX)
    ]
    part = text[: max(min(most, room - overhead), 0) if how == Reference.POINTER else most]
    size = room if how == Reference.POINTER else len(part) + overhead
    heads = (
        bytes([len(part) & 0xFF]),
        b"",
        *(struct.pack("<HH", size & 0xFFFF, len(part) & 0xFFFF)[n:] for n in (2, 0)),
        b"",
        b"",
    )
    if buffer and (room or how):
        _hand_over(
            system,
            how,
            buffer,
            _RESOURCE_TYPES[form],
            heads[form] + part + b"\0" * (form == Form.C_STRING),
        )
    if buffer and len(part) < len(text):
        raise CallError(Error.BUFFER_TOO_SMALL, len(text))
    return len(text)


@tool(0x2322)
def te_get_ruler(system: System, how: Word, ruler: Long, handle: Handle) -> None:
    _hand_over(system, how, ruler, ResourceType.TE_RULER, View(system, handle).document.ruler)


@tool(0x2422, cycles=DRAWING_CYCLES)
def te_set_ruler(system: System, how: Word, ruler: Long, handle: Handle) -> Later[None]:
    view = View(system, handle)
    data = system.memory.read(
        resources.resolve(system, how, ruler, ResourceType.TE_RULER), _LONGEST_RULER
    )
    view.document.ruler = data[: Ruler.unpack(data).size]
    return view.draw()


def _selected_styles(view: View) -> list[Style]:
    marks = view.document.marks[slice(*view.selection)] or bytes([view.document.next_mark])
    return [view.document.style(mark) for mark in dict.fromkeys(marks)]


def _common_face(styles: list[Style]) -> int:
    return sum(
        bit for bit in (1 << n for n in range(16, 24)) if all(style.font & bit for style in styles)
    )


@tool(0x1E22, cycles=3000)
def te_get_selection_style(system: System, common: Pointer, group: Handle, handle: Handle) -> Word:
    """The result has a bit for each part of the style that the whole selection shares."""
    styles = _selected_styles(View(system, handle))
    if group:
        heap.set_content(
            system, group, struct.pack("<H", len(styles)) + b"".join(s.pack() for s in styles)
        )
    if common:
        system.memory.write(
            common, styles[0]._replace(font=styles[0].font & ~_FACE | _common_face(styles)).pack()
        )
    parts = zip(
        *((0, s.user_data, s.back, s.fore, s.font & _SIZE, s.font & _FAMILY) for s in styles),
        strict=True,
    )
    return sum(1 << bit for bit, values in enumerate(parts) if len(set(values)) == 1)


def _restyled(old: Style, new: Style, flags: int, removes_face: bool) -> Style:
    taken = sum(
        bits
        for flag, bits in ((Change.FACE, _FACE), (Change.SIZE, _SIZE), (Change.FAMILY, _FAMILY))
        if flags & flag
    )
    font = old.font & ~taken | new.font & taken
    if flags & Change.SWITCH_FACE:
        font = font & ~(new.font & _FACE) if removes_face else font | new.font & _FACE
    rest = zip((Change.FORE, Change.BACK, Change.USER_DATA), old[1:], new[1:], strict=True)
    return Style(font, *(later if flags & flag else earlier for flag, earlier, later in rest))


@tool(0x1F22, cycles=DRAWING_CYCLES)
def te_style_change(system: System, flags: Word, style: Pointer, handle: Handle) -> Later[None]:
    view, new = View(system, handle), Style.unpack(system.memory.read(style, STYLE_SIZE))
    document, is_single = view.document, view.record.text_flags & TextFlag.SINGLE_STYLE
    span = Span(0, len(document.text)) if is_single else view.selection
    removes_face = not new.font & _FACE & ~_common_face(_selected_styles(view))
    old = document.marks[slice(*span)]
    changed = {
        m: document.mark_of(_restyled(document.style(m), new, flags, removes_face))
        for m in sorted({*old, document.next_mark})
    }
    document.replace(span, document.text[slice(*span)], bytes(changed[mark] for mark in old))
    document.next_mark = changed[document.next_mark]
    view.record.flag |= DIRTY
    return view.draw()
