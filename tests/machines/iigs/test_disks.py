import random
import struct

import pytest

import emu
from machines.iigs.disk import gcr
from machines.iigs.switches import Io
from tests.machines.iigs.bench import DATA, Bench, boot_disk

BLOCKS = [random.Random(n).randbytes(512) for n in range(1, 1600)]
SMARTPORT, PARAMETERS = 0xC50D, 0x300
# Copies 32 KB of disk bytes to DATA, with 16-bit index registers.
DUMP = bytes.fromhex("a20000 adecc0 10fb 9f000003 e8 10f4")


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "disk.po").write_bytes(boot_disk(b"\x86\x06", BLOCKS))
    bench = Bench(emu.open(tmp_path / "disk.po"))
    bench.machine.run(seconds=0.1)
    return bench


def smartport(bench, command, parameters, entry=SMARTPORT):
    bench.memory.write(PARAMETERS, parameters)
    pointer = PARAMETERS.to_bytes(4 if command & 0x40 else 2, "little")
    assert bench.jsr(entry, bytes([command]) + pointer)
    return bench.cpu.a & 0xFF


def test_a_disk_boots_with_its_slot_in_x(drive):
    assert drive.memory.byte(6) == 0x50
    assert drive.memory.read(0xC501, 7)[::2] == b"\x20\x00\x03\x00"


def test_the_prodos_block_entry(drive):
    drive.memory.write(0x42, struct.pack("<BBHH", 1, 0x50, 0x4000, 1599))
    assert drive.jsr(0xC500 + drive.memory.byte(0xC5FF)) and not drive.cpu.carry
    assert drive.memory.read(0x4000, 512) == BLOCKS[-1]
    drive.memory.set_byte(0x42, 0)
    drive.jsr(0xC50A)
    assert drive.cpu.y << 8 | drive.cpu.x == 1600


def test_smartport_calls(drive):
    assert smartport(drive, 0x41, struct.pack("<BBII", 3, 1, DATA, 7)) == 0
    assert drive.memory.read(DATA, 512) == BLOCKS[6]
    assert smartport(drive, 0x42, struct.pack("<BBII", 3, 1, DATA, 9)) == 0
    assert drive.core.drives.disk_in("s5d1").read(9 * 512, 512) == BLOCKS[6]
    assert smartport(drive, 0, struct.pack("<BBHB", 3, 1, 0x4000, 3)) == 0
    assert drive.memory.read(0x4000, 13) == b"\xf8\x40\x06\x00\x08DISK 3.5"
    for unit, block, error in [(1, 1600, 0x2D), (2, 0, 0x2F), (3, 0, 0x28)]:
        assert smartport(drive, 1, struct.pack("<BBHI", 3, unit, 0x4000, block)) == error


def test_a_format_hook_is_called_with_the_drive_enabled(drive):
    rts = 0xFF0000 + drive.memory.read(0xFF0000, 0x10000).index(0x60)
    hook = bytes.fromhex("adedc0 adeec0 8506 38 5c") + rts.to_bytes(3, "little")
    drive.memory.write(0x4000, hook)
    drive.memory.write(0x4100, bytes([4, 0, 5, 0x00, 0x40, 0x00]))
    assert smartport(drive, 4, struct.pack("<BBHB", 3, 1, 0x4100, 5)) == 0
    assert smartport(drive, 3, b"\x01\x01") == 0x27
    assert (drive.memory.byte(6) & 0x3F, drive.cpu.e, drive.cpu.carry) == (0x2F, True, True)


def test_the_code_has_the_published_disk_bytes():
    assert len(gcr.DISK_BYTES) == 64
    assert gcr.DISK_BYTES[:8].hex() + gcr.DISK_BYTES[-3:].hex() == "96979a9b9d9e9fa6fdfeff"
    assert gcr.first_block(79, 1) + gcr.sector_count(79) == 1600


def select(bench, function):
    """CA1, CA0, SEL and CA2."""
    for line, bit in ((2, 8), (0, 4), (4, 1)):
        bench.memory.read_io(Io.IWM + line + bool(function & bit))
    bench.poke(DISKREG=0x40 | function << 6 & 0x80)


def sense(bench, function):
    select(bench, function)
    bench.memory.read_io(Io.IWM + 0xD)
    return bench.memory.read_io(Io.IWM + 0xE) >> 7


def command(bench, function):
    select(bench, function)
    for strobe in (7, 6):
        bench.memory.read_io(Io.IWM + strobe)


def seek(bench, cylinder, head):
    bench.memory.read_io(Io.IWM + 9)
    for function in (0x8, 0x0, *[0x4] * cylinder):
        command(bench, function)
    sense(bench, 1 + 2 * head)


def dump(bench):
    bench.execute(DUMP, 0.6, e=0, p=0x24)
    return bench.memory.read(DATA, 0x8000)


@pytest.mark.parametrize("cylinder, head, first, count", [(0, 1, 12, 12), (70, 0, 1440, 8)])
def test_a_track_passes_under_the_head(drive, cylinder, head, first, count):
    seek(drive, cylinder, head)
    track = dump(drive)
    assert gcr.decode_track(track) == {n: BLOCKS[first + n - 1] for n in range(count)}
    header = track.partition(gcr.ADDRESS_MARK)[2][:4]
    fields = [gcr.DISK_BYTES.index(byte) for byte in header]
    assert (fields[0], fields[2:]) == (cylinder & 63, [head << 5 | cylinder >> 6, 0x22])
    assert [sense(drive, function) for function in (0x2, 0x8, 0xA, 0xF)] == [0, 0, cylinder > 0, 0]


def test_writing_a_track_changes_the_blocks(drive):
    seek(drive, 1, 0)
    dump(drive)
    track = gcr.encode_track(1, 0, [bytes([n]) * 512 for n in range(12)])
    drive.memory.write(DATA, track)
    loop = (
        "adedc0 a20000 bf000003 8defc0 e8 e0"
        + len(track).to_bytes(2, "little").hex()
        + "d0f3 adeec0"
    )
    drive.execute(bytes.fromhex(loop), 0.3, e=0, p=0x24)
    assert drive.core.drives.disk_in("s5d1").read(24 * 512, 12 * 512)[::512] == bytes(range(12))


def test_a_changed_disk_is_noticed(drive, tmp_path):
    (tmp_path / "other.po").write_bytes(boot_disk(b"", BLOCKS[::-1]))
    seek(drive, 0, 0)
    dump(drive)
    drive.machine.insert("s5d1", tmp_path / "other.po")
    assert gcr.decode_track(dump(drive))[1] == BLOCKS[-1]
    assert sense(drive, 0xC) == 1
