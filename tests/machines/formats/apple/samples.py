"""Builds small files in the Apple formats, from their specifications."""

import binascii
import struct

from machines.core.media import Disk
from machines.formats.apple import prodos
from machines.formats.apple.files import FileType, Fork, Info
from machines.formats.apple.images import Blocks


def blank_volume(name="Test", blocks=1600):
    disk = Blocks(Disk("test", bytes(blocks * 512)))
    prodos.format_volume(disk, name)
    return prodos.ProdosVolume(disk)


def disk_image(files, name="Test", blocks=1600):
    """`files` has (type, aux type, data) and perhaps a resource fork, by path."""
    volume = blank_volume(name, blocks)
    for text, (file_type, aux_type, data, *resource) in files.items():
        path = tuple(text.split("/"))
        for depth in range(1, len(path)):
            if not volume.find(path[:depth]):
                volume.create(path[:depth], Info(FileType.DIR))
        volume.create(path, Info(file_type, aux_type))
        volume.write(path, Fork.DATA, 0, data)
        for fork in resource:
            volume.add_resource_fork(path)
            volume.write(path, Fork.RESOURCE, 0, fork)
    return volume.blocks.disk.image()


def two_img(image, order=1):
    header = struct.pack("<4s4sHHIIIII", b"2IMG", b"TEST", 64, 1, order, 0, 0, 64, len(image))
    return header.ljust(64, b"\0") + image


def segment(code, records=b"", number=1, kind=0, name=b"main", origin=0):
    body = b"\xf2" + struct.pack("<I", len(code)) + code + records + b"\0"
    names = b" " * 10 + bytes([len(name)]) + name
    sizes = (44 + len(names) + len(body), 0, len(code))
    fields = (*sizes, 0, 0, 4, 2, 0x10000, kind, origin, 0, 0, number, 0, 44, 44 + len(names))
    return struct.pack("<IIIBBBBIH2xIIBxHIHH", *fields) + names + body


def reloc(offset, target, size=3, shift=0):
    return struct.pack("<BBbHH", 0xF5, size, shift, offset, target)


def interseg(offset, number, target, size=3, shift=0):
    return struct.pack("<BBbHBH", 0xF6, size, shift, offset, number, target)


def nufx(files, size=None):
    """Stored, with record version 3. `size` overrules the forks' true ones."""
    archive = b"N\xf5F\xe9l\xe5\0\0" + struct.pack("<I36x", len(files))
    for name, (file_type, aux_type, *forks) in files.items():
        threads = struct.pack("<HHHHII", 3, 0, 0, 0, len(name), len(name))
        for kind, fork in zip((0, 2), forks, strict=False):
            checksum = binascii.crc_hqx(fork, 0xFFFF)
            threads += struct.pack("<HHHHII", 2, 0, kind, checksum, size or len(fork), len(fork))
        fields = (60, 3, 1 + len(forks), 1, b":", 0xE3, file_type, aux_type, 1)
        header = struct.pack("<HHIHcxIIIH28x", *fields) + threads
        archive += b"N\xf5F\xd8" + struct.pack("<H", binascii.crc_hqx(header, 0)) + header
        archive += name.encode() + b"".join(forks)
    return archive
