"""Small cartridges and disks for the firmware's tests."""

import struct

from machines.core.data import ROMS
from machines.formats.fat12 import Fat12
from machines.formats.fat_layout import blank_image

TESTS = ROMS / "msx/firmware_tests"
IDLE = b"\xfb\x18\xfd"  # EI, for ever


def call(address):
    return b"\xcd" + struct.pack("<H", address)


def cartridge(folder, code, text=0):
    header = b"AB" + struct.pack("<4H6x", 0x4010 if code else 0, 0, 0, text)
    path = folder / "game.rom"
    path.write_bytes((header + code).ljust(0x4000, b"\xff"))
    return path


def printer(text):
    """A .COM program that prints the text, and then its arguments."""
    code = bytes.fromhex("11 1d01 0e09 cd0500  21 8000 5e 1600 19 23 3624  11 8100 0e09 c30500")
    return code.ljust(0x1D, b"\0") + text + b"$"


def binary(code, start=0xC000):
    return struct.pack("<BHHH", 0xFE, start, start + len(code) - 1, start) + code


def disk(path, files=None, boot=b"\xc9", kilobytes=720, media=None):
    image = bytearray(blank_image(kilobytes, media))
    image[:3] = b"\xeb\xfe\x90"
    image[0x1E : 0x1E + len(boot)] = boot
    drive = Fat12.of(bytes(image))
    for name, content in (files or {}).items():
        drive.store(name, content)
    path.write_bytes(drive.disk.image())
    return path
