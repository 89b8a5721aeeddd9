import struct

import pytest

from tests.machines.iigs.firmware.desktop.desk import ALERT, VISIBLE, WHITE, point, rect
from tests.machines.iigs.firmware.guest import error_of

BUTTON, TEXT, CHECK, LINE, RADIO, BAR = (n << 24 for n in (0x80, 0x81, 0x82, 0x83, 0x84, 0x86))
THERMOMETER, RECTANGLE = 0x87FF0002, 0x87FF0003
IN_CONTENT, IN_CONTROL = 0x13, 0x21


@pytest.fixture
def window(desk):
    """Local coordinates are 100 less across, and 50 less down."""
    return desk.window((50, 100, 170, 500), ALERT | VISIBLE)


def test_a_classic_button_is_found_and_tracked(desk, window):
    button = desk.call("NewControl", window, rect(10, 10, 23, 90), "Go", 0, 0, 0, 0, 0, 99, 0)
    found, record = desk.put(4), desk.memory.long(button)
    assert struct.unpack("<II4h", desk.memory.read(record, 16)) == (0, window, 10, 10, 23, 90)
    assert desk.memory.long(record + 32) == 99
    assert (desk.call("FindControl", found, 150, 66, window), desk.memory.long(found)) == (
        2,
        button,
    )
    for end, part in (((150, 66), 2), ((300, 66), 0)):
        desk.mouse.press(150, 66)
        desk.event(mask=2)
        desk.begin_call("TrackControl", 150, 66, 0, button)
        desk.machine.run(frames=6)
        assert desk.byte_at(120, 66) != WHITE
        desk.mouse.move(*end)
        desk.mouse.release()
        assert (desk.results(), desk.byte_at(120, 66)) == (part, WHITE)
    desk.call("HiliteControl", 255, button)
    assert desk.call("FindControl", found, 150, 66, window) == 0


def test_task_master_works_check_boxes_and_families_of_radio_buttons(desk, window):
    check = desk.control(window, 1, (10, 10, 0, 0), CHECK, "IH", "Check", 0)
    radios = [
        desk.control(
            window,
            10 + n,
            (30 + 12 * n, 10, 0, 0),
            RADIO,
            "IH",
            "Radio",
            n % 2 == 0,
            flag=1 + n // 2,
        )
        for n in range(4)
    ]
    assert desk.task_master((115, 64)) == IN_CONTROL
    assert [desk.task_data(n) for n in (1, 2, 3, 4)] == [window, check, 3, 1]
    assert desk.call("GetCtlValue", check) == 1
    desk.task_master((115, 96))
    assert [desk.call("GetCtlValue", each) for each in radios] == [0, 1, 1, 0]
    assert [desk.call("FindRadioButton", window, family) for family in (1, 2)] == [1, 0]
    assert desk.task_master((400, 150)) == IN_CONTENT


def test_key_equivalents_heed_the_modifiers_that_they_care_for(desk, window):
    keys = struct.pack("<2sHH", b"Gg", 0x0100, 0x0100)
    desk.control(window, 5, (10, 10, 0, 0), BUTTON, "II6s", "Go", 0, keys, more=0x3000)
    assert desk.task_key("g") == 3
    assert (desk.task_key("open-apple+shift+g"), desk.task_data(4)) == (IN_CONTROL, 5)


def test_tab_and_clicks_move_the_target(desk, window):
    lines = [
        desk.control(window, n, (70 - 20 * n, 10, 83 - 20 * n, 200), LINE, "HI", 20, 0, more=0x7000)
        for n in (1, 2, 3)
    ]
    assert desk.call("FindTargetCtl") == lines[2]
    for key in ("a", "tab", "b"):
        desk.task_key(key)
    desk.task_master((200, 106))
    desk.task_key("c")
    text = desk.put(32)
    typed = [desk.call("GetLETextByID", window, n, text) or desk.string_at(text) for n in (3, 2, 1)]
    assert typed == ["a", "b", "c"]


