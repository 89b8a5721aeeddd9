"""The sound GLU, through which the CPU reaches the DOC and its RAM.

It is never busy. Its volume feeds the built-in amplifier, which a stereo card bypasses.
"""

from machines.core.board import Board
from machines.core.jit import compiled, inline
from machines.core.records import Record
from machines.iigs.sound import doc as chip
from machines.iigs.sound.doc import RAM_SIZE, Doc
from machines.iigs.switches import Io

BUSY = 0x80
ACCESS_RAM = 0x40
AUTO_INCREMENT = 0x20


class SoundGlu(Record):
    control: int
    address: int
    data: int  # a read returns this and fetches the next


@inline
def peek(glu: SoundGlu, port: int) -> int:
    if port == Io.SOUNDCTL:
        return glu.control
    if port == Io.SOUNDDATA:
        return glu.data
    return glu.address & 0xFF if port == Io.SOUNDADRL else glu.address >> 8 & 0xFF


@inline
def _begin_access(glu: SoundGlu, doc: Doc, board: Board) -> int:
    chip.catch_up(doc, board.sound, board.cycles)
    address = glu.address & RAM_SIZE - 1
    if glu.control & AUTO_INCREMENT:
        glu.address = address + 1 & RAM_SIZE - 1
    return address


@compiled
def read_data(glu: SoundGlu, doc: Doc, board: Board) -> None:
    address = _begin_access(glu, doc, board)
    glu.data = doc.ram[address] if glu.control & ACCESS_RAM else chip.read(doc, address & 0xFF)


@compiled
def write(glu: SoundGlu, doc: Doc, board: Board, port: int, value: int) -> None:
    if port == Io.SOUNDCTL:
        glu.control = value & ~BUSY
    elif port == Io.SOUNDADRL:
        glu.address = glu.address & 0xFF00 | value
    elif port == Io.SOUNDADRH:
        glu.address = value << 8 | glu.address & 0xFF
    elif glu.control & ACCESS_RAM:
        doc.ram[_begin_access(glu, doc, board)] = value
    else:
        chip.write(doc, _begin_access(glu, doc, board) & 0xFF, value)
