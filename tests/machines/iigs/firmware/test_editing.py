"""LineEdit, TextEdit, the List Manager, the scrap and Standard File, as a program calls them."""

import os
import struct
import subprocess
import sys

import pytest

from machines.core.data import ROMS
from machines.iigs.firmware.system import heap
from machines.iigs.video import vgc
from tests.machines.iigs.firmware.guest import Guest, error_of

FILES = {"Docs/Letter": (4, 7, b"x"), "Docs/Picture": (0xC1, 0, b"x"), "Docs/Zebra": (4, 0, b"x")}
APPLE, SHIFT, OPTION = 0x100, 0x200, 0x800
LEFT, UP, DELETE = 8, 0x0B, 0x7F
AS_BLOCK, AS_C_STRING = 5, 1


def rect(*edges):
    return struct.pack("<4h", *edges)


@pytest.fixture
def guest(tmp_path):
    guest = Guest.start(tmp_path, FILES)
    guest.start_desktop()
    guest.window = guest.call("NewModalDialog", rect(20, 20, 180, 620), 1, 0)
    guest.call("SetPort", guest.window)
    return guest


def key_event(key, modifiers=0):
    return struct.pack("<HIIIH", 3, key, 0, 0, modifiers)


def test_line_edit(guest):
    field = guest.call("LENew", rect(10, 10, 20, 200), rect(10, 10, 20, 200), 12)
    guest.call("LESetText", b"one two", 7, field)
    guest.call("LEActivate", field)
    guest.call("LEKey", LEFT, OPTION | SHIFT, field)
    guest.call("LECut", field)
    guest.call("LESetSelect", 0, 0, field)
    guest.call("LEPaste", field)
    for key in (*b"s  ", DELETE, *b"too long"):
        guest.call("LEKey", key, 0, field)
    text = guest.system.pointer(guest.call("LEGetTextHand", field))
    assert guest.memory.read(text, guest.call("LEGetTextLen", field)) == b"twos tooone "
    assert "twos tooone" in guest.machine.text
    guest.call("LEToScrap")
    assert heap.content_of(guest.system, guest.call("GetScrapHandle", 0)) == b"two"
    assert error_of(guest.call, "GetScrapSize", 1) == 0x1610


def new_text(guest, text):
    template = struct.pack("<HI8sIHHI", 16, 1, rect(10, 10, 60, 200), 0x85000000, 0, 0x7400, 0)
    template += struct.pack(
        "<I8sIHIHIHII",
        0x42800000,
        b"\xff" * 8,
        0xFFFFFFFF,
        0,
        0,
        0,
        0,
        AS_BLOCK,
        guest.put(text),
        len(text),
    )
    return guest.call("NewControl2", guest.window, 0, template)


def text_of(guest, handle):
    buffer = guest.put(2000)
    guest.call("TEGetText", AS_C_STRING, buffer, 2000, 0, 0, handle)
    return guest.system.c_string(buffer)


def test_text_edit_wraps_scrolls_and_edits(guest):
    words = b" ".join(b"word%02d" % number for number in range(40))
    handle = new_text(guest, words)
    guest.call("TEUpdate", handle)
    assert "word00 word01" in guest.machine.text and "word39" not in guest.machine.text
    assert all(len(word) == 6 for word in guest.machine.text.split())
    guest.call("TESetSelection", 0xFFFFFFFF, 0xFFFFFFFF, 0)
    for key, modifiers in ((13, 0), (ord("!"), 0), (UP, OPTION), (ord(">"), 0)):
        guest.call("TEKey", key_event(key, modifiers), handle)
        assert ("word39" in guest.machine.text) == (key in (13, ord("!")))
    assert text_of(guest, handle) == b">" + words + b"\r!"
    assert guest.memory.byte(guest.system.pointer(handle) + 0x10) & 0x40  # dirty
    assert error_of(guest.call, "TEGetText", AS_C_STRING, guest.put(9), 9, 0, 0, handle) == 0x2208
    assert error_of(guest.call, "TEClear", guest.window) == 0x2203


def test_setting_the_same_text_is_no_change(guest):
    handle = new_text(guest, b"")
    for text, dirty in ((b"", 0), (b"new", 0x40)):
        guest.call("TESetText", AS_BLOCK, text + b"\0", len(text), 0, 0, handle)
        assert guest.memory.byte(guest.system.pointer(handle) + 0x10) & 0x40 == dirty


