"""What goes into ROM: the built-in firmware or the user's, and the character generator."""

import functools

from machines.core.data import ROMS
from machines.core.errors import BadFile
from machines.core.files import File
from machines.formats import font_art
from machines.iigs.state import BANK, ROM_SIZE

FOLDER = ROMS / "iigs"
BUILT_IN = ("system", "firmware")  # banks $FE and $FF
_RESET_VECTOR = slice(-4, -2)
_RESET_ROUTINE = (0xFA62).to_bytes(2, "little")


def built_in() -> bytes:
    system, firmware = ((FOLDER / f"{name}.rom").read_bytes() for name in BUILT_IN)
    return system.ljust(BANK, b"\0") + firmware.rjust(BANK, b"\0")


@functools.cache
def labels() -> dict[str, int]:
    """The built-in firmware's names, as 64tass lists them for VICE."""
    lines = "".join((FOLDER / f"{name}.labels").read_text() for name in BUILT_IN).splitlines()
    return {name[1:]: int(address, 16) for _, address, name in map(str.split, lines)}


def users(files: tuple[File, ...]) -> bytes:
    """ROM 01, ROM 03, or any smaller image that ends with the vectors."""
    fitting = [file.content for file in files if 0x100 <= len(file.content) <= ROM_SIZE]
    image = max(fitting, key=len, default=b"")
    if not image or len(image) & len(image) - 1:
        raise BadFile("the firmware isn't an Apple IIGS ROM; give ROM 01 (128 KB) or 03 (256 KB)")
    low, high = image[: len(image) // 2], image[len(image) // 2 :]
    # Dumps of ROM 03's two chips circulate in either order.
    is_swapped = low[_RESET_VECTOR] == _RESET_ROUTINE != high[_RESET_VECTOR]
    return high + low if is_swapped else image


def font() -> bytes:
    return font_art.parse((FOLDER / "font.txt").read_text(), leftmost_lowest=True)
