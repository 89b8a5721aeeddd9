"""Turn a font's text art into its 2,048 bytes: build_font.py FONT.txt FONT.bin"""

import sys
from pathlib import Path

from machines.formats import font_art

CHARACTERS = 256

if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    font = font_art.parse(source.read_text(encoding="ascii"))
    if len(font) != CHARACTERS * font_art.HEIGHT:
        sys.exit(f"{source} has {len(font) / font_art.HEIGHT:g} characters, not {CHARACTERS}")
    target.write_bytes(font)
