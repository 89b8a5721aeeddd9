import struct

import pytest

from tests.machines.iigs.firmware.desktop.desk import DESK, EVERY, KEY_DOWN, leave, point
from tests.machines.iigs.firmware.guest import error_of

GAME = b">> Game \\N2\r--New\\N300*Nn\r--Sound\\H\x2d\x01C\x12\r---\\N302D\r--Hint\\N303D*Hh\r."
EDIT = b"$$ Edit \\N3\0==Cut\\N251*Xx\0."
TITLE = (30, 6)


def row(number):
    return 50, 19 + 12 * number


@pytest.fixture
def menus(desk):
    for lines in (EDIT, GAME):
        desk.call("InsertMenu", desk.call("NewMenu", lines), 0)
    assert desk.call("FixMenuBar") == 13
    desk.call("DrawMenuBar")
    return desk


def test_lines_become_items(menus):
    assert menus.machine.text.split() == ["Game", "Edit"]
    assert menus.call("CountMItems", 2) == 4
    assert menus.string_at(menus.call("GetMItem", 301)) == "Sound"
    assert menus.call("GetMItemMark", 301) == 0x12
    assert menus.call("GetMItemFlag", 303) & 0x80
    assert error_of(menus.call, "EnableMItem", 999) == 0x0F02


def test_an_open_menu_shows_marks_and_keys_and_leaves_no_trace(menus):
    before = menus.memory.read(0xE12000, 32000)
    menus.mouse.press(*TITLE)
    menus.begin_call("TaskMaster", EVERY, menus.task)
    menus.machine.run(seconds=0.3)
    assert menus.machine.text.split()[2:] == ["New", "⌘N", "✓", "Sound", "Hint", "⌘H"]
    menus.mouse.move(400, 150)
    menus.mouse.release()
    assert menus.results() == 0
    assert menus.memory.read(0xE12000, 32000) == before


def test_dragging_chooses_only_what_is_enabled(menus):
    assert (menus.task_master(TITLE, row(1)), menus.task_data()) == (0x11, point(2, 301))
    assert menus.call("GetMenuFlag", 2) & 0x40
    assert (menus.task_master(TITLE, row(3)), menus.task_data()) == (0x1C, point(303, 0))
    menus.call("SetMenuFlag", 0x80, 2)
    assert menus.task_master(TITLE, row(0)) == 0x1C


def test_a_click_leaves_a_menu_open(menus):
    menus.mouse.press(*TITLE)
    menus.begin_call("TaskMaster", EVERY, menus.task)
    menus.mouse.release(0.5)
    assert "Sound" in menus.machine.text
    menus.mouse.click(*row(0))
    assert (menus.results(), menus.task_data()) == (0x11, point(2, 300))


def test_keys(menus):
    assert (menus.task_key("open-apple+n"), menus.task_data()) == (0x11, point(2, 300))
    assert (menus.task_key("open-apple+x"), menus.task_data()) == (0x19, point(3, 251))
    assert menus.task_key("n") == menus.task_key("open-apple+h") == KEY_DOWN


def test_items_come_and_go(menus):
    template = struct.pack("<HHBBHHI", 0, 310, 0, 0, 0, 0, menus.put("Load"))
    menus.call("InsertMItem2", 0, template, 300, 2)
    menus.call("InsertMItem", b"--First\\N311\r", 0, 2)
    menus.call("DeleteMItem", 300)
    chosen = [menus.task_master(TITLE, row(n)) and menus.task_data() & 0xFFFF for n in range(3)]
    assert chosen == [311, 310, 301]


def test_a_long_menu_scrolls(menus):
    for number in range(400, 420):
        menus.call("InsertMItem", b"--Item\\N%d\r" % number, 0xFFFF, 2)
    assert menus.task_master(TITLE, *[(50, 198)] * 20, row(14)) == 0x11
    assert menus.task_data() == point(2, 419)


def test_a_pop_up_control(desk):
    window = desk.window((40, 40, 140, 500))
    items = [
        struct.pack("<HHBBHHI", 0, 500 + n, 65 + n, 97 + n, 0, 0, desk.put(f"Size {n}"))
        for n in range(3)
    ]
    menu = struct.pack("<HHHI4I", 0, 9, 0, desk.put("Size: "), *map(desk.put, items), 0)
    control = desk.control(
        window, 7, (30, 20, 0, 0), 0x87000000, "HIH", 0, desk.put(menu), 501, more=0x3000
    )
    assert (desk.task_master((150, 76), (150, 88)), desk.task_data(4)) == (0x21, 7)
    assert desk.call("GetCtlValue", control) == 502
    assert desk.task_key("open-apple+a") == 0x21
    assert "Size 0" in desk.machine.text
    desk.call("SetMenuBar", control)
    assert desk.call("CountMItems", 9) == 3


def test_a_custom_menu_is_asked_which_item_is_under_the_mouse(menus):
    # lda 18,s (the message); asl; tax; lda answers,x; sta 20,s
    answers = menus.put(struct.pack("<6H", 0, 0x8002, 0, 0, 0, 777)).to_bytes(3, "little")
    procedure = menus.put(b"\xa3\x12\x0a\xaa\xbf%b\x83\x14" % answers + leave(16))
    record = struct.pack("<HHHIHHHII", 9, 100, 40, procedure, 0x10, 0, 50, menus.put("Own"), 0)
    handle = menus.call("NewHandle", len(record), 0x1001, 0, 0)
    menus.call("PtrToHand", record, handle, len(record))
    menus.call("InsertMenu", handle, 0)
    assert (menus.task_master(TITLE, row(1)), menus.task_data()) == (0x11, point(9, 777))
    assert menus.byte_at(*row(1)) == DESK


def test_a_program_that_is_late_still_gets_what_was_chosen(menus):
    menus.mouse.drag(TITLE, row(1))
    menus.mouse.move(400, 150)
    assert (menus.call("TaskMaster", EVERY, menus.task), menus.task_data()) == (0x11, point(2, 301))


def test_a_path_becomes_items(menus):
    result = menus.put(10)
    menus.call("InsertPathMItems", 0, menus.path(":Test:Docs:Note"), 0, 2, 0, 700, result)
    assert menus.memory.word(result) == 702
    assert (menus.task_master(TITLE, row(0)), menus.task_data()) == (0x11, point(2, 702))
    assert menus.string_at(menus.call("GetMItem", 700)) == "Test"
