import struct
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from machines.core.errors import BadFile
from machines.formats.apple import (
    applesingle,
    binary2,
    images,
    lzw,
    nufx,
    omf,
    packbytes,
    resources,
    squeeze,
)
from machines.formats.apple.applesingle import Wrapped
from machines.formats.apple.files import FileType, Fork, Info
from machines.formats.apple.resources import Resource
from tests.machines.formats.apple import samples
from tests.machines.formats.apple.test_prodos import folder_volume


def test_packbytes_reads_each_kind_of_group_and_only_whole_ones():
    packed = bytes.fromhex("02 010203  42 04  81 05060708  c1 09")
    expected = bytes.fromhex("010203 040404 0506070805060708 0909090909090909")
    assert packbytes.unpack(packed, 100) == (expected, len(packed))
    assert packbytes.unpack(packed, 13) == (expected[:6], 6)
    assert packbytes.unpack(packed[:-1], 100) == (expected[:14], 11)


@given(st.lists(st.tuples(st.binary(min_size=1, max_size=5), st.integers(1, 300)), max_size=6))
def test_packbytes_round_trip(runs):
    data = b"".join(part * count for part, count in runs)
    packed = packbytes.pack(data)
    assert packbytes.unpack(packed, len(data)) == (data, len(packed))


@given(
    st.dictionaries(
        st.tuples(st.integers(1, 0xFFFF), st.integers(1, 1 << 31)), st.binary(max_size=40)
    )
)
def test_resource_fork_round_trip(contents):
    fork = resources.build(Resource(*key, 0, data) for key, data in contents.items())
    found = (reference.read(fork) for reference in resources.references(fork))
    assert {(resource.type, resource.id): resource.data for resource in found} == contents


@given(st.binary(max_size=20), st.none() | st.binary(max_size=20), st.integers(0, 255))
def test_applesingle_round_trip(data, resource, file_type):
    wrapped = Wrapped(
        Info(file_type, 0xDB07, 0xE3, datetime(1990, 6, 4, 1, 2, 3)), resource, data, "Né"
    )
    assert applesingle.unpack(applesingle.pack(wrapped)) == wrapped


def test_a_folder_finds_types_and_forks_in_every_convention():
    double = applesingle.pack(Wrapped(Info(FileType.S16, 7), b"fork"))
    volume = folder_volume(
        {
            "Double": b"data",
            "._Double": double,
            "Zipped": b"data",
            "__MACOSX/._Zipped": double,
            "Suffixed#b30007": b"data",
            "Suffixed#b30007r": b"fork",
            "Single.as": applesingle.pack(Wrapped(Info(FileType.S16, 7), b"fork", b"data")),
        }
    )
    assert [entry.name for entry in volume.entries(())] == [
        "Double",
        "Single",
        "Suffixed",
        "Zipped",
    ]
    for path, entry in volume.walk():
        assert (entry.info.file_type, entry.info.aux_type) == (FileType.S16, 7)
        assert [volume.read(path, fork) for fork in Fork] == [b"data", b"fork"]


def test_every_kind_of_relocation():
    code = bytes.fromhex("0000 000000 00 3412 341200 341202 3412 3412")
    supers = ((0, 6), (1, 8), (2, 11), (15, 14), (27, 16))
    records = samples.reloc(0, 5, size=2) + samples.interseg(2, 2, 1) + samples.reloc(5, 0, 1, -16)
    records += b"".join(struct.pack("<BIBBB", 0xF7, 3, kind, 0, offset) for kind, offset in supers)
    first, _ = omf.segments(samples.segment(code, records) + samples.segment(b"x", number=2))
    image = first.relocated(lambda relocation: {1: 0x031000, 2: 0x052000}[relocation.segment])
    assert image == bytes.fromhex("0510 012005 03 3422 342203 343205 3432 0500")


@pytest.mark.parametrize(
    "record", [samples.reloc(3, 0), samples.interseg(0, 9, 0), b"\xe6", b"\xf1\xff\xff\xff\x7f"]
)
def test_bad_segments_are_refused(record):
    with pytest.raises(BadFile, match="segment 1"):
        omf.check(omf.segments(samples.segment(bytes(4), record)))


def test_an_archive_that_would_unpack_to_too_much_is_refused_unread():
    with pytest.raises(BadFile, match="unpacks to more than"):
        nufx.members(samples.nufx({"Bomb": (6, 0, b"x")}, size=1 << 30))


def unpack_archive(members):
    return [fork.read() for member in members for fork in (member.data, member.resource) if fork]


BINARY2 = (b"\x0aGL\xc3\x04" + bytes(13) + b"\2\0\3\0\0\1A").ljust(128, b"\0") + b"abc"
PARSERS = {
    "nufx": (
        samples.nufx({"A:B": (0xB3, 0, b"data", b"fork")}),
        lambda c: unpack_archive(nufx.members(c)),
    ),
    "binary2": (BINARY2, lambda c: unpack_archive(binary2.members(c))),
    "applesingle": (applesingle.pack(Wrapped(Info(), b"fork", b"data", "A")), applesingle.unpack),
    "omf": (
        samples.segment(bytes(8), samples.reloc(0, 1) + b"\xf7\3\0\0\0\0\0\4"),
        lambda c: omf.check(omf.segments(c)),
    ),
    "resources": (resources.build([Resource(1, 1, 0, b"data")]), resources.references),
    "2mg": (samples.two_img(bytes(512)), images.layout_of),
}


@pytest.mark.parametrize("name", PARSERS)
def test_a_truncated_file_is_refused(name):
    content, parse = PARSERS[name]
    parse(content)
    for length in range(30, len(content)):
        with pytest.raises(BadFile):
            parse(content[:length])


@pytest.mark.parametrize("name", PARSERS)
@given(
    changes=st.lists(st.tuples(st.integers(0, 320), st.integers(0, 255)), min_size=1, max_size=8)
)
def test_damage_gives_at_worst_one_line(name, changes):
    content, parse = bytearray(PARSERS[name][0]), PARSERS[name][1]
    for place, byte in changes:
        content[place % len(content)] = byte
    try:
        parse(bytes(content))
    except BadFile as error:
        assert ";" in str(error)


@given(st.binary(max_size=60), st.sampled_from([1, 2]))
def test_compressed_noise_is_refused_or_bounded(noise, version):
    for expand in (lambda: lzw.expand(noise, 5000, version), lambda: squeeze.expand(noise, 5000)):
        try:
            assert len(expand()) <= 5000
        except ValueError as error:
            assert str(error)
