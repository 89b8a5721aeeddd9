"""Puts the ROMs in place."""

from machines.core.data import ROMS
from machines.core.errors import BadFile
from machines.core.files import File
from machines.cpu.i8088.state import linear
from machines.pc.cga.state import FONT_SIZE
from machines.pc.firmware import bios_data
from machines.pc.firmware.dos.guest import ROM_SEGMENT
from machines.pc.memory import SEGMENT_SIZE, Memory
from machines.pc.recognition import BOOT_SIGNATURE, is_bios
from machines.pc.state import ADDRESS_SPACE, Pc

DOS_START = linear(ROM_SEGMENT, 0)
BIOS_SPACE = linear(bios_data.ROM_SEGMENT, 0)
OPTION_ROMS, OPTION_ROM_STEP = 0xC8000, 2048
CHECKSUM_AT = 6
UPPER_FONT_POINTER = 0xFFF21  # the last of the built-in BIOS's default vectors
OPEN_BUS = b"\xff"


def _place(memory: Memory, start: int, image: bytes) -> memoryview:
    place = memory.flat[start : start + len(image)]
    place[:] = image
    return place


def _fit_users(memory: Memory, files: tuple[File, ...]) -> None:
    """A BIOS, and any option ROMs beside it."""
    bios = next((file.content for file in files if is_bios(file.content)), None)
    if bios is None:
        raise BadFile(f"{files[0].name} isn't a PC BIOS: that ends in a jump; name an XT's ROM")
    _place(memory, BIOS_SPACE, bios[-SEGMENT_SIZE:].rjust(SEGMENT_SIZE, OPEN_BUS))
    start = OPTION_ROMS
    for image in (file.content for file in files if file.content is not bios):
        if image.startswith(BOOT_SIGNATURE) and start + len(image) <= DOS_START:
            _place(memory, start, image)
            start += -(-len(image) // OPTION_ROM_STEP) * OPTION_ROM_STEP


def fit(pc: Pc, memory: Memory, firmware: tuple[File, ...], has_dos: bool) -> dict[str, memoryview]:
    """Returns the built-in images that are in use."""
    for empty in (pc.unmapped, pc.roms):
        empty[:] = OPEN_BUS * len(empty)
    bios = (ROMS / "pc" / "bios.rom").read_bytes()
    built_in = {"bios": _place(memory, ADDRESS_SPACE - len(bios), bios)}
    upper_font = linear(bios_data.ROM_SEGMENT, memory.word(UPPER_FONT_POINTER))
    pc.cga.font[:] = b"".join(
        memory.read(at, FONT_SIZE // 2) for at in (bios_data.FONT, upper_font)
    )
    pc.firmware_start, pc.firmware_end = DOS_START, ADDRESS_SPACE
    if firmware:
        _fit_users(memory, firmware)
        built_in, pc.firmware_end = {}, BIOS_SPACE
    if has_dos:
        dos = built_in["dos"] = _place(memory, DOS_START, (ROMS / "pc" / "dos.rom").read_bytes())
        dos[CHECKSUM_AT] = -sum(dos) & 0xFF
    return built_in
