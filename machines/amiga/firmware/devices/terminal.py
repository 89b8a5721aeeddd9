"""What a console shows: text, control characters, and the usual control sequences."""

import re

from machines.amiga.firmware.devices.keymap import CSI
from machines.amiga.firmware.graphics import blits, surfaces, text
from machines.amiga.firmware.graphics.structures import Box, DrawMode, Style
from machines.amiga.firmware.intuition import imagery
from machines.amiga.firmware.intuition.structures import Window
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System

TOKEN = re.compile(
    r"(?P<text>[ -~\xa0-\xff]+)"
    r"|(?:\x9b|\x1b\[)(?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])"
    r"|(?P<unfinished>(?:\x9b|\x1b\[?)[ -?]{0,40}\Z)"
    r"|(?P<control>\x1b?.)",
    re.DOTALL,
)
TAB = 8
STYLES = {1: Style.BOLD, 3: Style.ITALIC, 4: Style.UNDERLINED}
PLAIN, INVERSE, FIRST_PEN, DEFAULT_PEN, FIRST_PAPER, DEFAULT_PAPER = 0, 7, 30, 39, 40, 49
CURSOR_MOVES = {"A": (0, -1), "B": (0, 1), "C": (1, 0), "D": (-1, 0), "E": (0, 1), "F": (0, -1)}


class Terminal:
    """A view for one write. What lasts is in the console's plain data."""

    def __init__(self, system: System, window: Window, is_printed: bool = True) -> None:
        self.system, self.port, self.is_printed = system, window.port, is_printed
        self.state = state = system.data.consoles[window]
        font = text.font_of(system, self.port)
        self.width, self.height = max(font.width, 1), max(font.height, 1)
        self.baseline, self.area = font.baseline, window.inside
        self.columns = max(1, self.area.width // self.width)
        self.lines = max(1, self.area.height // self.height)
        state.rows = (state.rows + [""] * self.lines)[: self.lines]
        self.reports = ""  # answers to the program's questions

    def write(self, characters: str) -> None:
        state = self.state
        characters, state.escape = state.escape + characters, ""
        with imagery.borrowed(self.system, self.port):
            self._show_cursor(False)
            self._move(state.column, state.row)
            for token in TOKEN.finditer(characters):
                if token["text"]:
                    self._text(token["text"])
                elif token["final"]:
                    self._sequence(token["parameters"], token["final"])
                elif token["unfinished"]:
                    state.escape = token[0]
                else:
                    self._control(token[0])
            self._show_cursor(state.has_cursor)

    def _cells(self, column: int, row: int, columns: int, rows: int) -> Box:
        box = Box.sized(
            column * self.width, row * self.height, columns * self.width, rows * self.height
        )
        return box.moved(self.area.left, self.area.top)

    def _show_cursor(self, is_shown: bool) -> None:
        if is_shown != self.state.shows_cursor:
            self.state.shows_cursor = is_shown
            imagery.invert(
                self.system, self.port, self._cells(self.state.column, self.state.row, 1, 1)
            )

    def _move(self, column: int, row: int) -> None:
        self.state.column = min(max(column, 0), self.columns - 1)
        self.state.row = min(max(row, 0), self.lines - 1)

    def _print(self, characters: str) -> None:
        if self.is_printed:
            self.system.machine.print(characters)

    def _text(self, characters: str) -> None:
        state = self.state
        self._print(characters)
        mode = DrawMode.JAM2 | DrawMode.INVERSVID * state.is_inverse
        while characters:
            count = min(len(characters), self.columns - state.column)
            part, characters = characters[:count], characters[count:]
            left, top, _, _ = self._cells(state.column, state.row, count, 1)
            self.port.set(x=left, y=top + self.baseline, pen=state.pen, paper=state.paper)
            text.write(self.system, self.port.set(mode=mode, soft_style=state.style), encoded(part))
            old = state.rows[state.row].ljust(state.column)
            state.rows[state.row] = old[: state.column] + part + old[state.column + count :]
            state.column += count
            if state.column == self.columns:
                self._next_line(0)

    def _next_line(self, column: int) -> None:
        if self.state.row == self.lines - 1:
            self._scroll(0, 1)
        self._move(column, self.state.row + 1)

    def _scroll(self, first: int, up: int) -> None:
        """The rows from `first` down."""
        rows, blank = self.state.rows, [""] * min(abs(up), self.lines)
        moved = rows[first:][up:] + blank if up > 0 else blank + rows[first:]
        rows[first:] = moved[: self.lines - first]
        left, top, right, bottom = self._cells(0, first, self.columns, self.lines - first)
        self.port.paper = 0
        blits.ScrollRaster(
            self.system, self.port, 0, up * self.height, left, top, right - 1, bottom - 1
        )

    def _erase(self, to_end_of_window: bool) -> None:
        column, row, rows = self.state.column, self.state.row, self.state.rows
        rows[row] = rows[row][:column]
        surfaces.fill(self.system, self.port, self._cells(column, row, self.columns - column, 1), 0)
        if to_end_of_window:
            below = self.lines - row - 1
            rows[row + 1 :] = [""] * below
            surfaces.fill(self.system, self.port, self._cells(0, row + 1, self.columns, below), 0)

    def _control(self, character: str) -> None:
        column, row = self.state.column, self.state.row
        match character:
            case "\n":
                self._print(character)
                self._next_line(0)
            case "\t":
                self._print(character)
                self._move(column + TAB - column % TAB, row)
            case "\r":
                self._move(0, row)
            case "\b":
                self._move(column - 1, row)
            case "\v":
                self._move(column, row - 1)
            case "\f" | "\x1bc":
                self._move(0, 0)
                self._erase(to_end_of_window=True)

    def _sequence(self, parameters: str, final: str) -> None:
        state = self.state
        numbers = [int(part[:4]) if part.isdecimal() else 0 for part in parameters.split(";")]
        count = max(numbers[0], 1)
        if final in CURSOR_MOVES:
            right, down = CURSOR_MOVES[final]
            column = 0 if final in "EF" else state.column + right * count
            self._move(column, state.row + down * count)
        elif final in "Hf":
            self._move([*numbers, 1][1] - 1, count - 1)
        elif final in "JK":
            self._erase(to_end_of_window=final == "J")
        elif final in "LMST":
            self._scroll(state.row if final in "LM" else 0, count if final in "MS" else -count)
        elif final == "m":
            for number in numbers if ">" not in parameters else numbers[:-1]:
                self._rendition(number)
        elif final == "p":
            state.has_cursor = parameters != "0"
        elif final == "n":
            self.reports += f"{CSI}{state.row + 1};{state.column + 1}R"
        elif final == "q":
            self.reports += f"{CSI}1;1;{self.lines};{self.columns} r"

    def _rendition(self, number: int) -> None:
        state = self.state
        if number == PLAIN:
            state.pen, state.paper, state.style, state.is_inverse = 1, 0, 0, False
        elif FIRST_PEN <= number <= DEFAULT_PEN:
            state.pen = 1 if number == DEFAULT_PEN else number - FIRST_PEN
        elif FIRST_PAPER <= number <= DEFAULT_PAPER:
            state.paper = 0 if number == DEFAULT_PAPER else number - FIRST_PAPER
        state.style |= STYLES.get(number, 0)
        state.is_inverse |= number == INVERSE
