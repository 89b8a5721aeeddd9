"""AlertWindow and ErrorWindow.

An alert string is a size, an icon, a separator, the message, and after each further separator a
button, of which the default starts with a caret: "52/Disk full./#1/^#4".
"""

import enum
import struct
from typing import NamedTuple

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import quickdraw, resources
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Handle,
    Later,
    Long,
    Outcome,
    Pointer,
    System,
    Word,
    give,
    step,
    tool,
    wait,
)
from machines.iigs.firmware.toolbox.controls import buttons, creation, messages
from machines.iigs.firmware.toolbox.controls.kinds import title_of
from machines.iigs.firmware.toolbox.controls.records import Extended, Part, Proc, controls_of
from machines.iigs.firmware.toolbox.events import queue
from machines.iigs.firmware.toolbox.events.records import Event, Key, What
from machines.iigs.firmware.toolbox.look import ports, text_box
from machines.iigs.firmware.toolbox.look.canvas import dot_width, drawing, size_of
from machines.iigs.firmware.toolbox.look.substitution import STANDARD_WORDS, substituted
from machines.iigs.firmware.toolbox.quickdraw import NO_RECT, Icon, Point, Rect
from machines.iigs.firmware.toolbox.windows import life, modal, task_master, updates
from machines.iigs.firmware.toolbox.windows.records import Desktop, Error, Window
from machines.iigs.memory import ADDRESS_MASK

ICONS = {b"2": "stop", b"3": "note", b"4": "caution", b"5": "disk", b"6": "disk-swap"}
ICON_CORNER = Point(7, 6)  # in dots, like the other measures here
LONGEST = 2000
_MARGIN = 7
_BUTTON_ROW = 23
_LEAST_BUTTON = 40
_SIZES_320 = (
    (152, 46), (176, 62), (252, 62), (252, 90), (252, 54),
    (300, 62), (300, 80), (300, 108), (300, 134),
)  # fmt: skip
_SIZES_640 = (
    (200, 46), (228, 62), (300, 62), (352, 72), (400, 46),
    (452, 54), (500, 62), (552, 72), (600, 80),
)  # fmt: skip
_OWN = b"0", b"1"  # a size and an icon that are spelled out
_OWN_ICON = struct.Struct("<IHH")
_INPUT = 1 << What.MOUSE_DOWN | 1 << What.MOUSE_UP | 1 << What.KEY_DOWN | 1 << What.AUTO_KEY
_ERROR_STRINGS = 0x07FF0000
_ERRORS = {
    0x27: b"The disk can't be read or written.",
    0x2B: b"The disk is write-protected.",
    0x2F: b"There is no disk in the drive.",
    0x40: b"That is not a valid name.",
    0x44: b"The folder can't be found.",
    0x45: b"The disk can't be found.",
    0x46: b"The file can't be found.",
    0x47: b"That name is taken.",
    0x48: b"The disk is full.",
    0x49: b"The folder is full.",
    0x4C: b"The file ends too soon.",
    0x4E: b"The file is locked.",
    0x50: b"The file is in use.",
    0x54: b"There isn't enough memory.",
}


class Flag(enum.IntEnum):
    PASCAL_STRINGS = 0x0001
    FULL_WIDTH = 0x0008
    BEEP = 0x0010
    BUTTONS_AT_RIGHT = 0x0020
    ICON_IS_RESOURCE = 0x0200


class Alert(NamedTuple):
    size: bytes  # a digit, then for 0 a rectangle
    icon: bytes  # a digit, then for 1 an address and a size
    message: bytes
    buttons: list[bytes]


def _split(text: bytes) -> list[bytes]:
    """At the separator that it starts with, up to a zero. Codes may hold either."""
    parts, at = [b""], 1
    while at < len(text) and text[at]:
        length = 1 if text[at] != 1 else 6 if text[at + 1 : at + 2] in (b"F", b"f") else 4
        if text[at] == text[0]:
            parts.append(b"")
        else:
            parts[-1] += text[at : at + length]
        at += length
    return parts


def _digit(text: bytes, at: int) -> bytes:
    """It may be given as its value."""
    return bytes([ord("0") | sum(text[at : at + 1]) & 0x0F])


