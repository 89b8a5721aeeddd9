"""Random but repeatable contents of the chip, to set before openMSX and ourselves alike."""

import random
import zlib
from dataclasses import dataclass, field

import numpy as np

from machines.msx.v9938.colours import TMS9918_RGB
from machines.msx.v9938.names import BD, CE, EO, IL, LN, MAG, NT, SI, SPD, TP, Opcode, Register
from tests.machines.msx.v9938.bench import SCREENS

UNDOCUMENTED = {"m1+m3": (0x02, 0x50), "m2+m3": (0x02, 0x48)}
TMS_SCREENS = (40, 1, 2, 3, *UNDOCUMENTED)
COMMANDS = [code for code in Opcode if code not in (Opcode.STOP, Opcode.LMCM)]
WITH_64K_CHIPS = 0x08  # VR, in R#8
WITH_16K_CHIPS = 0x80  # in the TMS9918's R#1


@dataclass
class Scene:
    name: str
    tms9918: bool
    registers: bytearray
    palette: bytes
    vram: bytes
    # Each is what goes to R#32 to R#46, and then bytes for R#44.
    commands: list[bytes] = field(default_factory=list)


def _mostly_set(chance, bits):
    """Cleared low bits of a table's register are masks, which most programs don't use."""
    return chance.randrange(256) | (bits if chance.random() < 0.6 else 0)


def _picture(screen, number, tms9918):
    name = f"{'tms9918' if tms9918 else 'v9938'} screen {screen} #{number}"
    chance = random.Random(name)
    registers = bytearray(chance.randbytes(24))
    registers[:2] = (SCREENS | UNDOCUMENTED)[screen][:2]
    registers[Register.MODE_1] |= chance.randrange(256) & (SI | MAG) | WITH_16K_CHIPS * tms9918
    registers[Register.NAME_TABLE] = _mostly_set(chance, 0x1F)
    registers[Register.COLOUR_TABLE_LOW] = _mostly_set(chance, 0x7F)
    registers[Register.PATTERN_TABLE] = _mostly_set(chance, 0x03)
    registers[Register.SPRITE_ATTRIBUTES_LOW] = _mostly_set(chance, 0x07)
    registers[Register.MODE_2] = WITH_64K_CHIPS | chance.choice((0, 0, 0, TP, TP, SPD))
    registers[Register.MODE_3] &= (LN | NT) & ~(IL | EO)
    registers[Register.BLINK_PERIOD] = chance.choice((0, 0xF0))
    registers[Register.VRAM_BANK : Register.ADJUST] = bytes(4)
    if number == 0:
        registers[Register.ADJUST] = registers[Register.SCROLL] = 0
    # With two bits fixed, the sprites crowd together.
    keep = chance.choice((0xFF, 0xFF, 0x3F, 0xF3))
    vram = np.frombuffer(chance.randbytes(0x4000 if tms9918 else 0x20000), np.uint8) & keep
    palette = bytes(byte & (0x07 if n & 1 else 0x77) for n, byte in enumerate(chance.randbytes(32)))
    return Scene(name, tms9918, registers[: 8 if tms9918 else 24], palette, vram.tobytes())


def _command(chance, opcode):
    def x():
        return chance.choice((chance.randrange(256), chance.randrange(512), 0, 250, 505))

    def y():
        return chance.choice((chance.randrange(1024), 1, 510, 1022))

    nx, ny = chance.choice((0, 1, 7, chance.randrange(100))), chance.randrange(1, 5)
    if opcode == Opcode.LINE:
        nx, ny = chance.randrange(300), chance.randrange(200)
    words = b"".join(word.to_bytes(2, "little") for word in (x(), y(), x(), y(), nx, ny))
    code = opcode << 4 | chance.randrange(16)
    data = chance.randbytes(30 if opcode in (Opcode.LMMC, Opcode.HMMC) else 0)
    return words + bytes([chance.randrange(256), chance.randrange(16), code]) + data


def _commands(screen, opcode, count):
    scene = _picture(screen, 0, False)
    scene.name = f"v9938 screen {screen} {opcode.name}"
    chance = random.Random(scene.name)
    scene.commands = [_command(chance, opcode) for _ in range(count)]
    return scene


def scenes(variants=4, commands=10):
    for number in range(variants):
        yield from (_picture(screen, number, False) for screen in SCREENS)
        yield from (_picture(screen, number, True) for screen in TMS_SCREENS)
    for screen in (5, 6, 7, 8):
        yield from (_commands(screen, opcode, commands) for opcode in COMMANDS)


def colour_codes(rgb, tms9918):
    """A picture without its palette's rounding: three bits a channel, or the TMS9918's codes."""
    rgb = rgb.astype(np.int32)
    if not tms9918:
        return ((rgb * 7 + 127) // 255).astype(np.uint8)
    known = np.array([[colour >> 16, colour >> 8 & 255, colour & 255] for colour in TMS9918_RGB])
    used, places = np.unique(rgb @ np.array([65536, 256, 1]), return_inverse=True)
    channels = np.stack([used >> 16, used >> 8 & 255, used & 255], axis=-1)
    # Palettes differ in saturation far more than in brightness.
    errors = channels[:, None] - known
    nearest = ((errors**2).sum(axis=-1) + (errors @ np.array([3, 6, 1])) ** 2).argmin(axis=-1)
    return nearest[places].reshape(rgb.shape[:2]).astype(np.uint8)


def defined_bits(scene, result):
    """`result` is S#2, S#7 to S#9 and R#32 to R#43 after each command, and then VRAM."""
    searching = scene.commands[0][Register.CMR - Register.SX] >> 4 == Opcode.SRCH
    status = [BD | CE, 0xFF, 0xFF, 0xFF] if searching else [CE, 0xFF, 0, 0]
    masks = np.array((status + [0xFF, 0x03] * 6) * len(scene.commands), np.uint8)
    result = np.frombuffer(result, np.uint8).copy()
    result[: len(masks)] &= masks
    return result


def checksum(data):
    return f"{zlib.crc32(bytes(data)):08x}"
