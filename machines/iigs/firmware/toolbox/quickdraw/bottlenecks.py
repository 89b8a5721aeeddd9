"""QuickDraw's vectors in bank $E0, and a port's own low-level drawing procedures."""

from machines.iigs.firmware.system.interrupts import JUMP_LONG
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.quickdraw import cursor

SHIELD_CURSOR, UNSHIELD_CURSOR = 0xE01E98, 0xE01E9C


def install_vectors(system: System) -> None:
    targets = {SHIELD_CURSOR: cursor.shield_cursor, UNSHIELD_CURSOR: cursor.unshield_cursor}
    for vector, target in targets.items():
        system.memory.set_long(vector, dispatcher.address_of(system, target) << 8 | JUMP_LONG)