def parse(text: bytes) -> Alert:
    size = _digit(text, 0)
    icon_at = 1 + 8 * (size == _OWN[0])
    icon = _digit(text, icon_at)
    rest_at = icon_at + 1 + _OWN_ICON.size * (icon == _OWN[1])
    message, *titles = _split(text[rest_at:])
    size, icon = size + text[1:icon_at], icon + text[icon_at + 1 : rest_at]
    return Alert(size, icon, message, [each for each in titles if each])


def _text_rect(system: System, alert: Alert, size: Point) -> Rect:
    dot, icon_width = dot_width(system), size_of("stop").x + _MARGIN
    if len(alert.icon) > _OWN_ICON.size:
        icon_width = max(icon_width, 2 * _OWN_ICON.unpack_from(alert.icon, 1)[1] + _MARGIN)
    left = _MARGIN + (icon_width if alert.icon[:1] in (*ICONS, _OWN[1]) else 0)
    return Rect(ICON_CORNER.y, left * dot, size.y - _BUTTON_ROW + 2, size.x - _MARGIN * dot)


def _place(system: System, alert: Alert) -> Rect:
    """It grows taller until the message fits."""
    screen, given = quickdraw.screen_rect(system), NO_RECT
    if len(alert.size) == 9:
        given = Rect.unpack(alert.size, 1)
    sizes = _SIZES_640 if quickdraw.is_640(system) else _SIZES_320
    width, height = (
        (given.width, given.height)
        if not given.is_empty
        else sizes[(sum(alert.size[:1]) - ord("1")) % len(sizes)]
    )
    room = _text_rect(system, alert, Point(width, height))
    with quickdraw.using(system, system.data(Desktop).frame_port):
        height += max(text_box.height_of(system, alert.message, room.width) - room.height, 0)
    height = min(height, screen.height - 24)
    if not given.is_empty:
        return Rect.at(*given.corner, width, height)
    return Rect.at(
        (screen.width - width) // 2 & ~3, (screen.height + 12 - height) // 2, width, height
    )


def draw_icon(system: System, window: int, name: str) -> None:
    with drawing(system, window) as canvas:
        canvas.drawing(name, Point(ICON_CORNER.x * canvas.dot, ICON_CORNER.y))


def _draw_own_icon(system: System, icon: bytes, flags: int) -> None:
    address, row_bytes, height = _OWN_ICON.unpack_from(icon, 1)
    x, y = ICON_CORNER.x * dot_width(system), ICON_CORNER.y
    if flags & Flag.ICON_IS_RESOURCE:
        record = system.pointer(resources.load(system, ResourceType.ICON, address))
        quickdraw.draw_icon(system, system.view(Icon, record), 0, x, y)
    elif 0 < row_bytes * height <= 0xFFFF:
        image = system.memory.read(address & ADDRESS_MASK, row_bytes * height)
        quickdraw.draw_image(system, x, y, row_bytes, image, b"")


def _button_rects(system: System, window: Window, titles: list[bytes], flags: int) -> list[Rect]:
    dot, whole, count = dot_width(system), window.port_rect, len(titles)
    widths = [quickdraw.width_of(system, title) + 12 * dot for title in titles]
    even = max([*widths, _LEAST_BUTTON * dot])
    widths = [even] * count if (even + 2 * _MARGIN * dot) * count <= whole.width else widths
    gap = (whole.width - sum(widths)) // (count + 1)
    gap = min(gap, 10 * dot) if flags & Flag.BUTTONS_AT_RIGHT else gap
    lefts = (whole.right - sum(widths[n:]) - gap * (count - n) for n in range(count))
    top = whole.bottom - _BUTTON_ROW + 5
    return [
        Rect.at(left, top, width, buttons.BUTTON_HEIGHT)
        for left, width in zip(lefts, widths, strict=True)
    ]


def _parsed(system: System, text: bytes, flags: int, array: int) -> Alert:
    alert = parse(text)
    message, *titles = (
        substituted(system, each, array, bool(flags & Flag.PASCAL_STRINGS))
        for each in (alert.message, *alert.buttons)
    )
    return alert._replace(
        message=message.replace(b"^^", b"^"), buttons=titles or [b"^" + STANDARD_WORDS[0]]
    )


@step
def show(system: System, text: bytes, flags: int = 0, array: int = 0) -> Outcome:
    """Its result is the number of the button chosen, from zero."""
    rect = _place(system, _parsed(system, text, flags, array))
    port, cursor = quickdraw.get_port(system), quickdraw.get_cursor_adr(system)
    quickdraw.init_cursor(system)
    beep = [modal.beep()] if flags & Flag.BEEP else []
    return [
        *beep,
        modal.open_window(rect),
        _fill(text, flags, array, RESULT),
        _leave(port, cursor, RESULT),
    ]


