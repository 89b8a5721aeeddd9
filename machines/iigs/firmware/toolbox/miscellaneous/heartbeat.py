"""What happens in each vertical-blanking interrupt: tool sets' hooks, then programs' tasks."""

import enum
from dataclasses import dataclass, field
from typing import Any

from machines.iigs.firmware.system import calling
from machines.iigs.firmware.toolbox import scheduler
from machines.iigs.firmware.toolbox.calls import (
    TICK_HOOKS,
    CallError,
    Step,
    System,
    SystemData,
    call_guest,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.dispatcher import Tools, enable_ticks
from machines.iigs.firmware.toolbox.queues import SIGNATURE, TASK_HEADER, Task

TICK_COUNT = 0xE11B00  # where GetAddr says that it is


class Error(enum.IntEnum):
    TASK_INSTALLED = 0x0303
    NO_SIGNATURE = 0x0304
    TASK_NOT_FOUND = 0x0306


@dataclass
class Heartbeat(SystemData):
    tasks: list[int] = field(default_factory=list)


def serve(system: System, trap: int) -> None:
    system.memory.set_long(TICK_COUNT, system.ticks)
    for tool_set in sorted(system.data(Tools).started & TICK_HOOKS.keys()):
        TICK_HOOKS[tool_set](system)
    if due := _due_tasks(system) + scheduler.due_tasks(system):
        calling.run(system, lambda: due, _finish(), [])  # type: ignore[call-arg]


def _due_tasks(system: System) -> list[Step]:
    """A task runs when its count falls to zero, and stays idle unless it sets that again."""
    due = []
    for address in system.data(Heartbeat).tasks:
        task = system.view(Task, address)
        if task.signature == SIGNATURE and task.count:
            task.count -= 1
            if not task.count:
                due.append(call_guest(task + TASK_HEADER, short=True))
    return due


@step
def _finish(system: System, result: Any, error: int) -> None:
    """The interrupt handler's glue goes on."""


@tool(0x1203)
def set_heart_beat(system: System, task: Task) -> None:
    tasks = system.data(Heartbeat).tasks
    if task.signature != SIGNATURE:
        raise CallError(Error.NO_SIGNATURE)
    if task in tasks:
        raise CallError(Error.TASK_INSTALLED)
    tasks.append(int(task))
    enable_ticks(system)


@tool(0x1303)
def del_heart_beat(system: System, task: Task) -> None:
    tasks = system.data(Heartbeat).tasks
    if task not in tasks:
        raise CallError(Error.TASK_NOT_FOUND)
    tasks.remove(task)


@tool(0x1403)
def clr_heart_beat(system: System) -> None:
    system.forget(Heartbeat)
