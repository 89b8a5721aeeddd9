"""Starting the Window Manager; opening, ordering and closing windows."""

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import dispatcher, quickdraw, resources
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    Later,
    Long,
    Outcome,
    Pointer,
    Step,
    System,
    Word,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import creation
from machines.iigs.firmware.toolbox.controls.records import frame_controls_of
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.quickdraw import NO_REGION, Rect
from machines.iigs.firmware.toolbox.resources import Reference
from machines.iigs.firmware.toolbox.windows import definitions, frames, screen, scrolling
from machines.iigs.firmware.toolbox.windows.definitions import Operation, ask, is_custom
from machines.iigs.firmware.toolbox.windows.records import (
    AT_BACK,
    BEHIND_ALL,
    IN_FRONT,
    IS_HANDLE,
    LINK_SIZE,
    Common,
    Desktop,
    Error,
    Frame,
    Parameters,
    Window,
    front,
    is_window,
)
from machines.iigs.memory import ADDRESS_MASK

_CONTROLS_GIVEN = 0x00FF  # in NewWindow2's references
_TITLE_SHIFT, _COLOURS_SHIFT = 8, 10
_OWN_STORAGE = 0x80000000  # in a definition procedure's record size
_STANDARD_FIELDS = (
    "ref_con", "content_draw", "title", "colours", "origin", "data_size", "largest", "scroll_step",
    "page_step", "info_ref_con", "info_height", "info_draw", "zoom_rect",
)  # fmt: skip


@tool(0x020E, cycles=20_000)
def wind_start_up(system: System, user_id: Word) -> Later[None]:
    """The desk isn't drawn until RefreshDesktop."""
    system.forget(Desktop)
    desktop = system.data(Desktop)
    desktop.user_id = user_id or heap.SYSTEM_OWNER
    desktop.port, desktop.frame_port = (
        int(ports.new_port(system, heap.SYSTEM_OWNER)) for _ in range(2)
    )
    desktop.region = quickdraw.new_region(system, quickdraw.screen_rect(system))
    desktop.standard_procedure = dispatcher.address_of(system, frames.standard_window_procedure)
    quickdraw.set_port(system, desktop.port)
    return screen.refresh(False)


@tool(0x030E, cycles=5000)
def wind_shut_down(system: System) -> None:
    """Windows that are still open go with the program's memory."""
    system.forget(Desktop)


@tool(0x250E, cycles=10_000)
def wind_new_res(system: System) -> Later[None]:
    desktop = system.data(Desktop)
    for port in (desktop.port, desktop.frame_port):
        ports.reset_port(system, port)
    top = quickdraw.read_region(system, desktop.region).bounds.top
    quickdraw.write_region(system, desktop.region, quickdraw.screen_rect(system)._replace(top=top))
    desktop.shown.clear()
    return screen.refresh(False)  # the desk is left to the program's RefreshDesktop


# Order


def _put(system: System, window: int, behind: int) -> None:
    """Also keeps the links that programs can follow."""
    order = system.data(Desktop).windows
    if window in order:
        order.remove(window)
    if behind & ADDRESS_MASK in order:
        order.insert(order.index(behind & ADDRESS_MASK) + 1, int(window))
    else:
        order.insert(len(order) if behind in (AT_BACK, BEHIND_ALL) else 0, int(window))
    _link(system)


def _link(system: System) -> None:
    records = [window - LINK_SIZE for window in system.data(Desktop).windows]
    for record, following in zip(records, [*records[1:], 0], strict=False):
        system.memory.set_long(record, following)


@step
def select(system: System, window: Window) -> Outcome:
    if not is_window(system, window):
        return None
    _put(system, window, IN_FRONT)
    return screen.settle()


@tool(0x110E, cycles=3000)
def select_window(system: System, window: Window) -> Later[None]:
    return select(window)


@tool(0x240E, cycles=3000)
def bring_to_front(system: System, window: Window) -> Later[None]:
    if not is_window(system, window):
        return None
    _put(system, window, IN_FRONT)
    return screen.refresh()


@tool(0x140E, cycles=3000)
def send_behind(system: System, behind: Long, window: Window) -> Later[None]:
    if not is_window(system, window) or behind == window:
        return None
    _put(system, window, behind)
    return screen.settle()


def _set_visible(system: System, window: Window, is_visible: bool) -> bool:
    """Returns whether that is a change."""
    changes = is_window(system, window) and bool(window.frame & Frame.VISIBLE) != is_visible
    if changes:
        window.frame ^= Frame.VISIBLE
    return changes


