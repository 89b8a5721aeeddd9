"""Unpacks a zip's member in no more memory than its stated size calls for.

zipfile keeps to that for stored and deflated members. It lets bzip2 and LZMA expand without limit.
"""

import struct
import zipfile
import zlib

from emu.files import old_zip

LOCAL_HEADER = struct.Struct("<26xHH")
LZMA_HEADER = struct.Struct("<4xBI")
SMALLEST_DICTIONARY = 4096


def read(content: bytes, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """`archive` is `content`, opened. A method that we lack raises NotImplementedError."""
    if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with archive.open(entry) as member:
            return member.read(entry.file_size + 1)
    lengths = LOCAL_HEADER.unpack_from(content, entry.header_offset)
    start = entry.header_offset + LOCAL_HEADER.size + sum(lengths)
    unpacked = _unpack(memoryview(content)[start : start + entry.compress_size], entry)
    if zlib.crc32(unpacked) != entry.CRC:
        raise ValueError("its checksum is wrong")
    return unpacked


def _unpack(packed: memoryview, entry: zipfile.ZipInfo) -> bytes:
    match entry.compress_type:
        case old_zip.SHRUNK | old_zip.IMPLODED:
            return old_zip.unpack(packed, entry)
        case zipfile.ZIP_BZIP2:
            import bz2

            return bz2.BZ2Decompressor().decompress(packed, entry.file_size)
        case zipfile.ZIP_LZMA:
            return _unpack_lzma(packed, entry.file_size)
    raise NotImplementedError


def _unpack_lzma(packed: memoryview, size: int) -> bytes:
    import lzma

    properties, dictionary = LZMA_HEADER.unpack_from(packed)
    options = {
        "id": lzma.FILTER_LZMA1,
        "lc": properties % 9,
        "lp": properties // 9 % 5,
        "pb": properties // 45,
        # The header may ask for 4 GiB, but no match reaches back past the member's start.
        "dict_size": max(SMALLEST_DICTIONARY, min(dictionary, size)),
    }
    stream = packed[LZMA_HEADER.size :]
    return lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[options]).decompress(stream, size)
