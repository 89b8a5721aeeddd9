"""ADF, DMS, OFS and FFS, load files and icons, against xdms and amitools where they can judge."""

import contextlib
import dataclasses
import random
import shutil
import struct
import subprocess

import pytest
from amitools.binfmt.BinFmt import BinFmt
from amitools.binfmt.Relocate import Relocate
from amitools.fs.ADFSVolume import ADFSVolume
from amitools.fs.blkdev.BlkDevFactory import BlkDevFactory
from amitools.fs.FSString import FSString
from hypothesis import given
from hypothesis import strategies as st

from machines.amiga import recognition
from machines.core.errors import BadFile
from machines.core.files import File
from machines.formats import adf, amiga_icon, amigados, dms, hunk
from tests.machines.amiga.firmware.bench import TODAY, disk, longs, problems, words

damage = st.lists(st.tuples(st.integers(0, 1 << 20), st.integers(0, 255)), min_size=1, max_size=6)


def damaged(content, changes):
    data = bytearray(content)
    for at, value in changes:
        data[at % len(data)] = value
    return bytes(data)


# ADF


@given(st.integers(79, 84), st.integers(0, 511))
def test_stray_bytes_go_and_a_short_disk_is_filled_up(cylinders, stray):
    image = adf.normalised(b"\1" * cylinders * adf.CYLINDER + b"\2" * stray)
    assert image == (b"\1" * cylinders * adf.CYLINDER).ljust(adf.SIZE, b"\0")


@pytest.mark.parametrize("cylinders", [0, 78, 85, 160])
def test_other_sizes_are_refused(cylinders):
    with pytest.raises(BadFile):
        adf.normalised(bytes(cylinders * adf.CYLINDER))


@given(st.binary(max_size=1012))
def test_a_boot_block_sums_to_all_ones_with_carries(code):
    assert sum(struct.unpack(">256I", adf.boot_block(code))) % 0xFFFFFFFF == 0


# DMS