def test_a_scroll_bar_calls_its_action_procedure_and_its_thumb_sets_its_value(desk, window):
    bar = desk.control(window, 1, (0, 0, 120, 26), BAR, "HHH", 110, 10, 0, flag=3)
    action, log = desk.recorder(6)
    desk.call("SetCtlAction", action, bar)
    assert desk.call("GetCtlParams", bar) == point(110, 10)
    assert (desk.task_master((112, 164)), desk.logged(log, "HI")) == (IN_CONTROL, (1, 6, bar))
    desk.task_master((112, 140))
    assert desk.logged(log, "HI")[1] == 8
    desk.task_master((112, 66), (112, 168))
    assert (desk.call("GetCtlValue", bar), desk.logged(log, "HI")[1]) == (100, 129)
    desk.call("SetCtlParams", 50, -1, bar)
    assert desk.call("GetCtlValue", bar) == 40


def test_static_text_wraps_and_substitutes(desk, window):
    text = b"Hello *0, this is too long for a line"
    desk.call("SetCtlParamPtr", struct.pack("<I", desk.put("you")))
    desk.control(window, 1, (10, 10, 40, 200), TEXT, "IH", desk.put(text), len(text), flag=3)
    desk.settle()
    first, second = desk.machine.text.strip().splitlines()
    assert f"{first} {second}" == "Hello you, this is too long for a line"


def test_a_thermometer_fills_in_proportion(desk, window):
    gauge = desk.control(window, 1, (10, 10, 20, 214), THERMOMETER, "HH", 0, 100, flag=1)
    desk.control(window, 2, (5, 4, 25, 220), RECTANGLE, "", flag=2)
    desk.settle()
    desk.call("SetCtlValue", 25, gauge)
    assert [desk.byte_at(x, 65) != WHITE for x in (104, 156, 168)] == [True, True, False]


def test_hiding_and_moving(desk, window):
    button = desk.control(window, 1, (10, 10, 23, 90), BUTTON, "I", "Go")
    desk.settle()
    desk.call("HideControl", button)
    assert desk.machine.text.strip() == ""
    desk.call("MoveControl", 200, 60, button)
    desk.call("ShowControl", button)
    assert desk.task_master((340, 116)) == IN_CONTROL
    desk.call("DisposeControl", button)
    assert error_of(desk.call, "GetCtlHandleFromID", window, 1) == 0x1009


def test_a_definition_procedure_gets_its_messages(desk, window):
    procedure, log = desk.recorder(10, result=0x50)
    own = desk.call("NewControl", window, rect(10, 10, 30, 90), 0, 0, 0, 1, 2, procedure, 0, 0)
    assert desk.logged(log, "HII") == (2, 3, point(2, 1), own)
    assert desk.call("GetHandleSize", own) == 0x50
    assert desk.call("FindControl", desk.put(4), 120, 65, window) == 0x50
    assert desk.logged(log, "HII")[1:3] == (2, point(20, 15))
    desk.call("SetCtlValue", 7, own)
    assert desk.logged(log, "HII")[1] == 9


def test_drag_rect_keeps_to_its_axis_and_limits(desk, window):
    desk.call("SetPort", window)
    desk.mouse.press(120, 70)
    desk.event(mask=2)
    limit = rect(0, 0, 100, 200)
    desk.begin_call(
        "DragRect", 0, 0, 20, 20, rect(10, 10, 30, 50), limit, rect(0, 0, 120, 400), 0x21
    )
    desk.mouse.move(480, 100)
    desk.mouse.release()
    assert desk.results() == point(150, 0)


def test_do_modal_window_returns_the_control_chosen(desk, window):
    escape = struct.pack("<2sHH", b"\x1b\x1b", 0, 0)
    desk.control(window, 42, (10, 10, 23, 90), BUTTON, "II6s", "Cancel", 0, escape, more=0x3000)
    desk.key("open-apple+period")
    turns = [desk.call("DoModalWindow", desk.task, 0, 0x80000000, 0, 0) for _ in range(4)]
    assert turns == [0, 42, 0, 0]
    assert "Cancel" in desk.machine.text
