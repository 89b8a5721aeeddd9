"""The CGA for people: the text on its screen, its registers, and pictures of what it holds."""

from typing import TYPE_CHECKING

from machines.core.views import Image, Views, painted, swatches
from machines.pc.cga import pixels, registers
from machines.pc.cga.colours import RGB
from machines.pc.cga.pixels import BANK_SIZE
from machines.pc.cga.state import VRAM_SIZE, Cga, Mode, Register, register_pair

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

CHARACTERS = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(0x20, 0x7F)).decode()
    + "⌂"
    + bytes(range(0x80, 0xFF)).decode("cp437")
    + " "
)
SHORTEST_TEXT_ROW = 4  # scan lines; less is a graphics mode made of characters
CELL = 8


def text(cga: Cga, vram: memoryview, font: bytes) -> str:
    """In graphics modes, the cells that hold a glyph of `font` on a plain background."""
    crtc = cga.crtc.registers
    if cga.mode & Mode.GRAPHICS:
        lines = _graphics_text(cga, vram, font)
    elif crtc[Register.MAXIMUM_SCAN_LINE] + 1 < SHORTEST_TEXT_ROW:
        return ""
    else:
        columns, rows = crtc[Register.HORIZONTAL_DISPLAYED], crtc[Register.VERTICAL_DISPLAYED]
        codes, start = bytes(vram[::2]), register_pair(cga.crtc, Register.START_ADDRESS_HIGH)
        starts = ((start + row * columns) % len(codes) for row in range(rows))
        lines = [(codes[at:] + codes[:columns])[:columns].decode("latin-1") for at in starts]
    shown = "\n".join(line.translate(CHARACTERS).rstrip() for line in lines)
    return shown if shown.strip() else ""


def _bitmap(cga: Cga, vram: memoryview) -> "NDArray[np.uint8]":
    """The displayed pixels' values."""
    import numpy as np

    crtc = cga.crtc.registers
    pitch, rows = 2 * crtc[Register.HORIZONTAL_DISPLAYED], crtc[Register.VERTICAL_DISPLAYED]
    start = 2 * register_pair(cga.crtc, Register.START_ADDRESS_HIGH)
    y, x = np.ogrid[: 2 * rows, :pitch]
    addresses = (start + y // 2 * pitch + x) % BANK_SIZE + y % 2 * BANK_SIZE
    bits = np.unpackbits(np.frombuffer(vram, np.uint8)[addresses], axis=1)
    return bits if cga.mode & Mode.ONE_BIT_PIXELS else bits[:, ::2] * 2 + bits[:, 1::2]


def _graphics_text(cga: Cga, vram: memoryview, font: bytes) -> list[str]:
    import numpy as np

    bitmap = _bitmap(cga, vram)
    rows, columns = (size // CELL for size in bitmap.shape)
    cells = (
        bitmap[: rows * CELL, : columns * CELL].reshape(rows, CELL, columns, CELL).swapaxes(1, 2)
    )
    glyphs = {
        int.from_bytes(font[at : at + CELL], "little"): chr(at // CELL)
        for at in reversed(range(0, len(font), CELL))
    }
    # Blocks and rules are far likelier to be parts of a picture.
    glyphs = {bits: c for bits, c in glyphs.items() if c.translate(CHARACTERS) not in "█▄▌▐▀░▒▓─│_"}
    found = [[" "] * columns for _ in range(rows)]
    for paper in range(4):
        patterns = np.packbits(cells != paper, axis=3).reshape(rows, columns, CELL)
        for row, line in zip(found, patterns.copy().view("<u8")[..., 0].tolist(), strict=True):
            row[:] = (
                glyphs.get(b, old) if old <= " " else old for old, b in zip(row, line, strict=True)
            )
    return ["".join(row) for row in found]


def decoded_registers(cga: Cga) -> dict[str, int | str]:
    return {
        "mode": ", ".join(bit.name.lower() for bit in Mode if cga.mode & bit),
        "colour_select": cga.colour_select,
        "status": registers.status(cga),
        **{register.name.lower(): cga.crtc.registers[register] for register in Register},
    }


def views(cga: Cga, vram: memoryview) -> Views:
    import numpy as np

    def graphics_palette() -> list[int]:
        return [RGB[pixels.graphics_colour(cga, pixel)] for pixel in range(4)]

    def palette() -> Image:
        return swatches([RGB, [colour for colour in graphics_palette() for _ in range(4)]])

    def font() -> Image:
        rows = np.frombuffer(cga.font, np.uint8).reshape(8, 32, CELL).swapaxes(1, 2)
        return painted(np.unpackbits(rows.reshape(-1, 32), axis=1), [RGB[0], RGB[15]])

    def memory() -> Image:
        """As four-colour pixels, one bank above the other."""
        padded = np.frombuffer(bytes(vram).ljust(-(-VRAM_SIZE // 80) * 80, b"\0"), np.uint8)
        bits = np.unpackbits(padded.reshape(-1, 80), axis=1)
        return painted(bits[:, ::2] * 2 + bits[:, 1::2], graphics_palette())

    return {"palette": palette, "font": font, "vram": memory}
