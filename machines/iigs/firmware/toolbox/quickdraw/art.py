"""Reads our drawings, which are text: bands of pictures side by side, each under its name."""

import functools

from machines.iigs.system_roms import FOLDER


def text_of(file: str) -> str:
    return (FOLDER / "quickdraw" / file).read_text("utf-8")


@functools.cache
def drawings(file: str) -> dict[str, tuple[str, ...]]:
    """Each picture's rows, by its name."""
    found = {}
    for band in text_of(file).split("\n\n"):
        lines = [line.split() for line in band.splitlines() if not line.startswith(";")]
        for name, *rows in zip(*lines, strict=True):
            found[name] = tuple(rows)
    return found


def packed(rows: tuple[str, ...], dots: str, dot_bits: int, row_bytes: int) -> bytes:
    """A pixel image in which those signs are all ones, and the others zeros."""
    bits = ("".join("01"[sign in dots] * dot_bits for sign in row) for row in rows)
    return b"".join(
        int(row.ljust(8 * row_bytes, "0"), 2).to_bytes(row_bytes, "big") for row in bits
    )