@tool(0x130E, cycles=1000)
def show_window(system: System, window: Window) -> Later[None]:
    return [frames.shape(window), screen.settle()] if _set_visible(system, window, True) else None


@tool(0x120E, cycles=1000)
def hide_window(system: System, window: Window) -> Later[None]:
    """The front window goes behind the one that takes its place."""
    was_front = front(system) == window
    if not _set_visible(system, window, False):
        return None
    if was_front and front(system):
        _put(system, front(system), IN_FRONT)
    return screen.settle()


@tool(0x230E, cycles=1000)
def show_hide(system: System, is_visible: bool, window: Window) -> Later[None]:
    return (
        [frames.shape(window), screen.refresh()]
        if _set_visible(system, window, is_visible)
        else None
    )


@tool(0x220E)
def hilite_window(system: System, is_on: bool, window: Window) -> Later[None]:
    return screen.set_highlight(window, is_on)


@tool(0x150E)
def front_window(system: System) -> Pointer:
    return front(system)


@tool(0x520E)
def get_first_window(system: System) -> Pointer:
    return next(iter(system.data(Desktop).windows), 0)


@tool(0x2A0E)
def get_next_window(system: System, window: Pointer) -> Pointer:
    order = [*system.data(Desktop).windows, 0]
    return order[order.index(window) + 1] if window and window in order else 0


# Opening


def _new_record(system: System, storage: int, size: int, position: Rect) -> Window:
    """An invisible window that is in no list yet."""
    desktop, earlier = system.data(Desktop), quickdraw.get_port(system)
    if not desktop.region:
        raise CallError(Error.NOT_STARTED)
    record = storage or heap.allocate(system, LINK_SIZE + size, desktop.user_id)
    system.memory.write(record, bytes(LINK_SIZE + size))
    window = system.view(Window, record + LINK_SIZE)
    quickdraw.open_port(system, window)
    quickdraw.set_port(system, earlier)
    window.port_rect = Rect.at(0, 0, position.width, position.height)
    window.bounds = window.bounds.offset(-position.left, -position.top)
    window.structure, window.content, window.update = (
        quickdraw.new_region(system, NO_REGION) for _ in range(3)
    )
    return window.set(frame=0 if storage else Frame.ALLOCATED, procedure=desktop.standard_procedure)


def create(system: System, position: Rect, frame: int, plane: int, storage: int = 0) -> Window:
    """A standard window. Set its other fields, and then take the step `present`."""
    window = _new_record(system, storage, Window.SIZE, position)
    window.frame |= frame & ~(Frame.ALLOCATED | Frame.HIGHLIGHTED)
    window.set(origin_mask=0xFFFF, unzoomed_rect=position)
    frames.make_controls(system, window, dispatcher.address_of(system, scrolling.scroll_window))
    _put(system, window, plane)
    return window


@step
def present(system: System, window: Window) -> Outcome:
    """Its result is the window."""
    return [frames.shape(window), screen.settle(), give(window)]


def _from_parameters(system: System, parameters: Parameters, storage: int) -> Window:
    window = create(system, parameters.position, parameters.frame, parameters.plane, storage)
    return window.set(**{name: getattr(parameters, name) for name in _STANDARD_FIELDS})


@tool(0x090E, cycles=15_000)
def new_window(system: System, parameters: Parameters) -> Later[Pointer]:
    if not parameters.length:
        return _define(system, system.pointer(parameters + 2), parameters)
    if parameters.length < Parameters.offset_of("references"):
        raise CallError(Error.PARAMETER_LENGTH)
    if parameters.procedure:
        return _define(system, parameters.procedure, parameters)
    return present(_from_parameters(system, parameters, parameters.storage & ADDRESS_MASK))


def _kept(system: System, how: int, reference: int, kind: ResourceType) -> int:
    """A title or colour table as the window's record holds it."""
    if how & 3 == Reference.POINTER or not reference:
        return reference
    if how & 3 == Reference.HANDLE:
        return IS_HANDLE | heap.store(system, heap.content_of(system, reference & ADDRESS_MASK))
    return (
        IS_HANDLE | resources.load_copy(system, kind, reference)
        if resources.find(system, kind, reference)
        else 0
    )


