"""A program that has started QuickDraw, and its screen as an array of pixel values."""

import random
import struct

import numpy as np

from tests.machines.iigs.firmware.guest import USER_ID, Guest

DIRECT_PAGE = 0x3000


def noise(size, seed=1):
    return random.Random(seed).randbytes(size)


def rect(top, left, bottom, right):
    return struct.pack("<4h", top, left, bottom, right)


def pixels_of(data, row_bytes, depth):
    bits = np.unpackbits(np.frombuffer(data, np.uint8)).reshape(-1, 8 * row_bytes // depth, depth)
    return bits @ (1 << np.arange(depth))[::-1]


def art(pixels, white):
    return ["".join("." if value == white else "#" for value in row) for row in pixels]


class Easel(Guest):
    @classmethod
    def ready(cls, folder, scb, files=None):
        easel = cls.start(folder, files)
        easel.depth = 2 if scb & 0x80 else 4
        easel.white = (1 << easel.depth) - 1
        easel.call("QDStartUp", DIRECT_PAGE, scb, 0, USER_ID)
        easel.call("ClearScreen", 0xFFFF)
        return easel

    @property
    def pixels(self):
        return pixels_of(self.memory.read(0xE12000, 32000), 160, self.depth)

    @property
    def drawn(self):
        return self.pixels != self.white

    def art(self, height, width):
        """The top left corner, which must hold all that is drawn."""
        assert self.drawn.sum() == self.drawn[:height, :width].sum()
        return art(self.pixels[:height, :width], self.white)

    def write(self, x, y, text):
        self.call("MoveTo", x, y)
        self.call("DrawString", text)

    def location(self, image, row_bytes, *bounds):
        scb = 0x80 if self.depth == 2 else 0
        return self.put(struct.pack("<HIH", scb, image, row_bytes) + rect(*bounds))

    def region(self, *rects):
        region, part = self.call("NewRgn"), self.call("NewRgn")
        for each in rects:
            self.call("RectRgn", part, rect(*each))
            self.call("UnionRgn", region, part, region)
        return region

    def answer(self, name, layout, *values):
        """What a call writes through its last argument."""
        result = self.put(bytes(struct.calcsize(layout)))
        self.call(name, *values, result)
        return struct.unpack(layout, self.memory.read(result, struct.calcsize(layout)))
