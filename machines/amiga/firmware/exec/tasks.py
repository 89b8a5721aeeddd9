"""Tasks, signals and semaphores. The scheduler itself is in the ROM."""

from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import A0, A1, A2, A3, D0, EXEC, Byte, trap
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import (
    RESCHEDULE,
    Context,
    List,
    MemEntry,
    MemList,
    Node,
    NodeType,
    SemaphoreRequest,
    SignalSemaphore,
    Source,
    Task,
    TaskState,
)
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.amiga.registers import SET, Register
from machines.core.steps import Outcome, step

NONE_FREE = -1


def find_name(system: System, nodes: List, name: str) -> int:
    return next((node for node in nodes.nodes(Node) if system.string(node.name) == name), 0)


def request_soft_interrupt(system: System) -> None:
    system.machine.write_custom(Register.INTREQ, SET | 1 << Source.SOFTINT)


def _reschedule(system: System) -> None:
    """Tasks are switched as an interrupt ends."""
    system.exec.system_flags |= RESCHEDULE
    request_soft_interrupt(system)


def _make_ready(system: System, task: Task) -> None:
    task.state = TaskState.READY
    system.exec.ready.enqueue(task)
    if task.priority > system.task.priority:
        _reschedule(system)


def signal(system: System, task: Task, signals: int) -> None:
    """What the ROM's Signal does, for calls that are served here."""
    task.signals_received |= signals
    if task.state == TaskState.WAIT and task.signals_received & task.signals_awaited:
        task.remove()
        _make_ready(system, task)


def rouse(system: System, task: int) -> None:
    """End a `flow.doze`."""
    signal(system, Task(system, task), flow.SIGF_SINGLE)


@EXEC.call(-276)
def FindName(system: System, nodes: A0[List], name: A1[str]) -> int:
    return find_name(system, nodes, name)


@EXEC.call(-282, cycles=1000)
def AddTask(system: System, task: A1[Task], start: A2[int], final: A3[int]) -> int:
    base = system.exec
    task.set(disable_count=-1, forbid_count=-1, signals_awaited=0, signals_received=0)
    task.signals_allocated |= base.task_signals
    task.traps_allocated |= base.task_traps
    task.trap_code = task.trap_code or base.task_trap_code
    system.set_long(task.stack_pointer - 4, final or base.task_exit_code)
    task.stack_pointer -= 4 + Context.SIZE
    Context(system, task.stack_pointer).erase().pc = start
    _make_ready(system, task)
    return task


def prepare(system: System, kind: type[Task], name: str, priority: int, stack: int) -> Task:
    """A task of the firmware's making, ready for AddTask. Its memory goes when it does."""
    stack = stack + 3 & ~3
    size = kind.SIZE + stack + len(name) + 1
    task = kind(system, allocation.allocate(system, size))
    lower, upper = task + kind.SIZE, task + kind.SIZE + stack
    system.set_string(upper, name)
    task.set(type=NodeType.TASK, priority=priority, name=upper)
    task.set(stack_lower=lower, stack_upper=upper, stack_pointer=upper)
    owned = MemList(system, allocation.allocate(system, MemList.SIZE + MemEntry.SIZE))
    owned.set(count=1).entries()[0].set(address=task, size=size)
    task.memory.clear()
    task.memory.append(owned)
    return task


@EXEC.call(-288, cycles=1000)
def RemTask(system: System, task: A1[Task]) -> None:
    task = task or system.task
    is_running = task == system.task
    if not is_running:
        task.remove()
    task.state = TaskState.REMOVED
    if task in system.data.dos.processes:
        system.data.dos.processes.remove(task)
        for first_shell in system.data.dos.processes[:1]:  # it ends the run after the last one
            rouse(system, first_shell)
    system.data.alarms = [alarm for alarm in system.data.alarms if alarm.task != task]
    for stack in [s for s in system.data.suspended if task.stack_lower <= s <= task.stack_upper]:
        del system.data.suspended[stack]
    for owned in task.memory.nodes(MemList):
        allocation.FreeEntry(system, owned)
    if is_running:
        system.exec.forbid_count = 0  # nothing may save a context on the stack just freed
        system.jump(system.rom["abandon_task"])


