import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from machines.formats import mfm

DATA = np.random.default_rng(1).bytes(mfm.TRACK_DATA)
SECTORS = {n: DATA[512 * n : 512 * (n + 1)] for n in range(11)}
TRACK = mfm.encode(7, DATA)


def test_a_header_is_as_the_format_describes():
    # $FF 07 00 0B: its odd bits, then its even bits, each between clock bits.
    assert TRACK[:16].hex(" ", 4) == "aaaaaaaa 44894489 55292aa5 55252aa9"


def test_clock_bits_keep_to_the_rules():
    bits = f"{int.from_bytes(TRACK):b}"
    assert "11" not in bits and "0000" not in bits
    assert bits.count(f"{0x4489:016b}") == 22


@given(st.integers(0, mfm.TRACK_BITS - 1))
def test_sectors_are_found_wherever_the_track_begins(turn):
    bits = f"{int.from_bytes(TRACK):0{mfm.TRACK_BITS}b}"
    assert mfm.decode(7, int(bits[turn:] + bits[:turn], 2).to_bytes(mfm.TRACK_BYTES)) == SECTORS


def test_a_damaged_sector_or_another_tracks_is_left_out():
    damaged = TRACK[:500] + bytes([TRACK[500] ^ 0x10]) + TRACK[501:]
    assert sorted(mfm.decode(7, damaged)) == list(range(1, 11))
    assert mfm.decode(8, TRACK) == {}
