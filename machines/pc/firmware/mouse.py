"""INT 33h: a two-button mouse driver."""

import struct
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Literal

from machines.core.integers import signed
from machines.cpu.i8088 import state as i8088
from machines.cpu.i8088.state import AX, BX, CS, CX, DI, DX, SI, SP, SS
from machines.pc import pic
from machines.pc.cga import monitor
from machines.pc.firmware import mouse_cursor
from machines.pc.firmware.frame import Frame
from machines.pc.firmware.mouse_cursor import HEIGHT, SIZE, WIDTH, Cursor

if TYPE_CHECKING:
    from machines.pc.machine import PcMachine

BUTTONS = 2
INSTALLED = 0xFFFF
MOVED = 0x01  # an event; a bit for the press and one for the release of each button follow
VERSION, SERIAL_MOUSE = 0x0600, 2
DEFAULT_SENSITIVITY = 50
CALL_CYCLES = 400


class Function(IntEnum):
    RESET = 0x00
    SHOW = 0x01
    HIDE = 0x02
    STATUS = 0x03
    SET_POSITION = 0x04
    PRESSES = 0x05
    RELEASES = 0x06
    SET_COLUMNS = 0x07
    SET_ROWS = 0x08
    SET_GRAPHICS_CURSOR = 0x09
    SET_TEXT_CURSOR = 0x0A
    MOTION = 0x0B
    SET_HANDLER = 0x0C
    LIGHT_PEN_ON = 0x0D
    LIGHT_PEN_OFF = 0x0E
    SET_RATIO = 0x0F
    HIDE_IN_AREA = 0x10
    SET_THRESHOLD = 0x13
    SWAP_HANDLER = 0x14
    SET_SENSITIVITY = 0x1A
    SENSITIVITY = 0x1B
    SET_RATE = 0x1C
    SET_PAGE = 0x1D
    PAGE = 0x1E
    SOFT_RESET = 0x21
    VERSION = 0x24


_FUNCTIONS = {function.value: function for function in Function}


@dataclass
class Clicks:
    count: int = 0
    x: int = 0
    y: int = 0


@dataclass
class MouseState:
    in_use: bool = False
    reads_motion: bool = False
    x: int = WIDTH // 2
    y: int = HEIGHT // 2
    columns: tuple[int, int] = (0, WIDTH - 1)
    rows: tuple[int, int] = (0, HEIGHT - 1)
    buttons: int = 0
    clicks: list[Clicks] = field(default_factory=lambda: [Clicks() for _ in range(2 * BUTTONS)])
    motion: tuple[int, int] = (0, 0)
    hidden: int = 1
    cursor: Cursor = field(default_factory=Cursor)
    handler: tuple[int, int, int] = (0, 0, 0)  # the events that it wants, its segment and offset
    events: int = 0


