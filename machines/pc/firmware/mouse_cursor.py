"""The mouse's cursor, which the driver draws into video memory."""

from dataclasses import dataclass, field

from machines.pc.cga.pixels import BANK_SIZE
from machines.pc.cga.state import VRAM_SIZE
from machines.pc.firmware import bios_data
from machines.pc.memory import Memory
from machines.pc.state import VRAM_START

WIDTH, HEIGHT = 640, 200  # the driver's coordinates, in every mode
LINE_BYTES = 80
SIZE = 16
FIRST_GRAPHICS_MODE = 4
_ARROW = (*(0xFFFF << 14 - row & 0xFFFF for row in range(9)), 0xF800, 0xDC00, 0x0E00, 0x0C00)
# Each of an arrow's pixels is two bits wide, so that it is white in four colours too.
ARROW = [row >> 2 for row in (0, *_ARROW, 0, 0)]
AROUND_ARROW = [~(row | row << 2 | row >> 2) & 0xFFFF for row in ARROW]


@dataclass
class Cursor:
    text_keep: int = 0x77FF
    text_flip: int = 0x7700
    keep: list[int] = field(default_factory=lambda: list(AROUND_ARROW))
    flip: list[int] = field(default_factory=lambda: list(ARROW))
    hot_x: int = 0
    hot_y: int = 0
    covered: dict[int, int] = field(default_factory=dict)  # bytes of video memory, by offset


def is_text_mode(memory: Memory) -> bool:
    return memory.byte(bios_data.VIDEO_MODE) < FIRST_GRAPHICS_MODE


def cell_size(memory: Memory) -> tuple[int, int]:
    """The steps in which the driver reports positions."""
    across = WIDTH // max(memory.byte(bios_data.COLUMNS), 40)
    return (max(across, 1), 8) if is_text_mode(memory) else (max(across // 8, 1), 1)


def erase(cursor: Cursor, memory: Memory) -> None:
    for offset, value in cursor.covered.items():
        memory.set_byte(VRAM_START + offset, value)
    cursor.covered = {}


def draw(cursor: Cursor, memory: Memory, x: int, y: int) -> None:
    def mask(offset: int, keep: int, flip: int) -> None:
        offset %= VRAM_SIZE
        cursor.covered[offset] = memory.byte(VRAM_START + offset)
        memory.set_byte(VRAM_START + offset, cursor.covered[offset] & keep ^ flip)

    across, down = cell_size(memory)
    if is_text_mode(memory):
        cell = y // down * memory.byte(bios_data.COLUMNS) + x // across
        at = memory.word(bios_data.PAGE_START) + 2 * cell
        mask(at, cursor.text_keep, cursor.text_flip)
        mask(at + 1, cursor.text_keep >> 8, cursor.text_flip >> 8)
        return
    column, shift = divmod((x - cursor.hot_x) // across * across, 8)
    for line, (keep, flip) in enumerate(
        zip(cursor.keep, cursor.flip, strict=True), y - cursor.hot_y
    ):
        for n in range(3):
            if 0 <= line < HEIGHT and 0 <= column + n < LINE_BYTES:
                at, bits = line % 2 * BANK_SIZE + line // 2 * LINE_BYTES, 16 + shift - 8 * n
                mask(at + column + n, ~((keep ^ 0xFFFF) << 8 >> bits), flip << 8 >> bits)
