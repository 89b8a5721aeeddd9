"""Amiga disk files: every sector of a floppy in order, and the boot block at their start."""

import struct

from machines.core.errors import BadFile

SECTOR = 512
SECTORS = 11
TRACK = SECTORS * SECTOR
CYLINDER = 2 * TRACK
CYLINDERS = 80
FEWEST_CYLINDERS, MOST_CYLINDERS = 79, 84
SIZE = CYLINDERS * CYLINDER
BOOT_BLOCK = 2 * SECTOR
BOOT_CODE = 12  # follows the signature, the checksum and the root block's number
SIGNATURE = b"DOS"


def has_disk_size(size: int) -> bool:
    return FEWEST_CYLINDERS <= size // CYLINDER <= MOST_CYLINDERS


def normalised(content: bytes) -> bytes:
    """Whole cylinders, and at least 80: stray bytes go, and what is missing is blank."""
    if size_problem := _size_problem(len(content)):
        raise BadFile(size_problem)
    cylinders, rest = divmod(len(content), CYLINDER)
    if rest >= SECTOR and cylinders < MOST_CYLINDERS:
        cylinders += 1
    return content[: cylinders * CYLINDER].ljust(max(cylinders, CYLINDERS) * CYLINDER, b"\0")


def _size_problem(size: int) -> str | None:
    if has_disk_size(size):
        return None
    if size // CYLINDER == 2 * CYLINDERS:
        return "this is a high-density disk, which an Amiga 500 can't read; use an 880 KB image"
    return (
        f"an Amiga disk has {FEWEST_CYLINDERS} to {MOST_CYLINDERS} cylinders ({SIZE:,} bytes for"
        f" {CYLINDERS}), but this image has {size:,} bytes; get a complete copy"
    )


def boot_checksum(block: bytes) -> int:
    """What belongs in the second long word: the sum, with carries added back in, is all ones."""
    signature, _, *rest = struct.unpack_from(f">{BOOT_BLOCK // 4}I", block)
    total: int = signature + sum(rest)
    while total >> 32:
        total = (total & 0xFFFFFFFF) + (total >> 32)
    return total ^ 0xFFFFFFFF


def is_bootable(image: bytes) -> bool:
    return image.startswith(SIGNATURE) and int.from_bytes(image[4:8]) == boot_checksum(image)


def boot_block(code: bytes, flavour: int = 0) -> bytes:
    """A boot block that runs `code`."""
    block = (SIGNATURE + bytes([flavour])).ljust(BOOT_CODE, b"\0") + code
    block = block.ljust(BOOT_BLOCK, b"\0")
    return block[:4] + boot_checksum(block).to_bytes(4) + block[8:]
