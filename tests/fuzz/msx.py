"""The MSX's cartridges and programs."""

import functools

from machines.msx.cartridges import loading
from machines.msx.cartridges.mappers import Cartridge
from tests.fuzz.damage import Target, damaged, damaging, inspect, ours
from tests.fuzz.dos import BINARY

MAPPERS = ("ascii8", "ascii16-sram", "konami", "konami-scc")
_cartridge = functools.cache(Cartridge)


def _resized(*samples):
    """Dumps come short, padded and doubled."""

    def make(choose):
        content = damaged(choose.choice(samples), choose)
        size = choose.choice([len(content)] * 3 + [choose.randrange(1, 20) << 13, 2 * len(content)])
        return (content * 2 if choose.random() < 0.5 else content).ljust(size, b"\xff")[:size]

    return make


def read_cartridge(content):
    match = inspect("msx", "game.rom", content)
    if match and match.format == "cartridge":
        address = int(match.options.get("address", "4000"), 16)
        loading.load(_cartridge(), content, match.options["mapper"], address)


FORMATS = {
    "plain-rom": Target(_resized(ours("roms/tutorial/lives.rom")), read_cartridge),
    "megarom": Target(
        _resized(*(ours(f"roms/msx/tests/{name}.rom") for name in MAPPERS)), read_cartridge
    ),
    "bload": Target(
        damaging(BINARY, b"\xff\7\x80\0\0\0\0", ours("roms/scenario/msx.com")),
        lambda content: inspect("msx", "game", content),
    ),
}
