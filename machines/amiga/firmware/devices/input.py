"""input.device and keyboard.device. The ROM gathers keys and watches the ports; its input task
asks here for each event, and feeds it to the handlers."""

from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import A2, trap
from machines.amiga.firmware.devices import gameport, keymap, requests, resources, timer, trackdisk
from machines.amiga.firmware.devices.requests import OK, PENDING, Device
from machines.amiga.firmware.devices.structures import (
    MICROSECONDS,
    CiaRegister,
    CiaSource,
    Code,
    Command,
    EventClass,
    InputBase,
    InputEvent,
    InputLimit,
    KeyboardBase,
    Qualifier,
    TimeRequest,
)
from machines.amiga.firmware.exec import interrupts, tasks
from machines.amiga.firmware.exec.structures import Context, Interrupt, IOStdReq, Source, Task
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.amiga.registers import Register
from machines.core.integers import signed
from machines.core.steps import Outcome

INPUT, KEYBOARD = Device("input.device"), Device("keyboard.device")

(
    IND_ADDHANDLER, IND_REMHANDLER, IND_WRITEEVENT, IND_SETTHRESH, IND_SETPERIOD, IND_SETMPORT,
    IND_SETMTYPE, IND_SETMTRIG,
) = range(9, 17)  # fmt: skip
KBD_READEVENT, KBD_READMATRIX, KBD_ADDRESETHANDLER, KBD_REMRESETHANDLER = range(9, 13)
TASK_PRIORITY, TASK_STACK = 20, 0x1000
A2_SLOT = 10
# Each mouse button's line in InputBase.buttons, which is low while it is held.
BUTTONS = (
    (0x0040, Code.LBUTTON, Qualifier.LEFTBUTTON),
    (0x0400, Code.RBUTTON, Qualifier.RBUTTON),
    (0x0100, Code.MBUTTON, Qualifier.MIDBUTTON),
)
RELEASED = 0x55C0
PORT_MOUSE = 1


@INPUT.setup
def start(system: System, base: InputBase) -> None:
    base.handlers.clear()
    base.task = task = tasks.prepare(system, Task, INPUT.name, TASK_PRIORITY, TASK_STACK)
    tasks.AddTask(system, task, system.rom["input_task"], 0)
    Context(system, task.stack_pointer).registers[A2_SLOT] = base
    system.machine.write_custom(Register.POTGO, resources.POT_PULL_UPS)
    system.machine.write_cia(0, CiaRegister.CRA, 0)
    base.buttons = RELEASED
    base.counters[0] = system.data.input.counters = system.machine.read_custom(Register.JOY0DAT)
    system.data.game_ports[0].controller = PORT_MOUSE
    base.seconds, base.microseconds = divmod(timer.now(system), MICROSECONDS)
    resources.claim_cia_a(system, CiaSource.SERIAL, system.rom["keyboard_interrupt"], base)
    server = interrupts.new_interrupt(system, system.rom["input_server"], base)
    interrupts.AddIntServer(system, Source.VERTB, server)


@KEYBOARD.setup
def start_keyboard(system: System, base: KeyboardBase) -> None:
    """The keys are input.device's."""


def _base(system: System) -> InputBase:
    return InputBase(system, system.base(INPUT.name))


@trap(Trap.NEXT_INPUT_EVENT, cycles=600)
def next_event(system: System, base: A2[InputBase]) -> int:
    """Zero once there are no more."""
    state, event = system.data.input, base.event.erase()
    base.seconds, base.microseconds = divmod(timer.now(system), MICROSECONDS)
    event.set(seconds=base.seconds, microseconds=base.microseconds)
    if _key(system, base, event) or _mouse(system, base, event) or _disk(system, event):
        event.qualifier |= state.qualifier | Qualifier.RELATIVEMOUSE
        base.qualifier = state.qualifier | Qualifier.RELATIVEMOUSE
        if event.kind == EventClass.RAWKEY and not event.qualifier & Qualifier.REPEAT:
            _tell_key_reader(system, event)
        return event
    waits = gameport.poll(system, base)
    if state.repeating is not None:
        waits.append(state.repeat_due - system.board.frames)
    if _is_awaiting_disk(system):
        waits.append(1)
    base.frames_left = max(1, min(waits)) if waits else 0
    return 0


def _key(system: System, base: InputBase, event: InputEvent) -> bool:
    state, frames = system.data.input, system.board.frames
    if base.keys_out != base.keys_in:
        code = base.keys[base.keys_out % InputLimit.KEYS]
        base.keys_out = (base.keys_out + 1) % InputLimit.KEYS
        key, is_down = code & ~Code.UP, not code & Code.UP
        if key >= Code.LBUTTON:  # the keyboard's own reports
            return _key(system, base, event)
        if key >= Code.FIRST_QUALIFIER:
            bit = 1 << key - Code.FIRST_QUALIFIER
            state.qualifier = state.qualifier & ~bit | bit * is_down
        elif is_down or key == state.repeating:
            state.repeating = key if is_down else None
            state.repeat_due = frames + state.repeat_delay
    elif state.repeating is not None and frames >= state.repeat_due:
        code, state.repeat_due = state.repeating, frames + state.repeat_period
        event.qualifier = Qualifier.REPEAT
    else:
        return False
    event.set(kind=EventClass.RAWKEY, code=code)
    event.qualifier |= Qualifier.NUMERICPAD * (code & ~Code.UP in keymap.KEYPAD)
    return True


