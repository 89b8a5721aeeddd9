"""Calls that wait, or call the guest's own routines: the IIGS's side of machines/core/steps.py.

An unfinished call is filed under the stack pointer that it will resume with, so it survives
interrupts, nested calls, programs that switch stacks, and routines that never return.
"""

import functools
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from machines.core import steps
from machines.core.errors import Fault
from machines.core.steps import SUSPEND, Outcome, Step, step
from machines.cpu.w65816.state import set_status, status
from machines.iigs.firmware.system import System, SystemData
from machines.iigs.memory import ADDRESS_MASK
from machines.iigs.traps import Trap

CPU_RATE = 2_800_000
LONGEST_WITHOUT_INTERRUPTS = 8000  # cycles
WDM = 0x42
RETURN_SIZE = 3  # what JSL pushes
EMULATION_STACK = 0x01C0
# How `call_guest` spells what is on the stack: a word, a signed word and a long word.
_LETTERS = {"w": "H", "i": "h", "l": "I"}


class CallError(Exception):
    """Ends the whole call, in whichever step. The guest gets the code, and `result` if any."""

    def __init__(self, code: int, result: Any = None) -> None:
        super().__init__(f"error ${code:04X}")
        self.code = int(code)
        self.result = result


class Registers(NamedTuple):
    a: int
    x: int
    y: int
    carry: bool
    status: int


@dataclass
class Unfinished:
    agenda: list[Step]
    ending: Step
    returns: str
    registers: tuple[int, ...]  # the caller's


@dataclass
class UnfinishedCalls(SystemData):
    by_stack: dict[int, Unfinished] = field(default_factory=dict)
    latest: tuple[int, str, tuple[int, ...]] = (0, "", ())  # from `_suspend` to `run`


def run(system: System, begin: Callable[[], Outcome], ending: Step, agenda: list[Step]) -> None:
    """Serve a call. In the end `ending` runs, with two more arguments: the result and the error."""
    try:
        result, error = steps.advance(system, agenda, begin()), 0
    except CallError as failure:
        result, error = failure.result, failure.code
    if result is SUSPEND:
        calls = system.data(UnfinishedCalls)
        stack, returns, registers = calls.latest
        calls.by_stack[stack] = Unfinished(agenda, ending, returns, registers)
    elif system.owed > LONGEST_WITHOUT_INTERRUPTS and not system.cpu.irq_disable:
        owed, system.owed = system.owed, 0
        run(system, lambda: _work(owed, result, error), ending, [])
    else:
        steps.advance(system, [], Step(ending.name, (*ending.arguments, result, error)))


def serve(system: System, trap: int) -> None:
    """A routine has returned, or a wait is over."""
    cpu, calls = system.cpu, system.data(UnfinishedCalls).by_stack
    # A routine written in C leaves its arguments on the stack.
    stack = cpu.s if cpu.s in calls else min((s for s in calls if s > cpu.s), default=None)
    if stack is None:
        raise Fault("a routine returned to the Toolbox with a damaged stack")
    call = calls.pop(stack)
    result: Any = Registers(cpu.a, cpu.x, cpu.y, cpu.carry, status(cpu))
    if call.returns:
        layout = _layout(call.returns)
        results = layout.unpack(system.memory.read(stack + 1, layout.size))[::-1]
        result = results if len(results) > 1 else results[0]
    emulation, flags, cpu.x, cpu.y, cpu.s, cpu.d, cpu.dbr, cpu.pbr, cpu.pc = call.registers
    cpu.e = bool(emulation)
    set_status(cpu, flags)
    run(system, lambda: result, call.ending, call.agenda)


@functools.cache
def _layout(letters: str) -> struct.Struct:
    return struct.Struct("<" + "".join(_LETTERS[letter] for letter in reversed(letters)))


def _suspend(system: System, returns: str) -> None:
    """Makes room for the results, and leaves the CPU in native mode."""
    cpu = system.cpu
    registers = (cpu.e, status(cpu), cpu.x, cpu.y, cpu.s, cpu.d, cpu.dbr, cpu.pbr, cpu.pc)
    cpu.e = cpu.short_a = cpu.short_index = cpu.decimal = False
    system.push(bytes(_layout(returns).size))
    system.data(UnfinishedCalls).latest = cpu.s, returns, registers


