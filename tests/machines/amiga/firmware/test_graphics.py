"""Expected pictures are worked out here with numpy, or drawn by Pillow."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.machines.amiga.firmware.bench import Bench, longs, program, words

WIDTH, HEIGHT, DEPTH = 64, 40, 3
JAM1, JAM2, COMPLEMENT = range(3)


class Canvas:
    def __init__(self, bench, width=WIDTH, height=HEIGHT, depth=DEPTH):
        self.bench, self.shape = bench, (height, width)
        self.graphics = graphics = bench.library("graphics")
        self.bitmap, self.port = bench.put(40), bench.put(100)
        self.planes = [bench.put(width // 8 * height) for _ in range(depth)]
        graphics.InitBitMap(self.bitmap, depth, width, height)
        bench.write(self.bitmap + 8, longs(*self.planes))
        graphics.InitRastPort(self.port)
        bench.write(self.port + 4, longs(self.bitmap))

    @property
    def pens(self):
        size = self.shape[0] * self.shape[1] // 8
        bits = (
            np.unpackbits(np.frombuffer(self.bench.read(p, size), np.uint8)) for p in self.planes
        )
        return sum(plane << number for number, plane in enumerate(bits)).reshape(self.shape)

    def scatter(self, seed):
        for number, plane in enumerate(self.planes):
            size = self.shape[0] * self.shape[1] // 8
            self.bench.write(plane, random.Random(seed + number).randbytes(size))
        return self.pens


@pytest.fixture
def canvas(bench):
    return Canvas(bench)


@pytest.fixture
def graphics(canvas):
    return canvas.graphics


def test_blits_with_every_minterm_and_overlap(canvas, graphics):
    choose = random.Random(3)
    for function in range(16):
        expected = canvas.scatter(function)
        width, height = choose.randint(1, 40), choose.randint(1, 20)
        x, left = (choose.randint(0, WIDTH - width) for _ in range(2))
        y, top = (choose.randint(0, HEIGHT - height) for _ in range(2))
        source, old = (
            expected[y:, x:][:height, :width].copy(),
            expected[top:, left:][:height, :width],
        )
        terms = [~source & ~old, ~source & old, source & ~old, source & old]
        new = sum(term for bit, term in enumerate(terms) if function >> bit & 1)
        old[:] = new & 0b101 | old & 0b010
        graphics.BltBitMap(
            canvas.bitmap, x, y, canvas.bitmap, left, top, width, height, function << 4, 0b101, 0
        )
        assert np.array_equal(canvas.pens, expected)


def test_fills_follow_the_mode_and_pattern(bench, canvas, graphics):
    graphics.SetAPen(canvas.port, 5)
    graphics.SetBPen(canvas.port, 2)
    bench.write(canvas.port + 8, longs(bench.put(words(0xF0F0, 0x0F0F))))
    bench.write(canvas.port + 29, b"\1")
    y, x = np.indices(canvas.shape)
    is_ink, inside = (x // 4 + y) % 2 == 0, (x >= 3) & (x <= 50) & (y >= 7)
    for mode in (JAM1, JAM2, COMPLEMENT):
        old = canvas.scatter(mode)
        ink, ground = {JAM1: (5, old), JAM2: (5, 2), COMPLEMENT: (old ^ 7, old)}[mode]
        graphics.SetDrMd(canvas.port, mode)
        graphics.RectFill(canvas.port, 3, 7, 50, 500)
        assert np.array_equal(canvas.pens, np.where(inside, np.where(is_ink, ink, ground), old))


def drawn_by_pillow(shape, *arguments):
    image = Image.new("1", (WIDTH, HEIGHT))
    getattr(ImageDraw.Draw(image), shape)(*arguments, fill=1)
    return np.array(image)


@pytest.mark.parametrize("ends", [(2, 3, 61, 20), (40, 38, 33, 1), (60, 2, 5, 2), (3, 30, 20, 13)])
def test_lines(canvas, graphics, ends):
    graphics.Move(canvas.port, *ends[:2])
    graphics.Draw(canvas.port, *ends[2:])
    assert np.array_equal(canvas.pens > 0, drawn_by_pillow("line", ends))
    assert graphics.ReadPixel(canvas.port, *ends[2:]) == 7


def test_polygons_ellipses_and_floods(bench, canvas, graphics):
    area, corners = bench.put(24), [(5, 2), (58, 11), (30, 18), (41, 37), (-9, 29)]
    graphics.InitArea(area, bench.put(50), 10)
    bench.write(canvas.port + 16, longs(area))
    graphics.AreaMove(canvas.port, *corners[0])
    for corner in corners[1:]:
        graphics.AreaDraw(canvas.port, *corner)
    graphics.AreaEnd(canvas.port)
    expected = drawn_by_pillow("polygon", corners) | drawn_by_pillow("line", [*corners, corners[0]])
    assert np.count_nonzero((canvas.pens > 0) != expected) <= 4  # ties on the edges
    graphics.SetRast(canvas.port, 0)
    graphics.DrawEllipse(canvas.port, 30, 20, 25, 12)
    graphics.Flood(canvas.port, 1, 30, 20)
    assert np.count_nonzero((canvas.pens > 0) != drawn_by_pillow("ellipse", (5, 8, 55, 32))) <= 12


def test_scrolling(canvas, graphics):
    expected = canvas.scatter(1)
    expected[5:25, 13:50] = expected[8:28, 10:47].copy()
    expected[25:28, 10:50] = expected[5:28, 10:13] = 0
    graphics.ScrollRaster(canvas.port, -3, 3, 10, 5, 49, 27)
    assert np.array_equal(canvas.pens, expected)


def test_chunky_pixels(bench, canvas, graphics):
    pens = np.random.default_rng(1).integers(0, 8, (4, 32), np.uint8)
    graphics.WritePixelArray8(canvas.port, 3, 2, 22, 5, pens.tobytes(), 0)
    assert np.array_equal(canvas.pens[2:6, 3:23], pens[:, :20])
    graphics.ReadPixelArray8(canvas.port, 3, 2, 22, 5, buffer := bench.put(128), 0)
    assert bench.read(buffer + 32, 20) == pens[1, :20].tobytes()


def test_a_covered_layer_keeps_what_is_drawn_on_it(bench, canvas, graphics):
    layers = bench.library("layers")
    info = layers.NewLayerInfo()
    back, front = (
        layers.CreateUpfrontLayer(info, canvas.bitmap, n, n, n + 19, n + 19, 2, 0) for n in (4, 14)
    )
    graphics.SetRast(bench.long(front + 12), 2)
    region = graphics.NewRegion()
    graphics.OrRectRegion(region, words(2, 0, 99, 99))
    layers.InstallClipRegion(back, region)
    graphics.SetRast(bench.long(back + 12), 1)
    expected = np.zeros(canvas.shape)
    expected[4:24, 6:24], expected[14:34, 14:34] = 1, 2
    assert np.array_equal(canvas.pens, expected)
    layers.DeleteLayer(0, front)
    expected[14:34, 14:34], expected[4:24, 6:24] = 0, 1
    assert np.array_equal(canvas.pens, expected)


def test_text_in_a_proportional_font_from_the_disk(tmp_path):
    font = (
        bytes(20)
        + words(2, 0x0020, 3, 1, 1, 0, 0x6162)
        + longs(110)
        + words(2)
        + longs(114, 126, 132)
    )
    tables = words(0xB000, 0x6000) + words(0, 1, 1, 3, 0, 0) + words(2, 4, 0) + words(0, 1, 0)
    content = b"\x70\0\x4e\x75" + bytes(14) + words(0x0F80) + bytes(38) + font + tables
    listing = words(0x0F00, 1) + b"tiny/2".ljust(256, b"\0") + words(2, 0)
    files = {"fonts/tiny.font": listing, "fonts/tiny/2": program(content, (92, 98, 102, 106))}
    canvas = Canvas(bench := Bench(tmp_path, files), depth=1)
    opened = bench.library("diskfont").OpenDiskFont(longs(bench.put(b"tiny.font\0")) + words(2, 0))
    canvas.graphics.SetFont(canvas.port, opened)
    canvas.graphics.Move(canvas.port, 0, 1)
    canvas.graphics.Text(canvas.port, "aba", 3)
    assert canvas.graphics.TextLength(canvas.port, "aba", 3) == 9
    assert canvas.pens[:2, :9].tolist() == [
        [1, 0, 0, 0, 1, 1, 0, 1, 0],
        [0, 0, 0, 1, 1, 0, 0, 0, 0],
    ]


def test_a_bob_moves_and_leaves_the_background_whole(bench, canvas, graphics):
    background, info, bob = canvas.scatter(5), bench.put(38), bench.put(32)
    graphics.InitGels(bench.put(60), bench.put(60), info)
    bench.write(canvas.port + 20, longs(info))
    sizes = words(6, 0, 0, 2, 1, DEPTH, 0, 0)  # SAVEBACK and OVERLAY
    image = bench.put(words(0xF000, 0x9000, 0, 0, 0xF000, 0x9000))
    sprite = bench.put(bytes(20) + sizes + longs(image, 0, 0, 0, bob) + b"\7\0")
    bench.write(bob + 2, longs(bench.put(12), bench.put(4), 0, 0, sprite))
    graphics.InitMasks(sprite)
    graphics.AddBob(bob, canvas.port)
    for x, y in ((3, 4), (21, 9)):
        bench.write(sprite + 22, words(y, x))
        graphics.DrawGList(canvas.port, 0)
        expected = background.copy()
        expected[y, x : x + 4] = expected[y + 1, [x, x + 3]] = 5
        assert np.array_equal(canvas.pens, expected)


def show(bench, canvas, scroll=(0, 0), modes=0):
    graphics, view, port = canvas.graphics, bench.put(18), bench.put(40)
    graphics.InitView(view)
    graphics.InitVPort(port)
    bench.write(view, longs(port))
    bench.write(port + 4, longs(graphics.GetColorMap(4)))
    raster = bench.put(longs(0, canvas.bitmap) + words(*scroll))
    bench.write(port + 24, words(640 if modes else 320, 200, 0, 0, modes, 0) + longs(raster))
    graphics.LoadRGB4(port, words(0x000, 0xF00, 0x0F0, 0x00F), 4)
    graphics.MakeVPort(view, port)
    graphics.MrgCop(view)
    graphics.LoadView(view)
    return view, port, raster


@pytest.mark.parametrize(("modes", "scale"), [(0, 1), (0x8000, 2)])
def test_a_view_shows_its_bitmap_at_any_scroll(bench, modes, scale):
    canvas = Canvas(bench, 704, 220, 2)
    pens = canvas.scatter(2)
    canvas.graphics.FreeSprite(0)  # the mouse pointer
    _, port, raster = show(bench, canvas, modes=modes)
    palette = np.array([[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]])
    for x, y in ((0, 0), (2, 1), (14, 7), (16, 0), (38, 20)):
        bench.write(raster + 8, words(x, y))
        canvas.graphics.ScrollVPort(port)
        bench.wait()
        shown = bench.machine.screen[32:432:2, 40 : 680 : 2 // scale]
        assert np.array_equal(shown, palette[pens[y : y + 200, x : x + 320 * scale]])


def test_colours_user_lists_and_sprites(bench):
    canvas = Canvas(bench, 320, 200, 2)
    graphics, (view, port, _) = canvas.graphics, show(bench, canvas)
    graphics.SetRGB4(port, 0, 1, 2, 3)
    user = bench.put(12)
    graphics.CWait(user, 100, 0)
    graphics.CBump(user)
    for register, value in ((0xDFF180, 0x456), (0xDFF1AA, 0x789)):
        graphics.CMove(user, register, value)
        graphics.CBump(user)
    bench.write(port + 20, longs(user))
    graphics.MrgCop(view)
    graphics.LoadView(view)
    sprite = bench.put(longs(bench.put(words(0, 0, 0x8000, 0, 0, 0))) + words(1, 0, 0, 0))
    assert graphics.GetSprite(sprite, 2) == 2
    graphics.MoveSprite(port, sprite, 50, 150)
    bench.wait()
    assert [bench.colour(50, y) for y in (99, 100, 150, 151)] == [0x123, 0x456, 0x789, 0x456]
