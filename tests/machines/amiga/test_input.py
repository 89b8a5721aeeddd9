import pytest

from machines.amiga.cia import Control, Source
from tests.machines.amiga.bench import CIA_A, Bench


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def receive(bench, handshake=True):
    bench.m.run(seconds=0.002)
    if not bench.read_cia(CIA_A, "ICR") & Source.SP:
        return None
    wire = ~bench.read_cia(CIA_A, "SDR") & 0xFF
    if handshake:
        bench.write_cia(CIA_A, CRA=Control.SPMODE)
        bench.write_cia(CIA_A, CRA=0)
    return wire >> 1 | wire << 7 & 0x80


def test_keys_arrive_in_order_with_the_manuals_codes(bench):
    codes = {"up": 0x4C, "space": 0x40, "tab": 0x42, "ctrl": 0x63, "enter": 0x44, "m": 0x37}
    codes |= {"equals": 0x0C, "slash": 0x3A, "p": 0x19, "esc": 0x45, "f10": 0x59, "help": 0x5F}
    for key in codes:
        bench.m.hold(key)
    bench.m.release("m")
    assert [receive(bench) for _ in range(14)] == [*codes.values(), 0x80 | 0x37, None]


def test_the_next_key_waits_for_the_handshake_but_not_for_ever(bench):
    bench.m.hold("a+b")
    assert [receive(bench, handshake=False) for _ in range(2)] == [0x20, None]
    bench.m.run(seconds=0.143)
    assert receive(bench) == 0x35


def test_caps_lock_reports_its_lamp(bench):
    for expected in (0x62, 0xE2):
        bench.m.press("caps-lock", 0.001)
        assert [receive(bench), receive(bench)] == [expected, None]


def test_ctrl_and_both_amiga_keys_reset(bench):
    bench.m.hold("ctrl+left-amiga+right-amiga")
    bench.m.run(frames=1)
    assert bench.board.overlay


@pytest.mark.parametrize(("port", "register"), [("joy1", "JOY0DAT"), ("joy2", "JOY1DAT")])
@pytest.mark.parametrize(
    ("directions", "bits"),
    [("up", 0x100), ("down", 1), ("left", 0x300), ("right", 3), ("up left", 0x200)],
)
def test_joystick_directions(bench, port, register, directions, bits):
    for direction in directions.split():
        bench.m.hold(f"{port}.{direction}")
    bench.m.run(frames=1)
    assert bench.read(register) == bits


@pytest.mark.parametrize(
    ("key", "fire", "potgor"),
    [
        ("mouse.left", 0x80, 0x5500),
        ("joy1.fire", 0x80, 0x5500),
        ("joy2.fire", 0x40, 0x5500),
        ("mouse.right", 0xC0, 0x5100),
        ("mouse.middle", 0xC0, 0x5400),
        ("joy2.fire2", 0xC0, 0x1500),
    ],
)
def test_buttons(bench, key, fire, potgor):
    bench.write(POTGO=0xFF00)
    bench.m.hold(key)
    bench.m.run(frames=1)
    assert (bench.read_cia(CIA_A, "PRA") & 0xC0, bench.read("POTGOR")) == (fire, potgor)


def test_the_first_port_follows_whichever_was_used_last(bench):
    bench.machine.move_mouse(7, -2)
    bench.m.run(frames=1)
    assert bench.read("JOY0DAT") == 0xFE07
    bench.m.press("joy1.fire", 0.01)
    bench.m.run(frames=2)
    assert bench.read("JOY0DAT") & 0x303 == 0  # a stick at rest
    bench.machine.move_mouse(2, 0)
    bench.m.run(frames=1)
    assert bench.read("JOY0DAT") == 0xFE09


def test_a_fast_mouse_never_overruns_its_counter(bench):
    bench.machine.move_mouse(500, 0)
    steps, last = [], 0
    for _ in range(7):
        bench.m.run(frames=1)
        steps.append(bench.read("JOY0DAT") - last & 0xFF)
        last = bench.read("JOY0DAT")
    assert (sum(steps), max(steps) < 128) == (500, True)