def call_guest(
    address: int,
    layout: str = "",
    *values: int,
    returns: str = "",
    a: int = 0,
    x: int = 0,
    y: int = 0,
    direct_page: int | None = None,
    data_bank: int | None = None,
    short: bool = False,
) -> Step:
    """JSL to a routine of the guest's. `layout` has "w" or "l" for each value, in the order of
    pushing, and `returns` likewise for the results, with "i" for a signed word.

    Its result is the number, a tuple of several, or without any the routine's `Registers`.
    """
    return _enter(address, layout, returns, a, x, y, direct_page, data_bank, short, *values)


@step
def _enter(
    system: System, address: int, layout: str, returns: str, a: int, x: int, y: int,
    direct_page: int | None, data_bank: int | None, short: bool, *values: int,
) -> Outcome:  # fmt: skip
    if not address & ADDRESS_MASK:
        raise Fault("the program gave the Toolbox a null pointer for a routine")
    cpu = system.cpu
    _suspend(system, returns)
    for letter, value in zip(layout, values, strict=True):
        size = _layout(letter).size
        system.push((value % (1 << 8 * size)).to_bytes(size, "little"))
    system.push_return(system.machine.labels["resume"])
    index_mask = 0xFF if short else 0xFFFF
    cpu.a, cpu.x, cpu.y = a & 0xFFFF, x & index_mask, y & index_mask
    cpu.short_a = cpu.short_index = short
    cpu.d = cpu.d if direct_page is None else direct_page
    cpu.dbr = cpu.dbr if data_bank is None else data_bank
    system.jump(address)
    return SUSPEND


@step
def call_emulated(system: System, address: int, a: int, x: int, y: int) -> Outcome:
    """JSR to a 6502 routine in bank 0. Its result is the routine's `Registers`."""
    cpu, calls = system.cpu, system.data(UnfinishedCalls)
    _suspend(system, "")
    cpu.s = cpu.s if cpu.s >> 8 == 1 else EMULATION_STACK
    system.push(bytes([WDM, Trap.RESUME]))  # what RTS returns to must be in bank 0
    calls.latest = (cpu.s, *calls.latest[1:])
    system.push(cpu.s.to_bytes(2, "little"))
    cpu.e = cpu.short_a = cpu.short_index = True
    cpu.a, cpu.x, cpu.y, cpu.d, cpu.dbr = a & 0xFF, x & 0xFF, y & 0xFF, 0, 0
    system.jump(address)
    return SUSPEND


@step
def wait(system: System) -> Outcome:
    """Let at most a tick pass, with interrupts served. A loop that polls has one in each turn."""
    _suspend(system, "")
    system.jump(system.machine.labels["wait"])
    system.machine.idle()
    return SUSPEND


@step
def _work(system: System, cycles: int, result: Any, error: int) -> Outcome:
    """Spend a long call's time in slices, so that music plays on, and then end it."""
    system.spend(min(cycles, LONGEST_WITHOUT_INTERRUPTS))
    if cycles > LONGEST_WITHOUT_INTERRUPTS:
        return [_admit_interrupts(), _work(cycles - LONGEST_WITHOUT_INTERRUPTS, result, error)]
    if error:
        raise CallError(error, result)
    return result


@step
def _admit_interrupts(system: System) -> Outcome:
    _suspend(system, "")
    system.jump(system.machine.labels["wait"])
    return SUSPEND


@step
def pause(system: System, cycles: int) -> Outcome:
    """Take that many CPU cycles; over a tick's worth, with interrupts served."""
    ticks, rest = divmod(cycles, CPU_RATE // 60)
    system.spend(rest)
    return wait_until(system.ticks + ticks)


@step
def wait_until(system: System, tick: int) -> Outcome:
    return None if system.ticks >= tick else [wait(), wait_until(tick)]


@step
def give(system: System, result: Any) -> Outcome:
    """Ends a list of steps with that result."""
    return result
