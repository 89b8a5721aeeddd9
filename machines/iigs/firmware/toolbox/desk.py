"""The Desk Manager of a system with no desk accessories, and its run queue."""

import enum
from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox import queues
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Handle,
    Later,
    Long,
    Pointer,
    System,
    SystemData,
    Word,
    call_guest,
    tool,
)
from machines.iigs.firmware.toolbox.locator.tables import restore_text_state, save_text_state
from machines.iigs.firmware.toolbox.queues import Task

RUN_HEADER = queues.TASK_HEADER + 4


class Error(enum.IntEnum):
    NOT_FOUND = 0x0510
    NOT_SYSTEM_WINDOW = 0x0511
    BAD_SELECTOR = 0x0520


@dataclass
class Desk(SystemData):
    tasks: list[int] = field(default_factory=list)
    ticks: int = 0  # when the tasks' periods were last counted down
    saved_screen: int = 0


@tool(0x1905)
def system_task(system: System) -> Later[None]:
    """A task runs when its period is over, and sets that again itself."""
    desk, due = system.data(Desk), []
    passed, desk.ticks = system.ticks - desk.ticks, system.ticks
    for task in (system.view(Task, address) for address in desk.tasks):
        task.count = max(task.count - passed, 0)
        if not task.count:
            due.append(call_guest(task + RUN_HEADER))
    return due


@tool(0x1F05)
def add_to_run_q(system: System, task: Pointer) -> None:
    desk = system.data(Desk)
    queues.add_task(system, desk.tasks, task)
    desk.ticks = system.ticks


@tool(0x2005)
def remove_from_run_q(system: System, task: Pointer) -> None:
    queues.remove_task(system.data(Desk).tasks, task)


@tool(0x0905)
def save_scrn(system: System) -> None:
    system.data(Desk).saved_screen = save_text_state(system)


@tool(0x0A05)
def rest_scrn(system: System) -> None:
    desk = system.data(Desk)
    if desk.saved_screen:
        restore_text_state(system, desk.saved_screen)
    desk.saved_screen = 0


@tool(0x1E05)
def fix_apple_menu(system: System, menu: Word) -> None:
    """There is no accessory to add."""


@tool(0x1B05)
def get_num_ndas(system: System) -> Word:
    return 0


@tool(0x1505)
def open_nda(system: System, item: Word) -> Word:
    raise CallError(Error.NOT_FOUND)


@tool(0x1605)
def close_nda(system: System, reference: Word) -> None:
    raise CallError(Error.NOT_FOUND)


@tool(0x1C05)
def close_nda_by_win_ptr(system: System, window: Pointer) -> None:
    raise CallError(Error.NOT_SYSTEM_WINDOW)


@tool(0x1D05)
def close_all_ndas(system: System) -> None:
    """None is open."""


@tool(0x1705)
def system_click(system: System, event: Pointer, window: Pointer, place: Word) -> None:
    """No window is an accessory's."""


@tool(0x1805)
def system_edit(system: System, command: Word) -> bool:
    return False


@tool(0x1A05)
def system_event(
    system: System, modifiers: Word, where: Long, when: Long, message: Long, what: Word
) -> bool:
    return False


@tool(0x0F05)
def install_cda(system: System, accessory: Handle) -> None:
    """There is no menu of classic accessories for it to appear in."""
    system.machine.note_unimplemented("the menu of classic desk accessories")


@tool(0x2105)
def remove_cda(system: System, accessory: Handle) -> None:
    raise CallError(Error.NOT_FOUND)


@tool(0x2205)
def remove_nda(system: System, accessory: Handle) -> None:
    raise CallError(Error.NOT_FOUND)


@tool(0x2305)
def get_desk_acc_info(
    system: System, flags: Word, reference: Long, room: Word, buffer: Pointer
) -> None:
    raise CallError(Error.NOT_FOUND)


@tool(0x2405)
def call_desk_acc(system: System, flags: Word, reference: Long, action: Word, data: Long) -> Word:
    raise CallError(Error.NOT_FOUND)


@tool(0x2505)
def get_desk_global(system: System, selector: Word) -> Long:
    """The only one is the window that an event was last offered to."""
    if selector:
        raise CallError(Error.BAD_SELECTOR)
    return 0
