import struct
import subprocess
import sys

import pytest

from tests.machines.iigs.firmware.desktop.desk import EVERY, lda, leave, rect
from tests.machines.iigs.firmware.guest import error_of

BUTTON, CHECK, BAR, TEXT, LINE, USER, DISABLED = 10, 11, 13, 15, 17, 20, 0x8000
PLACE = rect(50, 100, 170, 500)


def item(desk, number, edges, kind, descriptor=0, value=0, flag=0):
    descriptor = desk.put(descriptor) if isinstance(descriptor, str) else descriptor
    return desk.put(
        struct.pack("<H8sHIHHI", number, rect(*edges), kind, descriptor, value, flag, 0)
    )


def listed(head, items):
    return head + struct.pack(f"<{len(items) + 1}I", *items, 0)


@pytest.fixture
def dialog(desk):
    items = [
        item(desk, 1, (100, 300, 0, 0), BUTTON, "OK"),
        item(desk, 2, (100, 200, 0, 0), BUTTON, "Cancel"),
        item(desk, 3, (10, 10, 20, 300), TEXT | DISABLED, "Name of ^0:"),
        item(desk, 4, (25, 10, 38, 300), LINE | DISABLED, "old", 20),
        item(desk, 5, (45, 10, 58, 300), LINE | DISABLED, 0, 20),
        item(desk, 6, (70, 10, 0, 0), CHECK, "Music"),
    ]
    desk.call("ParamText", "ship", 0, 0, 0)
    return desk.call("GetNewModalDialog", listed(PLACE + struct.pack("<HI", 1, 0), items))


def text_of(desk, dialog, number):
    buffer = desk.put(256)
    desk.call("GetIText", dialog, number, buffer)
    return desk.string_at(buffer)


def test_typing_tab_and_return(desk, dialog):
    desk.begin_call("ModalDialog", 0)
    desk.machine.type("new\tnext\n")
    desk.machine.run(seconds=2)
    assert desk.results() == 1
    assert "Name of ship:" in desk.machine.text
    assert [text_of(desk, dialog, n) for n in (4, 5)] == ["new", "next"]


def test_clicks_report_enabled_items_and_leave_values_to_the_program(desk, dialog):
    desk.begin_call("ModalDialog2", 0)
    desk.machine.run(seconds=0.3)
    for place in ((150, 64), (20, 190), (115, 124)):
        desk.mouse.click(*place, seconds=0.3)
    assert desk.results() == 3 << 16 | 6
    assert desk.call("GetDItemValue", dialog, 6) == 0
    assert error_of(desk.call, "GetDItemValue", dialog, 7) == 0x150C


def test_a_filter_can_end_the_dialog(desk, dialog):
    # phd; tsc; tcd; store 9 through the last parameter; pld; the result is true
    code = b"\x0b\x3b\x5b" + lda(9) + b"\x87\x06\x2b\x83\x10" + leave(12)
    assert desk.call("ModalDialog", desk.put(code)) == 9


def test_user_items_draw_themselves_and_scroll_bars_ask_for_their_values(desk, dialog):
    draw, drawn = desk.recorder(6)
    scroll, asked = desk.recorder(8, result=30)
    desk.call("NewDItem", dialog, 7, rect(80, 10, 90, 50), USER, draw, 0, 0, 0)
    desk.call("NewDItem", dialog, 8, rect(0, 374, 90, 400), BAR, scroll, 0, 3, 0)
    assert desk.logged(asked, "HIH") == (3, 3, dialog, 8)
    desk.begin_call("ModalDialog", 0)
    desk.machine.run(seconds=0.3)
    desk.mouse.click(486, 134)
    assert (desk.results(), desk.logged(asked, "HIH")[1]) == (8, 5)
    assert desk.logged(drawn, "IH") == (1, dialog, 7)


def test_a_modeless_dialog(desk):
    dialog = desk.call("NewModelessDialog", PLACE, "Find", 0xFFFFFFFF, 0, 0, 0)
    desk.call("GetNewDItem", dialog, item(desk, 4, (25, 10, 38, 300), LINE, 0, 20))
    desk.key("z")
    results, hits = desk.put(6), []
    while desk.event()[0]:
        assert desk.call("IsDialogEvent", desk.task)
        hits.append(bool(desk.call("DialogSelect", desk.task, results, results + 4)))
    assert hits == [False, True, False]
    assert struct.unpack("<IH", desk.memory.read(results, 6)) == (dialog, 4)
    assert desk.machine.text.split() == ["Find", "z"]


def test_an_alert_goes_through_its_stages(desk):
    sound, log = desk.recorder(2)
    desk.call("ErrorSound", sound)
    items = [
        item(desk, n, (100, 100 * n, 0, 0), BUTTON, name) for n, name in ((1, "Go"), (2, "No"))
    ]
    alert = desk.put(listed(PLACE + struct.pack("<H4B", 7, 0x01, 0x82, 0xC3, 0xC3), items))
    assert (desk.call("StopAlert", alert, 0), desk.logged(log, "H")) == (0xFFFF, (1, 1))
    for stage, default in ((1, 1), (2, 2)):
        desk.key("enter")
        assert (desk.call("StopAlert", alert, 0), desk.call("GetAlertStage")) == (default, stage)
    assert desk.call("FrontWindow") == 0


RESUME = """
import sys, emu
from pathlib import Path
from tests.machines.iigs.firmware.desktop.desk import Mouse
machine = emu.open(sys.argv[1], program="App")
machine.load_state(Path(sys.argv[2]).read_bytes())
Mouse(machine).click(int(sys.argv[3]), int(sys.argv[4]), seconds=1)
Path(sys.argv[2]).write_bytes(machine.save_state())
"""


def click_in_a_fresh_process(desk, folder, x, y):
    """And here too; both must end alike."""
    state = folder / "saved.state"
    state.write_bytes(desk.machine.save_state())
    command = [sys.executable, "-c", RESUME, folder / "test.po", state, str(x), str(y)]
    subprocess.run(command, check=True)
    desk.mouse.click(x, y, seconds=1)
    here = desk.memory.read(0xE12000, 32000), desk.machine.text
    desk.machine.load_state(state.read_bytes())
    assert (desk.memory.read(0xE12000, 32000), desk.machine.text) == here


def test_a_state_saved_in_a_modal_dialog_resumes_in_a_fresh_process(desk, dialog, tmp_path):
    desk.begin_call("ModalDialog", 0)
    desk.machine.type("half")
    desk.machine.run(seconds=1)
    click_in_a_fresh_process(desk, tmp_path, 330, 156)
    assert (desk.results(), text_of(desk, dialog, 4)) == (2, "half")


def test_a_state_saved_with_a_menu_down_resumes_in_a_fresh_process(desk, tmp_path):
    desk.call("InsertMenu", desk.call("NewMenu", b">> Game \\N2\r--New\\N300\r--Old\\N301\r."), 0)
    desk.mouse.press(30, 6)
    desk.begin_call("TaskMaster", EVERY, desk.task)
    desk.machine.run(seconds=0.3)
    desk.mouse.move(50, 19)
    assert "Old" in desk.machine.text
    click_in_a_fresh_process(desk, tmp_path, 50, 31)
    assert (desk.results(), desk.task_data() & 0xFFFF) == (0x11, 301)
    assert "Old" not in desk.machine.text
