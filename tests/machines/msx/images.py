"""Small cartridges, written as hexadecimal."""

import emu

BANK = 0x2000
INIT = 0x4010
STOP = "f3 76"


def image(code=STOP, size=2 * BANK, init=INIT):
    """Each 8 KB bank ends with its number."""
    header = b"AB" + init.to_bytes(2, "little") + bytes(12)
    content = bytearray((header + bytes.fromhex(code)).ljust(size, b"\0"))
    content[BANK - 1 :: BANK] = (number & 0xFF for number in range(size // BANK))
    return bytes(content)


def word(value):
    return value.to_bytes(2, "little").hex()


def store(address, value):
    return f"3e{value:02x} 32{word(address)}"


def output(port, value):
    return f"3e{value:02x} d3{port:02x}"


def started(folder, content, *more, **options):
    path = folder / "test.rom"
    path.write_bytes(content)
    return emu.open(path, *more, **options)
