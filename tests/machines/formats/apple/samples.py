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


def binary2(files):
    """`files` has (type, data) by path."""
    archive = b""
    for following, (name, (file_type, data)) in zip(
        reversed(range(len(files))), files.items(), strict=True
    ):
        fields = (b"\x0aGL", 0xC3, file_type, 2, len(data).to_bytes(3, "little"), name.encode())
        archive += struct.pack("<3sBB13xBx3s65p39xB", *fields, following)
        archive += data + bytes(-len(data) % 128)
    return archive


def squeezed(data):
    """With a tree like a comb: the nth symbol is n ones and a zero."""
    symbols = sorted(set(data))
    children = [child for n, symbol in enumerate(symbols, 1) for child in (~symbol, n)]
    bits = "".join("1" * symbols.index(byte) + "0" for byte in data) + "1" * len(symbols)
    tree = struct.pack(f"<H{len(children)}h", len(symbols), *children[:-1], ~256)
    return tree + int(bits[::-1], 2).to_bytes(-(-len(bits) // 8), "little")


def shrunk(text, version):
    """Two chunks of a short text and zeros: the first with runs and LZW, the second with runs."""
    zeros = 4096 - len(text)
    runs = text + b"".join(bytes([0xDB, 0, min(n, 256) - 1]) for n in range(zeros, 0, -256))
    table, word, codes = {bytes([n]): n for n in range(256)}, b"", []
    for letter in (runs[n : n + 1] for n in range(len(runs))):
        if word + letter not in table:
            codes.append(table[word])
            table[word + letter], word = len(table) + 1, b""
        word += letter
    codes.append(table[word])
    packed = sum(code << 9 * n for n, code in enumerate(codes))
    stream = packed.to_bytes(-(-9 * len(codes) // 8), "little")
    if version == 1:
        checksum = binascii.crc_hqx(2 * (text + bytes(zeros)), 0)
        first = struct.pack("<HBBHB", checksum, 0xFE, 0xDB, len(runs), 1)
        return first + stream + struct.pack("<HB", len(runs), 0) + runs
    first = struct.pack("<BBHH", 0xFE, 0xDB, len(runs) | 0x8000, len(stream) + 4)
    return first + stream + struct.pack("<H", len(runs)) + runs
