import pytest

import emu
from machines.core.data import GAMES
from machines.msx.firmware.system import symbols
from tests.machines.msx.firmware.programs import IDLE, call, cartridge

NAMES = symbols()
EXIT = b"\xd3\x2c"
# Stores what CHGET returns from C000h on.
TYPIST = b"\x21\x00\xc0" + call(NAMES["CHGET"]) + b"\x77\x23\x36\x00\x18\xf7"


def test_a_cartridge_starts_within_a_fifth_of_a_second(tmp_path):
    with emu.open(cartridge(tmp_path, b"\xaf" + EXIT)) as m:
        assert m.run(seconds=0.2).stop == "exit"


@pytest.mark.parametrize(("video", "rate"), [("ntsc", 60), ("pal", 50)])
def test_the_interrupt_follows_the_id_byte(tmp_path, video, rate):
    with emu.open(cartridge(tmp_path, IDLE), video=video) as m:
        m.run(seconds=0.5)
        before = m.memory["cpu"][NAMES["JIFFY"]]
        m.run(seconds=1)
        assert m.memory["cpu"][NAMES["JIFFY"]] - before == pytest.approx(rate, abs=1)


def typed(tmp_path, presses, seconds=0.1):
    with emu.open(cartridge(tmp_path, TYPIST)) as m:
        m.run(seconds=0.3)
        for keys in presses:
            m.press(keys, seconds)
            m.run(seconds=seconds + 0.1)
        return bytes(m.memory["cpu"][0xC000:0xC100]).partition(b"\0")[0]


@pytest.mark.parametrize(
    ("presses", "text"),
    [
        (["a", "shift+a", "shift+2", "slash", "space", "enter"], b"aA@/ \r"),
        (["caps-lock", "z", "1", "caps-lock", "z"], b"Z1z"),
        (["ctrl+g", "esc", "left", "home", "shift+home"], b"\x07\x1b\x1d\x0b\x0c"),
        (["f2", "shift+f3"], b"auto cont\r"),
        (["graph+p", "graph+g", "code+a"], b"\xdb\x01\x55\x84"),
        (["ctrl+stop"], b"\x03"),
    ],
)
def test_keys_become_characters(tmp_path, presses, text):
    assert typed(tmp_path, presses) == text


def test_a_held_key_repeats_after_a_pause(tmp_path):
    assert typed(tmp_path, ["x"], seconds=0.5) == b"x"
    assert typed(tmp_path, ["x"], seconds=1.2).startswith(b"xxxxx")


@pytest.mark.parametrize(
    ("entry", "number", "keys", "answer"),
    [
        ("GTSTCK", 0, "up+right", 2),
        ("GTSTCK", 0, "left", 7),
        ("GTSTCK", 1, "joy1.down+joy1.left", 6),
        ("GTSTCK", 2, "joy2.right", 3),
        ("GTSTCK", 2, "joy1.right", 0),
        ("GTTRIG", 0, "space", 0xFF),
        ("GTTRIG", 1, "joy1.fire", 0xFF),
        ("GTTRIG", 3, "joy1.fire", 0),
        ("GTTRIG", 4, "joy2.fire2", 0xFF),
    ],
)
def test_sticks_and_triggers(tmp_path, entry, number, keys, answer):
    with emu.open(cartridge(tmp_path, bytes([0x3E, number]) + call(NAMES[entry]) + EXIT)) as m:
        m.hold(keys)
        assert m.run(seconds=1).exit_code == answer


@pytest.mark.parametrize(
    ("code", "fault", "on_screen"),
    [
        (b"\xdd\x21\x01\x46" + call(NAMES["CALBAS"]), "BASIC's routine at 4601h", "4601h"),
        (call(0x2700), "BASIC's routine at 2700h", "2700h"),
        (b"\xdd\x21\xbd\x01" + call(NAMES["EXTROM"]), "sub-ROM's entry at 01BDh", "01BDh"),
        (call(NAMES["INIGRP"]) + b"\xc9", "went back to BASIC", "no BASIC"),
    ],
)
def test_what_is_missing_is_named(tmp_path, code, fault, on_screen):
    with emu.open(cartridge(tmp_path, code)) as m:
        assert fault in m.run(seconds=2).fault
        assert on_screen in m.text


def test_a_basic_cartridge_is_told_so(tmp_path):
    with emu.open(cartridge(tmp_path, b"", text=0x8010)) as m:
        assert "needs BASIC" in m.run(seconds=2).fault
        assert "needs BASIC" in m.text


def test_the_cassette_fails_and_is_named(tmp_path):
    with emu.open(cartridge(tmp_path, call(NAMES["TAPION"]) + b"\x9f" + EXIT)) as m:
        assert m.run(seconds=1).exit_code == 0xFF
        assert m._session.machine.status.unimplemented == ["the device behind TAPION"]


def test_a_cartridge_can_wait_on_the_stack_hook(tmp_path):
    take_hook = bytes.fromhex("21 1c40 11 dafe 01 0400 edb0 c9") + bytes.fromhex("f7 01 2040")
    with emu.open(cartridge(tmp_path, take_hook + b"\x3e\x2a" + EXIT)) as m:
        assert m.run(seconds=1).exit_code == 42


def test_the_demo_plays_and_answers_the_keys():
    ship_x = 0x7601
    with emu.open(GAMES / "demo/demo.rom") as m:
        sound = m.run(seconds=2, audio=True).audio
        before = m.memory["vram"][ship_x]
        m.press("left")
        m.run(seconds=0.3)
        assert m.memory["vram"][ship_x] < before
        assert sound[-48_000:].std() > 500
        assert len({tuple(pixel) for pixel in m.screen[::3, ::3].reshape(-1, 3)}) >= 12