def _mouse(system: System, base: InputBase, event: InputEvent) -> bool:
    state, counters = system.data.input, base.counters[0]
    if counters != state.counters:
        right, down = counters - state.counters, (counters >> 8) - (state.counters >> 8)
        event.set(
            kind=EventClass.RAWMOUSE, code=Code.NOBUTTON, x=signed(right, 8), y=signed(down, 8)
        )
        state.counters = counters
        return True
    for line, code, qualifier in BUTTONS:
        if bool(base.buttons & line) == bool(state.qualifier & qualifier):
            state.qualifier ^= qualifier
            event.set(kind=EventClass.RAWMOUSE, code=code | Code.UP * bool(base.buttons & line))
            return True
    return False


def _disk(system: System, event: InputEvent) -> bool:
    for unit, reported in enumerate(system.data.disk_changes):
        if reported != trackdisk.change_number(system, unit):
            system.data.disk_changes[unit] = trackdisk.change_number(system, unit)
            is_in = trackdisk.disk_in(system, unit) is not None
            event.kind = EventClass.DISKINSERTED if is_in else EventClass.DISKREMOVED
            for owner, interrupt in system.data.change_interrupts:
                if owner == unit:
                    interrupts.cause(system, Interrupt(system, interrupt))
            return True
    return False


def _is_awaiting_disk(system: System) -> bool:
    """A swapped disk reaches the drive a moment later."""
    disks = enumerate(system.machine.floppies.disks)
    return any(disk is not None and trackdisk.disk_in(system, unit) is None for unit, disk in disks)


def notice_disk_change(system: System) -> None:
    """Unless a program has taken the machine over, and the base is its memory now."""
    base = _base(system)
    if system.string(base.name) == INPUT.name and base.task.name:
        base.frames_left = 1


def _tell_key_reader(system: System, event: InputEvent) -> None:
    if system.data.input.key_readers:
        request = IOStdReq(system, system.data.input.key_readers.pop(0))
        InputEvent(system, request.data).copy_from(event)
        request.actual = InputEvent.SIZE
        requests.complete(system, request)


@INPUT.command(IND_ADDHANDLER)
def add_handler(system: System, request: IOStdReq) -> int:
    _base(system).handlers.enqueue(Interrupt(system, request.data))
    return OK


@INPUT.command(IND_REMHANDLER)
def remove_handler(system: System, request: IOStdReq) -> int:
    handler = Interrupt(system, request.data)
    if handler in _base(system).handlers.nodes(Interrupt):
        handler.remove()
    return OK


@INPUT.command(IND_WRITEEVENT)
def write_event(system: System, request: IOStdReq) -> Outcome:
    event = InputEvent(system, request.data).set(following=0)
    event.seconds, event.microseconds = divmod(timer.now(system), MICROSECONDS)
    feed = flow.call(system.rom["feed_handlers"], d0=event, a2=_base(system))
    return [flow.call_exec(system, "Forbid"), feed, flow.call_exec(system, "Permit")]


@INPUT.command(IND_SETTHRESH, IND_SETPERIOD)
def set_key_repeat(system: System, request: TimeRequest) -> int:
    frames = min(max(1, request.time.total * system.exec.frame_rate // MICROSECONDS), 0xFFFF)
    if request.command == IND_SETTHRESH:
        system.data.input.repeat_delay = frames
    else:
        system.data.input.repeat_period = frames
    return OK


@INPUT.command(IND_SETMTYPE)
def set_mouse_type(system: System, request: IOStdReq) -> int:
    """A game frees the mouse port this way, to read a second joystick through gameport.device."""
    system.data.game_ports[0].controller = signed(system.byte(request.data), 8)
    return OK


@INPUT.call(-42)
def PeekQualifier(system: System) -> int:
    return system.data.input.qualifier


@KEYBOARD.command(KBD_READMATRIX)
def read_matrix(system: System, request: IOStdReq) -> int:
    request.actual = min(request.count, InputLimit.MATRIX)
    system.write(request.data, system.read(_base(system).address_of("matrix"), request.actual))
    return OK


@KEYBOARD.command(KBD_READEVENT)
def read_key_event(system: System, request: IOStdReq) -> Outcome:
    system.data.input.key_readers.append(int(request))
    return PENDING


@KEYBOARD.withdrawal
def withdraw(system: System, request: int) -> bool:
    return requests.taken_from(system.data.input.key_readers, request)


@KEYBOARD.command(Command.CLEAR, KBD_ADDRESETHANDLER, KBD_REMRESETHANDLER)
def accept(system: System, request: IOStdReq) -> int:
    """No keys are queued, and an A500's keyboard gives no warning of a reset."""
    return OK
