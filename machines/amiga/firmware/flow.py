"""The steps that others are built from: calling the guest, and waiting."""

from machines.amiga.firmware.calls import REGISTERS
from machines.amiga.firmware.memory import LONG_MASK
from machines.amiga.firmware.system import System
from machines.core.steps import SUSPEND, Outcome, Step, step

SIGF_SINGLE = 1 << 4


def call(address: int, **registers: int) -> Step:
    """Run a guest subroutine. The result is its D0; the caller's registers come back intact."""
    loads = tuple((REGISTERS.index(name), int(value)) for name, value in registers.items())
    return enter(address, loads)


@step
def enter(system: System, address: int, loads: tuple[tuple[int, int], ...]) -> Outcome:
    system.suspend(address)
    for register, value in loads:
        system.registers[register] = value & LONG_MASK
    return SUSPEND


def call_exec(system: System, name: str, **registers: int) -> Step:
    """Run one of the ROM's own exec calls."""
    return call(system.rom[f"exec.library/{name}"], a6=system.exec, **registers)


@step
def wait(system: System, signals: int) -> Outcome:
    return call_exec(system, "Wait", d0=signals)


@step
def doze(system: System) -> Outcome:
    """Until `tasks.rouse`. It may end early, so a waiter checks its condition again."""
    return wait(SIGF_SINGLE)


@step
def give(system: System, result: int | None) -> int | None:
    return result
