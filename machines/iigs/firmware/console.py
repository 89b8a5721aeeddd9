"""The text screen: the monitor's 40-column output, the 80-column firmware, and Pascal's.

The window and the cursor are in their documented places in bank 0, where programs change them.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from machines.iigs.state import BANK
from machines.iigs.switches import Io, Switch
from machines.iigs.video.apple2 import COLUMNS, ROWS, TEXT_PAGE, row_offset

if TYPE_CHECKING:
    from machines.iigs.machine import IigsMachine

WNDLFT, WNDWDTH, WNDTOP, WNDBTM, CH, CV = range(0x20, 0x26)
BASL = 0x28
INVFLG = 0x32
CSW, KSW = 0x36, 0x38
OLDCH, OURCH, OURCV = 0x47B, 0x57B, 0x5FB
COUT1, KEYIN = 0xFDF0, 0xFD1B
C3COUT1, C3KEYIN = 0xC307, 0xC305

NORMAL, INVERSE = 0xFF, 0x3F  # in INVFLG
HIGH_BIT = 0x80
SPACE = 0x20
CHECKERBOARD = 0xFF
CHARACTER_CYCLES, ROW_CYCLES = 200, 600


class Control(IntEnum):
    BACKSPACE = 0x08
    LINE_FEED = 0x0A
    CLEAR_TO_END = 0x0B
    FORM_FEED = 0x0C
    RETURN = 0x0D
    NORMAL = 0x0E
    INVERSE = 0x0F
    COLUMNS_40 = 0x11
    COLUMNS_80 = 0x12
    QUIT = 0x15
    SCROLL_DOWN = 0x16
    SCROLL_UP = 0x17
    MOUSETEXT_OFF = 0x18
    HOME = 0x19
    CLEAR_LINE = 0x1A
    MOUSETEXT_ON = 0x1B
    FORWARD = 0x1C
    CLEAR_TO_LINE_END = 0x1D
    GO_TO = 0x1E
    UP = 0x1F


@dataclass
class ConsoleState:
    enhanced: bool = False  # the 80-column firmware is active, at either width
    mousetext: bool = False
    coordinates_wanted: int = 0
    under_cursor: int = SPACE | HIGH_BIT


class Console:
    def __init__(self, machine: "IigsMachine") -> None:
        self._machine = machine
        self._board, self._memory = machine.board, machine.memory
        self.state = machine.keep("console", ConsoleState())
        self._controls = self._control_actions()

    def _control_actions(self) -> dict[int, Callable[[], None]]:
        return {
            Control.BACKSPACE: self.backspace,
            Control.LINE_FEED: self.line_feed,
            Control.CLEAR_TO_END: self.clear_to_end,
            Control.FORM_FEED: self.home,
            Control.RETURN: self.carriage_return,
            Control.NORMAL: lambda: self._memory.set_byte(INVFLG, NORMAL),
            Control.INVERSE: lambda: self._memory.set_byte(INVFLG, INVERSE),
            Control.COLUMNS_40: lambda: self._set_width(COLUMNS),
            Control.COLUMNS_80: lambda: self._set_width(2 * COLUMNS),
            Control.QUIT: lambda: self.start(COLUMNS),
            Control.SCROLL_DOWN: lambda: self.scroll(-1),
            Control.SCROLL_UP: self.scroll,
            Control.MOUSETEXT_OFF: lambda: setattr(self.state, "mousetext", False),
            Control.HOME: lambda: self.move(0, self._memory.byte(WNDTOP)),
            Control.CLEAR_LINE: lambda: self.clear_line(0),
            Control.MOUSETEXT_ON: lambda: setattr(self.state, "mousetext", True),
            Control.FORWARD: self.advance,
            Control.CLEAR_TO_LINE_END: lambda: self.clear_line(self.column),
            Control.UP: self.up,
        }

    def start(self, columns: int) -> None:
        """A clear screen, with the 80-column firmware active if it is that wide."""
        memory, is_wide = self._memory, columns > COLUMNS
        self.state.enhanced, self.state.mousetext, self.state.coordinates_wanted = is_wide, False, 0
        memory.write_io(Io.SETALTCHAR if is_wide else Io.CLRALTCHAR, 0)
        memory.set_word(CSW, C3COUT1 if is_wide else COUT1)
        memory.set_word(KSW, C3KEYIN if is_wide else KEYIN)
        memory.set_byte(INVFLG, NORMAL)
        memory.write(WNDTOP, bytes([0, ROWS]))
        self._set_width(columns)
        self.home()

    def _set_width(self, columns: int) -> None:
        is_wide = columns > COLUMNS
        self._memory.write_io(Io.SET80VID if is_wide else Io.CLR80VID, 0)
        self._memory.write_io(Io.SET80COL if is_wide else Io.CLR80COL, 0)
        self._memory.write(WNDLFT, bytes([0, columns]))
        self.move(min(self.column, columns - 1), self.row)

    # The cursor

    @property
    def _is_wide(self) -> bool:
        return bool(self._board.switches & Switch.VID80)

    @property
    def column(self) -> int:
        """A program may have set either of two copies."""
        column = self._memory.byte(CH)
        is_untouched = self._is_wide and column == self._memory.byte(OLDCH)
        return self._memory.byte(OURCH) if is_untouched else column

    @column.setter
    def column(self, column: int) -> None:
        for place in (CH, OLDCH, OURCH):
            self._memory.set_byte(place, column)

    @property
    def row(self) -> int:
        return self._memory.byte(CV)

    def _base(self, row: int) -> int:
        return TEXT_PAGE + row_offset(row & 0x1F) + (self._memory.byte(WNDLFT) >> self._is_wide)

    def set_base(self, row: int) -> None:
        self._memory.set_word(BASL, self._base(row))
        self._memory.set_byte(OURCV, self.row)

    def move(self, column: int, row: int) -> None:
        self.column = column
        self._memory.set_byte(CV, row)
        self.set_base(row)

    def advance(self) -> None:
        self.column = column = self.column + 1
        if column >= self._memory.byte(WNDWDTH):
            self.carriage_return()

    def backspace(self) -> None:
        if self.column:
            self.column -= 1
        else:
            self.column = self._memory.byte(WNDWDTH) - 1
            self.up()

    def up(self) -> None:
        if self.row > self._memory.byte(WNDTOP):
            self.move(self.column, self.row - 1)

    def carriage_return(self) -> None:
        self.column = 0
        self.line_feed()

    def line_feed(self) -> None:
        if self.row + 1 < self._memory.byte(WNDBTM):
            self.move(self.column, self.row + 1)
        else:
            self.scroll()

    def show_cursor(self) -> None:
        self.state.under_cursor = self.under_cursor()
        self._board.slow_ram[self._place(self._memory.word(BASL), self.column)] = CHECKERBOARD

    def hide_cursor(self) -> None:
        self.store(self.state.under_cursor)

    # The screen's bytes

    def _place(self, base: int, column: int) -> int:
        """In 80 columns the even ones are in auxiliary memory."""
        if self._is_wide:
            return (~column & 1) * BANK + (base + column // 2) % BANK
        return (base + column) % BANK

    def _put(self, place: int, code: int) -> None:
        self._board.ram[place] = code
        if TEXT_PAGE <= place % BANK < 3 * TEXT_PAGE:
            self._board.slow_ram[place] = code

    def under_cursor(self) -> int:
        return self._board.ram[self._place(self._memory.word(BASL), self.column)]

    def store(self, code: int) -> None:
        self._put(self._place(self._memory.word(BASL), self.column), code)

    def _spans(self, base: int, first: int) -> list[slice]:
        """Where a row is in memory, from that column to the window's edge."""
        width = min(self._memory.byte(WNDWDTH), COLUMNS << self._is_wide)
        base = min(base, BANK - COLUMNS)
        if not self._is_wide:
            return [slice(base + first, base + width)]
        even = slice(BANK + base + (first + 1) // 2, BANK + base + (width + 1) // 2)
        return [even, slice(base + first // 2, base + width // 2)]

    def _fill(self, span: slice, codes: bytes) -> None:
        self._board.ram[span] = self._board.slow_ram[span] = codes

    def _clear(self, base: int, first: int) -> None:
        is_inverse = self.state.enhanced and self._memory.byte(INVFLG) != NORMAL
        for span in self._spans(base, first):
            self._fill(
                span, bytes([SPACE | HIGH_BIT * (not is_inverse)]) * (span.stop - span.start)
            )
        self._machine.spend(ROW_CYCLES)

    def clear_line(self, first: int) -> None:
        self._clear(self._memory.word(BASL), first)

    def _rows(self, top: int) -> range:
        return range(top, min(self._memory.byte(WNDBTM), ROWS))

    def clear_to_end(self) -> None:
        self.set_base(self.row)
        self.clear_line(self.column)
        for row in self._rows(self.row + 1):
            self._clear(self._base(row), 0)

    def home(self) -> None:
        self.move(0, self._memory.byte(WNDTOP))
        self.clear_to_end()

    def scroll(self, direction: int = 1) -> None:
        bases = [self._base(row) for row in self._rows(self._memory.byte(WNDTOP))][::direction]
        rows = [self._spans(base, 0) for base in bases]
        for targets, sources in itertools.pairwise(rows):
            for target, source in zip(targets, sources, strict=True):
                self._fill(target, self._board.ram[source].tobytes())
        for base in bases[-1:]:
            self._clear(base, 0)
        self._machine.spend(ROW_CYCLES * len(rows))
        self.set_base(self.row)

    # Output

    def _show(self, code: int, mask: int) -> None:
        character = code & ~HIGH_BIT
        if self.state.enhanced:
            if self.row != self._memory.byte(OURCV):
                self.set_base(self.row)
            if mask != NORMAL:
                is_capital = 0x40 <= character < 0x60 and not self.state.mousetext
                code = character & INVERSE if is_capital else character
        elif code & HIGH_BIT:
            code &= mask
        self.store(code)
        self.advance()
        self._machine.print(chr(character if character >= SPACE else character | 0x40))

    def write(self, code: int, masked: bool = True) -> None:
        """As COUT1: ordinary characters have bit 7 set, and the others show as inverse."""
        self._machine.spend(CHARACTER_CYCLES)
        character = code & 0x7F
        is_basic = character in (Control.BACKSPACE, Control.LINE_FEED, Control.RETURN)
        if character >= SPACE or not (code & HIGH_BIT or self.state.enhanced):
            self._show(code & 0xFF, self._memory.byte(INVFLG) if masked else NORMAL)
        elif character in self._controls and (self.state.enhanced or is_basic):
            self._controls[character]()
            if character == Control.RETURN:
                self._machine.print("\n")

    def write_pascal(self, code: int) -> None:
        """Bit 7 is ignored, a return doesn't feed a line, and GOTOXY works."""
        character, state = code & 0x7F, self.state
        if state.coordinates_wanted:
            state.coordinates_wanted -= 1
            place = max(character - SPACE, 0)
            if state.coordinates_wanted:
                self.column = min(place, self._memory.byte(WNDWDTH) - 1)
            else:
                self.move(self.column, min(place, ROWS - 1))
        elif character == Control.GO_TO:
            state.coordinates_wanted = 2
        elif character == Control.RETURN:
            self.column = 0
        elif character >= SPACE:
            self.write(character | HIGH_BIT)
        elif character in self._controls:
            self._controls[character]()
            if character == Control.LINE_FEED:
                self._machine.print("\n")
