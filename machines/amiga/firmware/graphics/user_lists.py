"""A program's own Copper instructions, which MrgCop merges into a View."""

from machines.amiga.firmware.calls import A0, A1, D0, D1, GRAPHICS, Short, UShort
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.graphics.structures import CopIns, CopList, UCopList
from machines.amiga.firmware.system import System

USER_LIST_STEP = 32


def _with_room(system: System, user: UCopList) -> CopList:
    user.first = user.current = own = user.first or allocation.new(system, CopList)
    if own.count >= own.capacity:
        size = CopIns.SIZE * own.capacity
        larger = allocation.allocate(system, size + CopIns.SIZE * USER_LIST_STEP)
        system.write(larger, system.read(own.instructions, size))
        allocation.FreeMem(system, own.instructions, size)
        own.set(instructions=larger, capacity=own.capacity + USER_LIST_STEP)
    return own.set(current=own.instructions + CopIns.SIZE * own.count)


@GRAPHICS.call(-594)
def UCopperListInit(system: System, user: A0[UCopList], count: D0[UShort]) -> int:
    if user.first:
        user.first.count = 0
    return _with_room(system, user)


@GRAPHICS.call(-372)
def CMove(system: System, user: A1[UCopList], register: D0[UShort], value: D1[UShort]) -> bool:
    _with_room(system, user).current.set(operation=CopIns.MOVE, where=register, what=value)
    return True


@GRAPHICS.call(-378)
def CWait(system: System, user: A1[UCopList], row: D0[Short], column: D1[UShort]) -> bool:
    _with_room(system, user).current.set(operation=CopIns.WAIT, where=row, what=column)
    return True


@GRAPHICS.call(-366)
def CBump(system: System, user: A1[UCopList]) -> None:
    _with_room(system, user).count += 1
    _with_room(system, user)
