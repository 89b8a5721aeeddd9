"""From a word of each bitplane to pixels.

Writing BPL1DAT latches every plane's word. A playfield's words then wait until the low bits of
Denise's counter match its scroll value, so a change of BPLCON1 can still catch them.
"""

from machines.amiga.denise.state import EVEN_PLANES, LINE, Denise
from machines.amiga.registers import Bplcon0
from machines.core.jit import compiled, inline, table
from machines.core.records import Bytes, Ints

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
def _plane(words: Ints, mode: int, plane: int) -> int:
    return words[plane] if plane < (mode & Bplcon0.BPU) >> 12 else 0


@inline
def _has_even_planes(mode: int) -> bool:
    return mode & Bplcon0.BPU > 1 << 12


@inline
def _felt_at(slot: int) -> int:
    return 2 * (slot & 0xFF) + 2


@inline
def _match(denise: Denise, mode: int, place: int, since: int) -> int:
    return since + ((denise.bplcon1 >> 4 * place) - since & (7 if mode & Bplcon0.HIRES else 15))


@inline
def _shift_out(denise: Denise, words: Ints, mode: int, place: int, x: int) -> None:
    low, middle = _plane(words, mode, place), _plane(words, mode, place + 2)
    line, start = denise.planes, 2 * (x + 1)
    if mode & Bplcon0.HIRES:
        _unpack(line[start : start + 8], NARROW, low >> 8, middle >> 8, 0, place)
        _unpack(line[start + 8 : start + 16], NARROW, low, middle, 0, place)
    else:
        high = _plane(words, mode, place + 4)
        _unpack(line[start : start + 16], WIDE, low >> 8, middle >> 8, high >> 8, place)
        _unpack(line[start + 16 : start + 32], WIDE, low, middle, high, place)


@inline
def _compare_playfield(denise: Denise, place: int, end: int) -> None:
    since, mode = denise.waiting_since[place], denise.latched_mode
    if since:
        x = _match(denise, mode, place, since)
        if x < end:
            _shift_out(denise, denise.latched, mode, place, x)
        denise.waiting_since[place] = 0 if x < end else max(since, end)


@compiled
def _compare_until(denise: Denise, end: int) -> None:
    _compare_playfield(denise, 0, end)
    _compare_playfield(denise, 1, end)


@inline
def finish_waiting(denise: Denise) -> None:
    """BPLCON1 won't change before the latched words are taken."""
    if denise.waiting_since[0] | denise.waiting_since[1]:
        _compare_until(denise, LINE)


@inline
def write_bplcon1(denise: Denise, slot: int, value: int) -> None:
    _compare_until(denise, _felt_at(slot))
    denise.bplcon1 = value


@inline
def latch(denise: Denise, slot: int) -> None:
    """BPL1DAT was written in that slot. Words that are still waiting are lost."""
    x, mode = _felt_at(slot), denise.shifter_mode
    if denise.waiting_since[0] | denise.waiting_since[1]:
        _compare_until(denise, x)
    for plane in range(len(denise.latched)):
        denise.latched[plane] = denise.plane_data[plane]
    denise.latched_mode, denise.first_load = mode, min(denise.first_load, x)
    denise.waiting_since[0], denise.waiting_since[1] = x, x * _has_even_planes(mode)


@inline
def load(denise: Denise, slot: int) -> None:
    """`latch` and `finish_waiting` in one, for speed."""
    x, mode = _felt_at(slot), denise.shifter_mode
    denise.first_load = min(denise.first_load, x)
    _shift_out(denise, denise.plane_data, mode, 0, _match(denise, mode, 0, x))
    if _has_even_planes(mode):
        _shift_out(denise, denise.plane_data, mode, 1, _match(denise, mode, 1, x))