@trap(Trap.TASK_ENDED)
def task_ended(system: System) -> None:
    RemTask(system, system.task)


@EXEC.call(-294, cycles=60)
def FindTask(system: System, name: A1[int]) -> int:
    base, wanted = system.exec, system.string(name)
    if not name or system.string(base.this_task.name) == wanted:
        return base.this_task
    return find_name(system, base.ready, wanted) or find_name(system, base.waiting, wanted)


@EXEC.call(-300)
def SetTaskPri(system: System, task: A1[Task], priority: D0[Byte]) -> int:
    old, task.priority = task.priority, priority
    if task.state == TaskState.READY:
        task.remove()
        system.exec.ready.enqueue(task)
    _reschedule(system)
    return old


def _free_bit(taken: int, wanted: int, count: int) -> int:
    choices = range(count - 1, -1, -1) if wanted < 0 else [wanted % count]
    return next((bit for bit in choices if not taken >> bit & 1), NONE_FREE)


@EXEC.call(-330)
def AllocSignal(system: System, wanted: D0[Byte]) -> int:
    task = system.task
    bit = _free_bit(task.signals_allocated, wanted, 32)
    if bit != NONE_FREE:
        task.signals_allocated |= 1 << bit
        task.signals_received &= ~(1 << bit)
    return bit


@EXEC.call(-336)
def FreeSignal(system: System, bit: D0[Byte]) -> None:
    if bit >= 0:
        system.task.signals_allocated &= ~(1 << bit)


@EXEC.call(-342)
def AllocTrap(system: System, wanted: D0[Byte]) -> int:
    bit = _free_bit(system.task.traps_allocated, wanted, 16)
    if bit != NONE_FREE:
        system.task.traps_allocated |= 1 << bit
    return bit


@EXEC.call(-348)
def FreeTrap(system: System, bit: D0[Byte]) -> None:
    if bit >= 0:
        system.task.traps_allocated &= ~(1 << bit)


@EXEC.call(-558)
def InitSemaphore(system: System, semaphore: A0[SignalSemaphore]) -> None:
    semaphore.set(type=NodeType.SIGNALSEM, nest_count=0, owner=0, queue_count=-1).waiting.clear()


@EXEC.call(-720, name="AttemptSemaphoreShared")
@EXEC.call(-576)
def AttemptSemaphore(system: System, semaphore: A0[SignalSemaphore]) -> bool:
    if semaphore.nest_count and semaphore.owner != system.task:
        return False
    semaphore.owner = system.task
    semaphore.nest_count += 1
    semaphore.queue_count += 1
    return True


@EXEC.call(-678, name="ObtainSemaphoreShared")
@EXEC.call(-564)
def ObtainSemaphore(system: System, semaphore: A0[SignalSemaphore]) -> Outcome:
    if AttemptSemaphore(system, semaphore):
        return None
    semaphore.queue_count += 1
    semaphore.waiting.append(allocation.new(system, SemaphoreRequest).set(waiter=system.task))
    return await_semaphore(semaphore)


@step
def await_semaphore(system: System, semaphore: SignalSemaphore) -> Outcome:
    return None if semaphore.owner == system.task else [flow.doze(), await_semaphore(semaphore)]


@EXEC.call(-570)
def ReleaseSemaphore(system: System, semaphore: A0[SignalSemaphore]) -> None:
    if semaphore.nest_count <= 0:
        return
    semaphore.queue_count -= 1
    semaphore.nest_count -= 1
    if semaphore.nest_count:
        return
    semaphore.owner = 0
    for request in semaphore.waiting.nodes(SemaphoreRequest)[:1]:
        request.remove()
        semaphore.set(owner=request.waiter, nest_count=1)
        rouse(system, request.waiter)
        allocation.dispose(system, request)


@EXEC.call(-594)
def FindSemaphore(system: System, name: A1[str]) -> int:
    return find_name(system, system.exec.semaphores, name)


@EXEC.call(-600)
def AddSemaphore(system: System, semaphore: A1[SignalSemaphore]) -> None:
    InitSemaphore(system, semaphore)
    system.exec.semaphores.enqueue(semaphore)


@EXEC.call(-606)
def RemSemaphore(system: System, semaphore: A1[SignalSemaphore]) -> None:
    semaphore.remove()
