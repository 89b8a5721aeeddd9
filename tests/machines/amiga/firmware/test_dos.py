import pytest

from machines.formats import amigados
from tests.machines.amiga.firmware.bench import Bench, disk, longs, problems, program, returning

OLD, NEW, SHARED = 1005, 1006, -2


@pytest.fixture
def dos(bench):
    return bench.library("dos")


def save(dos, name, content):
    handle = dos.Open(name, NEW)
    assert dos.Write(handle, content, len(content)) == len(content)
    dos.Close(handle)


def load(dos, name):
    handle, buffer = dos.Open(name, OLD), dos.bench.put(100_000)
    content = dos.bench.read(buffer, dos.Read(handle, buffer, 100_000))
    dos.Close(handle)
    dos.bench.exec.FreeMem(buffer, 100_000)
    return content


@pytest.mark.parametrize("device", ["df0:", "RAM:", "Test:", ""])
def test_files_and_folders(bench, dos, device):
    content = bytes(range(256)) * 200
    dos.UnLock(dos.CreateDir(f"{device}Saves"))
    save(dos, f"{device}saves/One", content)
    assert dos.Rename(f"{device}SAVES/one", f"{device}saves/Two")
    assert load(dos, f"{device}saves/two") == content
    assert (dos.Open(f"{device}saves/one", OLD), dos.IoErr()) == (0, 205)
    assert (dos.DeleteFile(f"{device}saves"), dos.IoErr()) == (0, 216)
    lock, block = dos.Lock(f"{device}saves", SHARED), bench.put(260)
    assert dos.Examine(lock, block) and dos.ExNext(lock, block)
    assert (bench.string(block + 8), bench.long(block + 124)) == ("Two", len(content))
    assert (dos.ExNext(lock, block), dos.IoErr()) == (0, 232)
    dos.CurrentDir(lock)
    assert load(dos, "/saves/two") == load(dos, ":saves/two") == content


def test_seek_gives_the_old_position(dos):
    handle = dos.Open("f", NEW)
    dos.Write(handle, b"0123456789", 10)
    assert dos.Seek(handle, 2, -1) == 10
    dos.Write(handle, b"ab", 2)
    assert dos.Seek(handle, -1, 1) == 4
    assert (dos.Seek(handle, 2, 0), dos.IoErr()) == (-1, 219)
    dos.Close(handle)
    assert load(dos, "f") == b"01ab456789"


def test_a_disk_that_the_guest_wrote_passes_validation(bench, dos, tmp_path):
    dos.UnLock(dos.CreateDir("folder"))
    for number in range(90):
        save(dos, f"folder/file{number}", bytes([number]) * (number * 37))
    save(dos, "large", bytes(90_000))
    for number in range(0, 90, 3):
        dos.DeleteFile(f"folder/file{number}")
    dos.Rename("folder/file1", "moved")
    dos.SetComment("moved", "a comment")
    assert problems(bench.core.floppies.disks[0].image(), tmp_path) == []


def test_a_full_disk_and_a_protected_one_refuse(tmp_path):
    dos = Bench(tmp_path).library("dos")
    handle = dos.Open("large", NEW)
    assert (dos.Write(handle, 0, 900_000), dos.IoErr()) == (-1, 221)
    dos = Bench(tmp_path, protect="on").library("dos")
    assert (dos.Open("new", NEW), dos.IoErr()) == (0, 214)


def test_load_seg_relocates(tmp_path):
    bench = Bench(tmp_path, {"code": program(longs(0x1234, 6), (4,)), "text": b"words"})
    dos = bench.library("dos")
    start = dos.LoadSeg("code") * 4 + 4
    assert bench.read(start, 8) == longs(0x1234, start + 6)
    assert (dos.LoadSeg("text"), dos.IoErr()) == (0, 121)


def test_a_process_runs_and_its_memory_comes_back(tmp_path):
    bench = Bench(tmp_path, {"mark": program(bytes.fromhex("21fc12345678 0100 4e75"))})
    dos = bench.library("dos")
    segments, name = dos.LoadSeg("mark"), bench.put(b"child\0")
    before = bench.exec.AvailMem(0)
    assert dos.CreateProc(name, 1, segments, 4000)
    bench.wait()
    assert (bench.long(0x100), bench.exec.AvailMem(0)) == (0x12345678, before)


