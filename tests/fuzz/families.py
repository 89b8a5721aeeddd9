"""Every parser, with the family of targets that aim at it."""

from tests.fuzz import amiga, apple, archives, dos, msx, stored, text

TARGETS = apple.DISKS | apple.PROGRAMS | apple.ARCHIVES | amiga.DISKS | amiga.TRACKS | dos.FORMATS
TARGETS |= archives.FORMATS | msx.FORMATS | stored.OVERLAYS | text.FORMATS | stored.STATES

# Any other target has a parser to itself.
_SHARING = {
    "apple-disks": [*apple.DISKS],
    "apple-wrappers": ["applesingle", "appledouble"],
    "shrinkit": ["nufx", "nufx-disk"],
    "lzw": ["lzw1", "lzw2"],
    "amigados": ["ofs", "ffs"],
    "dms": [name for name in amiga.TRACKS if name.startswith("dms")],
    "fat": ["fat-pc", "fat-msx"],
    "old-zip": ["shrink", "implode"],
    "cartridges": ["plain-rom", "megarom"],
    "overlays": [*stored.OVERLAYS],
    "replays": ["replay", "playback"],
    "states": [*stored.STATES],
}
_SHARED = {name for names in _SHARING.values() for name in names}
FAMILIES = {family: {name: TARGETS[name] for name in names} for family, names in _SHARING.items()}
FAMILIES |= {name: {name: target} for name, target in TARGETS.items() if name not in _SHARED}
