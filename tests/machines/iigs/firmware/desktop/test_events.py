import struct

from tests.machines.iigs.firmware.desktop.desk import EVERY, KEY_DOWN, MOUSE_DOWN, MOUSE_UP
from tests.machines.iigs.firmware.guest import error_of


def test_events_come_in_order_with_their_place_and_modifiers(desk):
    desk.mouse.click(200, 50)
    desk.key("open-apple+shift+a")
    records = []
    for _ in range(4):
        desk.call("GetNextEvent", EVERY, desk.task)
        what, message, _, y, x, modifiers = struct.unpack(
            "<HIIhhH", desk.memory.read(desk.task, 16)
        )
        records.append((what, message, x, y, modifiers))
    assert records == [
        (MOUSE_DOWN, 0, 200, 50, 0x0040),
        (MOUSE_UP, 0, 200, 50, 0x00C0),
        (KEY_DOWN, ord("A"), 200, 50, 0x03C0),
        (0, 0, 200, 50, 0x00C0),
    ]


def test_masks_choose_and_flush(desk):
    for what, message in ((12, 1), (KEY_DOWN, 65), (13, 2), (12, 3)):
        assert desk.call("PostEvent", what, message) == 0
    assert desk.event("EventAvail", 1 << 13) == desk.event("EventAvail", 1 << 13) == (13, 2)
    assert desk.call("FlushEvents", 1 << 12, 1 << 13) == 13
    assert [desk.event() for _ in range(4)] == [(KEY_DOWN, 65), (13, 2), (12, 3), (0, 0)]
    desk.call("SetEventMask", EVERY ^ 1 << 12)
    assert desk.call("PostEvent", 12, 0) == 1
    assert error_of(desk.call, "PostEvent", 6, 0) == 0x0604


def test_a_full_queue_loses_its_oldest_event(desk):
    for message in range(22):
        desk.call("PostEvent", 12, message)
    assert desk.event() == (12, 2)


def test_a_second_press_is_not_the_first_still_down(desk):
    desk.mouse.press(100, 100)
    assert desk.event()[0] == MOUSE_DOWN
    assert desk.call("StillDown", 0)
    desk.mouse.release()
    desk.mouse.press(100, 100)
    assert desk.call("Button", 0)
    assert not desk.call("WaitMouseUp", 0)
    assert desk.event()[0] == MOUSE_DOWN


def polls_in_a_second(desk, work):
    calls = []
    poll = b"\x48\xf4\xff\xff\xf4%b\xf4%b\xa2\x06\x0a\x22\x00\x00\xe1\x68" % tuple(
        struct.pack("<H", half) for half in divmod(desk.task, 0x10000)
    )
    desk.begin(poll + work + bytes([0x80, -len(poll + work) - 2 & 0xFF]))
    desk.core.on_call = lambda name, arguments: calls.append(name)
    desk.machine.run(seconds=1)
    return calls.count("GetNextEvent")


def test_an_idle_loop_polls_once_a_tick_and_a_busy_one_keeps_its_speed(desk):
    assert 60 <= polls_in_a_second(desk, b"") < 90
    # inc $00; lda $00; and #$3f; tay; dey; bpl *-1
    assert polls_in_a_second(desk, bytes.fromhex("e600a500293f00a88810fd")) > 800
