"""From a word of each bitplane to pixels."""

from machines.amiga.denise.state import EVEN_PLANES, Denise
from machines.amiga.registers import Bplcon0
from machines.core.jit import inline, table
from machines.core.records import Bytes

# A byte's bits as a byte each: twice over in low resolution.
WIDE = table("B", [byte >> 7 - n // 2 & 1 for byte in range(256) for n in range(16)])
NARROW = table("B", [byte >> 7 - n & 1 for byte in range(256) for n in range(8)])


@inline
def _bits(bits: Bytes, length: int, byte: int) -> Bytes:
    return bits[(byte & 0xFF) * length : (byte & 0xFF) * length + length]


@inline
def _unpack(out: Bytes, bits: Bytes, low: int, middle: int, high: int, place: int) -> None:
    """A byte of each of three planes."""
    length = len(out)
    a, b, c = _bits(bits, length, low), _bits(bits, length, middle), _bits(bits, length, high)
    for n in range(length):
        out[n] = out[n] & EVEN_PLANES >> place | (a[n] | b[n] << 2 | c[n] << 4) << place


@inline
def _plane(denise: Denise, plane: int) -> int:
    is_used = plane < (denise.shifter_mode & Bplcon0.BPU) >> 12
    return denise.plane_data[plane] if is_used else 0


@inline
def _load_playfield(denise: Denise, place: int, ready: int) -> None:
    """The words wait until the low bits of Denise's counter match the scroll value."""
    low, middle, high = _plane(denise, place), _plane(denise, place + 2), _plane(denise, place + 4)
    line, wait = denise.planes, (denise.bplcon1 >> 4 * place) - ready
    if denise.shifter_mode & Bplcon0.HIRES:
        start = 2 * (ready + (wait & 7) + 1)
        _unpack(line[start : start + 8], NARROW, low >> 8, middle >> 8, 0, place)
        _unpack(line[start + 8 : start + 16], NARROW, low, middle, 0, place)
    else:
        start = 2 * (ready + (wait & 15) + 1)
        _unpack(line[start : start + 16], WIDE, low >> 8, middle >> 8, high >> 8, place)
        _unpack(line[start + 16 : start + 32], WIDE, low, middle, high, place)


@inline
def load(denise: Denise, slot: int) -> None:
    """BPL1DAT was written in that slot, which passes every plane's word to the shifters."""
    ready = 2 * (slot & 0xFF) + 2
    denise.first_load = min(denise.first_load, ready)
    _load_playfield(denise, 0, ready)
    if denise.shifter_mode & Bplcon0.BPU > 1 << 12:
        _load_playfield(denise, 1, ready)
