import struct

import pytest

from tests.machines.iigs.firmware.desktop.desk import (
    ACTIVATE,
    BLACK,
    DESK,
    DOCUMENT,
    INFO,
    TITLE,
    UPDATE,
    VISIBLE,
    WHITE,
    lda,
    leave,
    point,
    rect,
)
from tests.machines.iigs.firmware.guest import error_of


def test_a_new_window_is_activated_and_then_updated(desk):
    first = desk.window((40, 40, 100, 300), ref_con=0xC0FFEE)
    assert [desk.event(), desk.event()] == [(ACTIVATE, first), (UPDATE, first)]
    second = desk.window((70, 200, 150, 500))
    flags = [(desk.event(), desk.memory.word(desk.task + 14) & 1) for _ in range(2)]
    assert flags == [((ACTIVATE, first), 0), ((ACTIVATE, second), 1)]
    # Technical Note 42 counts from the link, four bytes before the port.
    assert desk.memory.long(first - 4 + 178) == 0xC0FFEE
    assert desk.memory.long(second - 4) == first - 4
    assert desk.read_rect(first + 16) == (0, 0, 60, 260)


def test_only_what_comes_into_view_is_erased_and_updated(desk):
    back = desk.window((40, 40, 100, 300))
    desk.call("SetPort", back)
    desk.call("PaintRect", rect(0, 0, 60, 260))
    top = desk.window((80, 200, 150, 500), VISIBLE)
    desk.settle()
    desk.call("CloseWindow", top)
    assert desk.bounds_of(desk.call("GetUpdateRgn", back)) == (79, 198, 100, 300)
    assert [desk.byte_at(*at) for at in ((100, 90), (240, 90), (400, 120))] == [BLACK, WHITE, DESK]
    desk.call("BeginUpdate", back)
    assert desk.bounds_of(desk.call("GetVisHandle")) == (39, 158, 60, 260)
    desk.call("EndUpdate", back)
    assert desk.bounds_of(desk.call("GetVisHandle")) == (0, 0, 60, 260)


def test_drawing_stays_out_of_windows_in_front_and_the_menu_bar(desk):
    back = desk.window((5, 40, 100, 300), VISIBLE)
    desk.window((80, 200, 150, 500), VISIBLE)
    desk.call("SetPort", back)
    desk.call("PaintRect", rect(-100, -100, 300, 700))
    assert [desk.byte_at(*at) for at in ((240, 50), (240, 90), (240, 8))] == [BLACK, WHITE, WHITE]
    desk.call("HideMenuBar")
    desk.call("PaintRect", rect(-100, -100, 300, 700))
    assert desk.byte_at(240, 8) == BLACK


@pytest.mark.parametrize(
    ("x", "y", "where"),
    [
        (300, 5, 0x11), (20, 190, 0x10), (200, 80, 0x13), (250, 24, 0x14), (410, 126, 0x15),
        (120, 24, 0x16), (404, 24, 0x17), (200, 35, 0x18), (410, 80, 0x1B),
    ],
)  # fmt: skip
def test_find_window(desk, x, y, where):
    window, found = desk.window((42, 100, 120, 400), DOCUMENT | INFO, info_height=12), desk.put(4)
    assert desk.call("FindWindow", found, x, y) == where
    assert desk.memory.long(found) == (window if where > 0x11 else 0)


def test_order(desk):
    a, b, c = (desk.window((40, 40, 100, 300), title=name) for name in "abc")
    desk.call("SendBehind", 0xFFFFFFFE, c)
    desk.call("HideWindow", b)
    assert desk.call("FrontWindow") == a
    assert [desk.call("GetNextWindow", each) for each in (a, b, c)] == [b, c, 0]
    assert [desk.call("GetWFrame", each) & 1 for each in (a, b, c)] == [1, 0, 0]
    assert desk.machine.text.strip() == "a"


def test_task_master_selects_drags_and_closes(desk):
    draw, log = desk.recorder()
    window = desk.window((40, 40, 100, 300), draw=draw)
    desk.window((140, 400, 180, 600))
    assert desk.task_master((100, 70)) == 0
    assert (desk.call("FrontWindow"), desk.logged(log)) == (window, (1,))
    desk.call("SetPort", window)
    desk.call("PaintRect", rect(0, 0, 10, 40))
    assert desk.task_master((200, 33), (240, 53)) == 0
    desk.settle()
    assert desk.content_of(window) == (60, 80, 120, 340)
    assert (desk.byte_at(84, 62), desk.byte_at(44, 42), desk.logged(log)) == (BLACK, DESK, (1,))
    assert desk.task_master((100, 53), (200, 100)) == 0
    assert (desk.task_master((100, 53)), desk.task_data()) == (0x16, window)


def test_task_master_grows_and_zooms(desk):
    window = desk.window((40, 40, 100, 300), DOCUMENT, zoom=rect(26, 8, 180, 600))
    desk.task_master((312, 106), (352, 126))
    assert desk.content_of(window) == (40, 40, 120, 340)
    desk.task_master((344, 33))
    assert desk.content_of(window) == (26, 8, 180, 600)
    desk.task_master((604, 19))
    assert desk.content_of(window) == (40, 40, 120, 340)