def test_a_long_text_is_written_in_pieces(guest):
    text, start = b"0123456789" * 500, guest.machine.seconds
    guest.begin_call("TextWriteBlock", text, 0, len(text))
    guest.machine.run(seconds=0.02)
    assert 0 < len(guest.machine.output) < 2000 and guest.machine.seconds < start + 0.3
    guest.finish()
    assert guest.machine.output == text.decode()


def test_a_wild_length_leaves_the_text(guest):
    handle = new_text(guest, b"kept")
    assert error_of(guest.call, "TESetText", AS_BLOCK, b"x", 0x7FFFFF, 0, 0, handle) == 0x220B
    assert text_of(guest, handle) == b"kept"


@pytest.mark.parametrize(("height", "lines"), [(10, ["Sound Name"]), (20, ["Sound", "Name"])])
def test_the_right_margin_gives_way_to_a_line_that_would_be_lost(guest, height, lines):
    width, text = guest.call("StringWidth", "Sound Name") + 2, b"\1R\4\0Sound Name"
    guest.call("LETextBox2", text, len(text), rect(0, 0, height, width), 0)
    assert guest.machine.text.splitlines() == lines


@pytest.mark.parametrize("filling", [b" ", b"w", b"\r"])
def test_a_text_box_shows_the_start_of_the_longest_text(guest, filling):
    guest.call("LETextBox2", b"top\r".ljust(0xFFFF, filling), 0xFFFF, rect(0, 0, 30, 40), 0)
    assert guest.machine.text.split()[0] == "top"


@pytest.mark.parametrize(("count", "size"), [(0xFFF0, 5), (0x3000, 0xFFF0)])
def test_a_wild_list_stops_the_run(guest, count, size):
    fields = struct.pack("<4HIIHHIII", count, 2, 2, 1, 0, 0, 10, size, guest.put(bytes(9)), 0, 0)
    guest.begin_call("SortList", 0, rect(10, 10, 32, 150) + fields)
    assert guest.machine.run(seconds=0.1).stop == "fault"
    assert f"{count} members" in guest.core.status.fault


@pytest.mark.parametrize(("call", "height"), [("PaintPoly", 30_000), ("FramePoly", 1)])
def test_a_wild_polygon_is_too_big(guest, call, height):
    points = struct.pack("<4h", 0, 0, height, 600) * 4000
    polygon = heap.store(guest.system, struct.pack("<H8x", 10 + len(points)) + points)
    guest.call("SetPenSize", 300, 200)
    assert error_of(guest.call, call, polygon) == 0x0442


def test_styles_survive_the_clipboard(guest):
    handle, bold = new_text(guest, b"plain bold"), struct.pack("<HBBHHI", 0, 1, 0, 0, 0xFFFF, 0)
    guest.call("TESetSelection", 6, 10, handle)
    guest.call("TEStyleChange", 1, bold, handle)
    guest.call("TECut", handle)
    guest.call("TESetSelection", 0, 0, handle)
    guest.call("TEPaste", handle)
    styles = heap.store(guest.system, b"")
    guest.call("TEGetText", 0, 0, 0, 1, styles, handle)
    assert text_of(guest, handle) == b"boldplain "
    assert heap.content_of(guest.system, styles).endswith(struct.pack("<5I", 2, 4, 0, 6, 12))
    assert bold in heap.content_of(guest.system, styles)


def test_a_list_sorts_selects_and_scrolls(guest):
    names = ["pear", "Fig", "apple", "Quince", "lime"]
    members = guest.put(b"".join(struct.pack("<IB", guest.put(name), 0) for name in names))
    record = guest.put(
        rect(10, 10, 32, 150) + struct.pack("<4HIIHHIII", 5, 2, 2, 1, 0, 0, 10, 5, members, 0, 0)
    )
    control = guest.call("CreateList", guest.window, record)

    def order():
        return [
            guest.system.pascal_string(guest.system.pointer(members + 5 * n)).decode()
            for n in range(5)
        ]

    guest.call("SortList2", 1, control)
    assert order() == sorted(names, key=str.lower)
    # By the text's address: LDY #0, LDA (8,S),Y, CMP (4,S),Y in this bank, then drop 8 bytes.
    compare = "8b 4b ab a00000 b309 d305 ab a302 830a a301 8309 68686868 6b"
    guest.call("SortList", bytes.fromhex(compare), record)
    assert order() == names
    guest.call("ListKey", 0, key_event(ord("q")), control)
    assert (guest.call("NextMember2", 0, control), guest.call("NextMember", 0, record)) == (
        4,
        members + 15,
    )
    assert guest.machine.text.split() == ["apple", "Quince"]


