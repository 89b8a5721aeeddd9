"""`data` writes the IIGS layer's C data; `image FILE` writes both forks as AppleSingle."""

import math
import struct
import sys
from pathlib import Path

import art
import sound
import title
from c_source import array
from sources import BUILD

from machines.formats.apple import applesingle, omf, packbytes, resources
from machines.formats.apple.files import FileType, Info

FOLDER = BUILD / "iigs"
PACKED_ART, TILES_ID, TITLE_ID = 1, 1, 2  # types below $8000 are the application's
LOCKED_IN_ONE_BANK = 0x8010
GS_OS_AWARE = 0xDB01
PAGE = 256
DOC_RATE = 894886 / 34  # with all 32 oscillators
ONE_BYTE_A_SCAN = 512
SAMPLE_HEADER = struct.Struct("<5H")  # format, pages, relative pitch, channel, rate
SEGMENT_HEADER = struct.Struct("<IIIxBBBIH2xIIBxHIHH10s10s")
NAME = "Wanderer"
LCONST, END = b"\xf2", b"\0"


def _sounds() -> list[bytes]:
    """The voices' waves, then the effects. A zero stops an oscillator."""
    waves = [bytes(level + 128 for level in sound.wave(voice, PAGE)) for voice in range(3)]
    effects = [bytes(level + 128 for level in effect.samples()) for effect in sound.effects()]
    return waves + [effect + bytes(8 + -(len(effect) + 8) % PAGE) for effect in effects]


def _size_code(samples: bytes) -> int:
    return math.ceil(math.log2(len(samples) // PAGE))


def _pages(sounds: list[bytes]) -> list[int]:
    """Each starts at a multiple of its table's size; small ones fill the ends of large tables."""
    free, starts = set(range(PAGE)), {}
    for samples in sorted(sounds, key=len, reverse=True):
        places = (
            range(at, at + len(samples) // PAGE) for at in range(0, PAGE, 1 << _size_code(samples))
        )
        place = next(place for place in places if free.issuperset(place))
        free.difference_update(place)
        starts[samples] = place.start
    return [starts[samples] for samples in sounds]


def write_data() -> None:
    sounds = _sounds()
    frequencies = sound.pitches(lambda hertz: hertz * PAGE * ONE_BYTE_A_SCAN / DOC_RATE, 0xFFFF)
    (FOLDER / "art.h").write_text(
        f"enum {{ PACKED_ART = {PACKED_ART}, TILES_ID = {TILES_ID}, TITLE_ID = {TITLE_ID} }};\n"
        + array("static const unsigned palettes", art.palettes())
    )
    (FOLDER / "doc.h").write_text(
        f"#define EFFECT_FREQUENCY {round(sound.SAMPLE_RATE * ONE_BYTE_A_SCAN / DOC_RATE)}\n"
        + array("static const unsigned frequencies", frequencies)
        + array("static const byte sound_pages", _pages(sounds))
        + array("static const byte sound_sizes", map(_size_code, sounds))
    )


def _load_file(code: bytes) -> bytes:
    """One OMF 2 segment that fills a bank."""
    body = LCONST + len(code).to_bytes(4, "little") + code + END
    kind = omf.Kind.CODE | omf.Attribute.NO_SPECIAL_MEMORY
    name = NAME.ljust(10).encode()
    header = SEGMENT_HEADER.pack(
        SEGMENT_HEADER.size + len(body),
        omf.BANK - len(code),  # zeros to follow
        omf.BANK,  # length
        len(name),
        4,  # bytes in a number
        2,  # version
        omf.BANK,  # bank size
        kind,
        0,  # origin
        omf.BANK,  # alignment
        0,  # little-endian
        1,  # segment number
        0,  # entry point
        SEGMENT_HEADER.size - 2 * len(name),
        SEGMENT_HEADER.size,
        name,
        name,
    )
    return header + body


def _resource_fork() -> bytes:
    pictures = {
        TILES_ID: b"".join(map(art.nibbles, art.tiles(art.NARROW))),
        TITLE_ID: art.nibbles(title.picture(art.NARROW)),
    }
    found = [(PACKED_ART, number, packbytes.pack(pixels)) for number, pixels in pictures.items()]
    for number, samples in enumerate(_sounds(), 1):
        header = SAMPLE_HEADER.pack(0, len(samples) // PAGE, 0, 0, sound.SAMPLE_RATE)
        found.append((resources.ResourceType.SOUND_SAMPLE, number, header + samples))
    return resources.build(
        resources.Resource(kind, number, LOCKED_IN_ONE_BANK, data) for kind, number, data in found
    )


def write_image(path: Path) -> None:
    code = _load_file((FOLDER / "code.bin").read_bytes())
    file = applesingle.Wrapped(Info(FileType.S16, GS_OS_AWARE), _resource_fork(), code, NAME)
    path.write_bytes(applesingle.pack(file))


if __name__ == "__main__":
    write_data() if sys.argv[1] == "data" else write_image(Path(sys.argv[2]))
