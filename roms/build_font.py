"""Turn a font's text art into its 2,048 bytes: build_font.py FONT.txt FONT.bin"""

import sys
from pathlib import Path

HEIGHT = 8
BITS = str.maketrans(".#", "01")


def compile_font(art: str) -> bytes:
    lines = [line.split() for line in art.splitlines() if line and not line.startswith(";")]
    font = bytearray()
    for top in range(0, len(lines), HEIGHT):
        for glyph in zip(*lines[top : top + HEIGHT], strict=True):
            font += bytes(int(row.translate(BITS), 2) for row in glyph)
    if len(font) != 256 * HEIGHT:
        raise ValueError(f"the font has {len(font) / HEIGHT:g} characters, not 256")
    return bytes(font)


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    target.write_bytes(compile_font(source.read_text(encoding="ascii")))
