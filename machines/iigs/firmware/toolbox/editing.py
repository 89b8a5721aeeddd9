"""What LineEdit and TextEdit share: words, and what the editing keys do to a selection."""

import enum
import re
from typing import NamedTuple

from machines.iigs.firmware.toolbox.controls.records import Edit
from machines.iigs.firmware.toolbox.events.records import Event, Modifier

_WORD = re.compile(rb"[0-9A-Za-z'\x80-\x9f]+")


class Key(enum.IntEnum):
    FORWARD_DELETE = 0x06
    LEFT = 0x08
    TAB = 0x09
    DOWN = 0x0A
    UP = 0x0B
    RETURN = 0x0D
    RIGHT = 0x15
    CLEAR = 0x18
    DELETE_TO_END = 0x19
    DELETE = 0x7F


class Span(NamedTuple):
    start: int
    end: int

    def joined(self, other: "Span") -> "Span":
        return Span(min(self.start, other.start), max(self.end, other.end))


def command_of(event: Event) -> Edit | None:
    commands = {"x": Edit.CUT, "c": Edit.COPY, "v": Edit.PASTE}
    return commands.get(chr(event.key or 0).lower()) if event.modifiers & Modifier.APPLE else None


def word_at(text: bytes, place: int) -> Span:
    first = max(text.rfind(b"\r", 0, place), 0)
    words = (word for word in _WORD.finditer(text, first) if word.end() >= place)
    word = next(words, None)
    return (
        Span(*word.span())
        if word and word.start() <= place
        else Span(place, min(place + 1, len(text)))
    )


def after_arrow(text: bytes, selection: Span, line: Span, key: int, modifiers: int) -> Span:
    """For left and right. Option goes by words and Apple to the line's end; Shift extends."""
    start, end = selection
    by_one = start == end or bool(modifiers & Modifier.SHIFT)
    if modifiers & Modifier.APPLE:
        place = line.start if key == Key.LEFT else line.end
    elif modifiers & Modifier.OPTION and key == Key.LEFT:
        place = max((word.start() for word in _WORD.finditer(text, 0, start)), default=0)
    elif modifiers & Modifier.OPTION:
        place = next((word.end() for word in _WORD.finditer(text, end)), len(text))
    else:
        place = max(start - by_one, 0) if key == Key.LEFT else min(end + by_one, len(text))
    return (
        selection.joined(Span(place, place)) if modifiers & Modifier.SHIFT else Span(place, place)
    )


def deleted_by(key: int, selection: Span, line: Span, length: int) -> Span | None:
    start, end = selection
    match key:
        case Key.DELETE:
            return Span(max(start - (start == end), 0), end)
        case Key.FORWARD_DELETE:
            return Span(start, min(end + (start == end), length))
        case Key.DELETE_TO_END:
            return Span(start, max(line.end, end))
    return None


def clicks_after(previous: int, ticks: int, is_near: bool, double_time: int) -> int:
    """1 selects by characters, 2 by words and 3 by lines."""
    return previous % 3 + 1 if is_near and ticks <= double_time else 1
