"""The Apple II's disks, programs and archives."""

import binascii
import contextlib
import struct
from datetime import datetime

from machines.core.files import File, Folder
from machines.core.media import Shelf, Volume
from machines.formats.apple import applesingle, images, omf, packbytes, resources
from machines.formats.apple.applesingle import Wrapped
from machines.formats.apple.files import DirectoryFull, FileType, Fork, Info, VolumeFull
from machines.formats.apple.folders import FolderVolume
from machines.formats.apple.resources import Resource
from machines.iigs import containers
from tests.fuzz.damage import Target, damaged, damaging, inspect
from tests.machines.formats.apple import samples

SUPERS = ((0, 6), (1, 8), (2, 11), (15, 14), (27, 16))
RECORDS = (
    samples.reloc(0, 5, size=2)
    + samples.interseg(2, 2, 1)
    + struct.pack("<BBbII", 0xE2, 2, -8, 0, 1)
    + struct.pack("<BBbIHHI", 0xE3, 3, 0, 2, 1, 2, 0)
    + b"".join(struct.pack("<BIBBBB", 0xF7, 4, kind, 0, at, 0x81) for kind, at in SUPERS)
    + b"\xf1\4\0\0\0\7\xa2\2\2\x22\0\0\xe1"
)
CODE = bytes.fromhex("0000 000000 00 3412 341200 341202 3412 3412")
PROGRAM = samples.segment(CODE, RECORDS) + samples.segment(b"x", number=2, kind=0x12)
VERSION_1 = (b"\1\0\0\0" + PROGRAM[4:15] + b"\1" + samples.segment(CODE)[16:]).ljust(512, b"\0")
FORK = resources.build([Resource(0x8006, 1, 0, b"\2Hi"), Resource(0x8029, 2, 0, b"data")])
INFO = Info(FileType.S16, 0xDB07, 0xE3, datetime(1990, 6, 4, 1, 2, 3))


def use(volume):
    """Reads all that a volume holds, then changes some of it as a guest would."""
    listing = list(volume.walk())
    for path, entry in listing[:20]:
        volume.find(path)
        for fork in Fork:
            volume.read(path, fork, max(0, entry.size_of(fork) - 2000))
    files = [path for path, entry in listing if not entry.is_folder]
    with contextlib.suppress(VolumeFull, DirectoryFull):
        for path in files[:6]:
            if (entry := volume.find(path)) and not entry.is_folder:
                volume.write(path, Fork.DATA, 300, b"w" * 600)
                volume.read(path, Fork.DATA, 300, 600)
                volume.resize(path, Fork.DATA, 400)
                if entry.resource_size is None:
                    volume.add_resource_fork(path)
                volume.write(path, Fork.RESOURCE, 0, b"fork")
                volume.set_info(path, entry.info)
        if (sub := volume.find(("Sub",))) and sub.is_folder and not volume.find(("Sub", "More")):
            volume.create(("Sub", "More"), Info(FileType.DIR))
            if (more := volume.find(("Sub", "More"))) and more.is_folder:
                volume.read(("Sub",))
                volume.remove(("Sub", "More"))
        if not volume.find(("New",)):
            volume.create(("New",), Info(FileType.DIR))
            if files and volume.find(files[0]) and volume.find(("New",)):
                volume.rename(files[0], ("New", "Moved"))
        for path in files[1:6]:
            if volume.find(path):
                volume.remove(path)
    assert volume.free_blocks >= 0
    list(volume.walk())


def read_container(content):
    if inspect("iigs", "game", content):
        container = containers.open_container(Shelf(), File("game", content))
        for medium in container.media:
            if volume := container.file_system(medium):
                use(volume)
            if not isinstance(medium, Volume):
                medium.file()


def _disk():
    volume = samples.blank_volume(blocks=48)
    volume.create(("Sub",), Info(FileType.DIR))
    for path, kind, at, data in [
        (("Game",), FileType.S16, 0, samples.segment(b"x")),
        (("Sub", "Sapling"), FileType.TXT, 600, b"s"),
        (("Sub", "Tree"), FileType.BIN, 140_000, b"t"),
        (("Startup",), FileType.BAS, 0, b'"-GAME'),
        *((("Sub", f"F{n}"), FileType.TXT, 0, b"") for n in range(10)),  # its block is then full
    ]:
        volume.create(path, Info(kind))
        volume.write(path, Fork.DATA, at, data)
    volume.add_resource_fork(("Game",))
    volume.write(("Game",), Fork.RESOURCE, 0, resources.build([]))
    return volume.blocks.disk.image()


