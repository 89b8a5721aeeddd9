import struct

import pytest

from tests.machines.pc.bench import (
    CARRY,
    DATA,
    MORE_DATA,
    ZERO,
    Bench,
    disk_with,
)


@pytest.fixture(params=["folder", "floppy"])
def drive(request, tmp_path):
    """A PC whose current drive holds OLD.TXT."""
    if request.param == "folder":
        (tmp_path / "old.txt").write_bytes(b"0123456789" * 30)
        return Bench(tmp_path)
    (tmp_path / "a.img").write_bytes(disk_with({"OLD.TXT": b"0123456789" * 30}))
    pc = Bench(tmp_path, tmp_path / "a.img")
    pc.dos(0x0E00, dx=0)
    return pc


def contents(pc, path):
    handle = pc.dos(0x3D00, path)["ax"]
    length = pc.dos(0x3F00, bx=handle, cx=1000, dx=DATA)["ax"]
    assert pc.error(0x3E00, bx=handle) is None
    return pc.get(DATA, length)


def found(pc, pattern, attributes=0):
    names, error = [], pc.error(0x4E00, pattern, cx=attributes)
    while error is None:
        names.append(pc.get(0x80 + 30, 13).split(b"\0")[0].decode())
        error = pc.error(0x4F00)
    assert error == 0x12
    return names


def test_handles(drive):
    handle = drive.dos(0x3C00, "a long name.text", cx=0)["ax"]
    assert handle == 5
    assert drive.dos(0x4000, b"hello world", bx=handle, cx=11)["ax"] == 11
    twin = drive.dos(0x4500, bx=handle)["ax"]
    assert drive.dos(0x4202, bx=twin, cx=0xFFFF, dx=0xFFFB)["ax"] == 6
    drive.dos(0x4000, b"DOS", bx=handle, cx=3)
    drive.dos(0x4000, bx=handle, cx=0)
    assert contents(drive, "A LONG N.TEX") == b"hello DOS"


def test_errors(drive):
    assert drive.error(0x3D00, "missing") == 2
    assert drive.dos(0x5900, bx=0)["ax"] == 2
    assert drive.error(0x3D00, "no\\old.txt") == 3
    assert drive.error(0x3D00, "..\\old.txt") == 3
    assert drive.error(0x4000, bx=drive.dos(0x3D00, "old.txt")["ax"], cx=1) == 5
    assert drive.error(0x3E00, bx=19) == 6
    assert drive.error(0x5B00, "old.txt", cx=0) == 0x50
    assert [drive.error(0x3D00, "old.txt") for _ in range(15)] == [None] * 14 + [4]
    assert drive.error(0x5D00) == 1
    assert drive.core.status.unimplemented == ["INT 21h function 5D00h"]


def test_directories(drive):
    assert drive.error(0x3900, "sub") is None
    drive.put(MORE_DATA, "sub\\new.txt")
    assert drive.error(0x5600, "old.txt", di=MORE_DATA) is None
    assert drive.error(0x3A00, "sub") == 5
    assert drive.error(0x3B00, "/sub") is None
    drive.dos(0x4700, dx=0, si=DATA)
    assert drive.get(DATA, 4) == b"SUB\0"
    assert found(drive, "*.*", 0x10) == [".", "..", "NEW.TXT"]
    assert found(drive, "n?w.*") == ["NEW.TXT"]
    assert drive.error(0x4100, "..\\sub\\.\\new.txt") is None
    assert found(drive, "*.*") == []


def test_fcbs(drive):
    fcb = MORE_DATA
    drive.put(DATA, " old.txt rest")
    assert drive.dos(0x2901, si=DATA, di=fcb)["si"] == DATA + 8
    assert drive.dos(0x0F00, dx=fcb)["al"] == 0
    assert struct.unpack("<HI", drive.get(fcb + 14, 6)) == (128, 300)
    assert [drive.dos(0x1400, dx=fcb)["al"] for _ in range(4)] == [0, 0, 3, 1]
    assert drive.get(0x80, 128) == (b"0123456789" * 30)[256:].ljust(128, b"\0")
    drive.put(fcb + 14, b"\2\0")
    drive.put(fcb + 33, b"\1\0\0\0")
    drive.put(0x80, b"abcd")
    assert drive.dos(0x2800, dx=fcb, cx=2)["cx"] == 2
    drive.put(fcb + 17, b"N??     ???")
    assert drive.dos(0x1700, dx=fcb)["al"] == 0
    assert contents(drive, "nld.txt")[:8] == b"01abcd67"
    drive.put(fcb + 1, b"????????TXT")
    assert drive.dos(0x1100, dx=fcb)["al"] == 0
    assert drive.get(0x81, 11) == b"NLD     TXT"
    assert [drive.dos(ax, dx=fcb)["al"] for ax in (0x1200, 0x1300, 0x1100)] == [
        0xFF,
        0,
        0xFF,
    ]


