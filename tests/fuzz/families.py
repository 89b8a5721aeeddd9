"""Every parser, in families that are layered or read the same sort of input."""

from tests.fuzz import amiga, apple, archives, dos, msx, stored, text

FAMILIES = {
    "apple-disks": apple.DISKS,
    "apple-programs": apple.PROGRAMS,
    "apple-archives": apple.ARCHIVES,
    "amiga": amiga.DISKS,
    "amiga-tracks": amiga.TRACKS,
    "dos": dos.FORMATS,
    "archives": archives.FORMATS,
    "cartridges-and-saves": msx.FORMATS | stored.OVERLAYS,
    "text": text.FORMATS,
    "states": stored.STATES,
}
TARGETS = {name: target for family in FAMILIES.values() for name, target in family.items()}