class Mouse:
    def __init__(self, machine: "PcMachine") -> None:
        self.machine, self.memory = machine, machine.memory
        self.state = machine.keep("mouse", MouseState())

    def reset(self) -> None:
        vars(self.state).update(vars(MouseState(buttons=self.state.buttons)))

    @property
    def pointer(self) -> Literal["absolute", "relative"] | None:
        if not self.state.in_use:
            return None
        return "relative" if self.state.reads_motion and self.state.hidden else "absolute"

    # From the host

    def point(self, x: int, y: int) -> None:
        """To a pixel of the picture. A range wider than the screen is spread over it."""
        state = self.state
        left, top, _, _ = monitor.window(self.machine.board.cga.monitor)
        x = (x + left - monitor.LEFT) * max(state.columns[1] + 1, WIDTH) // WIDTH
        y = (y + top - monitor.TOP) * max(state.rows[1] + 1, HEIGHT) // HEIGHT
        self.move(x - state.x, y - state.y)

    def move(self, right: int, down: int) -> None:
        state = self.state
        if right or down:
            state.motion = (state.motion[0] + right, state.motion[1] + 2 * down)
            self._place(state.x + right, state.y + down)
            self._signal(MOVED)

    def set_button(self, button: int, down: bool) -> None:
        state, kind = self.state, 2 * button + (not down)
        state.buttons = state.buttons & ~(1 << button) | down << button
        state.clicks[kind] = Clicks(state.clicks[kind].count + 1, *self._position())
        self._signal(2 << kind)

    def _signal(self, event: int) -> None:
        if event & self.state.handler[0]:
            self.state.events |= event
            pic.set_line(self.machine.board.pic, pic.Irq.MOUSE, True)

    def _position(self) -> tuple[int, int]:
        across, down = mouse_cursor.cell_size(self.memory)
        return self.state.x // across * across, self.state.y // down * down

    def _place(self, x: int, y: int) -> None:
        state = self.state
        state.x = max(state.columns[0], min(x, state.columns[1]))
        state.y = max(state.rows[0], min(y, state.rows[1]))
        mouse_cursor.erase(state.cursor, self.memory)
        if not state.hidden:
            mouse_cursor.draw(state.cursor, self.memory, state.x, state.y)

    # From the guest

    def call_handler(self) -> None:
        """In IRQ 4, whose code goes on once the handler returns."""
        state, cpu = self.state, self.machine.board.cpu
        pic.set_line(self.machine.board.pic, pic.Irq.MOUSE, False)
        events, state.events = state.events & state.handler[0], 0
        if events:
            values = (events, state.buttons, *self._position(), *state.motion)
            for register, value in zip((AX, BX, CX, DX, SI, DI), values, strict=True):
                cpu.registers[register] = value & 0xFFFF
            returns_to = struct.pack("<HH", cpu.ip, cpu.segments[CS])
            self.memory.write_far(cpu.segments[SS], i8088.adjust(cpu, SP, -4), returns_to)
            i8088.resume_at(cpu, *state.handler[1:])

    def serve(self, frame: Frame) -> None:
        self.machine.spend(CALL_CYCLES)
        if (function := _FUNCTIONS.get(frame.ax)) is None:
            self.machine.note_unimplemented(f"INT 33h function {frame.ax:02X}h")
            return
        arguments = {"bx": frame.bx, "cx": frame.cx, "dx": frame.dx}
        self.machine.announce(f"mouse_{function.name.lower()}", arguments)
        if not self._answer(function, frame):
            self._change(function, frame)
            self._place(self.state.x, self.state.y)
        self.state.in_use = True

    def _answer(self, function: Function, frame: Frame) -> bool:
        state = self.state
        match function:
            case Function.STATUS:
                frame.bx, frame.cx, frame.dx = state.buttons, *self._position()
            case Function.PRESSES | Function.RELEASES:
                clicks = state.clicks[2 * (frame.bx & 1) + (function is Function.RELEASES)]
                frame.ax, frame.cx, frame.dx = state.buttons, clicks.x, clicks.y
                frame.bx, clicks.count = clicks.count, 0
            case Function.MOTION:
                (frame.cx, frame.dx), state.motion, state.reads_motion = state.motion, (0, 0), True
            case Function.SENSITIVITY:
                frame.bx = frame.cx = frame.dx = DEFAULT_SENSITIVITY
            case Function.PAGE:
                frame.bx = 0
            case Function.VERSION:
                frame.bx, frame.ch, frame.cl = VERSION, SERIAL_MOUSE, pic.Irq.MOUSE
            case _:
                return False
        return True

    def _change(self, function: Function, frame: Frame) -> None:
        """The host sets the pointer's speed, so the calls for that have nothing to do."""
        state, cursor = self.state, self.state.cursor
        cx, dx = signed(frame.cx, 16), signed(frame.dx, 16)
        match function:
            case Function.RESET | Function.SOFT_RESET:
                mouse_cursor.erase(cursor, self.memory)
                self.reset()
                frame.ax, frame.bx = INSTALLED, BUTTONS
            case Function.SHOW:
                state.hidden = max(state.hidden - 1, 0)
            case Function.HIDE | Function.HIDE_IN_AREA:
                state.hidden += 1
            case Function.SET_POSITION:
                state.x, state.y = cx, dx
            case Function.SET_COLUMNS:
                state.columns = min(cx, dx), max(cx, dx)
            case Function.SET_ROWS:
                state.rows = min(cx, dx), max(cx, dx)
            case Function.SET_GRAPHICS_CURSOR:
                shape = self.memory.read_far(frame.es, frame.dx, 4 * SIZE)
                rows = list(struct.unpack(f"<{2 * SIZE}H", shape))
                cursor.keep, cursor.flip = rows[:SIZE], rows[SIZE:]
                cursor.hot_x, cursor.hot_y = signed(frame.bx, 16), cx
            case Function.SET_TEXT_CURSOR if frame.bx == 0:
                cursor.text_keep, cursor.text_flip = frame.cx, frame.dx
            case Function.SET_HANDLER | Function.SWAP_HANDLER:
                old, state.handler = state.handler, (frame.cx, frame.es, frame.dx)
                self.machine.board.pic.mask &= ~(1 << pic.Irq.MOUSE)
                if function is Function.SWAP_HANDLER:
                    frame.cx, frame.es, frame.dx = old
