"""Spots a program that only polls, so that the host can skip to the next tick.

An idle loop takes the same path, and so the same number of cycles, in every turn. A loop that
does some work between polls rarely does, and keeps its speed.
"""

from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox.calls import Outcome, Step, System, SystemData, step, wait_until
from machines.iigs.firmware.toolbox.events import mouse, queue
from machines.iigs.firmware.toolbox.quickdraw import Point

LONGEST_TURN = 40_000  # CPU cycles
JITTER = 4  # from waiting for slow memory
EVIDENCE = 2  # for a turn of the usual length; a longer one, as an interrupt makes, takes off 1
CONVINCED = 20
MOST_CONVINCED = 24
DROWSY = 8  # rests in a row
LONGEST_SLEEP = 4  # ticks


@dataclass
class Poll:
    left_at: int = 0
    turn: int = 0
    score: int = 0
    rests: int = 0  # in a row


@dataclass
class Idling(SystemData):
    polls: dict[str, Poll] = field(default_factory=dict)


def rest(system: System, call: str, longest_turn: int = LONGEST_TURN) -> list[Step]:
    """The steps that a polling call takes first: none, unless the program is idle."""
    polls, now = system.data(Idling).polls, system.machine.cpu_cycles
    poll = polls.get(call) or polls.setdefault(call, Poll())
    turn = now - poll.left_at
    is_same = abs(turn - poll.turn) <= JITTER and turn <= longest_turn
    poll.score = min(poll.score + EVIDENCE, MOST_CONVINCED) if is_same else max(poll.score - 1, 0)
    poll.left_at = now
    if turn < poll.turn - JITTER or not poll.score:
        poll.turn, poll.score = turn, 2 * EVIDENCE
    is_idle = is_same and poll.score >= CONVINCED
    poll.rests = poll.rests + 1 if is_idle else 0
    return [wait_until(system.ticks + 1), _woken(call)] if is_idle else []


def sleep(system: System, call: str) -> list[Step]:
    """As `rest`, for a desktop's main loop. That can make dozens of calls in each turn, so once
    it has long been idle it skips a few ticks, unless the user does something."""
    steps = rest(system, call)
    if system.data(Idling).polls[call].rests < DROWSY:
        return steps
    return [_until_input(system.ticks + LONGEST_SLEEP, mouse.position(system)), _woken(call)]


@step
def _until_input(system: System, tick: int, pointer: Point) -> Outcome:
    events = queue.poll_devices(system)
    if events.queue or events.button or mouse.position(system) != pointer:
        return wait_until(system.ticks + 1) if system.ticks + LONGEST_SLEEP == tick else None
    return (
        [wait_until(system.ticks + 1), _until_input(tick, pointer)] if system.ticks < tick else None
    )


@step
def _woken(system: System, call: str) -> None:
    system.data(Idling).polls.setdefault(call, Poll()).left_at = system.machine.cpu_cycles
