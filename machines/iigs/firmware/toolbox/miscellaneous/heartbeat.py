"""The vertical-blanking interrupt: tool sets' hooks, and the queue of programs' tasks.

`heartbeat` in roms/iigs/system/system.s runs the queue, so a game's timer doesn't leave the CPU.
"""

import enum
from typing import Any

from machines.iigs.firmware.system import calling
from machines.iigs.firmware.system.interrupts import HEARTBEAT_QUEUE, TICK_COUNT
from machines.iigs.firmware.toolbox import scheduler
from machines.iigs.firmware.toolbox.calls import TICK_HOOKS, CallError, System, step, tool
from machines.iigs.firmware.toolbox.dispatcher import Tools, enable_blanking_interrupt
from machines.iigs.firmware.toolbox.queues import SIGNATURE, Task


class Error(enum.IntEnum):
    TASK_INSTALLED = 0x0303
    NO_SIGNATURE = 0x0304
    QUEUE_DAMAGED = 0x0305
    TASK_NOT_FOUND = 0x0306


def serve(system: System, trap: int) -> None:
    system.memory.set_long(TICK_COUNT, system.ticks)
    for tool_set in sorted(system.data(Tools).started & TICK_HOOKS.keys()):
        TICK_HOOKS[tool_set](system)
    if due := scheduler.due_tasks(system):
        calling.run(system, lambda: due, _finish(), [])  # type: ignore[call-arg]


@step
def _finish(system: System, result: Any, error: int) -> None:
    """The interrupt handler's glue goes on."""


def _link_to(system: System, wanted: int) -> Task | None:
    """The task before one, or with 0 the last. The queue's head counts as a task."""
    task, seen = system.view(Task, HEARTBEAT_QUEUE), set()
    while (following := system.view(Task, task.link)) != wanted:
        if not following:
            return None
        if following.signature != SIGNATURE or following in seen:
            raise CallError(Error.QUEUE_DAMAGED)
        seen.add(task := following)
    return task


@tool(0x1203)
def set_heart_beat(system: System, task: Task) -> None:
    if task.signature != SIGNATURE:
        raise CallError(Error.NO_SIGNATURE)
    if _link_to(system, task) or not (last := _link_to(system, 0)):
        raise CallError(Error.TASK_INSTALLED)
    task.link, last.link = 0, task
    enable_blanking_interrupt(system)


@tool(0x1303)
def del_heart_beat(system: System, task: Task) -> None:
    """Its own link stays, since a running task may remove itself."""
    if not task or not (before := _link_to(system, task)):
        raise CallError(Error.TASK_NOT_FOUND)
    before.link = task.link


@tool(0x1403)
def clr_heart_beat(system: System) -> None:
    system.memory.set_long(HEARTBEAT_QUEUE, 0)
