"""The output side of GS/OS's console driver: text ports and control codes on the text screen."""

import enum
import struct
from dataclasses import astuple, dataclass, field, replace

from machines.iigs.firmware.system import System, SystemData
from machines.iigs.switches import Io

ROWS = 24
TEXT_PAGE, AUXILIARY = 0x400, 0x10000
ROW_BYTES = 40
OFFSET = 32  # added to each control code's numbers
ON = 0x80
PORT_SIZE = 16


class Code(enum.IntEnum):
    SAVE_PORT = 0x01
    SET_PORT = 0x02
    CLEAR_FROM_LINE_START = 0x03
    POP_PORT = 0x04
    SCROLL_SIDEWAYS = 0x05
    SET_ROW = 0x06
    BELL = 0x07
    BACKSPACE = 0x08
    LINE_FEED = 0x0A
    CLEAR_TO_END = 0x0B
    CLEAR = 0x0C
    RETURN = 0x0D
    NORMAL = 0x0E
    INVERSE = 0x0F
    SPACES = 0x10
    COLUMNS_40 = 0x11
    COLUMNS_80 = 0x12
    CLEAR_FROM_START = 0x13
    SET_COLUMN = 0x14
    SET_MOVEMENT = 0x15
    SCROLL_DOWN = 0x16
    SCROLL_UP = 0x17
    MOUSE_TEXT_OFF = 0x18
    HOME = 0x19
    CLEAR_LINE = 0x1A
    MOUSE_TEXT_ON = 0x1B
    RIGHT = 0x1C
    CLEAR_TO_LINE_END = 0x1D
    GO_TO = 0x1E
    UP = 0x1F


_PARAMETERS: dict[int, int] = {
    Code.SET_PORT: 4, Code.SCROLL_SIDEWAYS: 1, Code.SET_ROW: 1, Code.SPACES: 1, Code.SET_COLUMN: 1,
    Code.SET_MOVEMENT: 1, Code.GO_TO: 2,
}  # fmt: skip


@dataclass
class TextPort:
    """In the order of GetTextPort's record. The cursor's place counts from the screen's corner."""

    column: int = 0
    row: int = 0
    top: int = 0
    bottom: int = ROWS - 1
    left: int = 0
    right: int = 2 * ROW_BYTES - 1
    width: int = 2 * ROW_BYTES
    length: int = ROWS
    wraps: int = ON
    advances: int = ON
    feeds: int = ON
    scrolls: int = ON
    normal: int = ON
    expands_spaces: int = ON
    mouse_text: int = 0
    fill: int = ord(" ") | ON


@dataclass
class TerminalState(SystemData):
    port: TextPort = field(default_factory=TextPort)
    saved: list[TextPort] = field(default_factory=list)
    columns: int = 2 * ROW_BYTES
    incomplete: bytes = b""  # a control code whose numbers are still to come


