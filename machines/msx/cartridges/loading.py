"""Puts an image into a cartridge slot, and keeps its battery RAM."""

from machines.core.errors import BadUsage
from machines.core.files import File
from machines.core.media import Disk, Shelf
from machines.msx import scc
from machines.msx.cartridges.header import used_size
from machines.msx.cartridges.kinds import KIB, KINDS, RAM_SIZE, Mapper
from machines.msx.cartridges.mappers import WINDOW_SIZE, Cartridge

ERASED = b"\xff"
LOWEST_ASCII16_SRAM_BIT = 0x20  # bank 10h, in 8 KB banks, however small the ROM


def load(cartridge: Cartridge, image: bytes, kind_name: str, address: int) -> None:
    """An image of any size is filled up to a power of two, at which its banks repeat."""
    kind = KINDS[kind_name]
    if used_size(image) <= kind.largest:
        image = image[: kind.largest]
    size = max(WINDOW_SIZE, 1 << (len(image) - 1).bit_length())
    if size > kind.largest:
        raise BadUsage(
            f"the {kind_name} mapper holds {kind.largest // KIB} KB, not {len(image) // KIB} KB;"
            " choose another with --set mapper="
        )
    cartridge.mapper = kind.mapper
    cartridge.rom[:size] = image.ljust(size, ERASED)
    cartridge.rom_banks = size // WINDOW_SIZE
    cartridge.first_window = address // WINDOW_SIZE
    if kind.mapper == Mapper.SCC_I:
        cartridge.ram[:] = image.ljust(RAM_SIZE, ERASED)
    if kind.sram_size:
        # The first bank bit that the ROM has no use for selects the SRAM.
        lowest = LOWEST_ASCII16_SRAM_BIT if kind.mapper == Mapper.ASCII16 else 0
        cartridge.sram_bit = max(cartridge.rom_banks, lowest)
        cartridge.sram_size = kind.sram_size
        cartridge.has_sram = kind.sram_is_certain
    scc.power_on(cartridge.scc)


class Battery:
    """A cartridge's SRAM, and the medium in which it outlasts a run."""

    def __init__(self, cartridge: Cartridge, file: File, shelf: Shelf) -> None:
        size = cartridge.sram_size
        self.sram = cartridge.ram[:size]
        self.medium: Disk = shelf.battery(f"sram-{size // KIB}k", ERASED * size, file)
        self.sram[:] = self.medium.image()
        cartridge.has_sram |= bool(self.medium.changes)

    def flush(self) -> None:
        self.medium.write(0, bytes(self.sram))
