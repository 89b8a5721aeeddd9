"""Packs Trove as an AppleSingle file: pack.py CODE_FOR_BANK_2 CODE_FOR_BANK_3 OUTPUT."""

import struct
import sys
from collections.abc import Iterator
from pathlib import Path

from machines.formats.apple import applesingle, packbytes, resources
from machines.formats.apple.files import FileType, Info
from machines.formats.apple.resources import Resource

BITMAP, BITMAP_INFO, WAVE, WAVE_INFO = 0x0BA6, 0x0BA7, 0x2BA6, 0x3BA6
BANK = 0x10000
LCONST, C_RELOC, END = 0xF2, 0xF5, 0x00
MODE_640 = 0x80
ZOOM = 4
SPEED = 256  # the DOC then plays half of its 26,320 samples a second
PERIODS = (16, 64)  # in samples, of each sound
PAGES = 16


def segment(code: bytes, next_bank: bytes) -> bytes:
    """It is aligned to a bank, so only bank bytes are relocated: those that differ."""
    places = [at for at, (a, b) in enumerate(zip(code, next_bank, strict=True)) if a != b]
    body = struct.pack("<BI", LCONST, len(code)) + code
    body += b"".join(struct.pack("<BBbHH", C_RELOC, 1, -16, at, 0) for at in places) + bytes([END])
    names = b" " * 10 + b"\x05Trove"
    layout = struct.Struct("<3I4BI2H2I2BHI2H")
    start = layout.size + len(names)
    sizes, version = (start + len(body), 0, len(code)), (0, 0, 4, 2)
    header = layout.pack(*sizes, *version, BANK, 0, 0, 0, BANK, 0, 0, 1, 0, layout.size, start)
    return header + names + body


def pictures() -> Iterator[Resource]:
    drawing = Path(__file__).with_name("pictures.txt").read_text().partition("\n\n")[2]
    columns = zip(*(line.split() for line in drawing.splitlines()[1:]), strict=True)
    for number, small in enumerate(columns, 1):
        rows = ["".join(sign * ZOOM for sign in row).replace(".", "F") for row in small]
        image = bytes.fromhex("".join(row * ZOOM for row in rows))
        width, height = 2 * len(rows[0]), ZOOM * len(rows)
        yield Resource(BITMAP, number, 0, packbytes.pack(image))
        info = struct.pack("<HI5H", MODE_640, 0, width // 4, 0, 0, height, width)
        yield Resource(BITMAP_INFO, number, 0, info)


def sounds() -> Iterator[Resource]:
    """Triangle waves that fade. No sample is zero, which would stop the oscillator."""
    length = PAGES * 256
    for number, period in enumerate(PERIODS, 1):
        shape = [abs(n - period // 2) * 400 // period - 100 for n in range(period)]
        wave = bytes(128 + shape[n % period] * (length - n) // length for n in range(length))
        yield Resource(WAVE, number, 0, wave)
        yield Resource(WAVE_INFO, number, 0, struct.pack("<3H", PAGES, SPEED, 255))


if __name__ == "__main__":
    first, second, output = map(Path, sys.argv[1:])
    code = segment(first.read_bytes(), second.read_bytes())
    fork = resources.build([*pictures(), *sounds()])
    wrapped = applesingle.Wrapped(Info(FileType.S16), fork, code, "Trove")
    output.write_bytes(applesingle.pack(wrapped))
