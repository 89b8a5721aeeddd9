"""`data` writes the Amiga layer's data, `layout` the boot block's, and `image FILE` the disk."""

import struct
import sys
from itertools import accumulate
from pathlib import Path

import art
import sound
import title
from c_source import array
from sources import BUILD

from machines.formats import adf

FOLDER = BUILD / "amiga"
PAULA_CLOCK = 3546895
WAVE_SIZE = 16  # the bass's is twice as long
SAVE_CYLINDER = 16
SAVE_OFFSET = SAVE_CYLINDER * adf.CYLINDER
SIGNATURE = b"WAN1"
OTHER_BASE = 0x01000000  # as in rules.mk


def _signed(levels: list[int]) -> bytes:
    return struct.pack(f"{len(levels)}b", *levels) + bytes(len(levels) % 2)


def write_data() -> None:
    samples = [_signed(effect.samples()) for effect in sound.effects()]
    waves = sound.wave(0, WAVE_SIZE) + sound.wave(1, WAVE_SIZE) + sound.wave(2, 2 * WAVE_SIZE)
    periods = sound.pitches(lambda hertz: PAULA_CLOCK / hertz / WAVE_SIZE, 0xFFFF)
    (FOLDER / "tiles.bin").write_bytes(b"".join(map(art.planes, art.tiles(art.NARROW))))
    (FOLDER / "title.bin").write_bytes(art.planes(title.picture(art.NARROW)))
    (FOLDER / "samples.bin").write_bytes(b"".join(samples))
    (FOLDER / "palettes.h").write_text(array("static const word palettes", art.palettes()))
    (FOLDER / "waves.h").write_text(
        f"#define WAVE_SIZE {WAVE_SIZE}\n"
        f"#define SAMPLE_PERIOD {round(PAULA_CLOCK / sound.SAMPLE_RATE)}\n"
        + array("static const signed char __attribute__((aligned(2))) waves", waves)
        + array("static const word periods", periods)
        + array("static const unsigned sample_starts", accumulate(map(len, samples), initial=0))
    )
    (FOLDER / "save.h").write_text(
        f"#define SAVE_CYLINDER {SAVE_CYLINDER}\n#define SIGNATURE 0x{SIGNATURE.hex()}\n"
    )


def _program() -> tuple[bytes, list[int]]:
    """The image, and where its addresses are: linked at OTHER_BASE, only their top bytes differ."""
    image, other = ((FOLDER / f"at-{base}.bin").read_bytes() for base in (0, OTHER_BASE))
    places = [at for at, (one, two) in enumerate(zip(image, other, strict=True)) if one != two]
    if any(at % 2 or other[at] - image[at] != OTHER_BASE >> 24 for at in places):
        raise SystemExit("the program uses an address in a way that can't be relocated")
    return image, places


def write_layout() -> None:
    image, places = _program()
    symbols = (line.split() for line in (FOLDER / "symbols").read_text().splitlines())
    memory_size = next(int(value, 16) for value, _, name in symbols if name == "memory_size")
    size = len(image) + 4 * len(places)
    size += -size % adf.SECTOR
    if adf.BOOT_BLOCK + size > SAVE_OFFSET:
        raise SystemExit("the program reaches the track that progress is saved on")
    layout = {
        "IMAGE_OFFSET": adf.BOOT_BLOCK,
        "IMAGE_SIZE": size,
        "MEMORY_SIZE": max(size, memory_size),
        "RELOCATIONS_OFFSET": len(image),
        "RELOCATIONS": len(places),
        "SAVE_OFFSET": SAVE_OFFSET,
    }
    (FOLDER / "layout.inc").write_text("".join(f"{name} = {layout[name]}\n" for name in layout))


def write_image(path: Path) -> None:
    image, places = _program()
    disk = adf.boot_block((FOLDER / "boot.bin").read_bytes()) + image
    disk += struct.pack(f">{len(places)}I", *places)
    disk = disk.ljust(SAVE_OFFSET, b"\0") + SIGNATURE.ljust(adf.SECTOR, b"\0") * adf.SECTORS
    path.write_bytes(disk.ljust(adf.SIZE, b"\0"))


if __name__ == "__main__":
    if sys.argv[1] == "image":
        write_image(Path(sys.argv[2]))
    else:
        write_data() if sys.argv[1] == "data" else write_layout()
