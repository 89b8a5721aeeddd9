"""Writes the C data that is the same on every machine."""

import art
import sound
from c_source import array, joined
from sources import BUILD, levels

FRAME_TIME = 6
PLAIN_THINGS = {
    "=": "brick",
    "O": "boulder",
    "<": "left_arrow",
    ">": "right_arrow",
    "^": "balloon",
    "/": "slash",
    "\\": "backslash",
    "!": "mine",
    "C": "clock",
    "+": "cage",
    "B": "bomb",
    "~": "crate",
}


def tile_names() -> str:
    numbers = {f"TILE_{name.upper()}": number for number, name in enumerate(art.NAMES)}
    numbers |= {"WHITE": art.WHITE, "GOLD": art.GOLD, "NO_TILE": art.WHITE - 1}
    return "".join(f"#define {name} {number}\n" for name, number in numbers.items())


def plain_tiles() -> str:
    """By character, for things with one look. The rest show as themselves."""
    tiles = {ord(thing): art.NAMES.index(name) for thing, name in PLAIN_THINGS.items()}
    codes = enumerate(range(ord(" "), ord("~") + 1), art.GOLD)
    return array("static const byte plain_tiles", (tiles.get(code, own) for own, code in codes))


def sounds() -> str:
    paces, tunes = zip(*sound.tunes(), strict=True)
    times = (effect.frames * FRAME_TIME for effect in sound.effects())
    return (
        joined("tunes", "tune_starts", tunes)
        + array("static const byte tune_paces", paces)
        + array("static const int effect_times", times)
    )


if __name__ == "__main__":
    files = {
        "tiles.h": tile_names() + f"#define LEVELS {len(levels())}\n",
        "plain_tiles.h": plain_tiles(),
        "sounds.h": sounds(),
        "beeps.h": joined("beeps", "beep_starts", [effect.beeps() for effect in sound.effects()]),
        "levels.h": joined("levels", "level_starts", levels()),
    }
    for name, text in files.items():
        (BUILD / name).write_text(text)
