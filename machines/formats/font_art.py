"""The text art of our 8-line fonts: glyphs side by side with a space between them, in bands of
eight lines. A dot is "#", paper is ".", and a comment begins with ";"."""

HEIGHT = 8
_BITS = str.maketrans(".#", "01")


def parse(art: str, *, leftmost_lowest: bool = False) -> bytes:
    """A byte for each line of each glyph."""
    lines = [line.split() for line in art.splitlines() if line and not line.startswith(";")]
    return bytes(
        int((dots[::-1] if leftmost_lowest else dots).translate(_BITS), 2)
        for top in range(0, len(lines), HEIGHT)
        for glyph in zip(*lines[top : top + HEIGHT], strict=True)
        for dots in glyph
    )
