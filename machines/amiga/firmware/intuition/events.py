"""Intuition's input handler: from the mouse and keys to gadgets, menus, messages and consoles."""

from machines.amiga.firmware.calls import A0, A1, D0, D1, D2, D3, INTUITION, trap
from machines.amiga.firmware.devices import console, keymap, timer
from machines.amiga.firmware.devices.structures import (
    MICROSECONDS,
    Code,
    EventClass,
    InputBase,
    InputEvent,
    Qualifier,
)
from machines.amiga.firmware.exec import interrupts
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import layers, views
from machines.amiga.firmware.graphics.structures import Layer
from machines.amiga.firmware.intuition import (
    display,
    gadgets,
    menus,
    messages,
    panels,
    requesters,
    windows,
)
from machines.amiga.firmware.intuition.structures import (
    Activation,
    Gadget,
    Idcmp,
    IntuitionBase,
    Window,
    WindowFlag,
)
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap

HANDLER_PRIORITY = 50
DOUBLE_CLICK = MICROSECONDS // 2


@INTUITION.setup
def start(system: System, base: IntuitionBase) -> None:
    views.InitView(system, base.view)
    display.make_pointer(system)
    handler = interrupts.new_interrupt(
        system, system.rom["intuition_handler"], base, HANDLER_PRIORITY
    )
    InputBase(system, system.base("input.device")).handlers.enqueue(handler)


@trap(Trap.INTUITION_EVENTS, cycles=800)
def handle_events(system: System, first: A0[InputEvent]) -> None:
    base = display.base_of(system)
    for event in chain(first, "following"):
        base.set(seconds=event.seconds, microseconds=event.microseconds)
        match event.kind:
            case EventClass.RAWKEY if base.active_window:
                _key(system, base.active_window, event)
            case EventClass.RAWMOUSE:
                _move(system, base, event.x, event.y)
                _button(system, base, event.code)
            case EventClass.POINTERPOS:
                _move(system, base, event.x - base.mouse_x, event.y - base.mouse_y)
                _button(system, base, event.code)
            case EventClass.TIMER:
                messages.send(system, base.active_window, Idcmp.INTUITICKS)
            case EventClass.DISKINSERTED | EventClass.DISKREMOVED:
                _disk(system, event.kind == EventClass.DISKINSERTED)


def _held(system: System) -> tuple[Window, Gadget]:
    state = system.data.intuition
    return Window(system, state.gadget_window), Gadget(system, state.gadget)


def _key(system: System, window: Window, event: InputEvent) -> None:
    typed, (owner, gadget) = keymap.typed(event.code, event.qualifier), _held(system)
    if requesters.press_key(system, window, typed):
        return
    if gadget and typed and gadgets.edit(system, owner, gadget, typed):
        if not system.data.intuition.gadget:
            panels.end_if_final(system, owner, gadget)
        return
    if event.qualifier & Qualifier.RCOMMAND and typed and menus.shortcut(system, window, typed):
        return
    qualifier = event.qualifier
    if len(typed) == 1 and messages.send(
        system, window, Idcmp.VANILLAKEY, ord(typed), qualifier=qualifier
    ):
        return
    is_sent = messages.send(system, window, Idcmp.RAWKEY, event.code, qualifier=qualifier)
    if not is_sent and typed and window in system.data.consoles:
        console.press(system, window, event)


def _move(system: System, base: IntuitionBase, right: int, down: int) -> None:
    if not right and not down:
        return
    state, window, (owner, gadget) = system.data.intuition, base.active_window, _held(system)
    display.move_pointer(system, base.mouse_x + right, base.mouse_y + down)
    if state.menu_layers and window:
        menus.track(system, window)
        return
    if gadget:
        gadgets.follow(system, owner, gadget)
    is_followed = gadget and gadget.activation & Activation.FOLLOWMOUSE
    if window and (is_followed or window.flags & WindowFlag.REPORTMOUSE):
        motion = {"x": right, "y": down} if window.idcmp & Idcmp.DELTAMOVE else {}
        messages.send(system, window, Idcmp.MOUSEMOVE, Code.NOBUTTON, **motion)


def _button(system: System, base: IntuitionBase, code: int) -> None:
    window, button, is_down = base.active_window, code & ~Code.UP, not code & Code.UP
    if button == Code.LBUTTON:
        is_taken = _press(system) if is_down else _release(system)
    elif button == Code.RBUTTON and window and not window.flags & WindowFlag.RMBTRAP:
        (menus.track if is_down else menus.finish)(system, window)
        is_taken = True
    else:
        is_taken = button not in (Code.RBUTTON, Code.MBUTTON)
    if not is_taken:
        messages.send(system, base.active_window, Idcmp.MOUSEBUTTONS, code)


def _press(system: System) -> bool:
    state, screen, (owner, gadget) = (
        system.data.intuition,
        display.screen_at_pointer(system),
        _held(system),
    )
    if state.menu_layers or not screen:
        return bool(screen)
    if gadget:
        gadgets.leave(system, owner, gadget, is_chosen=False)
    layer = Layer(system, layers.WhichLayer(system, screen.layers, screen.mouse_x, screen.mouse_y))
    if not layer or not (window := Window(system, layer.window)):
        return False
    windows.ActivateWindow(system, window.parent or window)
    if window.first_requester:
        return True
    if gadgets.press(system, window):
        return True
    if _bar_button(window):
        state.dragged, state.grip = int(window), (window.mouse_x, window.mouse_y)
    return bool(state.dragged)


def _bar_button(window: Window, place: tuple[int, int] | None = None) -> int:
    x, y = place or (window.mouse_x, window.mouse_y)
    return next((flag for flag, box in windows.buttons_of(window).items() if box.holds(x, y)), 0)


def _release(system: System) -> bool:
    state, (owner, gadget) = system.data.intuition, _held(system)
    if gadget:
        if gadgets.release(system, owner, gadget):
            requesters.answer(system, owner, gadget.number)
            panels.end_if_final(system, owner, gadget)
        return True
    window, state.dragged = Window(system, state.dragged), 0
    if not window:
        return False
    pressed = _bar_button(window, state.grip)
    if pressed == WindowFlag.DRAGBAR:
        windows.MoveWindow(
            system, window, window.mouse_x - state.grip[0], window.mouse_y - state.grip[1]
        )
    elif pressed == _bar_button(window) == WindowFlag.CLOSEGADGET:
        messages.send(system, window, Idcmp.CLOSEWINDOW)
    elif pressed == _bar_button(window):
        (windows.WindowToFront if window.layer.ahead else windows.WindowToBack)(system, window)
    return True


def _disk(system: System, is_inserted: bool) -> None:
    for screen in display.screens_of(system):
        for window in display.windows_of(screen):
            messages.send(system, window, Idcmp.DISKINSERTED if is_inserted else Idcmp.DISKREMOVED)
            if is_inserted:
                requesters.note_disk(system, window)


@INTUITION.call(-84)
def CurrentTime(system: System, seconds: A0[int], microseconds: A1[int]) -> None:
    system.set_long(seconds, timer.now(system) // MICROSECONDS)
    system.set_long(microseconds, timer.now(system) % MICROSECONDS)


@INTUITION.call(-102)
def DoubleClick(
    system: System, seconds: D0[int], micros: D1[int], later_seconds: D2[int], later_micros: D3[int]
) -> bool:
    return (later_seconds - seconds) * MICROSECONDS + later_micros - micros <= DOUBLE_CLICK
