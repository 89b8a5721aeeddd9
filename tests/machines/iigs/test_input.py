import pytest

from machines.iigs.switches import Io
from machines.iigs.video.vgc import LEFT, TOP
from tests.machines.iigs.bench import DATA

SEND_INFO, ASYNC_RECEIVE, SRQ_POLL = 0x0909, 0x0D09, 0x1409
# Appends the two bytes of a reply to a list at $301, whose length is at $300.
RECORDER = bytes.fromhex("0b 3b 5b ae0003 a001 b706 9d0103 c8 b706 9d0203 e8 e8 8e0003 2b 18 6b")


def press(bench, keys, seconds=0.02):
    bench.machine.hold(keys)
    bench.machine.run(seconds=seconds)


@pytest.mark.parametrize(
    "keys, code, modifiers",
    [
        ("a", 0xE1, 0), ("shift+2", 0xC0, 0x01), ("ctrl+c", 0x83, 0x02), ("left", 0x88, 0),
        ("open-apple+q", 0xF1, 0x80), ("keypad-7", 0xB7, 0x10), ("backspace", 0xFF, 0),
        ("caps-lock+z", 0xDA, 0x04), ("enter", 0x8D, 0),
    ],
)  # fmt: skip
def test_keys(bench, keys, code, modifiers):
    press(bench, keys)
    assert (bench.memory.read_io(Io.KBD), bench.memory.read_io(Io.KEYMODREG)) == (code, modifiers)
    assert bench.memory.read_io(Io.KBDSTRB) & 0x80  # a key is down
    assert bench.memory.read_io(Io.KBD) == code & 0x7F
    assert bench.memory.read_io(Io.BUTN0) == modifiers & 0x80


def test_a_held_key_repeats_after_a_delay(bench):
    press(bench, "x")
    bench.poke(KBDSTRB=0)
    strobes = []
    for _ in range(2):
        bench.machine.run(seconds=0.5)
        strobes.append(bench.memory.read_io(Io.KBD) >> 7)
    assert strobes == [0, 1]


def test_the_microcontroller_can_buffer_keys(bench):
    bench.execute(bytes.fromhex("a904 8d26c0 a910 8d26c0 a90a 8d26c0"))
    assert (bench.memory.read_io(Io.KMSTATUS) & 0x20, bench.memory.read_io(Io.DATAREG)) == (
        0x20,
        0x10,
    )
    bench.machine.type("abc")
    bench.machine.run(seconds=0.5)
    assert bytes(bench.memory.read_io(Io.KBDSTRB) & 0x7F for _ in range(3)) == b"abc"


def test_the_joystick_moves_the_paddles(bench):
    press(bench, "joy1.left+joy1.down+joy1.fire2")
    positions = []
    for paddle in (0, 1):
        bench.jsr(0xFB1E, x=paddle)
        positions.append(bench.cpu.y)
    assert positions == pytest.approx([0, 255], abs=1)
    assert bench.memory.read_io(Io.BUTN1) == 0x80


def test_mouse_motion_in_the_hardware_register(bench):
    bench.core.move_mouse(70, -3)
    press(bench, "mouse.left")
    assert bench.memory.read_io(Io.KMSTATUS) & 0x82 == 0x80
    assert [bench.memory.read_io(Io.MOUSEDATA) for _ in range(4)] == [0x80 | 63, 0x7D, 0x80 | 7, 0]
    assert bench.core.pointer == "relative"


def test_the_mouse_firmware_follows_the_pointer(bench):
    def call(offset, **registers):
        assert bench.jsr(0xC400 + bench.memory.byte(0xC400 + offset), x=0xC4, y=0x40, **registers)

    assert (bench.memory.byte(0xC40C), bench.memory.byte(0xC4FB)) == (0x20, 0xD6)
    call(0x19)
    for hole, value in {0x478: 0, 0x578: 0, 0x4F8: 279 & 255, 0x5F8: 1}.items():
        bench.memory.set_byte(hole, value)
    call(0x17, a=0)
    bench.machine.point(LEFT + 639, TOP)
    press(bench, "mouse.left")
    call(0x14)
    assert [bench.memory.byte(hole) for hole in (0x47C, 0x57C, 0x4FC, 0x77C)] == [23, 1, 0, 0xA0]


@pytest.fixture
def raw_keys(bench):
    """Autopolling is off, as games have it that want to know when keys go up."""
    bench.memory.write(DATA, RECORDER + b"\x01")
    bench.memory.set_byte(0x300, 0)
    assert bench.tool(SEND_INFO, "HIH", 1, DATA + len(RECORDER), 0x04) == 0
    return bench


def recorded(bench):
    return bench.memory.read(0x301, bench.memory.byte(0x300)).replace(b"\xff", b"")


def test_a_service_request_delivers_key_codes(raw_keys):
    assert raw_keys.tool(SRQ_POLL, "IH", DATA, 2) == 0
    raw_keys.machine.press("up+space")
    raw_keys.machine.run(seconds=0.3)
    assert sorted(recorded(raw_keys)) == [0x31, 0x3E, 0xB1, 0xBE]
    assert raw_keys.memory.read_io(Io.KBD) < 0x80


def test_an_asynchronous_talk_completes_later(raw_keys):
    press(raw_keys, "esc")
    assert raw_keys.tool(ASYNC_RECEIVE, "IH", DATA, 0xC2) == 0
    raw_keys.machine.run(seconds=0.05)
    assert recorded(raw_keys) == b"\x35"
