"""Tasks that programs queue: a header of a link, a count and a signature, and then the code."""

import enum

from machines.iigs.firmware.system.records import Record, pointer, word
from machines.iigs.firmware.toolbox.calls import CallError, System

SIGNATURE = 0xA55A


class Error(enum.IntEnum):
    NOT_IN_LIST = 0x0380
    INVALID_TAG = 0x0381
    ALREADY_IN_QUEUE = 0x0382


class Task(Record):
    link = pointer()
    count = word()
    signature = word()


TASK_HEADER = Task.SIZE


def add_task(system: System, tasks: list[int], task: int) -> None:
    if system.view(Task, task).signature != SIGNATURE:
        raise CallError(Error.INVALID_TAG)
    if task in tasks:
        raise CallError(Error.ALREADY_IN_QUEUE)
    tasks.append(int(task))


def remove_task(tasks: list[int], task: int) -> None:
    if task not in tasks:
        raise CallError(Error.NOT_IN_LIST)
    tasks.remove(task)
