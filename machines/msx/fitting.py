"""Builds the board that a setup asks for: its ROMs, its RAM, and what is in the slots."""

from collections.abc import Mapping, Sequence

from machines.core.errors import BadFile, BadUsage
from machines.core.files import File
from machines.core.model import Setup
from machines.msx import scc, system_roms
from machines.msx.cartridges import loading
from machines.msx.cartridges.detection import detect
from machines.msx.cartridges.header import plain_address
from machines.msx.cartridges.kinds import KIB
from machines.msx.cartridges.loading import ERASED
from machines.msx.cartridges.recognition import cartridge_image, recognise
from machines.msx.slots import PAGE_SIZE
from machines.msx.state import FirstVoice, Msx

MSX1_RAM = 64 * KIB
SOUND_CARTRIDGES = {"scc": "konami-scc", "scc-i": "scc-i"}


def fit_system(msx: Msx, setup: Setup, has_disks: bool) -> dict[str, memoryview]:
    """Returns the sockets that hold built-in firmware, by name."""
    model, video, slots = setup.options["model"], setup.options["video"], msx.slots
    built_in = {"disk": slots.disk_rom} if has_disks else {}
    if setup.firmware:
        roms = system_roms.from_files(setup.firmware, model, video, setup.notify)
    else:
        roms = system_roms.built_in(model, video)
        built_in |= {"bios": slots.main_rom[: system_roms.MAIN_SIZE], "subrom": slots.sub_rom}
    slots.main_rom[:] = roms.main.ljust(len(slots.main_rom), ERASED)
    slots.sub_rom[:] = roms.sub.ljust(PAGE_SIZE, ERASED)
    slots.disk_rom[:] = system_roms.own("disk") if has_disks else ERASED * PAGE_SIZE
    msx.serves_traps = bool(built_in)
    msx.is_msx2, msx.vdp.tms9918, msx.vdp.pal = roms.is_msx2, not roms.is_msx2, roms.is_pal
    ram_size = int(setup.options["ram"]) * KIB if roms.is_msx2 else MSX1_RAM
    slots.ram[:ram_size] = ERASED * ram_size
    slots.segment_mask = ram_size // PAGE_SIZE - 1
    return built_in


def fit_cartridges(msx: Msx, files: Sequence[File], options: Mapping[str, str]) -> None:
    cartridges = msx.slots.cartridges
    if len(files) > len(cartridges):
        raise BadUsage(f"an MSX has two cartridge slots; leave out {files[-1].name}")
    for number, cartridge in enumerate(cartridges):
        cartridge.first_voice = FirstVoice.SCC + number * scc.CHANNELS
    choices = ((options["mapper"], options["address"]), (options["mapper2"], "auto"))
    for file, cartridge, (mapper, address) in zip(files, cartridges, choices, strict=False):
        if file is not files[0] and mapper == "auto" and not recognise(file):
            raise BadFile(
                f"{file.name} is no MSX cartridge or disk;"
                " if it is a ROM without a header, name its mapper with --set mapper2="
            )
        image = cartridge_image(file)
        mapper = detect(image).mapper if mapper == "auto" else mapper
        start = plain_address(image) if address == "auto" else int(address, 16)
        loading.load(cartridge, image, mapper, start)
    if len(files) < len(cartridges) and options["slot2"] in SOUND_CARTRIDGES:
        loading.load(cartridges[1], b"", SOUND_CARTRIDGES[options["slot2"]], 0)
