"""The Scheduler, which puts tasks off until the system isn't busy."""

from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox.calls import (
    Pointer,
    Step,
    System,
    SystemData,
    call_guest,
    tool,
)
from machines.iigs.firmware.toolbox.dispatcher import enable_ticks

BUSY_FLAG = 0xE100FF
MOST_TASKS = 4


@dataclass
class Scheduled(SystemData):
    tasks: list[int] = field(default_factory=list)


def due_tasks(system: System) -> list[Step]:
    """Asked on each tick."""
    scheduled = system.peek_data(Scheduled)
    if not scheduled.tasks or system.memory.byte(BUSY_FLAG):
        return []
    tasks, scheduled.tasks = scheduled.tasks, []
    return [call_guest(task) for task in tasks]


@tool(0x0907)
def sch_add_task(system: System, task: Pointer) -> bool:
    tasks = system.data(Scheduled).tasks
    if len(tasks) == MOST_TASKS:
        return False
    tasks.append(task)
    enable_ticks(system)
    return True


@tool(0x0A07)
def sch_flush(system: System) -> None:
    system.forget(Scheduled)