@step
def _fill(system: System, text: bytes, flags: int, array: int, window: Window) -> Outcome:
    alert, size = _parsed(system, text, flags, array), window.port_rect
    quickdraw.set_port(system, window)
    text_box.draw(system, alert.message, _text_rect(system, alert, Point(size.width, size.height)))
    if alert.icon in ICONS:
        draw_icon(system, window, ICONS[alert.icon])
    elif len(alert.icon) > _OWN_ICON.size:
        _draw_own_icon(system, alert.icon, flags)
    titles = [title.removeprefix(b"^")[:0xFF] for title in alert.buttons]
    strings = b"".join(bytes([len(title)]) + title.ljust(0xFF) for title in titles)
    event, steps = system.view(Event, heap.allocate(system, bytes(Event.SIZE) + strings)), []
    for number, rect in enumerate(_button_rects(system, window, titles, flags)):
        flag, title = alert.buttons[number].startswith(b"^"), event + Event.SIZE + 0x100 * number
        steps.append(creation.from_parts(window, number, rect, Proc.BUTTON, flag, 0, "I", title))
    return [*steps, _draw_buttons(window), _await(window, event), _close(window, event, RESULT)]


@step
def _draw_buttons(system: System, window: Window) -> Outcome:
    updates.validate(system, window, window.port_rect)
    return messages.draw_all(system, window)


def _button_for(system: System, window: Window, event: Event) -> Extended | None:
    """Return is the default, Escape is Cancel, and a letter the button that starts with it."""
    for button in controls_of(system, window)[::-1]:
        title = title_of(system, button).strip()
        if (
            (event.key == Key.RETURN and button.flag & buttons.BOLD)
            or (event.is_cancel and title == STANDARD_WORDS[1])
            or title[:1].upper() == bytes([event.key or 0]).upper()
        ):
            return button
    return None


@step
def _await(system: System, window: Window, event: Event, hit: tuple[int, int] = (0, 0)) -> Outcome:
    if hit[1]:
        return system.view(Extended, hit[0]).id
    again = _await(window, event)
    if not queue.take(system, _INPUT, event):
        return [wait(), again]
    if event.key is not None and (button := _button_for(system, window, event)):
        return [buttons.flash(button, Part.BUTTON), give(button.id)]
    if event.what != What.MOUSE_DOWN:
        return again
    if not window.content_rect.contains(event.where):
        return [modal.beep(), again]
    return [task_master.click(window, event.where), _await(window, event, RESULT)]


@step
def _close(system: System, window: Window, event: int, button: int) -> Outcome:
    heap.free(system, event)
    return [life.close(window), give(button)]


@step
def _leave(system: System, port: int, cursor: int, button: int) -> Outcome:
    quickdraw.set_cursor(system, cursor)
    return ports.restore(port, button)


@tool(0x590E, cycles=20_000)
def alert_window(system: System, flags: Word, array: Pointer, reference: Long) -> Later[Word]:
    address = resources.resolve(system, flags >> 1 & 3, reference, ResourceType.ALERT_STRING)
    return show(system.memory.read(address, LONGEST), flags, array)


@tool(0x620E, cycles=20_000)
def error_window(system: System, flags: Word, array: Pointer, error: Word) -> Later[Word]:
    """A program's own rErrorString comes before our wording."""
    if resources.find(system, ResourceType.ERROR_STRING, _ERROR_STRINGS + error):
        text = resources.content(system, ResourceType.ERROR_STRING, _ERROR_STRINGS + error)
    else:
        text = b"52/%s (Error $%04X)/^#0" % (_ERRORS.get(error, b"Something went wrong."), error)
    return show(text, flags & Flag.PASCAL_STRINGS, array)


@tool(0x600E, cycles=3000)
def compile_text(
    system: System, flags: Word, array: Pointer, source: Pointer, length: Word
) -> Handle:
    text = substituted(
        system, system.memory.read(source, length), array, bool(flags & Flag.PASCAL_STRINGS)
    )
    if len(text) > 0xFFFF:
        raise CallError(Error.TEXT_TOO_LARGE)
    return heap.store(system, text, system.data(Desktop).user_id or heap.SYSTEM_OWNER)