def test_sectors_and_files_agree(tmp_path):
    (tmp_path / "a.img").write_bytes(disk_with({"OLD.TXT": b"before"}))
    pc = Bench(tmp_path, tmp_path / "a.img")
    pc.put(DATA, b"after!")
    result = pc.execute(b"\xcd\x26\x5f", ax=0, cx=1, dx=12, bx=DATA)  # the flags are left to pop
    assert (result["flags"] & CARRY, result["sp"]) == (0, 0xFFFE)
    assert contents(pc, "a:old.txt") == b"after!"
    assert pc.execute(b"\xcd\x25\x5f", ax=0, cx=1, dx=720, bx=DATA)["flags"] & CARRY
    assert pc.dos(0x3600, dx=1)["bx"] == 353


def test_memory_blocks(pc):
    assert pc.error(0x4800, bx=1) == 8
    assert pc.error(0x4A00, bx=0x1000) is None
    first, second = (pc.dos(0x4800, bx=0x100)["ax"] for _ in range(2))
    assert (first, second) == (pc.psp + 0x1001, pc.psp + 0x1102)
    assert pc.machine.memory["ram"][first * 16 - 16 :][:5] == struct.pack("<cHH", b"M", pc.psp, 256)
    assert pc.dos(0x4A00, es=first, bx=0x200)["bx"] == 0x100
    assert pc.error(0x4900, es=second) is None
    assert pc.dos(0x4A00, es=first, bx=0xFFFF)["bx"] == 0xA000 - first
    assert pc.error(0x4900, es=first + 1) == 9


def test_the_psp_and_the_environment(tmp_path):
    pc = Bench(tmp_path, args="b:one.txt /x")
    assert pc.get(0, 4) == b"\xcd\x20\x00\xa0"
    assert pc.get(0x5C, 12) == b"\2ONE     TXT"
    assert pc.get(0x80, 15) == b"\x0d b:one.txt /x\r"
    environment = int.from_bytes(pc.get(0x2C, 2), "little") * 16
    assert b"\0\0\1\0C:\\IDLE.COM\0" in pc.machine.memory["ram"][environment : pc.psp * 16]
    pc.execute(b"\xe8" + struct.pack("<h", 5 - 0x203), cx=2, dx=ord("!"))  # CP/M's CALL 5
    assert pc.machine.output == "!"


def test_a_line_is_edited(pc):
    pc.machine.type("no\x1bhellp\bo world\n")
    pc.dos(0x0A00, b"\x08\0")
    assert pc.get(DATA, 10) == b"\x08\x07hello w\r"
    assert pc.machine.text.split("\n")[0] == "hello w"
    pc.machine.type("abc\n")
    assert [pc.dos(0x3F00, bx=0, cx=4, dx=DATA)["ax"] for _ in range(2)] == [4, 1]
    assert pc.get(DATA, 4) == b"\nbc\r"


def test_characters(pc):
    assert pc.dos(0x0600, dx=0xFF)["flags"] & ZERO
    pc.machine.press("f1")
    assert [pc.dos(0x0700)["al"], pc.dos(0x0B00)["al"], pc.dos(0x0800)["al"]] == [
        0,
        0xFF,
        0x3B,
    ]


def test_output_can_be_redirected(pc):
    pc.dos(0x4600, bx=pc.dos(0x3C00, "log", cx=0)["ax"], cx=1)
    pc.dos(0x0900, "quiet$")
    assert (contents(pc, "log"), pc.machine.output) == (b"quiet", "")


