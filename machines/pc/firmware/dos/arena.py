"""Memory blocks, each behind a control block in guest memory. Sizes are in paragraphs."""

from typing import TYPE_CHECKING

from machines.core.structures import Number, Structure
from machines.pc.firmware.dos.calls import call
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.state import FIRST_BLOCK
from machines.pc.memory import PARAGRAPH, Memory

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

MORE, LAST = b"MZ"
FREE = 0
FIRST_FIT, BEST_FIT, LAST_FIT = range(3)
SEGMENTS = 0x10000


class Block(Structure, order="<"):
    mark = Number("B")
    owner = Number("H")
    size = Number("H")

    @property
    def segment(self) -> int:
        """Of the memory that it controls."""
        return self // PARAGRAPH + 1


def block_of(memory: Memory, segment: int) -> Block:
    return Block(memory, (segment - 1) % SEGMENTS * PARAGRAPH)


def blocks(memory: Memory) -> list[Block]:
    """The chain, with neighbours that are free joined."""
    chain: list[Block] = []
    segment = FIRST_BLOCK + 1
    while not chain or chain[-1].mark != LAST:
        block = block_of(memory, segment)
        segment += block.size + 1
        if block.mark not in (MORE, LAST) or segment > SEGMENTS:
            raise DosError(Code.ARENA_DESTROYED)
        if chain and chain[-1].owner == block.owner == FREE:
            _absorb(chain[-1], block)
        else:
            chain.append(block)
    return chain


def _absorb(block: Block, following: Block) -> None:
    block.set(mark=following.mark, size=block.size + following.size + 1)


def _cut(memory: Memory, block: Block, size: int) -> Block:
    """Shorten a block. Returns the free one that takes the rest, or itself if nothing is left."""
    if size == block.size:
        return block
    rest = block_of(memory, block.segment + size + 1)
    rest.set(mark=block.mark, owner=FREE, size=block.size - size - 1)
    block.set(mark=MORE, size=size)
    return rest


def largest(memory: Memory) -> int:
    return max((block.size for block in blocks(memory) if block.owner == FREE), default=0)


def take(memory: Memory, size: int, owner: int, strategy: int = FIRST_FIT) -> Block:
    fitting = [block for block in blocks(memory) if block.owner == FREE and block.size >= size]
    if not fitting:
        raise DosError(Code.OUT_OF_MEMORY)
    if strategy >= LAST_FIT and fitting[-1].size > size:
        return _cut(memory, fitting[-1], fitting[-1].size - size - 1).set(owner=owner)
    block = min(fitting, key=lambda b: (0, b.size, -b)[min(strategy, LAST_FIT)])
    _cut(memory, block, size)
    return block.set(owner=owner)


def _checked(memory: Memory, segment: int) -> Block:
    block = block_of(memory, segment)
    if block.mark not in (MORE, LAST):
        raise DosError(Code.INVALID_BLOCK)
    return block


def set_size(memory: Memory, segment: int, size: int) -> int:
    """Returns the size that it got, which is the most there is where that is less."""
    block, chain = _checked(memory, segment), blocks(memory)
    following = block_of(memory, segment + block.size + 1)
    if following in chain and following.owner == FREE:
        _absorb(block, following)
    _cut(memory, block, min(size, block.size))
    return block.size


def free_all(memory: Memory, owner: int) -> None:
    for block in blocks(memory):
        if block.owner == owner:
            block.owner = FREE


@call(0x48)
def allocate(dos: "Dos", bx: int) -> None:
    if bx > (most := largest(dos.memory)):
        dos.frame.bx = most
    dos.frame.ax = take(dos.memory, bx, dos.state.psp, dos.state.strategy).segment


@call(0x49)
def free(dos: "Dos", es: int) -> None:
    _checked(dos.memory, es).owner = FREE


@call(0x4A)
def resize(dos: "Dos", es: int, bx: int) -> None:
    dos.frame.bx = set_size(dos.memory, es, bx)
    block_of(dos.memory, es).owner = dos.state.psp
    if dos.frame.bx < bx:
        raise DosError(Code.OUT_OF_MEMORY)
    dos.frame.ax = es


@call(0x58)
def allocation_strategy(dos: "Dos", al: int, bx: int) -> None:
    if al > 1:
        raise DosError(Code.INVALID_FUNCTION)
    if al:
        dos.state.strategy = bx
    dos.frame.ax = dos.state.strategy
