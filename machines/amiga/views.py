"""The debugger's views. Outside the picture the registers rarely say what is on screen, so these
follow the Copper's list to the first line of the display."""

import functools
from collections.abc import Callable, Iterator

from machines.amiga.agnus import bitplanes, copper, sprites
from machines.amiga.agnus.state import SPRITES
from machines.amiga.denise.sprites import FIRST_COLOUR, SPRITE_WIDTH
from machines.amiga.memory import dma_read
from machines.amiga.registers import NAMES, Bplcon0, Register
from machines.amiga.state import Amiga
from machines.core.picture import from_12_bits
from machines.core.views import Image, Views, painted, swatches
from machines.cpu.m68000.state import WORD, signed

LONGEST_LIST = 8192
END = (0xFFFF, 0xFFFE)
TALLEST = 320
GAP = 4
TRANSPARENT_COLOUR = 0x606060


class Registers:
    """A copy of the custom registers, which a walk through the Copper's list writes to."""

    def __init__(self, m: Amiga) -> None:
        self.m, self.words = m, list(m.written)

    def __getitem__(self, register: int) -> int:
        return self.words[register >> 1]

    def pointer(self, register: int) -> int:
        return (self[register] << 16 | self[register + 2]) & self.m.chip_size - 2

    def walk(self) -> Iterator[tuple[int, int, int]]:
        """Each instruction's address and words, through jumps, until the end or a loop."""
        address, seen = self.pointer(Register.COP1LCH), set[int]()
        while address not in seen and len(seen) < LONGEST_LIST:
            seen.add(address)
            first, second = dma_read(self.m, address), dma_read(self.m, address + 2)
            yield address, first, second
            address += 4
            if (first, second) == END or (first < Register.BLTCON0 and not first & copper.NOT_MOVE):
                return
            if not first & copper.NOT_MOVE:
                self.words[first >> 1 & 0xFF] = second
            if first in (Register.COPJMP1, Register.COPJMP2):
                address = self.pointer(Register.COP1LCH + 2 * (first - Register.COPJMP1))

    @classmethod
    def at_display(cls, m: Amiga) -> "Registers":
        registers, has_planes = cls(m), False
        for _, first, second in registers.walk():
            has_planes |= first == Register.BPL1PTL
            is_wait = first & copper.NOT_MOVE and not second & copper.SKIP
            is_shown = has_planes and registers[Register.BPLCON0] & Bplcon0.BPU
            if is_wait and is_shown and first >> 8 > registers[Register.DIWSTRT] >> 8:
                break
        return registers

    def colour(self, entry: int) -> int:
        return from_12_bits(self[Register.COLOR00 + 2 * entry])


def _instruction(first: int, second: int) -> str:
    if not first & copper.NOT_MOVE:
        register = first & Register.NOOP
        return f"move ${second:04x},{NAMES.get(register, f'${register:03x}')}"
    if (first, second) == END:
        return "end"
    name = "skip" if second & copper.SKIP else "wait"
    text = f"{name} line ${first >> 8:02x}, slot ${first & 0xFE:02x}"
    if second & 0x7FFE != 0x7FFE:
        text += f", mask ${second & 0x7FFE:04x}"
    return text if second & copper.BLITTER_FINISH_DISABLE else f"{text}, and the blitter"


def copper_list(m: Amiga) -> str:
    return "\n".join(
        f"{address:06x}  {first:04x} {second:04x}  {_instruction(first, second)}"
        for address, first, second in Registers(m).walk()
    )


def _bits(words: list[list[int]]) -> Image:
    import numpy as np

    return np.unpackbits(np.array(words, ">u2").view(np.uint8), axis=1)


def planes(m: Amiga) -> Image:
    """Each plane in black and white, two to a row."""
    import numpy as np

    registers = Registers.at_display(m)
    mode, stop = registers[Register.BPLCON0], registers[Register.DIWSTOP]
    span = (registers[Register.DDFSTOP] & 0xFE) - (registers[Register.DDFSTRT] & 0xFE)
    words = (max(span + 7, 0) // 8 + 1) * (2 if mode & Bplcon0.HIRES else 1)
    height = (stop >> 8 | (~stop & 0x8000) >> 7) - (registers[Register.DIWSTRT] >> 8)
    height, width = max(1, min(height, TALLEST)), 16 * words
    count = max(1, bitplanes.planes_fetched(mode))
    image = np.full(
        ((count + 1) // 2 * (height + GAP), min(count, 2) * (width + GAP), 3), 96, np.uint8
    )
    for plane in range(count):
        start = registers.pointer(Register.BPL1PTH + 4 * plane)
        pitch = 2 * words + signed(registers[Register.BPL1MOD + 2 * (plane & 1)], WORD)
        rows = [
            [dma_read(m, start + y * pitch + 2 * x) for x in range(words)] for y in range(height)
        ]
        top, left = plane // 2 * (height + GAP), plane % 2 * (width + GAP)
        image[top : top + height, left : left + width] = 255 * _bits(rows)[..., np.newaxis]
    return image


def _sprite_rows(m: Amiga, address: int) -> Iterator[list[int]]:
    """The two words of each line of every use of a channel, with an empty line between uses."""
    for _ in range(TALLEST):
        position, control = dma_read(m, address), dma_read(m, address + 2)
        start = position >> 8 | 0x100 * bool(control & sprites.SV8)
        lines = (control >> 8 | 0x100 * bool(control & sprites.EV8)) - start
        if lines <= 0:
            return
        for line in range(1, lines + 1):
            yield [dma_read(m, address + 4 * line), dma_read(m, address + 4 * line + 2)]
        yield [0, 0]
        address += 4 * (lines + 1)


def sprite_shapes(m: Amiga) -> Image:
    import numpy as np

    registers, columns = Registers.at_display(m), []
    for number in range(SPRITES):
        rows = _sprite_rows(m, registers.pointer(Register.SPR0PTH + 4 * number))
        bits = _bits([row for row, _ in zip(rows, range(TALLEST), strict=False)] or [[0, 0]])
        first = FIRST_COLOUR + 4 * (number // 2)
        colours = [TRANSPARENT_COLOUR, *(registers.colour(first + n) for n in (1, 2, 3))]
        columns.append(painted(bits[:, :SPRITE_WIDTH] | bits[:, SPRITE_WIDTH:] << 1, colours))
    height = max(SPRITE_WIDTH, *map(len, columns))
    return np.hstack([np.pad(c, ((0, height - len(c)), (0, GAP), (0, 0))) for c in columns])


def palette(m: Amiga) -> Image:
    registers = Registers.at_display(m)
    return swatches([[registers.colour(first + n) for n in range(16)] for first in (0, 16)])


def views(m: Amiga) -> Views:
    makers: dict[str, Callable[[Amiga], Image | str]] = {
        "copper": copper_list,
        "bitplanes": planes,
        "sprites": sprite_shapes,
        "palette": palette,
    }
    return {name: functools.partial(make, m) for name, make in makers.items()}
