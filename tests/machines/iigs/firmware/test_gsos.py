import struct

import pytest

import emu
from machines.formats.apple import applesingle
from tests.machines.formats.apple import samples
from tests.machines.iigs.bench import Bench
from tests.machines.iigs.firmware.guest import Guest, application, error_of

CREATE, DESTROY, CHANGE_PATH = 0x2001, 0x2002, 0x2004
GET_PREFIX, OPEN, NEW_LINE, READ, WRITE, CLOSE = 0x200A, 0x2010, 0x2011, 0x2012, 0x2013, 0x2014
SET_MARK, GET_DIR_ENTRY, D_CONTROL = 0x2016, 0x201C, 0x202E


def open_file(guest, path):
    return guest.gsos(OPEN, "HI", 0, guest.path(path))[0]


def read(guest, reference, count=100):
    buffer = guest.put(count)
    return guest.memory.read(buffer, guest.gsos(READ, "HIII", reference, buffer, count, 0)[3])


def write(guest, reference, data):
    guest.gsos(WRITE, "HIII", reference, guest.put(data), len(data), 0)


@pytest.mark.parametrize(
    "path",
    [
        ":Test:Docs:Lines",
        "/test/docs/lines",
        "1/Docs/Lines",
        "*:docs:lines",
        "@:Docs:Lines",
        "Docs:Lines",
        ".d1:Docs:Lines",
    ],
)
def test_ways_to_name_a_file(guest, path):
    assert read(guest, open_file(guest, path)) == b"one\rtwo\r"


def test_documented_errors(guest):
    opens = {":Other:A": 0x45, "No:A": 0x44, "Nothing": 0x46, "Docs::A": 0x40, ".Printer": 0x10}
    assert {path: error_of(open_file, guest, path) for path in opens} == opens
    assert error_of(guest.gsos, CREATE, "I", guest.path("Docs")) == 0x47
    assert error_of(guest.gsos, CREATE, "I", guest.path("Bad name")) == 0x40
    assert error_of(guest.gsos, DESTROY, "I", guest.path("Docs")) == 0x4E
    assert error_of(guest.gsos, CLOSE, "H", 99) == 0x43
    assert error_of(guest.gsos, CLOSE, "HH", 0, 0) == 0x04
    assert error_of(guest.gsos, 0x0107, "I", 0) == 0x01
    assert error_of(guest.gsos, GET_PREFIX, "HI", 1, guest.buffer(6)) == 0x4F


def test_reading_by_lines_to_the_end(guest):
    reference = open_file(guest, "Docs:Lines")
    guest.gsos(NEW_LINE, "HHHI", reference, 0x7F, 1, guest.put(b"\r"))
    assert [read(guest, reference), read(guest, reference)] == [b"one\r", b"two\r"]
    assert error_of(read, guest, reference) == 0x4C
    assert error_of(guest.gsos, SET_MARK, "HHI", reference, 2, 1) == 0x4D


def test_a_new_file_is_listed_and_the_users_is_unchanged(guest, tmp_path):
    before = (tmp_path / "test.po").read_bytes()
    guest.gsos(CREATE, "IHHI", guest.path("New"), 0xC3, 6, 0x1234)
    reference = open_file(guest, "New")
    write(guest, reference, bytes(1000))
    assert error_of(guest.gsos, DESTROY, "I", guest.path("New")) == 0x50
    guest.gsos(CLOSE, "H", 0)
    guest.gsos(CHANGE_PATH, "II", guest.path("New"), guest.path("Docs:Moved"))
    name, folder = guest.buffer(), open_file(guest, "Docs")
    fields = guest.gsos(GET_DIR_ENTRY, "HHHHIHHI", folder, 0, 0, 2, name, 0, 0, 0)
    assert (guest.system.word_string(name + 2), *fields[5:]) == (b"Moved", 2, 6, 1000)
    assert error_of(guest.gsos, GET_DIR_ENTRY, "HHHHI", folder, 0, 1, 1, name) == 0x61
    assert (tmp_path / "test.po").read_bytes() == before


