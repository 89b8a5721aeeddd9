"""Firmware calls that wait, or call back into the guest, as named steps with plain arguments.

    @step
    def track_button(system: System, button: int) -> Outcome:
        return [wait_for_mouse(), call_guest(draw_routine, RESULT), repeat_while_down(button)]

Calling a step doesn't run it: it gives a `Step`, which is only a name and arguments. A running
step returns one of these:

- a plain value: its result;
- a `Step`, or a list of them: they run next, in order, and the last result is its own. `RESULT`
  as an argument stands for the result of the step before. A loop is a step that returns itself;
- `SUSPEND`: the CPU runs on, until the firmware resumes the agenda with this step's result.

What is left to do is a list of steps, which a state stores, so a step's name (its module's last
part and its function) and parameters are part of the state format. A parameter that is annotated
with a `Structure` or a flat `NamedTuple` is stored as numbers, and arrives as one again; the
structure is a view of `system.memory`.
"""

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeAlias

from machines.core.calls import Function, parameters_of
from machines.core.errors import Fault
from machines.core.structures import Structure

P = ParamSpec("P")


@dataclass(frozen=True)
class Step:
    name: str
    arguments: tuple[Any, ...]  # None, numbers, text, bytes, steps, and tuples of these


class Signal(enum.Enum):
    SUSPEND = enum.auto()


SUSPEND = Signal.SUSPEND
RESULT: Any = Step("result", ())
Outcome: TypeAlias = Any
Agenda: TypeAlias = list[Step]  # the next step is the last

MOST_STEPS_AT_ONCE = 1_000_000

_functions: dict[str, Function] = {}


def _restorer(kind: Any) -> Callable[[Any, Any], Any] | None:
    if isinstance(kind, type) and issubclass(kind, Structure):
        return lambda system, address: kind(system.memory, address or 0)
    if isinstance(kind, type) and issubclass(kind, tuple):
        return lambda system, fields: fields and tuple.__new__(kind, fields)
    return None


def _restoring(function: Function) -> Function:
    kinds = enumerate(parameters_of(function).values())
    restorers = {place: how for place, kind in kinds if (how := _restorer(kind))}

    def restoring(system: Any, *stored: Any) -> Outcome:
        arguments = (restorers[n](system, v) if n in restorers else v for n, v in enumerate(stored))
        return function(system, *arguments)

    return restoring if restorers else function


def step(function: Callable[Concatenate[Any, P], Outcome]) -> Callable[P, Step]:
    machine, *_, module = function.__module__.removeprefix("machines.").split(".")
    name = f"{machine}.{module}.{function.__name__}"
    if name in _functions:
        raise TypeError(f"two steps are named {name}")
    _functions[name] = _restoring(function)

    @functools.wraps(function)
    def deferred(*arguments: Any) -> Step:
        return Step(name, arguments)

    return deferred  # type: ignore[return-value]


def advance(system: Any, agenda: Agenda, outcome: Outcome) -> Outcome:
    """Go on from `outcome`: what a call returned, or the result that a suspended step awaited.

    Returns the final result, or SUSPEND with the remaining steps left in `agenda`. The caller
    keeps those in its plain data, by whatever tells calls apart: a task, or a stack pointer.
    """
    result = None
    for _ in range(MOST_STEPS_AT_ONCE):
        if outcome is SUSPEND:
            return SUSPEND
        if isinstance(outcome, Step):
            agenda.append(outcome)
        elif isinstance(outcome, list):
            agenda.extend(reversed(outcome))
        else:
            result = outcome
        if not agenda:
            return result
        following = agenda.pop()
        if following.name not in _functions:
            raise Fault(f"the state names the unknown firmware step {following.name}")
        arguments = (result if argument == RESULT else argument for argument in following.arguments)
        outcome = _functions[following.name](system, *arguments)
    raise Fault("a firmware call loops without end")
