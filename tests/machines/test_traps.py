"""Python and the ROMs number the traps alike. The Amiga's ROM is given Python's own numbers."""

import re

import pytest

from machines.core.data import ROMS
from machines.iigs import traps as iigs
from machines.msx.firmware import traps as msx
from machines.pc.firmware import traps as pc

EQUATE = re.compile(r"^TRAP_(\w+)\s+(?:equ (\d+)\b|= \$(\w+))", re.MULTILINE)
# ROUTINE's stubs are written by Python.
IN_IIGS_ROMS = [t for t in iigs.Trap if t < iigs.FIRST_GUEST_TRAP and t != iigs.Trap.ROUTINE]


@pytest.mark.parametrize(
    ("traps", "sources"),
    [
        (list(msx.Trap), ["msx/include/firmware.inc"]),
        (list(pc.Trap), ["pc/include/firmware.inc"]),
        (IN_IIGS_ROMS, ["iigs/firmware/traps.inc", "iigs/system/system.s"]),
    ],
    ids=["msx", "pc", "iigs"],
)
def test_the_roms_have_the_same_numbers(traps, sources):
    equates = EQUATE.findall("".join((ROMS / source).read_text() for source in sources))
    numbers = {name: int(decimal) if decimal else int(hexa, 16) for name, decimal, hexa in equates}
    assert numbers == {trap.name: trap.value for trap in traps}
