"""Keeps a port current across steps."""

from collections.abc import Callable

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import RESULT, Outcome, Step, System, step
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Point


def new_port(system: System, owner: int) -> GrafPort:
    """One that shows the whole screen. The current port stays as it is."""
    earlier = quickdraw.get_port(system)
    port = system.view(GrafPort, heap.allocate(system, GrafPort.SIZE, owner))
    quickdraw.open_port(system, port)
    quickdraw.set_port(system, earlier)
    return port


def reset_port(system: System, port: int) -> None:
    """For the screen's mode as it is now."""
    earlier = quickdraw.get_port(system)
    quickdraw.init_port(system, system.view(GrafPort, port))
    quickdraw.set_port(system, earlier)


def steps_of(outcome: Outcome) -> list[Step]:
    """What is left to do of it."""
    return outcome if isinstance(outcome, list) else [outcome] if isinstance(outcome, Step) else []


def within(system: System, port: int, begin: Callable[[], Outcome]) -> Outcome:
    """`begin()`, with that port current until its steps are done."""
    earlier, steps = quickdraw.get_port(system), []
    quickdraw.set_port(system, port or earlier)
    try:
        outcome = begin()
        steps = steps_of(outcome)
    finally:
        if not steps:
            quickdraw.set_port(system, earlier)
    return [*steps, restore(earlier, RESULT)] if steps else None if outcome == [] else outcome


@step
def restore(system: System, port: int, result: Outcome) -> Outcome:
    quickdraw.set_port(system, port)
    return result


def to_local(system: System, port: int, point: Point) -> Point:
    return quickdraw.to_local(system.view(GrafPort, port), point)