def _copied(system: System, title: int) -> int:
    """Programs give NewWindow2 a title on their stack, and expect a handle from GetWTitle."""
    if not title or title & IS_HANDLE:
        return title
    return IS_HANDLE | heap.store(system, system.memory.read(title, 1 + system.memory.byte(title)))


@tool(0x610E, cycles=20_000)
def new_window2(
    system: System, title: Long, ref_con: Long, content_draw: Pointer, procedure: Pointer,
    how: Word, reference: Long, kind: Word,
) -> Later[Pointer]:  # fmt: skip
    parameters = system.view(Parameters, resources.resolve(system, how & 3, reference, kind))
    if not parameters.length or procedure or (how == Reference.POINTER and parameters.procedure):
        own = parameters.procedure if parameters.length else system.pointer(parameters + 2)
        return _define(system, procedure or own, parameters)
    if parameters.length < Parameters.offset_of("references"):
        raise CallError(Error.PARAMETER_LENGTH)
    is_extended = parameters.length >= Parameters.SIZE
    window, references = (
        _from_parameters(system, parameters, 0),
        is_extended * parameters.references,
    )
    window.title = _copied(system, title) or _kept(
        system, references >> _TITLE_SHIFT, window.title, ResourceType.PASCAL_STRING
    )
    window.colours = _kept(
        system, references >> _COLOURS_SHIFT, window.colours, ResourceType.WINDOW_COLOR
    )
    window.set(ref_con=ref_con or window.ref_con, content_draw=content_draw or window.content_draw)
    if not is_extended or not parameters.storage:
        return present(window)
    controls = creation.new_control2(
        system, window, references & _CONTROLS_GIVEN, parameters.storage
    )
    return [*ports.steps_of(controls), present(window)]


def _define(system: System, procedure: int, parameters: int) -> list[Step]:
    return [
        ask(system, procedure, 0, Operation.RECORD_SIZE, parameters),
        _sized(procedure, parameters, RESULT),
    ]


@step
def _sized(system: System, procedure: int, parameters: int, size: int) -> Outcome:
    placing = ask(system, procedure, 0, Operation.POSITION, parameters)
    return [placing, _placed(procedure, parameters, size, RESULT)]


@step
def _placed(system: System, procedure: int, parameters: int, size: int, rect: int) -> Outcome:
    storage, more = (size & ADDRESS_MASK, 0) if size & _OWN_STORAGE else (0, size & 0xFFFF)
    window = _new_record(system, storage, Common.SIZE + more, quickdraw.read_rect(system, rect))
    window.procedure = procedure
    system.data(Desktop).own_records.add(int(window))
    return [
        ask(system, procedure, window, Operation.BEHIND, parameters),
        _enter(window, RESULT),
        ask(system, procedure, window, Operation.NEW, parameters),
        present(window),
    ]


@step
def _enter(system: System, window: int, behind: int) -> None:
    _put(system, window, behind)


# Closing


def release(system: System, reference: int) -> None:
    """A title or colour table given as a handle is the Window Manager's."""
    if reference & IS_HANDLE and heap.is_handle(system, reference & ADDRESS_MASK):
        heap.dispose(system, reference & ADDRESS_MASK)


@step
def close(system: System, window: Window) -> Outcome:
    if not is_window(system, window):
        return None
    told = (
        [ask(system, window.procedure, window, Operation.DISPOSE)]
        if is_custom(system, window)
        else []
    )
    return [*told, creation.discard_all(window), _remove(window), screen.settle()]


@step
def _remove(system: System, window: Window) -> None:
    desktop = system.data(Desktop)
    if not definitions.has_own_record(system, window):
        release(system, window.title)
        release(system, window.colours)
    desktop.windows.remove(window)
    _link(system)
    desktop.own_records.discard(window)
    desktop.system_windows.discard(window)
    desktop.shown.pop(window, None)
    desktop.updating.pop(window, None)
    desktop.active, desktop.announced = (
        0 if each == window else each for each in (desktop.active, desktop.announced)
    )
    if quickdraw.get_port(system) == window:
        quickdraw.set_port(system, front(system) or desktop.port)
    quickdraw.close_port(system, window)
    for handle in (
        window.structure,
        window.content,
        window.update,
        *frame_controls_of(system, window),
    ):
        heap.dispose(system, handle)
    if window.auxiliary:
        heap.free(system, window.auxiliary)
    if window.frame & Frame.ALLOCATED:
        heap.free(system, window)


@tool(0x0B0E, cycles=8000)
def close_window(system: System, window: Window) -> Later[None]:
    return close(window)