def test_ansi_sequences_and_tabs(pc):
    for piece in ("gone\x1b[2Ja\tb\x1b[3", ";5H\x1b[1;33;44mc\x1b[0md"):
        pc.dos(0x0900, piece + "$")
    assert pc.machine.text.split("\n")[:3] == ["a       b", "", "    cd"]
    assert pc.machine.memory["vram"][328:332] == b"c\x1ed\x07"


def test_the_clock_runs_past_midnight(pc):
    assert pc.dos(0x2B00, cx=1988, dx=0x021E)["al"] == 0xFF
    pc.dos(0x2B00, cx=1988, dx=0x021C)
    pc.dos(0x2D00, cx=23 << 8 | 59, dx=59 << 8)
    pc.machine.run(seconds=3.2)
    assert pc.dos(0x2C00)["dh"] == 2
    date = pc.dos(0x2A00)
    assert (date["cx"], date["dx"], date["al"]) == (1988, 0x021D, 1)


def test_ctrl_c_ends_a_program_that_has_no_handler(pc):
    pc.machine.press("ctrl+c")
    pc.dos(0x0100)
    assert (pc.core.status.exit_code, pc.machine.output) == (0, "^C\n")


def test_a_divide_error_ends_the_program(pc):
    pc.execute(b"\xf6\xf3", bx=0)
    assert (pc.core.status.exit_code, pc.machine.output.strip()) == (
        255,
        "Divide overflow",
    )


def test_the_mouse(pc):
    assert pc.call(0x33, ax=0)["ax"] == 0xFFFF
    pc.call(0x33, ax=1)
    pc.put(DATA, bytes.fromhex("2e890e0020 cb"))  # mov [cs:2000h],cx; retf
    pc.call(0x33, ax=0x0C, cx=0x02, dx=DATA)
    pc.machine.click(100, 50)
    pc.machine.run(seconds=0.5)
    press = pc.call(0x33, ax=5, bx=0)
    assert (press["bx"], press["cx"], press["dx"]) == (1, 96, 48)
    assert pc.get(MORE_DATA, 2) == b"\x60\0"
    cell = 2 * (6 * 80 + 12) + 1
    assert pc.machine.memory["vram"][cell] == 0x70
    pc.call(0x33, ax=2)
    assert pc.machine.memory["vram"][cell] == 0x07


def test_country_information(pc):
    ask = {"bx": 0xFFFF, "dx": 0xFFFF, "di": DATA}
    assert pc.dos(0x6501, cx=100, **ask)["cx"] == 41
    assert pc.get(DATA, 11) == struct.pack("<BHHHH", 1, 38, 1, 437, 0) + b"$\0"
    tables = {}
    for kind in (2, 5, 6):
        assert pc.dos(0x6500 | kind, cx=5, **ask)["cx"] == 5
        tables[kind] = struct.unpack("<xHH", pc.get(DATA, 5))[::-1]
    capitals, names, weights = (pc.core.memory.read_far(*at, 258) for at in tables.values())
    assert capitals[:5] == b"\x80\0\x80\x9aE" and capitals[129] == 0xFF
    assert names[:2] == b"\x16\0"
    assert weights[:2] == b"\0\1" and weights[2 + ord("a")] == weights[2 + 0x84] == ord("A")
    assert pc.error(0x6520, cx=5, **ask) == pc.error(0x6501, cx=4, **ask) == 1
    assert pc.error(0x6501, cx=41, bx=850, dx=1) == 2


def test_what_resident_programs_ask(pc):
    in_dos, area = pc.dos(0x3400), pc.dos(0x5D06)
    assert (area["ds"], area["si"] + 1) == (in_dos["es"], in_dos["bx"])
    assert pc.core.memory.read_far(area["ds"], area["si"] + 0x10, 2) == struct.pack("<H", pc.psp)
    pc.dos(0x5D0A, b"\x12\0")
    assert pc.dos(0x5900, bx=0)["ax"] == 0x12
    assert (pc.error(0x5D02), pc.dos(0x6401)["ax"]) == (1, 0x6401)
    assert pc.core.status.unimplemented == []


def test_calls_are_announced(pc):
    heard = []
    pc.core.on_call = lambda *call: heard.append(call)
    pc.dos(0x3D02, "nul")
    assert heard == [("open_file", {"path": "nul", "al": 2})]