def test_writing_through_to_a_folder_keeps_the_type_beside_the_file(tmp_path):
    (tmp_path / "App").write_bytes(application()[2])
    guest = Guest(emu.open(tmp_path / "App", write="through"))
    guest.machine.run(seconds=0.1)
    guest.gsos(CREATE, "IHHI", guest.path("Saved"), 0xC3, 0x5A, 0x1234)
    write(guest, open_file(guest, "Saved"), b"score")
    assert error_of(guest.gsos, CREATE, "I", guest.path("@:..:Outside")) == 0x44
    guest.machine.close()
    info = applesingle.unpack((tmp_path / "._Saved").read_bytes()).info
    assert ((tmp_path / "Saved").read_bytes(), info.file_type, info.aux_type) == (
        b"score",
        0x5A,
        0x1234,
    )


def test_class_0(guest):
    buffer = guest.put(70)
    guest.gsos(0x0009, "HI", 3, guest.put("/Test/Docs"))
    guest.gsos(0x000A, "HI", 3, buffer)
    assert guest.system.pascal_string(buffer) == b"/TEST/DOCS/"
    reference = guest.gsos(0x0010, "HII", 0, guest.put("3/Lines"), 0)[0]
    assert guest.gsos(0x0019, "HI", reference, 0) == (reference, 8)


def test_the_console_writes_with_control_codes_and_edits_a_line(guest):
    console = open_file(guest, ".CONSOLE")
    write(guest, console, b"\x0cfirst\rsecond\x1e\x22\x20!\x1d\x1e\x20\x23")
    assert guest.machine.text.splitlines()[:2] == ["fi!", "second"]
    guest.machine.type("ac\bbc\n")
    assert read(guest, console) == b"abc"


def test_prodos_8(tmp_path):
    (tmp_path / "Data").write_bytes(b"eight")
    bench = Bench.idle(tmp_path)

    def mli(number, layout, *values):
        bench.memory.write(0x300, struct.pack("<" + layout, *values))
        assert bench.jsr(0xBF00, struct.pack("<BH", number, 0x300))
        return bench.cpu.a & 0xFF, *struct.unpack_from("<" + layout, bench.memory.read(0x300, 20))

    bench.memory.write(0x280, b"\4DATA")
    reference = mli(0xC8, "BHHB", 3, 0x280, 0x800, 0)[-1]
    assert mli(0xCA, "BBHHH", 4, reference, 0x4000, 99, 0)[::5] == (0, 5)
    assert bench.memory.read(0x4000, 5) == b"eight"
    assert mli(0xCA, "BBHHH", 4, reference, 0x4000, 99, 0)[0] == 0x4C
    assert mli(0xCC, "BB", 2, reference)[0] == 0x04


def test_a_program_is_relocated_and_quits_to_another(tmp_path):
    # JSL segment 2, which quits to Second. That returns, with 7 in A.
    quits = bytes.fromhex("22a800e1 2920 00000000 0100 00000000 0600") + b"Second"
    first = samples.segment(bytes.fromhex("22000000"), samples.interseg(1, 2, 0))
    first += samples.segment(quits, samples.reloc(6, 10) + samples.reloc(12, 16), 2, kind=0x8000)
    files = {"First": (0xB3, 0, first), "Second": (0xB5, 0, samples.segment(b"\xa9\7\0\x6b"))}
    (tmp_path / "two.shk").write_bytes(samples.nufx(files))
    assert emu.open(tmp_path / "two.shk").run(seconds=1).exit_code == 7


def test_the_system_folder_is_there_even_if_the_disk_lacks_it(guest):
    guest.gsos(CREATE, "I", guest.path("*:System:Preferences:Mine"))
    write(guest, open_file(guest, "*:System:Preferences:Mine"), b"kept")
    assert read(guest, open_file(guest, ":System.Disk:System:Preferences:Mine")) == b"kept"


def test_an_ejected_disk_comes_back_when_it_is_asked_for(guest):
    guest.gsos(D_CONTROL, "HHIII", 1, 2, 0, 0, 0)
    assert error_of(open_file, guest, ".D1:App") == 0x2F
    assert read(guest, open_file(guest, ":Test:Docs:Lines")) == b"one\rtwo\r"


def test_a_further_disk_is_a_volume(tmp_path):
    (tmp_path / "b.2mg").write_bytes(samples.two_img(samples.disk_image({"X": (4, 0, b"x")}, "B")))
    guest = Guest.start(tmp_path)
    assert error_of(open_file, guest, ":B:X") == 0x45
    guest.machine.insert("s5d2", tmp_path / "b.2mg")
    assert read(guest, open_file(guest, ":B:X")) == b"x"
