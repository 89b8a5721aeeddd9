"""Streams written from PKWARE's application note, and confirmed by Info-ZIP's unzip."""

import shutil
import struct
import subprocess
import zlib

import pytest

from emu.files.search import search

TEXT = b"TOBEORNOTTOBEORTOBEORNOT" * 3 + b"a" * 40


def packed(fields):
    value = count = 0
    for field, width in fields:
        value, count = value | field << count, count + width
    return value.to_bytes(-(-count // 8), "little")


def shrunk():
    table, word, codes = {bytes([n]): n for n in range(256)}, b"", []
    for letter in (TEXT[n : n + 1] for n in range(len(TEXT))):
        if word + letter not in table:
            codes.append(table[word])
            table[word + letter], word = len(table) + 1, b""
        word += letter
    codes.append(table[word])
    widen = [(256, 9), (1, 9)]
    return packed([(code, 9) for code in codes[:9]] + widen + [(code, 10) for code in codes[9:]])


def imploded():
    """With trees that give all 64 symbols six bits."""

    def symbol(number):
        return int(f"{number ^ 63:06b}"[::-1], 2), 6

    def copy(distance, length):
        return [(0, 1), (distance - 1, 6), symbol(0), symbol(length - 2)]

    literals = [[(1, 1), (letter, 8)] for letter in TEXT[:24] + b"a"]
    parts = [*literals[:24], copy(24, 48), literals[24], copy(1, 39)]
    return (b"\x03" + b"\xf5" * 4) * 2 + packed(field for part in parts for field in part)


def archive(method, data):
    facts = struct.pack(
        "<HHHHHIIIHH", 10, 0, method, 0, 33, zlib.crc32(TEXT), len(data), len(TEXT), 1, 0
    )
    local = b"PK\3\4" + facts + b"a" + data
    central = b"PK\1\2\x0a\0" + facts + bytes(14) + b"a"
    return local + central + b"PK\5\6" + struct.pack("<4xHHIIH", 1, 1, len(central), len(local), 0)


@pytest.mark.parametrize(("method", "stream"), [(1, shrunk), (6, imploded)])
def test_old_methods(tmp_path, method, stream):
    path = tmp_path / "old.zip"
    path.write_bytes(archive(method, stream()))
    assert search(path).files[0].content == TEXT
    if shutil.which("unzip"):
        assert subprocess.run(["unzip", "-p", path], capture_output=True).stdout == TEXT
    path.write_bytes(archive(method, stream()[:-9]))
    assert "cut short" in str(search(path).damage[0])
