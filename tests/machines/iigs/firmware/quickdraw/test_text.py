"""Text, fonts, and what scripts read from the screen."""

import struct

import pytest

from machines.iigs.video import vgc
from tests.machines.iigs.firmware.guest import USER_ID, error_of
from tests.machines.iigs.firmware.quickdraw.easel import Easel, noise, rect

FAMILY = 0x8123
# In the documented record: "A" is a step that kerns one pixel left, "B" is absent, and the glyph
# for missing characters is a bar. Three rows are above the baseline and two below.
FONT = b"".join([
    struct.pack("<6H", 6, FAMILY, 0, 5, 0x0101, 4),
    struct.pack("<4H2h7H", 0x9000, 65, 66, 4, -1, -2, 3, 5, 14, 3, 2, 1, 1),
    bytes([0b1001_0000, 0, 0b1101_0000, 0, 0b1111_0000, 0, 0, 0, 0, 0]),
    struct.pack("<4H", 0, 3, 3, 4),
    struct.pack("<4H", 0x0004, 0xFFFF, 0x0102, 0xFFFF),
])  # fmt: skip


def font_id(family, size, style=0):
    return family | style << 16 | size << 24


@pytest.fixture
def stepped(either):
    either.call("SetFont", either.put(struct.pack("<I", either.put(FONT))))
    return either


def test_a_programs_font_kerns_and_has_a_glyph_for_missing_characters(stepped):
    stepped.write(1, 3, "AAB")
    assert stepped.art(3, 11) == ["#...#....#.", "##..##...#.", "###.###..#."]
    assert stepped.answer("GetPen", "<2h") == (3, 11)
    assert stepped.answer("GetFontInfo", "<4h") == (3, 2, 4, 1)
    assert stepped.answer("StringBounds", "<4h", "AB") == (0, 11, 5, 17)


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        (0x01, ["......", ".##...", ".###..", ".####.", "......", "......"]),
        (0x02, ["......", "..#...", ".##...", ".###..", "......", "......"]),
        (0x04, ["......", ".#....", ".##...", ".###..", "......", "..####"]),
        (0x08, ["###...", "#.##..", "#..##.", "#...#.", "#####.", "......"]),
    ],
    ids=["bold", "italic", "underline", "outline"],
)
def test_styles(stepped, face, expected):
    stepped.call("SetTextFace", face)
    stepped.write(2, 4, "A")
    assert stepped.art(6, 6) == expected


def test_copy_mode_paints_only_the_characters_own_background(stepped):
    stepped.call("SetForeColor", 1)
    stepped.call("SetBackColor", 2)
    stepped.write(5, 5, "B")
    assert stepped.pixels[2:7, 5:7].tolist() == [[1, 2]] * 3 + [[2, 2]] * 2
    assert stepped.drawn.sum() == 10
    stepped.call("SetTextMode", 4)
    stepped.write(15, 5, "B")
    assert stepped.drawn.sum() == 13


def test_widths_follow_the_ports_settings(easel):
    assert easel.call("StringWidth", "Fill me") == 7 + 6 + 8 + 8 + 4 + 9 + 8
    easel.call("SetSpaceExtra", 0x18000)
    easel.call("SetCharExtra", 0x10000)
    assert easel.call("CStringWidth", b"a b c\0") == 3 * 8 + 2 * 4 + 5 + 3
    easel.call("SetFontFlags", 2)
    assert easel.call("CharWidth", ord("i")) == easel.call("CharWidth", ord("0"))


def test_draw_string_width_condenses_and_then_cuts(easel):
    for y, width in (10, 70), (20, 40):
        easel.call("MoveTo", 0, y)
        easel.call("DrawStringWidth", 0x6000, "abcdeabcde", width)
    assert easel.machine.text == "abcdeabcde\nabcd…"


def test_screen_text_is_in_reading_order(either):
    either.write(100, 40, "world")
    either.write(10, 41, "Hello,")
    either.write(10, 20, "Café")
    either.call("DrawString", "s")
    assert either.machine.text == "Cafés\nHello, world"


def test_screen_text_goes_when_it_is_covered_and_stays_when_highlighted(either):
    for y, text in (
        (10, "inverted"),
        (20, "dimmed"),
        (30, "aaaabbbb"),
        (40, "poked over"),
        (50, "."),
    ):
        either.write(0, y, text)
    either.call("InvertRect", rect(0, 0, 12, 100))
    either.call("EraseRect", rect(22, 32, 32, 100))
    either.call("SetPenMask", b"\x55\xaa" * 4)
    either.call("EraseRect", rect(12, 0, 22, 100))
    either.memory.write(0xE12000 + 32 * 160, noise(20 * 160))
    assert either.machine.text == "inverted\ndimmed\naaaa"


def test_screen_text_follows_scrolling_and_copying(either):
    screen = either.location(0xE12000, 160, 0, 0, 200, 320)
    hidden = either.location(either.put(bytes(160 * 10)), 160, 0, 0, 10, 320)
    either.write(0, 10, "first")
    either.write(0, 20, "second")
    either.call("ScrollRect", rect(0, 0, 100, 100), 0, -11, 0)
    either.call("SetPortLoc", hidden)
    either.write(0, 8, "hidden")
    assert either.machine.text == "second"
    either.call("SetPortLoc", screen)
    either.call("PPToPort", hidden, rect(0, 0, 10, 100), 3, 50, 0)
    either.machine.load_state(either.machine.save_state())
    assert either.machine.text == "second\nhidden"