class Terminal:
    def __init__(self, system: System) -> None:
        self.system = system
        self.state = system.data(TerminalState)
        self.echo: list[str] = []

    @property
    def port(self) -> TextPort:
        return self.state.port

    # The screen

    def _address(self, column: int, row: int) -> int:
        start = TEXT_PAGE + row % 8 * 0x80 + row // 8 * ROW_BYTES
        if self.state.columns == ROW_BYTES:
            return start + column % ROW_BYTES
        return start + column // 2 + (0 if column % 2 else AUXILIARY)

    def cell(self, column: int, row: int) -> int:
        return self.system.machine.board.slow_ram[self._address(column, row)]

    def set_cell(self, column: int, row: int, code: int) -> None:
        board, address = self.system.machine.board, self._address(column, row)
        board.ram[address] = board.slow_ram[address] = code

    def line(self, row: int) -> bytes:
        """The port's part of a row."""
        return bytes(self._whole_line(row)[self.port.left : self.port.right + 1])

    def _whole_line(self, row: int) -> bytearray:
        line, screen = bytearray(self.state.columns), self.system.machine.board.slow_ram
        halves = self.state.columns // ROW_BYTES
        for half in range(halves):
            line[half::halves] = screen[self._address(half, row) :][:ROW_BYTES]
        return line

    def set_line(self, row: int, content: bytes) -> None:
        line, board, port = self._whole_line(row), self.system.machine.board, self.port
        line[port.left : port.right + 1] = content[: port.width].ljust(
            port.width, bytes([port.fill])
        )
        halves = self.state.columns // ROW_BYTES
        for half in range(halves):
            place = slice(self._address(half, row), self._address(half, row) + ROW_BYTES)
            board.ram[place] = board.slow_ram[place] = line[half::halves][:ROW_BYTES]

    def _clear(self, rows: range) -> None:
        for row in rows:
            self.set_line(row, b"")

    def _scroll(self, up: bool) -> None:
        rows = range(self.port.top, self.port.bottom + 1)
        lines = [self.line(row) for row in rows]
        for row, line in zip(rows, [*lines[1:], b""] if up else [b"", *lines[:-1]], strict=True):
            self.set_line(row, line)

    # The port and the cursor

    def set_port(self, left: int, top: int, right: int, bottom: int) -> None:
        port = self.port
        port.right, port.bottom = min(right, self.state.columns - 1), min(bottom, ROWS - 1)
        port.left, port.top = min(left, port.right), min(top, port.bottom)
        port.width, port.length = port.right - port.left + 1, port.bottom - port.top + 1
        self.go_to(0, 0)

    def use_port(self, port: TextPort) -> None:
        self.state.port = replace(port)
        self.set_port(port.left, port.top, port.right, port.bottom)
        self.go_to(port.column - port.left, port.row - port.top)

    def port_record(self) -> bytes:
        return struct.pack(f"{PORT_SIZE}B", *astuple(self.port))

    def go_to(self, column: int, row: int) -> None:
        port = self.port
        port.column = port.left + max(min(column, port.width - 1), 0)
        port.row = port.top + max(min(row, port.length - 1), 0)

    def _vertically(self, down: bool) -> None:
        port = self.port
        if port.row != (port.bottom if down else port.top):
            port.row += 1 if down else -1
        elif port.scrolls:
            self._scroll(up=down)

    def _sideways(self, right: bool) -> None:
        port = self.port
        if port.column != (port.right if right else port.left):
            port.column += 1 if right else -1
        elif port.wraps:
            port.column = port.left if right else port.right
            self._vertically(down=right)

    # Writing

    def write(self, data: bytes, echo: bool = True) -> None:
        data, place = self.state.incomplete + data, 0
        while place < len(data):
            code = data[place]
            count = _PARAMETERS.get(code, 0)
            if place + count >= len(data):
                break
            if code < OFFSET:
                self._control(code, data[place + 1 : place + 1 + count])
            else:
                self._character(code)
            place += 1 + count
        self.state.incomplete = data[place:]
        self.system.machine.print("".join(self.echo) * echo)
        self.echo.clear()

    def _character(self, code: int) -> None:
        """The high bit reverses the video. MouseText takes the place of the capitals."""
        port, letter = self.port, code & 0x7F
        if port.mouse_text and not port.normal and 0x40 <= letter < 0x60:
            shown, letter = letter, ord(" ")
        elif letter < OFFSET:
            shown, letter = letter | 0x40, ord(" ")
        elif bool(port.normal) != bool(code & ON):
            shown = letter | ON
        else:
            shown = letter & 0x1F if 0x40 <= letter < 0x60 else letter
        self.set_cell(port.column, port.row, shown)
        self.echo.append(chr(letter))
        if port.advances:
            self._sideways(right=True)

    def _control(self, code: int, given: bytes) -> None:
        port, numbers = self.port, [max(number - OFFSET, 0) for number in given]
        column, row = port.column - port.left, port.row - port.top
        match code:
            case Code.SAVE_PORT:
                self.state.saved.append(port)
                self.use_port(TextPort())
            case Code.SET_PORT:
                self.set_port(*numbers)
            case Code.POP_PORT:
                self.use_port(self.state.saved.pop() if self.state.saved else TextPort())
            case Code.SET_ROW | Code.SET_COLUMN | Code.GO_TO | Code.HOME:
                column = column if code == Code.SET_ROW else sum(numbers[:1])
                self.go_to(column, row if code == Code.SET_COLUMN else sum(numbers[-1:]))
            case Code.BACKSPACE | Code.RIGHT:
                self._sideways(right=code == Code.RIGHT)
            case Code.LINE_FEED | Code.UP:
                self._vertically(down=code == Code.LINE_FEED)
            case Code.RETURN:
                port.column = port.left
                self.echo.append("\n")
                if port.feeds:
                    self._vertically(down=True)
            case Code.SPACES:
                for _ in range(numbers[0] if port.expands_spaces else 0):
                    self._character(ord(" "))
            case Code.SCROLL_DOWN | Code.SCROLL_UP:
                self._scroll(up=code == Code.SCROLL_UP)
            case Code.SCROLL_SIDEWAYS:
                self._scroll_sideways(int.from_bytes(given, signed=True))
            case _:
                self._set_mode(code, given)
                self._erase(code, column)

    def _scroll_sideways(self, right: int) -> None:
        for row in range(self.port.top, self.port.bottom + 1):
            line = self.line(row)
            self.set_line(
                row, bytes([self.port.fill]) * right + line if right > 0 else line[-right:]
            )

    def _set_mode(self, code: int, given: bytes) -> None:
        port = self.port
        if code in (Code.NORMAL, Code.INVERSE):
            port.normal = ON * (code == Code.NORMAL)
            port.fill = ord(" ") | port.normal
        elif code in (Code.MOUSE_TEXT_ON, Code.MOUSE_TEXT_OFF):
            port.mouse_text = ON * (code == Code.MOUSE_TEXT_ON)
        elif code == Code.SET_MOVEMENT:
            flags = (ON * (given[0] >> bit & 1) for bit in range(5))
            port.advances, port.feeds, port.wraps, port.scrolls, port.expands_spaces = flags
        elif code in (Code.COLUMNS_40, Code.COLUMNS_80):
            is_wide = code == Code.COLUMNS_80
            self.state.columns = ROW_BYTES * (1 + is_wide)
            self.system.memory.write_io(Io.SET80VID if is_wide else Io.CLR80VID, 0)
            self.use_port(replace(port, left=0, right=self.state.columns - 1))

    def _erase(self, code: int, column: int) -> None:
        port = self.port
        if code in (Code.CLEAR_TO_LINE_END, Code.CLEAR_TO_END):
            self.set_line(port.row, self.line(port.row)[:column])
        if code in (Code.CLEAR_FROM_LINE_START, Code.CLEAR_FROM_START):
            self.set_line(
                port.row, bytes([port.fill]) * (column + 1) + self.line(port.row)[column + 1 :]
            )
        if code in (Code.CLEAR, Code.CLEAR_FROM_START):
            self._clear(range(port.top, port.row))
        if code in (Code.CLEAR, Code.CLEAR_TO_END):
            self._clear(range(port.row + 1, port.bottom + 1))
        if code in (Code.CLEAR, Code.CLEAR_LINE):
            self.set_line(port.row, b"")
            self.go_to(0, 0 if code == Code.CLEAR else port.row - port.top)