def test_frame_scroll_bars_move_the_origin(desk):
    draw, log = desk.recorder()
    window = desk.window((40, 40, 140, 300), DOCUMENT, data=(400, 1000), draw=draw)
    desk.settle()
    desk.call("SetPort", window)
    desk.call("PaintRect", rect(20, 0, 21, 260))
    desk.task_master((312, 134))
    assert desk.call("GetContentOrigin", window) == point(0, 8)
    assert (desk.byte_at(100, 52), desk.byte_at(100, 60), desk.logged(log)) == (BLACK, WHITE, (2,))
    desk.task_master((312, 120))
    assert desk.call("GetContentOrigin", window) == point(0, 8 + 90)
    desk.task_master((80, 146), (330, 146))
    assert desk.call("GetContentOrigin", window) == point(1000 - 260, 98)


def test_the_information_bar_s_routine_gets_its_rectangle(desk):
    info, log = desk.recorder(12)
    window = desk.window((50, 40, 100, 300), TITLE | INFO | VISIBLE, info=info, info_height=12)
    count, box, ref_con, port = desk.logged(log, "III")
    assert (count, ref_con, port, desk.read_rect(box)) == (1, 0x1234, window, (13, 2, 24, 262))


def test_a_definition_procedure_is_asked_to_place_shape_and_draw_its_window(desk):
    place, seen = desk.put(rect(50, 60, 90, 260)), desk.put(32)
    answers = desk.put(struct.pack("<11I", 0, 0, 0, 0, 0, 0, 0, 6, place, 0xFFFFFFFF, 0x77))
    far = [each.to_bytes(3, "little") for each in (seen, answers, answers + 2)]
    # lda 12,s; asl; tax; lda #1; sta seen,x; txa; asl; tax; and then the answer into the result
    code = (
        b"\xa3\x0c\x0a\xaa" + lda(1) + b"\x9f%b\x8a\x0a\xaa\xbf%b\x83\x12\xbf%b\x83\x14" % (*far,)
    )
    window = desk.call("NewWindow", struct.pack("<HI", 0, desk.put(code + leave(14))))
    assert desk.read_rect(window + 16) == (0, 0, 40, 200)
    assert desk.call("GetWTitle", window) == 0x77
    desk.call("CloseWindow", window)
    asked = [n for n in range(11) if desk.memory.word(seen + 2 * n)]
    assert asked == [2, 3, 4, 7, 8, 9, 10]


def test_a_wrong_parameter_length_is_an_error(desk):
    assert error_of(desk.call, "NewWindow", b"\x10" + bytes(80)) == 0x0E01


def test_the_desk_s_pattern(desk):
    desk.call("Desktop", 5, 0x80000000 | desk.put(b"\x44" * 32))
    assert desk.byte_at(300, 100) == 0x44


@pytest.mark.parametrize(("key", "button"), [("enter", 2), ("esc", 0), ("n", 1)])
def test_alert_window_answers_to_keys(desk, key, button):
    names = desk.put(struct.pack("<I", desk.put("Atlas")))
    desk.begin_call("AlertWindow", 1, names, b"54/Save *0 as ##1?/#1/#3/^#2\0")
    desk.machine.run(seconds=0.5)
    assert desk.machine.text.split() == "Save Atlas as #1? Cancel No Yes".split()
    desk.key(key)
    assert desk.results() == button
    assert (desk.machine.text.strip(), desk.byte_at(320, 100)) == ("", DESK)


def test_an_alert_with_its_own_rectangle_and_codes_answers_to_the_mouse(desk):
    text = b"\0" + rect(40, 100, 100, 500) + b"\0/\x01S\x00\x00\x01J\x01\x00Hello/^Fine\0"
    desk.begin_call("AlertWindow", 0, 0, text)
    desk.machine.run(seconds=0.5)
    assert desk.machine.text.split() == ["Hello", "Fine"]
    desk.mouse.click(300, 88)
    assert desk.results() == 0


def test_an_alert_grows_to_hold_its_message(desk):
    desk.begin_call("AlertWindow", 0, 0, b"12/" + b"word " * 30 + b"end/^#0\0")
    desk.machine.run(seconds=1)
    assert desk.machine.text.split()[-2:] == ["end", "OK"]


def test_handle_disk_insert_reports_a_new_disk_once(desk, tmp_path):
    assert desk.call("HandleDiskInsert", 0xC800, 0) == (0, 0)
    (tmp_path / "blank.po").write_bytes((tmp_path / "test.po").read_bytes()[:-1] + b"\x01")
    desk.machine.insert("s5d2", tmp_path / "blank.po")
    desk.machine.run(frames=2)
    assert desk.call("HandleDiskInsert", 0xC800, 0)[1] > 1
    assert desk.call("HandleDiskInsert", 0xC800, 0) == (0, 0)


def test_new_window2_copies_its_title_and_makes_its_controls(desk):
    button = struct.pack(
        "<HI8sIHHII", 7, 3, rect(5, 5, 0, 0), 1 << 31, 0, 0x1000, 0, desk.put("Go")
    )
    controls = desk.put(struct.pack("<II", desk.put(button), 0))
    template = struct.pack(
        "<HH58x8siIH", 80, TITLE | VISIBLE, rect(40, 40, 100, 300), -1, controls, 3
    )
    title = desk.put("Notes")
    window = desk.call("NewWindow2", title, 9, 0, 0, 0, template, 0x800E)
    desk.memory.write(title, bytes(6))
    handle = desk.call("GetWTitle", window) - 0x80000000
    assert desk.string_at(desk.memory.long(handle)) == "Notes"
    desk.settle()
    assert (desk.machine.text.split(), desk.call("GetWRefCon", window)) == (["Notes", "Go"], 9)
