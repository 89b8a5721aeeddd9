"""Where things are in VRAM.

The chip doesn't add an index to a table's base: it ANDs the two, each padded with ones. So where
an index is wide enough to overlap the register's bits, a cleared bit mirrors part of the table.
"""

from machines.core.jit import inline
from machines.msx.v9938.modes import is_planar
from machines.msx.v9938.names import Register
from machines.msx.v9938.state import V9938, VRAM_SIZE

LAST_ADDRESS = VRAM_SIZE - 1
SECOND_BANK = 0x10000
ABSENT = 0xFF  # what the expansion RAM reads as


@inline
def physical(vdp: V9938, address: int) -> int:
    """GRAPHIC 6 and 7 read both banks at once, so their odd addresses are in the second."""
    if is_planar(vdp.mode):
        return ((address & LAST_ADDRESS) >> 1 | address << 16) & LAST_ADDRESS
    return address & LAST_ADDRESS


@inline
def load(vdp: V9938, address: int) -> int:
    return vdp.vram[physical(vdp, address)]


@inline
def block_of(physical_address: int) -> int:
    """A block is just large enough for the sprites' attributes."""
    return physical_address >> 7


@inline
def store(vdp: V9938, address: int, value: int) -> None:
    place = physical(vdp, address)
    vdp.vram[place] = value & 0xFF
    if block_of(place) == vdp.sprites.watched_block:
        vdp.sprites.indexed = False


@inline
def in_table(table: int, index: int, index_bits: int) -> int:
    return table & (index | -1 << index_bits) & LAST_ADDRESS


@inline
def name_table(vdp: V9938) -> int:
    return vdp.registers[Register.NAME_TABLE] << 10 | 0x3FF


@inline
def colour_table(vdp: V9938) -> int:
    high, low = vdp.registers[Register.COLOUR_TABLE_HIGH], vdp.registers[Register.COLOUR_TABLE_LOW]
    return high << 14 | low << 6 | 0x3F


@inline
def pattern_table(vdp: V9938) -> int:
    return vdp.registers[Register.PATTERN_TABLE] << 11 | 0x7FF


@inline
def sprite_attribute_table(vdp: V9938) -> int:
    high = vdp.registers[Register.SPRITE_ATTRIBUTES_HIGH]
    return high << 15 | vdp.registers[Register.SPRITE_ATTRIBUTES_LOW] << 7 | 0x7F


@inline
def sprite_pattern_table(vdp: V9938) -> int:
    return vdp.registers[Register.SPRITE_PATTERNS] << 11 | 0x7FF
