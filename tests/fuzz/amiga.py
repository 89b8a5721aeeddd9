"""The Amiga's disks, programs and icons."""

import contextlib
import dataclasses
import struct
from random import Random

from machines.formats import amiga_icon, amigados, dms, hunk, mfm
from tests.fuzz.damage import Target, damaged, damaging, inspect, ours
from tests.machines.amiga.firmware.bench import TODAY, disk, longs
from tests.machines.formats.test_amiga import ICON, PROGRAM, archive, random_stream

FILES = {"s/startup-sequence": b"game\n", "game": PROGRAM, "game.info": ICON, "d/e/f": b"x"}
FILES |= {"file_1a": b"", "file_24": b"these share a slot", "long": bytes(73 * 512)}


def _file_system(flavour):
    image = disk(FILES, flavour=flavour)
    blocks = {at: image[at : at + 512] for at in range(0, len(image), 512)}
    # All but the long file's blank data.
    used = [at for at, block in blocks.items() if any(block[24:])]

    def make(choose):
        data = bytearray(image)
        for at in choose.sample(used, choose.choice([1, 1, 2, 4])):
            block = list(struct.unpack(">128I", damaged(blocks[at], choose, keep_length=True)))
            if choose.random() < 0.4:
                block[choose.choice([choose.randrange(128), 77, 79, 124, 126])] = (
                    choose.choice(used) // 512
                )
            if choose.random() < 0.9:
                block[5] -= sum(block)
            data[at : at + 512] = longs(*block)
        return bytes(data[: choose.choice([None] * 30 + [choose.randrange(870_000, len(data))])])

    return Target(make, read_disk)


def read_disk(content):
    inspect("amiga", "game.adf", content)
    image = amigados.Image(content.ljust(901_120, b"\0"))
    if not amigados.has_file_system(image):
        return
    tree = amigados.FileSystem(image)
    paths = list(tree.files())
    for path in filter(tree.entry, paths):
        tree.read(path)
    with contextlib.suppress(amigados.DiskFull):
        tree.write("game", b"w" * min(600, tree.room()), TODAY)
        tree.make_folder("new", TODAY)
        for path in filter(tree.entry, paths[-2:]):
            tree.annotate(path, tree.entry(path))
            tree.rename(path, "moved")
            if tree.entry("moved"):
                tree.remove("moved")
    tree.entries("")


def read_program(content):
    inspect("amiga", "game", content)
    program = hunk.parse(content)
    for part in program.hunks:
        assert len(part.relocated([0] * program.table_size)) == part.size


def read_icon(content):
    icon = amiga_icon.parse(content)
    assert amiga_icon.parse(bytes(icon)) == icon


OVERLAID = longs(
    0x3F3, 0, 2, 0, 0, 0xC0000001, 2, 0x3E8, 1, 65, 0x3E9, 1, 7, 0x3F2, 0x3F5, 0, 0x3F6
)
DISKS = {
    "ofs": _file_system(0),
    "ffs": _file_system(3),
    "hunk": Target(damaging(PROGRAM, OVERLAID, ours("roms/scenario/amiga.exe")), read_program),
    "icon": Target(damaging(ICON), read_icon),
}


def _masher(mode):
    """Two short cylinders, whose fields and data are damaged inside the headers' checks."""
    size, unpacker, tracks = dms.LARGEST_NOTE + 1, dms._Unpacker(), []
    for cylinder in range(2):
        stream = random_stream(mode, Random(mode), not cylinder)[:2600]
        flags = dms.KEEPS_WINDOW | (0 if cylinder else dms.NEW_CODES)
        track = dms.Track(cylinder, mode, flags, stream, size + 50, size, 0)
        tracks.append(dataclasses.replace(track, checksum=sum(unpacker.unpack(track)) & 0xFFFF))

    def make(choose):
        if choose.random() < 0.1:
            return damaged(archive(tracks), choose)
        chosen, index = list(tracks), choose.randrange(2)
        changes = {"data": damaged(chosen[index].data, choose)}
        for name in choose.sample(["cylinder", "mode", "flags", "middle_size", "size"], 2):
            largest = 8 if name in ("mode", "flags") else choose.choice([90, 12_000, 65_536])
            changes |= {name: choose.randrange(largest)} if choose.random() < 0.3 else {}
        chosen[index] = dataclasses.replace(chosen[index], **changes)
        return archive(chosen)

    return Target(make, lambda content: inspect("amiga", "game.dms", content))


def read_track(content):
    assert all(len(sector) == mfm.SECTOR for sector in mfm.decode(3, content).values())


TRACKS = {f"dms-{mode.name.lower()}": _masher(mode) for mode in dms.Mode}
TRACKS["mfm"] = Target(damaging(mfm.encode(3, bytes(mfm.TRACK_DATA))[:2400]), read_track)