DISK = _disk()
DOS_ORDER = images.Layout("do", 0, len(DISK), dos_order=True).wrap(b"", DISK)
DISK_COPY = struct.pack(">64sII10xH", b"\4Disk", len(DISK), 0, 0x100) + DISK
DISKS = {
    "prodos": Target(damaging(DISK, DISK, DOS_ORDER), read_container),
    "2mg": Target(damaging(samples.two_img(DISK), samples.two_img(DOS_ORDER, 0)), read_container),
    "diskcopy": Target(damaging(DISK_COPY), read_container),
}


def read_program(content):
    segments = omf.segments(content)
    omf.check(segments)
    for segment in segments:
        if not segment.attributes & omf.Attribute.SKIP:
            segment.relocated(lambda relocation: 0x31000)
    inspect("iigs", "game", content)


def read_fork(content):
    for reference in resources.references(content):
        assert len(reference.read(content).data) == reference.size


def read_sidecar(content):
    inspect("iigs", "game", PROGRAM, **{"._game": content})
    use(FolderVolume(Volume("folder", "key", Folder.of({"game": b"x", "._game": content})), "A"))


def read_packed_bytes(content):
    data, used = packbytes.unpack(content, 400)
    assert used <= len(content)
    assert packbytes.unpack(packbytes.pack(data), 400)[0] == data


def _single(version, home, parts):
    header, place = applesingle.SINGLE + struct.pack(">I16sH", version, home, len(parts)), 26
    for kind, part in parts.items():
        header += struct.pack(">III", kind, place + 12 * len(parts), len(part))
        place += len(part)
    return header + b"".join(parts.values())


SINGLES = (
    applesingle.pack(Wrapped(INFO, FORK, PROGRAM, "Game")),
    _single(
        0x10000, b"ProDOS", {7: bytes.fromhex("b4c4 0102" * 2 + "00e3 00ff 00002000"), 1: b"x"}
    ),
    _single(0x20000, b"", {9: b"p\xb3\xdb\x07pdos", 8: bytes(16), 1: samples.segment(b"x")}),
)
PROGRAMS = {
    "applesingle": Target(damaging(*SINGLES), read_container),
    "appledouble": Target(damaging(applesingle.pack(Wrapped(INFO, FORK))), read_sidecar),
    "omf": Target(damaging(PROGRAM, PROGRAM, VERSION_1), read_program),
    "resources": Target(damaging(FORK), read_fork),
    "packbytes": Target(
        damaging(bytes.fromhex("02010203 4204 8105060708 c109")), read_packed_bytes
    ),
}

TEXT = b"to be or not to be, " * 6


def _shrinkit(packing, stored, size, kind=0):
    """Its one record is of version 2, without a checksum of the data. The header's is mended."""

    def make(choose):
        fields = (60, 2, 3, 1, b":", 0xE3, FileType.SYS, size // 512, 1, b"\1\2\3\x5a\4\5")
        header = struct.pack("<HHIHcxIIIH8s20x", *fields)
        for thread in ((3, 0, 0, 0, 3, 3), (2, packing, kind, 0, size, len(stored))):
            header += struct.pack("<HHHHII", *thread)
        header += struct.pack("<HHHHII", 2, 0, 2, 0, 4, 4)
        body = b"A:B" + stored + b"fork"
        if choose.random() < 0.4:
            header = damaged(header, choose, keep_length=True)
        else:
            body = damaged(body, choose)
        master = samples.nufx({})[:8] + struct.pack("<I36x", 1)
        return (
            master + b"N\xf5F\xd8" + struct.pack("<H", binascii.crc_hqx(header, 0)) + header + body
        )

    return Target(make, read_container)


NUFX = samples.nufx(
    {"A:Game": (FileType.S16, 0, samples.segment(b"x"), b"fork"), "B": (4, 0, b"b")}
)
SQUEEZED = b"\x76\xff" + struct.pack("<H", sum(TEXT)) + b"B\0" + samples.squeezed(TEXT)
BINARY2 = samples.binary2({"D": (15, b""), "D/A.SYSTEM": (255, b"abc"), "B.QQ": (4, SQUEEZED)})
ARCHIVES = {
    "binary2": Target(damaging(BINARY2), read_container),
    "nufx": Target(damaging(NUFX, samples.binary2({"A.SHK": (0xE0, NUFX)})), read_container),
    "nufx-disk": _shrinkit(0, DISK, len(DISK), kind=1),
    "squeeze": _shrinkit(1, samples.squeezed(TEXT), len(TEXT)),
    "lzw1": _shrinkit(2, samples.shrunk(TEXT, 1), 2 * 4096),
    "lzw2": _shrinkit(3, samples.shrunk(TEXT, 2), 2 * 4096),
}
