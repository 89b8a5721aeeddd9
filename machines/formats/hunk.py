"""AmigaDOS load files: hunks of code, data and blank space, with relocations and symbols."""

import enum
import struct
from dataclasses import dataclass, field

from machines.core.errors import BadFile

SIGNATURE = b"\x00\x00\x03\xf3"
MOST_HUNKS = 10_000
LARGEST_HUNK = 16 << 20  # all that a 68000 addresses
CHIP, FAST = 1 << 30, 1 << 31  # in a hunk's size; both mean that a long word of flags follows
ADVISORY = 1 << 29  # in a block's type: it may be skipped
SIZE_MASK = ADVISORY - 1
MEMF_CHIP = 2


class Block(enum.IntEnum):
    NAME = 0x3E8
    CODE = 0x3E9
    DATA = 0x3EA
    BSS = 0x3EB
    RELOC32 = 0x3EC
    SYMBOL = 0x3F0
    DEBUG = 0x3F1
    END = 0x3F2
    HEADER = 0x3F3
    OVERLAY = 0x3F5
    BREAK = 0x3F6
    DREL32 = 0x3F7  # in a load file, the same as RELOC32SHORT
    RELOC32SHORT = 0x3FC


@dataclass
class Hunk:
    size: int  # in memory, which may be more than its data
    needs_chip: bool
    kind: str = ""  # "code", "data" or "bss"
    data: bytes = b""
    relocations: list[tuple[int, int]] = field(default_factory=list)  # offset, target hunk
    symbols: dict[str, int] = field(default_factory=dict)

    def relocated(self, addresses: list[int]) -> bytes:
        """Its memory image, given where every hunk starts."""
        image = bytearray(self.data.ljust(self.size, b"\0"))
        for offset, target in self.relocations:
            value = int.from_bytes(image[offset : offset + 4]) + addresses[target]
            image[offset : offset + 4] = (value & 0xFFFFFFFF).to_bytes(4)
        return bytes(image)


@dataclass
class Program:
    hunks: list[Hunk]
    first: int  # the number of `hunks[0]`; not zero in an overlay's node
    table_size: int  # how many hunks there are with every overlay counted
    overlay_table: bytes | None
    end: int  # where reading stopped: overlays or the program's own data follow


def _damaged(problem: str) -> BadFile:
    return BadFile(f"this Amiga program is damaged: {problem}; get another copy")


class _Reader:
    def __init__(self, content: bytes, at: int) -> None:
        self.content = content
        self.at = at

    @property
    def ended(self) -> bool:
        return self.at + 4 > len(self.content)

    def take(self, size: int) -> bytes:
        self.at += size
        if self.at > len(self.content):
            raise _damaged("it is cut short")
        return self.content[self.at - size : self.at]

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size))

    def counted(self) -> bytes:
        return self.take(4 * (self.number() & SIZE_MASK))


def parse(content: bytes, at: int = 0) -> Program:
    reader = _Reader(content, at)
    if reader.number() != Block.HEADER:
        raise _damaged("it has no header")
    while reader.counted():
        pass  # names of resident libraries, which no release of AmigaDOS used
    table_size, first, last = reader.number(), reader.number(), reader.number()
    if not first <= last < MOST_HUNKS:
        raise _damaged(f"it claims hunks {first} to {last}")
    hunks = [_declared(reader) for _ in range(first, last + 1)]
    for hunk in hunks:
        _read_hunk(reader, hunk, last)
    overlay_table = None
    if content.startswith(Block.OVERLAY.to_bytes(4), reader.at):
        reader.number()
        overlay_table = reader.take(4 * (reader.number() + 1))
    return Program(
        hunks, first, min(max(table_size, last + 1), MOST_HUNKS), overlay_table, reader.at
    )


def _declared(reader: _Reader) -> Hunk:
    word = reader.number()
    needs_chip = bool(reader.number() & MEMF_CHIP if word & CHIP and word & FAST else word & CHIP)
    size = 4 * (word & SIZE_MASK)
    if size > LARGEST_HUNK:
        raise _damaged(f"a hunk claims {size:,} bytes")
    return Hunk(size, needs_chip)


def _read_hunk(reader: _Reader, hunk: Hunk, last: int) -> None:
    # Packers drop END blocks to save space, and AmigaDOS doesn't miss them.
    while not (hunk.kind and reader.ended):
        word = reader.number()
        block = word & SIZE_MASK
        is_next_hunk = hunk.kind and block in (Block.CODE, Block.DATA, Block.BSS)
        if is_next_hunk or block in (Block.OVERLAY, Block.BREAK):
            reader.at -= 4
            return
        if block == Block.END:
            if hunk.kind:
                return
        elif block in (Block.CODE, Block.DATA, Block.BSS):
            _read_content(reader, hunk, Block(block))
        elif block in (Block.RELOC32, Block.RELOC32SHORT, Block.DREL32):
            _read_relocations(reader, hunk, last, 4 if block == Block.RELOC32 else 2)
        elif block == Block.SYMBOL:
            while name := reader.counted():
                hunk.symbols[name.rstrip(b"\0").decode("latin-1")] = reader.number()
        elif block in (Block.NAME, Block.DEBUG) or (word & ADVISORY and block < 1 << 16):
            reader.counted()
        else:
            raise _damaged(f"it has a block of the unknown type ${word:X}")


def _read_content(reader: _Reader, hunk: Hunk, block: Block) -> None:
    hunk.kind = block.name.lower()
    if block == Block.BSS:
        reader.number()
        return
    hunk.data = reader.counted()
    if len(hunk.data) > hunk.size:
        raise _damaged("a hunk is larger than its header says")


def _read_relocations(reader: _Reader, hunk: Hunk, last: int, width: int) -> None:
    while count := reader.number(width):
        target = reader.number(width)
        offsets = struct.unpack(f">{count}{'I' if width == 4 else 'H'}", reader.take(count * width))
        if target > last or max(offsets) + 4 > hunk.size:
            raise _damaged("a relocation points outside it")
        hunk.relocations += [(offset, target) for offset in offsets]
    reader.at += -reader.at % 4
