"""Names the files that people bring by mistake."""

SIGNATURES = (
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
    (0, b"\x1f\xa6\xde\xba\xcc\x13\x7d\x74", "an MSX cassette image, which needs BASIC"),
    (0, b"WOZ1\xff", "a WOZ flux image"),
    (0, b"WOZ2\xff", "a WOZ flux image"),
    (0, b"CAPS\0", "an IPF flux image"),
    (0x8001, b"CD001", "a CD image"),
    (0, b"\x7fELF", "an ELF program"),
    (0, b"\xca\xfe\xba\xbe", "a Java class or a macOS program"),
    (0, b"%PDF-", "a PDF document"),
    (0, b"\x89PNG\r\n", "a PNG picture"),
    (0, b"GIF8", "a GIF picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"RIFF", "a sound or video file"),
    (0, b"Rar!\x1a", "a RAR archive, which must be unpacked first"),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive, which must be unpacked first"),
    (0, b"\xfd7zXZ\0", "an xz archive, which must be unpacked first"),
    (0, b"PATCH", "an IPS patch, which goes after the ROM that it changes"),
    (0, b"version https://git-lfs", "a Git LFS pointer, not the file that it stands for"),
)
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


def name_of(content: bytes) -> str | None:
    for offset, signature, name in SIGNATURES:
        if content.startswith(signature, offset):
            return name
    if content[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        return "a web page, as a failed download leaves"
    return "a Super Nintendo ROM" if _is_snes(content) else None


def is_text(content: bytes) -> bool:
    start = content[:4096].split(b"\x1a")[0] or content
    try:
        text = start.decode("utf-8-sig")
    except UnicodeDecodeError:
        return False
    return all(character.isprintable() or character.isspace() for character in text)
