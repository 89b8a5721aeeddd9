"""Expected pixels follow the Toolbox's documented rules, worked out here with numpy or drawn."""

import random
import struct

import numpy as np
import pytest

from machines.iigs.switches import Io
from tests.machines.iigs.firmware.guest import USER_ID, error_of
from tests.machines.iigs.firmware.quickdraw.easel import DIRECT_PAGE, Easel, noise, pixels_of, rect

MODES = {
    0: lambda ink, old: ink,
    1: lambda ink, old: ink | old,
    2: lambda ink, old: ink ^ old,
    3: lambda ink, old: old & ~ink,
}


def test_starting_shows_the_screen_in_the_standard_colours(either):
    assert either.memory.read_io(Io.NEWVIDEO) & 0x80
    assert either.call("GetSCB", 199) == (0x80 if either.depth == 2 else 0)
    assert either.call("GetColorEntry", 15, 1) == (0xF00 if either.depth == 2 else 0x777)
    assert either.answer("GetPortRect", "<4h") == (0, 0, 200, 1280 // either.depth)
    assert error_of(either.call, "QDStartUp", DIRECT_PAGE, 0, 0, USER_ID) == 0x0401
    either.call("QDShutDown")
    assert not either.memory.read_io(Io.NEWVIDEO) & 0x80
    either.call("QDStartUp", DIRECT_PAGE, 0, 0, USER_ID)


def test_colours_and_control_bytes(easel):
    easel.call("SetColorEntry", 3, 15, 0x123)
    easel.call("SetSCB", 0, 3)
    assert 0x123 in easel.picture()
    assert error_of(easel.call, "SetColorEntry", 16, 0, 0) == 0x0450
    assert error_of(easel.call, "GetColorEntry", 0, 16) == 0x0451
    assert error_of(easel.call, "SetSCB", 200, 0) == 0x0452
    before = easel.memory.read(0xE19D00, 0x300)
    saved = easel.call("UseColorTable", 5, bytes(range(32)), 0)
    assert (easel.call("GetSCB", 100), easel.call("GetColorEntry", 5, 1)) == (5, 0x0302)
    easel.call("RestoreColorTable", saved, 0)
    assert easel.memory.read(0xE19D00, 0x300) == before


def test_shadowed_drawing_reaches_both_banks(tmp_path):
    easel = Easel.ready(tmp_path, 0x8000)
    easel.call("PaintRect", rect(0, 0, 1, 2))
    assert easel.memory.read(0x012000, 2) == easel.memory.read(0xE12000, 2) == b"\x00\xff"


@pytest.mark.parametrize("mode", [*MODES, 0x8000, 0x8003])
def test_patterns_masks_and_modes(either, mode):
    pattern, mask = noise(32), noise(8)
    either.memory.write(0xE12000, noise(32000, 2))
    expected = either.pixels
    either.call("SetPenPat", pattern)
    either.call("SetPenMask", mask)
    either.call("SetPenMode", mode)
    either.call("PaintRect", rect(3, 5, 21, 43))
    ink = np.tile(pixels_of(pattern, either.depth, either.depth)[:8], (3, 6))
    ink ^= either.white if mode & 0x8000 else 0
    passes = np.tile(pixels_of(mask, 1, 1), (3, 6))
    painted = np.where(passes, MODES[mode & 3](ink, expected[:24, :48]), expected[:24, :48])
    expected[3:21, 5:43] = painted[3:21, 5:43]
    assert (either.pixels == expected).all()


def test_a_frame_lies_inside_and_a_line_hangs_from_the_pen(either):
    either.call("SetPenSize", 2, 1)
    either.call("SetPenMode", 0x8002)  # a pixel that was drawn twice would vanish
    either.call("FrameRect", rect(0, 0, 4, 7))
    either.call("SetPenSize", 2, 2)
    either.call("MoveTo", 11, 0)
    either.call("LineTo", 8, 3)
    either.call("SetPenSize", 1, 1)
    either.call("MoveTo", 14, 0)
    either.call("Line", 6, 2)
    assert either.art(5, 21) == [
        "#######....##.##.....",
        "##...##...###...###..",
        "##...##..###.......##",
        "#######.###..........",
        "........##...........",
    ]


def test_the_origin_moves_all_but_the_clipping_region(easel):
    easel.call("SetPortRect", rect(10, 20, 50, 60))
    easel.call("SetVisRgn", easel.region((0, 0, 30, 320), (40, 0, 200, 25)))
    easel.call("ClipRect", rect(102, 0, 1000, 1000))
    easel.call("SetOrigin", 100, 100)
    easel.call("PaintRect", rect(-500, -500, 500, 500))
    expected = np.zeros((200, 320), bool)
    expected[12:30, 20:60] = expected[40:50, 20:25] = True
    assert (easel.drawn == expected).all()
    point = easel.put(struct.pack("<2h", 100, 100))
    easel.call("LocalToGlobal", point)
    assert easel.memory.read(point, 4) == struct.pack("<2h", 10, 20)


def test_polygons_and_regions_are_outlined_by_drawing(easel):
    def trace():
        easel.call("MoveTo", 0, 0)
        for corner in (8, 0), (0, 4), (0, 0):
            easel.call("LineTo", *corner)

    polygon = easel.call("OpenPoly")
    trace()
    easel.call("ClosePoly")
    easel.call("OpenRgn")
    assert error_of(easel.call, "OpenRgn") == 0x0430
    trace()
    easel.call("FrameRect", rect(1, 1, 2, 3))
    easel.call("CloseRgn", region := easel.call("NewRgn"))
    assert not easel.drawn.any()
    easel.call("OffsetPoly", polygon, 8, 0)
    easel.call("PaintPoly", polygon)
    easel.call("InvertRgn", region)
    assert easel.art(4, 16) == [
        "#######.#######.",
        "#..##...#####...",
        "###.....###.....",
        "#.......#.......",
    ]


@pytest.mark.parametrize("x", range(4))
def test_pixels_are_copied_at_any_alignment(either, x):
    data = noise(16 * 10)
    source = either.location(either.put(data), 16, 100, 50, 110, 50 + 128 // either.depth)
    expected = either.pixels
    either.call("ClipRect", rect(0, 0, 9, 600))
    either.call("PPToPort", source, rect(102, 53, 108, 74), x, 5, 0)
    expected[5:9, x : x + 21] = pixels_of(data, 16, either.depth)[2:6, 3:24]
    assert (either.pixels == expected).all()


def test_copy_pixels_stretches_within_its_mask(either):
    data = noise(8 * 4)
    source = either.location(either.put(data), 8, 0, 0, 4, 16)
    screen, mask = either.location(0xE12000, 160, 0, 0, 200, 320), either.region((0, 1, 7, 99))
    expected = either.pixels
    either.call("CopyPixels", source, screen, rect(0, 0, 4, 16), rect(0, 0, 8, 48), 0, mask)
    expected[:7, 1:48] = pixels_of(data, 8, either.depth)[:, :16].repeat(2, 0).repeat(3, 1)[:7, 1:]
    assert (either.pixels == expected).all()
    assert either.call("GetPixel", 5, 2) == expected[2, 5]


def test_scrolling_reports_what_it_uncovers(either):
    either.memory.write(0xE12000, noise(32000))
    before, expected, uncovered = either.pixels, either.pixels, either.call("NewRgn")
    either.call("ScrollRect", rect(10, 10, 40, 50), 3, -7, uncovered)
    expected[10:40, 10:50] = either.white
    expected[10:33, 13:50] = before[17:40, 10:47]
    assert (either.pixels == expected).all()
    assert either.call("EqualRgn", uncovered, either.region((33, 10, 40, 50), (10, 10, 40, 13)))


def test_icons_are_masked_coloured_and_selected(easel):
    icon = struct.pack("<4H", 0, 2, 1, 3) + b"\x0f\x00" + b"\xff\x0f"
    easel.call("SetSolidPenPat", 5)
    easel.call("PaintRect", rect(0, 0, 3, 5))
    for y, mode in enumerate((0, 0x7400, 1)):
        easel.call("DrawIcon", icon, mode, 1, y)
    assert easel.pixels[:3, :5].tolist() == [[5, 0, 15, 5, 5], [5, 4, 7, 5, 5], [5, 15, 0, 5, 5]]


def draw_scene(easel):
    easel.call("SetSolidPenPat", 1)
    easel.call("PaintOval", rect(5, 5, 40, 70))
    easel.call("FillRRect", rect(20, 30, 60, 90), 12, 8, noise(32))
    easel.call("SetPenSize", 3, 2)
    easel.call("FrameArc", rect(0, 0, 90, 90), 100, 130)
    easel.call("ClipRect", rect(0, 0, 75, 100))
    easel.call("InvertRgn", easel.region((0, 0, 10, 30), (5, 20, 99, 25)))
    easel.write(10, 70, "Picture")
    easel.call("LineTo", 95, 3)
    source = easel.location(easel.put(noise(64)), 8, 0, 0, 8, 16)
    easel.call("PPToPort", source, rect(1, 1, 8, 14), 70, 50, 2)


def test_a_picture_replays_what_was_drawn(either):
    picture = either.call("OpenPicture", rect(0, 0, 100, 100))
    draw_scene(either)
    either.call("ClosePicture")
    assert not either.drawn.any()
    either.call("InitPort", either.call("GetPort"))
    either.call("DrawPicture", picture, rect(104, 104, 204, 204))
    assert either.answer("GetPenSize", "<2h") == (1, 1)
    draw_scene(either)
    assert (either.pixels[104:, 104:204] == either.pixels[:96, :100]).all()


def test_a_picture_in_the_published_format_is_scaled(easel):
    paint_rect, origin, paint_same, short_line = 0x31, 0x0C, 0x39, 0x22
    words = (0, 0, 0, 4, 4, 0x8211, paint_rect, 0, 0, 1, 1, origin, 0, -2, paint_same)
    data = struct.pack("<5hH9h", *words) + struct.pack("<3h2b", short_line, 2, -2, 0, 1)
    picture = easel.call("NewHandle", len(data), USER_ID, 0, 0)
    easel.call("PtrToHand", data, picture, len(data))
    easel.call("DrawPicture", picture, rect(0, 0, 4, 8))
    assert easel.art(3, 6) == ["##..##", "......", "###..."]
    easel.call("SetHandleSize", len(data) - 1, picture)
    assert error_of(easel.call, "DrawPicture", picture, rect(0, 0, 4, 8)) == 0x1212


def test_the_paint_bucket_and_the_lasso(easel):
    screen, area = easel.location(0xE12000, 160, 0, 0, 200, 320), rect(0, 0, 5, 12)
    leaks, leave = struct.pack("<2H", 1, 15), 0x1002
    easel.call("FrameRect", rect(1, 1, 4, 5))
    easel.call("FrameRect", rect(1, 6, 4, 10))
    easel.call("SeedFill", screen, area, screen, area, 2, 2, leave, bytes(32), leaks)
    assert easel.art(4, 10)[2] == ".####.#..#"
    black = easel.call("PixelMap2Rgn", easel.location(0xE12000, 160, 0, 0, 5, 6), 4, 1)
    assert easel.call("EqualRgn", black, easel.region((1, 1, 4, 5)))
    easel.call("CalcMask", screen, area, screen, area, leave, bytes(32), leaks)
    assert easel.art(4, 10)[1:] == [".####.####"] * 3


def test_a_ports_own_procedure_is_called_and_can_call_the_standard_one(easel):
    table = easel.put(bytes(56))
    easel.call("SetStdProcs", table)
    # Moves the rectangle's left edge on the direct page: INC $A8, JML StdRect.
    easel.memory.set_long(table + 8, easel.put(bytes.fromhex("e6a8 5c0c1ee0")) - 1)
    easel.call("SetGrafProcs", table)
    easel.call("PaintRect", rect(0, 0, 1, 3))
    assert easel.art(1, 4) == [".##."]


def test_the_cursor_follows_the_mouse_and_leaves_no_trace(either):
    either.call("EMStartUp", 0x4000, 0, 0, 1280 // either.depth, 0, 200, USER_ID)
    either.call("InitCursor")
    either.board.adb.pointer_x, either.board.adb.pointer_y = 200, 50
    either.machine.run(frames=3)
    rows, columns = either.drawn.nonzero()
    assert (rows.min(), columns.min()) == (50, 400 // either.depth)
    either.call("InvertRect", rect(0, 0, 55, 640))
    either.call("HideCursor")
    assert either.drawn[:55].all() and not either.drawn[55:].any()
    either.call("ShowCursor")
    either.call("ObscureCursor")
    assert not either.drawn[55:].any()
    either.board.adb.pointer_y = 100
    either.machine.run(frames=3)
    assert either.drawn[55:].any()


def test_random_is_the_minimal_standard_generator(easel):
    easel.call("SetRandSeed", 1)
    numbers = [easel.call("Random") & 0xFFFF for _ in range(3)]
    assert numbers == [each & 0xFFFF for each in (16807, 282475249, 1622650073)]


def test_interrupts_are_served_during_a_long_call(easel):
    # A heartbeat task that counts: it sets its own count again, and increments a word.
    task = easel.put(bytes(32))
    count, ticks = (task + 4).to_bytes(3, "little"), (task + 30).to_bytes(3, "little")
    code = b"\xa9\x01\x8f" + count + b"\xaf" + ticks + b"\x1a\x8f" + ticks + b"\x6b"
    easel.memory.write(task, struct.pack("<IHH", 0, 1, 0xA55A) + code)
    easel.call("SetHeartBeat", task)
    before, start = easel.memory.byte(task + 30), easel.board.frames
    easel.call("ClearScreen", 0)
    assert easel.memory.byte(task + 30) - before >= easel.board.frames - start - 1 >= 3


def test_wild_handles_and_pointers_never_reach_the_host(easel):
    assert error_of(easel.call, "PaintRgn", 0) == 0x0206
    assert error_of(easel.call, "DrawPicture", 0x123456, rect(0, 0, 9, 9)) == 0x0206
    junk, chance = easel.put(noise(0x8000)), random.Random(3)
    for offset in range(0, 0x4000, 4):
        easel.memory.set_long(junk + offset, junk + 0x4000 + chance.randrange(0x3000))
    state = easel.machine.save_state()
    for name in ("PaintRgn", "FramePoly", "SetFont", "SetCursor", "SetPort", "SetPortLoc") * 3:
        easel.machine.load_state(state)
        for call in (name, junk + 4 * chance.randrange(0x1000)), ("DrawString", "x"):
            easel.begin_call(*call)
            assert easel.machine.run(seconds=0.05).stop in ("time", "fault")