@pytest.fixture
def managed(tmp_path):
    files = {"Extras/Steps.5": (0xC8, 0, b"\x05Steps" + FONT), "Bad.9": (0xC8, 0, b"\x09")}
    easel = Easel.ready(tmp_path, 0, files)
    easel.call("FMStartUp", USER_ID, 0x4000)
    return easel


def test_a_font_on_the_programs_disk_is_found_and_scaled(managed):
    assert managed.call("GetFamNum", "steps") == FAMILY
    assert managed.answer("InstallWithStats", "<IH", font_id(FAMILY, 10), 1) == (
        font_id(FAMILY, 5),
        1,
    )
    managed.call("InstallFont", font_id(FAMILY, 10), 0)
    managed.write(2, 6, "A")
    assert managed.art(6, 6) == ["##...."] * 2 + ["####.."] * 2 + ["######"] * 2
    any_size, unscaled = 0x10, 0x02
    assert managed.call("CountFonts", font_id(FAMILY, 1), any_size) == 2
    assert managed.call("CountFonts", font_id(FAMILY, 1), any_size | unscaled) == 1
    managed.call("LoadSysFont")
    assert managed.call("FMGetCurFID") == font_id(0xFFFE, 8)


def test_a_program_adds_a_font_of_its_own(easel):
    easel.call("FMStartUp", USER_ID, 0x4000)
    handle = easel.put(struct.pack("<I", easel.put(FONT)))
    assert error_of(easel.call, "AddFontVar", handle, 0) == 0x1B04
    easel.call("AddFamily", FAMILY, "Mine")
    easel.call("AddFontVar", handle, 0)
    easel.call("InstallFont", font_id(FAMILY, 5, style=1), 0)
    assert (easel.call("GetFont"), easel.call("GetTextFace")) == (handle, 1)


def test_missing_families_have_stand_ins(managed):
    courier = managed.call("GetFamNum", "Courier")
    managed.call("InstallFont", font_id(courier, 10), 0)
    assert managed.call("StringWidth", "iiii") == managed.call("StringWidth", "MMMM") == 24
    managed.call("InstallFont", font_id(0x1234, 16), 0)
    assert managed.answer("GetFontInfo", "<4h")[:2] == (14, 2)
    assert error_of(managed.call, "InstallFont", font_id(0xFFFF, 8), 0) == 0x1B08
    assert managed.call("FindFamily", 0, managed.call("CountFamilies", 0) + 1, 0) == 0xFFFF


@pytest.fixture
def desktop(tmp_path):
    """With more families than ChooseFont shows at once."""
    fonts = {
        f"Font{n}": (
            0xC8,
            0,
            b"\x05Zeta%d" % n + FONT[:2] + struct.pack("<H", FAMILY + n) + FONT[4:],
        )
        for n in range(4)
    }
    easel = Easel.start(tmp_path, fonts)
    sets = (4, 6, 14, 15, 16, 18, 20, 21, 27)
    tools = struct.pack("<3HIH", 0, 0, 0, 0, len(sets)) + b"".join(
        struct.pack("<2H", n, 0) for n in sets
    )
    easel.call("StartUpTools", USER_ID, 0, tools)
    return easel


def test_a_menu_of_families(desktop):
    desktop.call("InsertMenu", desktop.call("NewMenu", b">>Font\\N1\r--Plain\\N256\r.\r"), 0)
    desktop.call("FixFontMenu", 1, 300, 0)
    assert desktop.call("CountMItems", 1) == 1 + desktop.call("CountFamilies", 0) == 13
    assert desktop.call("ItemID2FamNum", 311) == FAMILY + 3
    assert desktop.call("FamNum2ItemID", desktop.call("GetFamNum", "Courier")) == 300


def test_the_user_chooses_a_font(desktop):
    machine, more, second_family, italic = desktop.machine, (70, 166), (26, 55), (198, 57)
    desktop.begin_call("ChooseFont", font_id(0xFFFE, 8), 0)
    for x, y in more, second_family, italic:
        machine.run(seconds=1)
        machine.click(vgc.LEFT + 2 * x, vgc.TOP + y)
    machine.run(seconds=1)
    assert "Zeta3" in machine.text and "Courier" not in machine.text
    machine.type("15\n")
    assert desktop.results() == desktop.call("FMGetCurFID") == font_id(FAMILY + 3, 15, style=2)
    assert desktop.answer("GetFontInfo", "<4h")[:2] == (9, 6)


def test_a_pictures_text_keeps_its_font_and_grows_with_it(managed):
    picture = managed.call("OpenPicture", rect(0, 0, 10, 10))
    managed.call("InstallFont", font_id(FAMILY, 5), 0)
    managed.write(1, 3, "A")
    managed.call("ClosePicture")
    managed.call("LoadSysFont")
    managed.call("DrawPicture", picture, rect(0, 0, 20, 20))
    assert managed.art(6, 6) == ["##...."] * 2 + ["####.."] * 2 + ["######"] * 2
    assert managed.call("FMGetCurFID") == font_id(0xFFFE, 8)
