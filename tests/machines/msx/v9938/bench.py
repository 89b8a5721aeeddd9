"""The chip on a board with no CPU."""

import array

import numpy as np

from machines.core.board import Board
from machines.core.jit import entry
from machines.core.picture import PITCH, ROWS
from machines.core.records import Ints
from machines.msx import v9938
from machines.msx.v9938.names import CE, Port, Register, Status

LINE = 228  # CPU cycles
FRAME = 262 * LINE
READ, WAIT = -1, -2  # in a script, in place of a value to write
SAFE_PAUSE = 32  # between accesses, for every mode of either chip

# R#0 and R#1 with the display on, and R#2 for page 0
SCREENS = {
    40: (0x00, 0x50, 0x00), 80: (0x04, 0x50, 0x03), 1: (0x00, 0x40, 0x06), 2: (0x02, 0x40, 0x06),
    3: (0x00, 0x48, 0x02), 4: (0x04, 0x40, 0x06), 5: (0x06, 0x40, 0x1F), 6: (0x08, 0x40, 0x1F),
    7: (0x0A, 0x40, 0x1F), 8: (0x0E, 0x40, 0x1F),
}  # fmt: skip


class VideoBoard(Board):
    vdp: v9938.V9938


@entry
def play(board: VideoBoard, script: Ints) -> None:
    """Triples of a pause, a port and a value. What is read replaces its READ."""
    for n in range(0, len(script), 3):
        board.cycles += script[n]
        if script[n + 2] == WAIT:
            v9938.catch_up(board.vdp, board)
        elif script[n + 2] == READ:
            script[n + 2] = v9938.read(board.vdp, board, script[n + 1])
        else:
            v9938.write(board.vdp, board, script[n + 1], script[n + 2])


class Bench:
    def __init__(self, screen=None, tms9918=False):
        self.board = VideoBoard()
        self.vdp = self.board.vdp
        self.vdp.tms9918 = tms9918
        v9938.reset(self.vdp, self.board)
        if screen:
            self.set_screen(screen)

    def play(self, steps):
        script = array.array("q", [number for step in steps for number in step])
        play(self.board, memoryview(script))
        return list(script[2::3])

    def wait(self, cycles):
        self.play([(cycles, 0, WAIT)])

    def wait_for(self, line, tick=0):
        """Until the beam is next there; the display's first line is 0."""
        beam = self.vdp.beam
        target = -(-(beam.frame_start + (beam.first_line + line) * 1368 + tick) // 6)
        self.wait((target - self.board.cycles) % ((313 if beam.pal else 262) * LINE))

    def out(self, port, *values, pause=0):
        self.play([(pause, port, value) for value in values])

    def set(self, register, *values):
        for offset, value in enumerate(values):
            self.out(Port.CONTROL, value, 0x80 | register + offset)

    def set_screen(self, screen):
        self.set(Register.MODE_0, *SCREENS[screen])
        self.wait(LINE)

    def status(self, number):
        if not self.vdp.tms9918:
            self.set(Register.STATUS_POINTER, number)
        return self.play([(0, Port.CONTROL, READ)])[0]

    def poke(self, address, data):
        if not self.vdp.tms9918:
            self.set(Register.VRAM_BANK, address >> 14)
        self.out(Port.CONTROL, address & 0xFF, address >> 8 & 0x3F | 0x40)
        self.out(Port.VRAM, *data, pause=SAFE_PAUSE)
        self.wait(SAFE_PAUSE)

    def start(self, code, sx=0, sy=0, dx=0, dy=0, nx=0, ny=0, colour=0, argument=0):
        words = [byte for word in (sx, sy, dx, dy, nx, ny) for byte in (word & 0xFF, word >> 8)]
        self.set(Register.REGISTER_POINTER, Register.SX)
        self.out(Port.INDIRECT, *words, colour, argument, code)

    def finish(self):
        while self.status(Status.FLAGS) & CE:
            self.wait(50)

    def shown(self):
        picture = self.board.picture
        pages = np.asarray(picture.pixels).reshape(2, ROWS, PITCH)
        return pages[picture.page ^ 1, : picture.height, : picture.width].copy()

    def frame(self):
        """A whole frame from now on, as 0xRRGGBB."""
        self.wait(2 * 313 * LINE)
        return self.shown()