def test_the_console_shows_text_and_reads_an_edited_line(bench, dos):
    dos.PutStr("one\n\x1b[1mtwo\x1b[0m\x1b[1;6Hthree\x1b[3H")
    assert bench.machine.text == "one  three\ntwo"
    assert bench.machine.output == "one\ntwothree"
    buffer = bench.put(80)
    dos.begin("Read", dos.Input(), buffer, 80)
    bench.machine.type("Hellp\bo")
    bench.wait(1)
    bench.resume_elsewhere()
    bench.machine.type("\n")
    bench.wait(0.3)
    assert bench.read(buffer, bench.finish()) == b"Hello\n"


def test_the_console_scrolls(bench, dos):
    dos.PutStr("".join(f"line {number}\n" for number in range(40)))
    assert bench.machine.text.splitlines()[-2:] == ["line 38", "line 39"]
    assert "line 1\n" not in bench.machine.text


def test_delay_counts_ticks(bench, dos):
    dos.Delay(1)
    before = bench.machine.frames
    dos.Delay(25)
    assert bench.machine.frames - before == 25


def test_a_missing_disk_is_asked_for(bench, dos, tmp_path):
    dos.begin("Lock", "Second:level", SHARED)
    bench.wait(0.5)
    assert "Please insert the disk\nSecond" in bench.machine.text
    bench.resume_elsewhere()
    bench.machine.press("esc")
    bench.wait(0.5)
    assert (bench.finish(), dos.IoErr()) == (0, 218)
    dos.begin("Lock", "Second:level", SHARED)
    (tmp_path / "second.adf").write_bytes(disk({"level": b"1"}, "Second", amigados.FAST))
    bench.wait(0.5)
    bench.machine.insert("df0", tmp_path / "second.adf")
    bench.wait(2)
    assert bench.finish() != 0
    assert load(dos, "df0:level") == b"1"


def test_execute_runs_commands(tmp_path):
    bench = Bench(tmp_path, {"c/three": returning(3)})
    dos = bench.library("dos")
    assert dos.Execute('echo >ram:note "a*Nb"', 0, 0)
    assert load(dos, "ram:note") == b"a\nb\n"
    assert dos.SystemTagList("three", 0) == 3


def test_read_args(bench, dos):
    answers, source = (
        bench.put(16),
        bench.put(longs(bench.put(b'x "y z" quick level=7\n\0')) + bytes(28)),
    )
    assert dos.ReadArgs("FILES/M/A,LEVEL/K/N,QUICK/S,TO/K", answers, source)
    files, level, quick, target = (bench.long(answers + 4 * n) for n in range(4))
    assert [bench.string(bench.long(files + 4 * n)) for n in range(2)] == ["x", "y z"]
    assert (bench.long(level), bool(quick), target) == (7, True, 0)
    assert (dos.ReadArgs("NAME/A", answers, 0), dos.IoErr()) == (0, 116)


def test_a_packet_finds_the_consoles_window(bench, dos):
    info, replies = bench.put(36), bench.exec.CreateMsgPort()
    message = bench.put(20)
    packet = bench.put(longs(message, replies, 25, 0, 0, info // 4) + bytes(24))
    bench.write(message + 10, longs(packet))
    bench.exec.PutMsg(dos.GetConsoleTask(), message)
    assert bench.exec.GetMsg(replies) == message
    assert bench.long(info + 28) == bench.long(bench.library("intuition").base + 52)


def test_the_device_list_leads_from_a_drive_to_its_trackdisk_unit(bench, dos):
    def pointed(address):
        return bench.long(address) * 4

    def counted(address):
        return bench.read(address + 1, bench.read(address, 1)[0])

    node = pointed(pointed(bench.long(dos.base + 34) + 24) + 4)  # dl_Root, rn_Info, di_DevInfo
    while counted(pointed(node + 40)) != b"DF0":
        node = pointed(node)
        assert node
    startup = pointed(node + 28)
    assert (bench.long(startup), counted(pointed(startup + 4))) == (0, b"trackdisk.device\0")
    geometry = bench.read(pointed(startup + 8), 44)
    assert geometry == longs(11, 128, 0, 2, 1, 11, 2, 0, 0, 0, 79)