def packed(bits):
    bits += "0" * (-len(bits) % 8 + 32)
    return int(bits, 2).to_bytes(len(bits) // 8)


def random_stream(mode, choose, is_first):
    """Any bits are valid in the three lighter modes. The heavy ones need their codes first."""
    bits = f"{choose.getrandbits(160_000):0160000b}"
    if mode < dms.Mode.HEAVY1 or not is_first:
        return packed(bits)
    lengths = [9] * 256 + [3] * 4
    distances = [3] * 2 + [4] * 12 if mode == dms.Mode.HEAVY1 else [3] + [4] * 14
    codes = f"{len(lengths):09b}" + "".join(f"{length:05b}" for length in lengths)
    return packed(codes + f"{len(distances):05b}" + "".join(f"{n:04b}" for n in distances) + bits)


def sealed(header):
    return header + dms.crc(header).to_bytes(2)


def archive(tracks, flags=0):
    content = dms.SIGNATURE + sealed(bytes(6) + words(flags) + bytes(42))
    for track in tracks:
        sizes = words(track.cylinder, 0, len(track.data), track.middle_size, track.size)
        checks = bytes([track.flags, track.mode]) + words(track.checksum, dms.crc(track.data))
        content += sealed(b"TR" + sizes + checks) + track.data
    return content


def random_tracks(mode, cylinders):
    """Their sums come from our own unpacker; xdms checks them, and gives its own image."""
    choose, unpacker = random.Random(mode), dms._Unpacker()
    for cylinder in range(cylinders):
        flags = dms.KEEPS_WINDOW | (0 if cylinder else dms.NEW_CODES)
        stream = random_stream(mode, choose, not cylinder)
        track = dms.Track(cylinder, mode, flags, stream, 11_000, 11_000, 0)
        data = unpacker.unpack(track)
        if dms.Mode.NONE < mode < dms.Mode.HEAVY1:  # a track can't end within a run
            data = data[:9000].rstrip(data[8999:9000])
        yield dataclasses.replace(track, size=len(data), checksum=sum(data) & 0xFFFF)


@pytest.mark.skipif(not shutil.which("xdms"), reason="needs Debian's xdms")
@pytest.mark.parametrize("mode", dms.Mode)
def test_every_mode_unpacks_as_with_xdms(tmp_path, mode):
    cylinders = 24 if mode == dms.Mode.DEEP else 3  # so that its tree is rebuilt
    tracks = list(random_tracks(mode, cylinders))
    (tmp_path / "disk.dms").write_bytes(archive(tracks))
    subprocess.run(["xdms", "-q", "u", "disk.dms", "+disk.adf"], cwd=tmp_path, check=True)
    image = dms.unpack(archive(tracks))
    ours = b"".join(image[track.cylinder * adf.CYLINDER :][: track.size] for track in tracks)
    assert ours == (tmp_path / "disk.adf").read_bytes()


def test_runs():
    data = b"a\x90\x00\x90\x03b\x90\xffc" + words(adf.CYLINDER - 5)
    whole = b"a\x90bbb".ljust(adf.CYLINDER, b"c")
    track = dms.Track(1, dms.Mode.SIMPLE, 0, data, 0, adf.CYLINDER, sum(whole) & 0xFFFF)
    assert dms.unpack(archive([track]) + b"an advertisement")[adf.CYLINDER :][: len(whole)] == whole


def test_a_password_is_refused():
    with pytest.raises(BadFile, match="password"):
        dms.unpack(archive([], flags=dms.ENCRYPTED))


@given(st.sampled_from(dms.Mode), st.binary(max_size=300), st.integers(0, 7), st.integers(0, 65535))
def test_a_damaged_track_is_a_bad_file(mode, data, flags, middle):
    with pytest.raises(BadFile):
        dms.unpack(archive([dms.Track(0, mode, flags, data, middle, adf.CYLINDER, 0x1235)]))


# OFS and FFS

names = st.sampled_from(["a", "B", "b", "file_1a", "file_24", "file_5u", "d/a", "d/Long name"])
sizes = st.sampled_from([0, 1, 488, 489, 512, 72 * 488, 72 * 488 + 1, 72 * 512 + 1, 80_000])


@given(
    st.sampled_from([0, 1, 3]), st.lists(st.tuples(names, sizes | st.none() | names), max_size=12)
)
def test_what_we_write_amitools_reads_and_validates(tmp_path_factory, flavour, changes):
    image = amigados.Image(disk({}, flavour=flavour))
    tree, model, folder = amigados.FileSystem(image), {}, tmp_path_factory.getbasetemp()
    tree.make_folder("d", TODAY)
    for path, change in changes:
        if isinstance(change, int):
            model[path.lower()] = random.Random(change).randbytes(change)
            tree.write(path, model[path.lower()], TODAY)
        elif path.lower() in model and change is None:
            tree.remove(path)
            del model[path.lower()]
        elif path.lower() in model and change.lower() not in model:
            tree.rename(path, change)
            model[change.lower()] = model.pop(path.lower())
    assert problems(image.content, folder) == []
    assert {path.lower(): tree.read(path) for path in tree.files()} == model
    volume = ADFSVolume(BlkDevFactory().open(str(folder / "checked.adf"), read_only=True))
    volume.open()
    assert {path: bytes(volume.read_file(FSString(path))) for path in model} == model


def test_the_validator_can_fail(tmp_path):
    image = amigados.Image(disk({"file": b"text"}))
    tree = amigados.FileSystem(image)
    tree._store_free(tree.free_blocks() | {tree.entry("file").key})
    assert problems(image.content, tmp_path)


def test_a_file_that_does_not_fit_changes_nothing():
    image = amigados.Image(before := disk({"file": b"old"}))
    tree = amigados.FileSystem(image)
    with pytest.raises(amigados.DiskFull):
        tree.write("file", bytes(900_000), TODAY)
    assert image.content == before
    tree.write("rest", bytes(tree.room()), TODAY)
    assert len(tree.free_blocks()) <= 1


SMALL_DISK = disk({"s/startup-sequence": b"game", "game": bytes(40_000), "d/e/f": b"x"})


@given(
    st.lists(st.tuples(st.integers(880, 890), st.integers(0, 127), st.integers(0, 900)), max_size=8)
)
def test_a_damaged_file_system_is_read_or_refused(changes):
    image = amigados.Image(SMALL_DISK)
    for number, index, value in changes:  # with good checksums, so that the damage gets further
        block = list(struct.unpack(">128I", image.read(512 * number, 512)))
        block[index], block[5] = value, 0
        block[5] = -sum(block)
        image.write(512 * number, longs(*block))
    with contextlib.suppress(BadFile):
        recognition.describe(File("disk", bytes(image.content)), None)
        tree = amigados.FileSystem(image)
        for path in filter(tree.entry, tree.files()):
            tree.read(path)
        tree.write("new", bytes(3000), TODAY)


# Load files

SYMBOLS = longs(0x3F0, 2) + b"start\0\0\0" + longs(4, 0)
PROGRAM = (
    longs(0x3F3, 0, 3, 0, 2, 3, 0x40000004, 100)
    + longs(0x3E9, 3, 0x4E714E71, 8, 2, 0x3EC, 1, 1, 4, 1, 2, 8, 0)
    + SYMBOLS
    + longs(0x3F2, 0x3EA, 1, 4, 0x3F7)
    + words(1, 0, 0, 0)
    + longs(0x3F2, 0x3EB, 100, 0x3F2)
)


def test_relocation_agrees_with_amitools(tmp_path):
    (tmp_path / "program").write_bytes(PROGRAM)
    addresses, hunks = [0x1000, 0x20000, 0xC00000], hunk.parse(PROGRAM).hunks
    expected = Relocate(BinFmt().load_image(str(tmp_path / "program"))).relocate(addresses)
    assert [part.relocated(addresses) for part in hunks] == [bytes(data) for data in expected]
    assert [part.needs_chip for part in hunks] == [False, True, False]
    assert hunks[0].symbols == {"start": 4}


def test_what_packers_leave_out_is_not_missed():
    bare = longs(0x3F3, 0, 2, 0, 1, 1, 1, 0x3E9, 1, 7, 0x3EA, 1, 8)
    assert [part.data for part in hunk.parse(bare).hunks] == [longs(7), longs(8)]
    overlaid = longs(0x3F3, 0, 2, 0, 1, 1, 0, 0x3E9, 1, 7, 0x3F2, 0x3F5, 0, 0x3F6) + b"packed data"
    assert overlaid[hunk.parse(overlaid).end :] == b"packed data"


@given(damage, st.integers(0, len(PROGRAM)))
def test_a_damaged_program_loads_or_is_refused(changes, length):
    for content in (damaged(PROGRAM, changes), PROGRAM[:length]):
        with contextlib.suppress(BadFile):
            program = hunk.parse(content)
            for part in program.hunks:
                assert len(part.relocated([0] * program.table_size)) == part.size


# Icons

ICON = (
    amiga_icon.SIGNATURE.ljust(22, b"\0")
    + longs(1, 0).ljust(28, b"\0")
    + longs(1, 1).ljust(28, b"\0")
    + words(0, 0, 17, 2, 1).ljust(28, b"\0")
    + (longs(5) + b"More\0" + longs(8, 4) + b"A=1\0")
)


@given(damage)
def test_an_icon_is_written_as_it_was_read(changes):
    assert amiga_icon.parse(ICON).tool_types == (b"A=1\0",)
    assert bytes(amiga_icon.parse(ICON)) == ICON
    with contextlib.suppress(BadFile):
        icon = amiga_icon.parse(damaged(ICON, changes))
        assert amiga_icon.parse(bytes(icon)) == icon
