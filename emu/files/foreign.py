"""Names the files that people bring by mistake."""

import re

# Each has where its signature is, the signature, and what it is.
DOCUMENTS = (
    (0, b"%PDF-", "a PDF document"),
    (0, b"\x89PNG\r\n", "a PNG picture"),
    (0, b"GIF8", "a GIF picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"RIFF", "a sound or video file"),
)
OTHER_MACHINES = (
    (0, b"NES\x1a", "a Nintendo NES ROM"),
    (0, b"FDS\x1a", "a Famicom disk image"),
    (0x104, b"\xce\xed\x66\x66\xcc\x0d", "a Game Boy ROM"),
    (0x004, b"\x24\xff\xae\x51\x69\x9a", "a Game Boy Advance ROM"),
    (0, b"\x80\x37\x12\x40", "a Nintendo 64 ROM"),
    (0, b"\x37\x80\x40\x12", "a Nintendo 64 ROM"),
    (0x100, b"SEGA", "a Sega Mega Drive ROM"),
    (0x7FF0, b"TMR SEGA", "a Sega Master System or Game Gear ROM"),
    (0, b"C64 CARTRIDGE", "a Commodore 64 cartridge"),
    (0, b"MV - CPC", "an Amstrad CPC disk image"),
    (0, b"EXTENDED CPC", "an Amstrad CPC disk image"),
    (0, b"ZXTape!", "a ZX Spectrum tape image"),
    (0, b"\x60\x1a\0", "an Atari ST program"),
    (0, b"\x1f\xa6\xde\xba\xcc\x13\x7d\x74", "an MSX cassette image, which needs BASIC"),
    (0x8001, b"CD001", "a CD image"),
    (0, b"\x7fELF", "an ELF program"),
    (0, b"\xca\xfe\xba\xbe", "a Java class or a macOS program"),
)
DISK_IMAGES = (
    (0, b"WOZ1\xff", "a WOZ flux image"),
    (0, b"WOZ2\xff", "a WOZ flux image"),
    (0, b"A2R2\xff", "an A2R flux image"),
    (0, b"A2R3\xff", "an A2R flux image"),
    (0, b"CAPS\0", "an IPF flux image"),
    (0, b"SCP", "a SuperCard Pro flux image"),
    (0, b"HXCPICFE", "an HFE track image"),
    (0, b"86BF", "an 86F track image"),
    (0, b"IMD ", "an ImageDisk image"),
    (0, b"TD\0", "a Teledisk image"),
    (0, b"td\0", "a Teledisk image"),
)
ARCHIVES = (
    (0, b"Rar!\x1a", "a RAR archive"),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive"),
    (0, b"\xfd7zXZ\0", "an xz archive"),
    (4, b"1AY&SY", "a bzip2 archive"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard archive"),
    (0, b"\x60\xea", "an ARJ archive"),
    (0, b"LZX\0", "an LZX archive"),
    (0, b"SIT!", "a StuffIt archive"),
    (0, b"StuffIt ", "a StuffIt archive"),
    (0, b"PCK\x08", "an XSA archive of an MSX disk"),
)
REMEDIES = {
    "these machines can't run it": DOCUMENTS + OTHER_MACHINES,
    "convert it to a plain image of sectors": DISK_IMAGES,
    "unpack it first": ARCHIVES,
    "name it after the file that it changes": ((0, b"PATCH", "an IPS patch"),),
    "apply it first, or use an IPS patch": (
        (0, b"BPS1", "a BPS patch"),
        (0, b"UPS1", "a UPS patch"),
    ),
    "download the file that it stands for": ((0, b"version https://git-lfs", "a Git LFS pointer"),),
}
WEB_PAGE = re.compile(rb"(?i)(\xef\xbb\xbf)?\s{0,200}<(!doctype html|html|\?xml)")
LONGEST_AFTER_TEXT = 512  # a DOS text's last sector goes on past its Ctrl-Z
SNES_CHECKSUM_PLACES = (0x7FDC, 0xFFDC, 0x81DC, 0x101DC)
SNES_MAP_MODE_BEFORE = 7


def _is_snes(content: bytes) -> bool:
    """Its header has a map mode, and a checksum beside that checksum's complement."""
    for place in SNES_CHECKSUM_PLACES:
        pair = content[place : place + 4]
        if len(pair) == 4 and pair[0] ^ pair[2] == pair[1] ^ pair[3] == 0xFF:
            title = content[place - 28 : place - SNES_MAP_MODE_BEFORE]
            if content[place - SNES_MAP_MODE_BEFORE] & 0xE8 == 0x20 and min(title) >= 0x20:
                return True
    return False


def is_document(content: bytes) -> bool:
    return bool(WEB_PAGE.match(content)) or any(
        content.startswith(signature, offset) for offset, signature, _ in DOCUMENTS
    )


def problem_of(content: bytes) -> str | None:
    """What the file is, and what to do about it."""
    for remedy, kinds in REMEDIES.items():
        for offset, signature, name in kinds:
            if content.startswith(signature, offset):
                return f"{name}; {remedy}"
    if WEB_PAGE.match(content):
        return "a web page, as a failed download leaves; download it again"
    return "a Super Nintendo ROM; these machines can't run it" if _is_snes(content) else None


def is_text(content: bytes) -> bool:
    end = content.find(b"\x1a", max(1, len(content) - LONGEST_AFTER_TEXT))
    start = (content[:end] if end > 0 else content)[:4096]
    try:
        text = start.decode("utf-8-sig")
    except UnicodeDecodeError:
        return False
    return all(character.isprintable() or character.isspace() for character in text)
