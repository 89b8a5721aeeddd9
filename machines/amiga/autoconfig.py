"""The Zorro II handshake by which a Kickstart finds the fast RAM and gives it an address."""

from machines.amiga.memory import FAST_BASE
from machines.amiga.state import KIB, Amiga
from machines.core.jit import compiled

ZORRO_II_MEMORY = 0xE0  # er_Type; its low bits give the size: 1 for the smallest, 0 for 8 MB
SMALLEST_BOARD = 64 * KIB
MANUFACTURER = 2011  # the number set aside for home-made boards
TYPE, PRODUCT, MANUFACTURER_HIGH, MANUFACTURER_LOW = 0x00, 0x04, 0x10, 0x14
INTERRUPT, BASE_ADDRESS, SHUT_UP = 0x40, 0x48, 0x4C


@compiled
def reset(m: Amiga) -> None:
    board = m.expansion
    board.configured = m.has_own_firmware or m.fast_size == 0
    board.base, board.size = FAST_BASE, m.fast_size * board.configured


@compiled
def read(m: Amiga, offset: int) -> int:
    """Each byte of the description is two nibbles, a word apart, and most are inverted."""
    if m.expansion.configured:
        return 0
    field, value = offset & 0xFC, 0
    if field == TYPE:
        while SMALLEST_BOARD << value < m.fast_size:
            value += 1
        value = ZORRO_II_MEMORY | value + 1 & 7
    elif field == PRODUCT:
        value = 1
    elif field == MANUFACTURER_HIGH or field == MANUFACTURER_LOW:
        value = MANUFACTURER >> 8 if field == MANUFACTURER_HIGH else MANUFACTURER
    if field != TYPE and field != INTERRUPT:
        value = ~value
    return (value << 12 if offset & 2 else value << 8) & 0xF000


@compiled
def write(m: Amiga, offset: int, word: int) -> None:
    board = m.expansion
    if not board.configured and (offset == BASE_ADDRESS or offset == SHUT_UP):
        board.configured = True
        board.base, board.size = (word & 0xF000) << 8, m.fast_size * (offset == BASE_ADDRESS)
