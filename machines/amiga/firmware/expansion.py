"""expansion.library, on a machine with no boards."""

from machines.amiga.firmware.calls import Interface
from machines.amiga.firmware.exec.structures import Library
from machines.amiga.firmware.system import System
from machines.core.structures import Number

EXPANSION = Interface("expansion.library")


class ExpansionBase(Library):
    flags_of_boot = Number("B")  # the boot block of release 2 writes here


@EXPANSION.setup
def start_expansion(system: System, base: ExpansionBase) -> None:
    """There are no boards to configure: fast memory is in the memory list already."""


@EXPANSION.call(-72)
def FindConfigDev(system: System) -> int:
    return 0
