"""The console's screen: tabs, and ANSI.SYS's sequences for the cursor, erasing and colour."""

import re
from typing import TYPE_CHECKING

from machines.core.steps import Outcome, Step, step
from machines.pc.firmware import bios_data
from machines.pc.firmware.dos.guest import teletype, video
from machines.pc.firmware.dos.state import NORMAL_ATTRIBUTE, Console
from machines.pc.firmware.mouse_cursor import is_text_mode

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

PIECES = re.compile(
    rb"\x1b\[[=?]?([0-9;]{0,64})([@-~])|(\x1b(?:\[[=?]?[0-9;]{0,64})?\Z)|.[^\x1b]*", re.DOTALL
)
SET_MODE, SET_CURSOR, SCROLL, WRITE_WITH_ATTRIBUTE = 0x0000, 0x0200, 0x0600, 0x0900
BELL, BACKSPACE, TAB, LINE_FEED, RETURN, SPACE = b"\a\b\t\n\r "
ROWS, TAB_STOP = 25, 8
LAST_CGA_MODE = 6
MOVES = {"A": (-1, 0), "B": (1, 0), "C": (0, 1), "D": (0, -1)}
COLOURS = (0, 4, 2, 6, 1, 5, 3, 7)  # ANSI counts red first, and the CGA blue
# By the parameter of "m": the bits of the attribute that stay, and those that are set.
RENDITIONS = {
    0: (0x00, NORMAL_ATTRIBUTE),
    1: (0xFF, 0x08),
    5: (0xFF, 0x80),
    7: (0x88, 0x70),
    8: (0x88, 0x00),
    **{30 + n: (0xF8, colour) for n, colour in enumerate(COLOURS)},
    **{40 + n: (0x8F, colour << 4) for n, colour in enumerate(COLOURS)},
}


@step
def show(dos: "Dos", text: bytes) -> Outcome:
    console = dos.state.console
    text, console.escape = console.escape + text, b""
    steps = []
    for piece in PIECES.finditer(text):
        if piece[3]:
            console.escape = piece[3]
        elif piece[2]:
            numbers = tuple(int(number or 0) for number in piece[1].split(b";"))
            steps.append(obey(piece[2].decode(), numbers))
        else:
            steps.append(show_plain(piece[0]))
    return steps


def _without_tabs(console: Console, text: bytes) -> bytes:
    expanded = bytearray()
    for code in text:
        width = TAB_STOP - console.column % TAB_STOP if code == TAB else 1
        expanded += bytes([SPACE if code == TAB else code]) * width
        if code == RETURN:
            console.column = 0
        elif code not in (BELL, LINE_FEED):
            console.column = max(0, console.column + (-1 if code == BACKSPACE else width))
    return bytes(expanded)


@step
def show_plain(dos: "Dos", text: bytes) -> Outcome:
    console = dos.state.console
    text = _without_tabs(console, text)
    if console.attribute == NORMAL_ATTRIBUTE or not is_text_mode(dos.memory):
        return teletype(text)
    steps: list[Step] = []
    for code in text:
        if code > RETURN:
            steps.append(video(WRITE_WITH_ATTRIBUTE | code, _page(dos) | console.attribute, 1, 0))
        steps.append(teletype(bytes([code])))
    return steps


def _page(dos: "Dos") -> int:
    """As BH holds it."""
    return dos.memory.byte(bios_data.PAGE) % 8 << 8


@step
def obey(dos: "Dos", command: str, numbers: tuple[int, ...]) -> Outcome:
    console, last_column = dos.state.console, dos.memory.byte(bios_data.COLUMNS) - 1
    cursor = dos.memory.word(bios_data.CURSORS + (_page(dos) >> 7))
    blank = console.attribute << 8 if is_text_mode(dos.memory) else 0

    def move(row: int, column: int) -> Step:
        console.column = max(0, min(column, last_column))
        return video(SET_CURSOR, _page(dos), 0, max(0, min(row, ROWS - 1)) << 8 | console.column)

    match command:
        case "H" | "f":
            return move(numbers[0] - 1, numbers[1] - 1 if len(numbers) > 1 else 0)
        case "A" | "B" | "C" | "D":
            down, right = (way * max(numbers[0], 1) for way in MOVES[command])
            return move((cursor >> 8) + down, (cursor & 0xFF) + right)
        case "J":
            return [video(SCROLL, blank, 0, ROWS - 1 << 8 | last_column), move(0, 0)]
        case "K":
            return video(SCROLL, blank, cursor, cursor & 0xFF00 | last_column)
        case "s":
            console.saved_cursor = cursor
        case "u":
            return move(*divmod(console.saved_cursor, 0x100))
        case "h" | "l" if numbers[0] <= LAST_CGA_MODE:
            return video(SET_MODE | numbers[0], 0, 0, 0)
        case "m":
            for kept, added in (RENDITIONS.get(number, (0xFF, 0)) for number in numbers):
                console.attribute = console.attribute & kept | added
    return None
