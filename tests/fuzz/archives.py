"""Archives and patches."""

import gzip
import io
import struct
import tarfile
import zipfile

from emu.files import patches
from emu.files.search import search
from machines.core.files import File
from machines.formats.dms import crc
from tests.emu.files import test_old_zip as old
from tests.fuzz.damage import Target, damaged, damaging, written

FILES = {"game/a.com": old.TEXT, "game/data/b": b"b", "c.gz": gzip.compress(b"inner", mtime=0)}


def _zip(method):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in FILES.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def _tar(style):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=style) as archive:
        for name, content in (FILES | {"é" * 60: b"a long name"}).items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


TARS = [_tar(tarfile.GNU_FORMAT), _tar(tarfile.PAX_FORMAT)]


def make_tar(choose):
    """Each header's checksum is mended."""
    data = bytearray(damaged(choose.choice(TARS), choose))
    for at in range(0, len(data) - 511, 512):
        if data.startswith(b"ustar", at + 257):
            data[at + 148 : at + 156] = b" " * 8
            data[at + 148 : at + 155] = b"%06o\0" % sum(data[at : at + 512])
    return bytes(data)


def _lh5():
    """`old.TEXT` as one block, with nine bits for a letter or a length and three for a distance."""

    def copy(distance, length):
        width = (distance - 1).bit_length()
        return f"{length + 255:09b}{width:03b}" + f"{distance - 1:b}"[1:]

    letters = [f"{letter + 2:09b}" for letter in old.TEXT[:24] + b"a"]
    symbols = [*letters[:24], copy(24, 48), letters[24], copy(1, 39)]
    bits = f"{len(symbols):016b}{12:05b}" + "000" * 3 + "11" + "000" * 4 + "001" * 2
    bits += f"{510:09b}" + "00" + "1" * 508 + f"{8:04b}" + "011" * 8 + "".join(symbols)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8)


def lha(level, method, stored):
    sizes = method + struct.pack("<IIIBB", len(stored), len(old.TEXT), 0x21210000, 0x20, level)
    if level == 2:
        header = sizes + struct.pack("<HB", crc(old.TEXT), 0) + b"\4\0\1a\5\0\2d\xff\0\0"
        return struct.pack("<H", len(header) + 2) + header + stored + b"\0"
    header = sizes + b"\3d\\a" + struct.pack("<H", crc(old.TEXT)) + b"\0\0\0" * level
    return bytes([len(header), sum(header) & 0xFF]) + header + stored + b"\0"


def read_archive(content):
    for damage in search(written(content)).damage:
        raise damage


def read_patch(content):
    patches.patched(File("game", bytes(100)), File("patch", content))


LH5 = _lh5()
ZIPS = [_zip(method) for method in (0, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)]
FORMATS = {
    "gzip": Target(damaging(FILES["c.gz"], gzip.compress(ZIPS[0], mtime=0)), read_archive),
    "zip": Target(damaging(*ZIPS), read_archive),
    "shrink": Target(damaging(old.archive(1, old.shrunk())), read_archive),
    "implode": Target(damaging(old.archive(6, old.imploded())), read_archive),
    "tar": Target(make_tar, read_archive),
    "lha": Target(
        damaging(lha(0, b"-lh0-", old.TEXT), *(lha(level, b"-lh5-", LH5) for level in range(3))),
        read_archive,
    ),
    "ips": Target(damaging(b"PATCH\0\0\4\0\2ab\0\0\x70\0\0\0\x09cEOF\0\0\x72"), read_patch),
}
