"""Reads the symbols that assemblers and linkers write. Content decides the format."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from emu.files import host
from machines.core.errors import BadFile


@dataclass(frozen=True)
class Symbol:
    name: str
    value: int
    section: int | None = None  # the program's section that the value counts from


NAME = r"(?P<name>[a-z_.@$?][\w.@$?]*)"
HEX = r"(?P<hex>[0-9a-f]{1,8})"
NUMBER = rf"(?:(?:\$|0x|#|&h?){HEX}|(?P<suffixed>[0-9][0-9a-f]{{0,8}})h|(?P<decimal>\d{{1,10}}))"
SEGMENTED = rf"(?P<segment>[0-9a-f]{{4}}):{HEX}[*+]?"
LINES = [
    re.compile(rf"\s*{pattern}\s*(?:;.*)?", re.IGNORECASE)
    for pattern in (
        rf"{NAME}:?\s*(?:\s\.?equ\s|:?=)\s*{NUMBER}",  # sjasmplus, pasmo, z88dk, 64tass
        rf"def\s+{NAME}\s+{NUMBER}",  # SDCC's .noi
        rf"al\s+(?:c:)?{HEX}\s+\.?{NAME}",  # ca65 and 64tass, for VICE
        rf"{SEGMENTED}\s+(?:(?:idle|res|imp)\s+)?{NAME}",  # DOS link maps
        rf"(?P<real>[0-9a-f]{{1,8}})\s+{HEX}\s+{NAME}",  # NASM's map of a flat binary
        rf"(?:[a-z]:\s+)?(?=\w{{8}}\s){HEX}\s+(?:[a-z]\s+)?{NAME}(?:\s+[\w.]+)?",  # SDCC's .map; nm
    )
]
# The bounds of areas, which SDCC's linker lists among the symbols.
AREA_BOUND = re.compile(r"[sl]__.*|\.__\..*")

ELF_SIGNATURE = b"\x7fELF\x01"
HUNK_SIGNATURE = b"\0\0\x03\xf3"
SYMBOL_TABLE, ALLOCATED = 2, 2
PLAIN_KINDS = (0, 1, 2)  # no type, object, function


def _text_symbols(text: str) -> Iterator[Symbol]:
    for line in text.splitlines():
        found = next(filter(None, (pattern.fullmatch(line[:300]) for pattern in LINES)), None)
        if found and not AREA_BOUND.fullmatch(found["name"]):
            parts = found.groupdict()
            digits = parts["hex"] or parts["suffixed"]
            value = int(digits, 16) if digits else int(parts["decimal"])
            if segment := parts.get("segment"):
                yield Symbol(found["name"], int(segment, 16) * 16 + value, section=0)
            else:
                yield Symbol(found["name"], value, 0 if "real" in parts else None)


def _elf_symbols(content: bytes) -> Iterator[Symbol]:
    """A 32-bit file. Its allocated sections are taken to be the program's, in their order."""
    order = "<" if content[5] == 1 else ">"
    table, entry_size, count = struct.unpack_from(f"{order}I10xHH", content, 32)
    sections = [
        struct.unpack_from(f"{order}4x6I", content, table + n * entry_size) for n in range(count)
    ]
    loaded = [n for n, section in enumerate(sections) if section[1] & ALLOCATED and section[4]]
    for kind, _, _, offset, size, link in sections:
        if kind == SYMBOL_TABLE:
            for name_at, value, info, index in struct.iter_unpack(
                f"{order}II4xBxH", content[offset:][:size]
            ):
                start = sections[link][3] + name_at
                name = content[start : start + 256].split(b"\0")[0].decode("latin-1")
                if name and info & 15 in PLAIN_KINDS and index in loaded:
                    yield Symbol(name, value - sections[index][2], loaded.index(index))
            return


def _hunk_symbols(content: bytes) -> Iterator[Symbol]:
    from machines.formats import hunk

    for number, part in enumerate(hunk.parse(content).hunks):
        yield from (Symbol(name, offset, number) for name, offset in part.symbols.items())


def read(path: Path) -> list[Symbol]:
    content = host.read_bytes(path)
    try:
        if content.startswith(ELF_SIGNATURE):
            symbols = list(_elf_symbols(content))
        elif content.startswith(HUNK_SIGNATURE):
            symbols = list(_hunk_symbols(content))
        else:
            symbols = list(_text_symbols(host.read_text(path)))
    except (struct.error, IndexError) as error:
        raise BadFile(f"{path} is damaged ({error})") from None
    if not symbols:
        raise BadFile(f"{path} holds no symbols in a form that is known; see `help symbols`")
    return symbols
