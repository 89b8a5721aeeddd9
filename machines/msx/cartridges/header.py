"""The header by which the BIOS finds a cartridge, and what it tells of the cartridge's place."""

import struct
from dataclasses import dataclass

LONGEST_TRAILER = 1024  # as a file transfer or a copier leaves
SIGNATURE = b"AB"
HEADER_SIZE = 16
PAGE_SIZE = 0x4000
PADDINGS = (b"\x00", b"\xff", b"\x1a")


@dataclass(frozen=True)
class Header:
    offset: int  # in the image
    init: int
    statement: int
    device: int
    text: int  # of a BASIC program
    is_tidy: bool  # its reserved bytes are zero

    @property
    def entries(self) -> list[int]:
        return [entry for entry in (self.init, self.statement, self.device, self.text) if entry]


def header_at(image: bytes, offset: int) -> Header | None:
    found = image[offset : offset + HEADER_SIZE]
    if len(found) < HEADER_SIZE or not found.startswith(SIGNATURE):
        return None
    init, statement, device, text = struct.unpack_from("<4H", found, len(SIGNATURE))
    return Header(offset, init, statement, device, text, not any(found[10:]))


def find_header(image: bytes) -> Header | None:
    """The BIOS looks at 4000h and 8000h, so a ROM from 0000h has its header further in."""
    headers = (header_at(image, page * PAGE_SIZE) for page in range(3))
    return next((header for header in headers if header and header.entries), None)


def used_size(image: bytes) -> int:
    """Without the padding at its end."""
    return len(image.rstrip(image[-1:])) if image[-1:] in PADDINGS else len(image)


def plain_address(image: bytes) -> int:
    """Where an image without a mapper starts."""
    header = find_header(image)
    if header is None:
        return 0 if len(image) > 2 * PAGE_SIZE else PAGE_SIZE
    if header.offset or (len(image) > 2 * PAGE_SIZE and header_at(image, PAGE_SIZE)):
        # 32 KB that are entered in their upper half, where the header is, begin at 4000h.
        is_upper = used_size(image) <= 2 * PAGE_SIZE <= header.entries[0]
        return PAGE_SIZE if is_upper else 0
    is_page_2 = (
        used_size(image) <= PAGE_SIZE + LONGEST_TRAILER and header.entries[0] // PAGE_SIZE == 2
    )
    return 2 * PAGE_SIZE if is_page_2 else PAGE_SIZE


def without_repeats(image: bytes) -> bytes:
    """An overdump holds its ROM twice or more, and the last copy may be cut off."""
    for size in range(PAGE_SIZE, len(image) // 2 + 1, PAGE_SIZE):
        if image.startswith(memoryview(image)[size:]):
            return image[:size]
    return image
