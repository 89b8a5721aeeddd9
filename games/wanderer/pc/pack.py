"""`data` writes the PC layer's C data; `image FILE` turns the linker's output into an .EXE."""

import struct
import sys
from pathlib import Path

import art
import sound
import title
from c_source import array
from sources import BUILD

TIMER_CLOCK = 1193182
PARAGRAPH, PAGE, SEGMENT = 16, 512, 0x10000
STACK = 1024
INKS = ("w" * 8, "c" * 8)
LINKED = struct.Struct("<8xIII12x")  # ld86's header: the sizes of text, data and bss
EXE = struct.Struct("<2s13H4x")


def write_data() -> None:
    tiles = b"".join(map(art.cga, art.tiles(art.NARROW, INKS)))
    divisors = sound.pitches(lambda hertz: TIMER_CLOCK / hertz, SEGMENT - 1)
    (BUILD / "pc/data.h").write_text(
        array("static const byte tiles", tiles)
        + array("static const byte title", art.cga(title.picture(art.NARROW)))
        + array("static const unsigned divisors", divisors)
    )


def write_image(path: Path) -> None:
    """One segment of code, and one of data with the stack at its top. Nothing needs relocating."""
    linked = (BUILD / "pc/linked").read_bytes()
    text_size, data_size, bss_size = LINKED.unpack_from(linked)
    if data_size + bss_size + STACK > SEGMENT:
        raise SystemExit("the data leaves no room for the stack")
    text = linked[LINKED.size :][:text_size] + bytes(-text_size % PARAGRAPH)
    body = text + linked[LINKED.size + text_size :][:data_size]
    size = EXE.size + len(body)
    extra = -(data_size - SEGMENT) // PARAGRAPH + 1
    pages, stack = (size % PAGE, -(-size // PAGE)), (len(text) // PARAGRAPH, SEGMENT - 2)
    relocations, checksum, entry, overlay = 0, 0, (0, 0), 0
    header = EXE.pack(
        b"MZ", *pages, relocations, EXE.size // PARAGRAPH, extra, extra, *stack, checksum, *entry,
        EXE.size - 4, overlay,
    )  # fmt: skip
    path.write_bytes(header + body)


if __name__ == "__main__":
    write_data() if sys.argv[1] == "data" else write_image(Path(sys.argv[2]))