def act(guest, *actions):
    for action in actions:
        guest.machine.run(seconds=0.3)
        if isinstance(action, tuple):
            guest.machine.click(vgc.LEFT + action[0], vgc.TOP + action[1])
        else:
            guest.machine.press(action)
    guest.machine.run(seconds=0.4)


def test_getting_a_file_by_type_with_the_mouse(guest):
    reply = guest.put(struct.pack("<HHIHIHI", 0, 0, 0, 3, 0, 3, 0))
    guest.begin_call(
        "SFGetFile2", 100, 40, 0, "Which?", 0, struct.pack("<HHHI", 1, 0x8000, 4, 0), reply
    )
    act(guest, "enter")
    assert "Letter" in guest.machine.text and "Picture" not in guest.machine.text
    act(guest, (200, 82), (200, 72), (200, 72))
    guest.results()
    good, file_type, aux_type, _, _, _, path = struct.unpack(
        "<HHIHIHI", guest.memory.read(reply, 20)
    )
    assert (good != 0, file_type, aux_type) == (True, 4, 7)
    assert guest.system.word_string(guest.system.pointer(path) + 2) == b":Test:Docs:Letter"


def test_a_filter_and_several_files(guest):
    # Hides the files of type 4: the entry's type is at offset 16.
    hides_text = "0b 3b 5b a01000 b706 49 0400 f003 a90200 830a 2b a302 8306 a301 8305 6868 6b"
    reply = guest.put(6)
    guest.begin_call("SFMultiGet2", 100, 40, 0, "Which?", bytes.fromhex(hides_text), 0, reply)
    act(guest, "d", "enter", "open-apple+a", "enter")
    guest.results()
    names = heap.content_of(guest.system, guest.system.pointer(reply + 2))
    assert (guest.memory.word(reply), names) == (1, b"\x12\0\xc1\0\0\0\0\0\x098:Picture")


def test_saving_asks_before_replacing_and_resumes_in_another_process(guest, tmp_path):
    reply = guest.put(200)
    guest.begin_call("SFPutFile", 100, 40, "As:", "App", 15, reply)
    act(guest, "enter")
    assert "Replace" in guest.machine.text
    (tmp_path / "state").write_bytes(guest.machine.save_state())
    script = f"""if True:
        import emu
        machine = emu.open("test.po", program="App")
        machine.load_state(open("state", "rb").read())
        for keys in ("\\n", "Sub", None, "New\\n"):
            machine.type(keys) if keys else machine.press("open-apple+n")
            machine.run(seconds=1)
        print(bytes(machine.memory["cpu"][{reply + 23}:{reply + 36}]).decode())"""
    environment = os.environ | {"PYTHONPATH": str(ROMS.parent)}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("/Test/Sub/New\n", "")


def test_printing_reports_no_printer(guest):
    record = heap.store(guest.system, b"")
    guest.call("PrDefault", record)
    assert (guest.call("GetHandleSize", record), guest.call("PrValidate", record)) == (140, 0)
    assert error_of(guest.call, "PrJobDialog", record) == guest.call("PrError") == 0x1301


def test_the_prompt_for_a_disk_and_the_clipboard_are_alerts(guest):
    guest.begin_call("TLMountVolume", 10, 10, "Insert the disk", "Games/1", "OK", "Cancel")
    act(guest)
    assert guest.machine.text.split() == ["Insert", "the", "disk", "Games/1", "OK", "Cancel"]
    act(guest, "enter")
    assert guest.results() == 1
    guest.call("PutScrap", 6, 0, b"copied")
    guest.begin_call("ShowClipboard", 0x8000, 0)
    act(guest)
    assert guest.machine.text.split() == ["copied", "OK"]


def test_a_text_without_a_rectangle_fills_its_window(guest):
    template = struct.pack("<HI8sIHHII", 7, 1, bytes(8), 0x85000000, 0, 0x7400, 0, 0x42000000)
    record = guest.system.pointer(guest.call("NewControl2", guest.window, 0, template))
    assert guest.memory.read(record + 8, 8) == rect(-1, -2, 161, 602)
