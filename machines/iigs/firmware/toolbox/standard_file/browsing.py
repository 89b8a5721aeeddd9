"""Runs the dialog: a modal one of the Dialog Manager's, with a list in it."""

from machines.formats.apple.files import FileType
from machines.iigs.firmware.system import files, gsos, heap, paths
from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    TRUE,
    CallError,
    Later,
    Outcome,
    Pointer,
    Step,
    System,
    call_guest,
    give,
    routine,
    step,
    wait,
)
from machines.iigs.firmware.toolbox.controls.records import INACTIVE
from machines.iigs.firmware.toolbox.dispatcher import call_named
from machines.iigs.firmware.toolbox.editing import Key as EditingKey
from machines.iigs.firmware.toolbox.events import polling
from machines.iigs.firmware.toolbox.events.records import Event, Key, Modifier, What
from machines.iigs.firmware.toolbox.lists import control as list_control
from machines.iigs.firmware.toolbox.lists import members
from machines.iigs.firmware.toolbox.lists.members import ListControl
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Point, Rect
from machines.iigs.firmware.toolbox.standard_file import drawing, replies, templates
from machines.iigs.firmware.toolbox.standard_file.session import (
    Purpose,
    Row,
    Session,
    rows_of,
    scan,
    scratch_of,
)
from machines.iigs.firmware.toolbox.standard_file.templates import Item, Role

ROW_HEIGHT = 10
STANDARD_FILTER_TOO = 0x80000000
_MARGIN = Point(12, 4)  # for the dialog's frame
_WITH_APPLE = {
    ord("o"): Role.OPEN,
    EditingKey.DOWN: Role.OPEN,
    ord("w"): Role.CLOSE,
    EditingKey.UP: Role.CLOSE,
    ord("d"): Role.VOLUMES,
    Key.ESCAPE: Role.VOLUMES,
    ord("n"): Role.NEW_FOLDER,
    ord("s"): Role.SAVE,
}


def _list(system: System) -> ListControl:
    return system.view(ListControl, system.data(Session).list_control)


def _selected(system: System) -> list[Row]:
    rows = rows_of(system)
    return [
        rows[number - 1]
        for number in members.selection(system, _list(system))
        if number <= len(rows)
    ]


# Opening and closing


def run(system: System, x: int, y: int, template: int, name: bytes = b"") -> list[Step]:
    session, scratch, screen = (
        system.data(Session),
        scratch_of(system),
        quickdraw.screen_rect(system),
    )
    box, items = (
        templates.programs(system, template)
        if template
        else templates.ours(system, session.purpose)
    )
    x = max(
        min(x, screen.right - box.width - _MARGIN.x),
        min(_MARGIN.x, (screen.right - box.width) // 2),
    )
    y = min(y, screen.bottom - box.height - _MARGIN.y)
    scratch.rect, session.saved_port = (
        Rect.at(x, y, box.width, box.height),
        quickdraw.get_port(system),
    )
    steps = [call_named("NewModalDialog", scratch.address_of("rect"), TRUE, 0), _opened(RESULT)]
    for item in items:
        steps += _item_steps(system, item, name)
    return [*steps, scan(), _show_rows(""), _turn()]


@step
def _opened(system: System, dialog: int) -> Outcome:
    system.data(Session).dialog = int(dialog)
    quickdraw.set_port(system, dialog)
    quickdraw.init_cursor(system)


def _item_steps(system: System, item: Item, name: bytes) -> list[Step]:
    session, more = system.data(Session), []
    role = templates.role_of(session.purpose, item.number)
    label = dispatcher.address_of(system, drawing.draw_standard_file_label)
    if role == Role.SCROLL_BAR:
        item = Item(item.number, quickdraw.NO_RECT, templates.USER_ITEM | templates.DISABLED)
    elif role == Role.PATH:
        session.path_box, item = (
            tuple(item.rect),
            item._replace(kind=templates.USER_ITEM, descriptor=label),
        )
    elif role == Role.FREE_SPACE:
        kind = templates.USER_ITEM | templates.DISABLED
        session.free_box, item = tuple(item.rect), item._replace(kind=kind, descriptor=label)
    elif role == Role.PROMPT:
        prompt = scratch_of(system).address_of("prompt")
        item = Item(item.number, item.rect, templates.STATIC_TEXT | templates.DISABLED, prompt)
    elif role == Role.NAME:
        item = item._replace(descriptor=name, value=session.longest_name)
    elif role == Role.FILES:
        more = [_add_list(item.rect), _keep_list(RESULT)]
        item = Item(item.number, item.rect, templates.USER_ITEM | templates.DISABLED)
    return [_add_item(*item), *more]


@step
def _add_item(
    system: System, number: int, rect: Rect, kind: int, descriptor: int | bytes, *rest: int
) -> Outcome:
    session, scratch = system.data(Session), scratch_of(system)
    if isinstance(descriptor, bytes):
        descriptor = heap.allocate(system, bytes([len(descriptor)]) + descriptor)
        session.texts.append(descriptor)
    scratch.rect = rect
    return call_named(
        "NewDItem", session.dialog, number, scratch.address_of("rect"), kind, descriptor, *rest
    )


@step
def _add_list(system: System, rect: Rect) -> Outcome:
    session = system.data(Session)
    kind = members.Kind.HONOURS_INACTIVE | members.Kind.SINGLE * (
        session.purpose != Purpose.GET_SEVERAL
    )
    draw = dispatcher.address_of(system, drawing.draw_standard_file_row)
    return list_control.make(
        session.dialog, rect, 0, 0, kind, 1, draw, ROW_HEIGHT, drawing.MEMBER_SIZE, 0
    )


@step
def _keep_list(system: System, control: int) -> None:
    system.data(Session).list_control = int(control)


@step
def _show_rows(system: System, selected: str) -> Outcome:
    session, enabled = system.data(Session), [row.name for row in rows_of(system) if row.is_enabled]
    if not session.list_control:
        raise CallError(templates.BAD_TEMPLATE)
    if selected not in enabled and session.purpose != Purpose.PUT:
        selected = "".join(enabled[:1])
    control = _list(system)
    control.set(members=drawing.store_members(system, selected), count=len(session.rows))
    first = sum(members.selection(system, control)[:1])
    return [list_control.show_from(control, first - control.view + 1, True), drawing.draw_labels()]


@step
def _finish(system: System, *names: str) -> Outcome:
    session, rows = system.data(Session), {row.name: row for row in rows_of(system)}
    for designator in (0, 8):
        paths.set_prefix(system, designator, session.folder)
    error = replies.give(system, [rows.get(name, Row(name, 0, 0, True)) for name in names])
    return [call_named("CloseDialog", session.dialog), _release(error)]


@step
def _release(system: System, error: int) -> None:
    session = system.data(Session)
    quickdraw.set_port(system, session.saved_port)
    for address in (session.scratch, *session.texts):
        heap.free(system, address)
    heap.dispose(system, session.members)
    system.forget(Session)
    if error:
        raise CallError(error)


# Events


@step
def _turn(system: System) -> Outcome:
    session = system.data(Session)
    procedure = dispatcher.address_of(system, filter_standard_file_event) | STANDARD_FILTER_TOO
    rescan = [scan(), _show_rows("")] if session.needs_scan else []
    return [
        *rescan,
        _dim_buttons(),
        call_named("ModalDialog", procedure),
        _tell_hook(RESULT),
        _act(),
    ]


@step
def _dim_buttons(system: System) -> Outcome:
    session, selected, steps = system.data(Session), _selected(system), []
    is_useful = {Role.OPEN: selected, Role.ACCEPT: selected}
    for role in (Role.OPEN, Role.ACCEPT, Role.CLOSE, Role.SAVE, Role.NEW_FOLDER):
        number, is_dim = (
            templates.number_of(session.purpose, role),
            not is_useful.get(role, session.folder),
        )
        if number and session.dimmed.get(number, False) != is_dim:
            session.dimmed[number] = is_dim
            steps += [
                call_named("GetControlDItem", session.dialog, number),
                call_named("HiliteControl", INACTIVE * is_dim, RESULT),
            ]
    return steps


@routine
def filter_standard_file_event(
    system: System, dialog: GrafPort, event: Event, hit: Pointer
) -> Later[bool]:
    """Null events end ModalDialog too, so that the program's hook runs often."""
    system.memory.set_word(hit, 0)
    if event.what == What.NULL:
        return [wait(), give(True)] if system.data(Session).hook else False
    if event.what == What.MOUSE_DOWN:
        point = quickdraw.to_local(dialog, event.where)
        tracking = list_control.press(system, _list(system), point, event.where)
        return [*tracking, _clicked(hit, point)] if tracking else False
    role = _role_of_key(system, event)
    if role is None:
        return False
    if role == Role.NONE:
        return [list_control.handle_key(_list(system), event), give(True)]
    system.memory.set_word(hit, templates.number_of(system.data(Session).purpose, role))
    return True


def _role_of_key(system: System, event: Event) -> Role | None:
    """NONE for a key of the list's, and None for one of the name's."""
    purpose, key = system.data(Session).purpose, event.key
    if key is None:
        return None
    if event.modifiers & Modifier.APPLE and (lower := ord(chr(key).lower()[0])) in _WITH_APPLE:
        return _WITH_APPLE[lower]
    if event.is_cancel:
        return Role.CANCEL
    if key == Key.RETURN:
        return templates.role_of(purpose, 1)
    if key == Key.TAB:
        return Role.VOLUMES
    return Role.NONE if purpose != Purpose.PUT or key in (EditingKey.UP, EditingKey.DOWN) else None


@step
def _clicked(system: System, hit: int, point: Point) -> Outcome:
    session, control = system.data(Session), _list(system)
    (then, before), row = session.last_click, members.number_at(control, point)
    is_double = row and row == before and system.ticks - then <= polling.get_dbl_time(system)
    session.last_click = system.ticks, 0 if is_double else row
    system.memory.set_word(
        hit, templates.number_of(session.purpose, Role.OPEN if is_double else Role.FILES)
    )
    return True


@step
def _tell_hook(system: System, number: int) -> Outcome:
    session, scratch = system.data(Session), scratch_of(system)
    scratch.hit = number
    return session.hook and call_guest(
        session.hook, "ll", session.dialog, scratch.address_of("hit")
    )


@step
def _act(system: System) -> Outcome:
    session, selected = system.data(Session), _selected(system)
    role, folder = templates.role_of(session.purpose, scratch_of(system).hit), session.folder
    if role == Role.CANCEL:
        return _finish()
    if role == Role.OPEN and len(selected) == 1 and selected[0].is_folder:
        return _go_to((*folder, selected[0].name), "")
    if role in (Role.OPEN, Role.ACCEPT) and selected:
        return _finish(*(row.name for row in selected))
    if role in (Role.CLOSE, Role.PATH, Role.VOLUMES) and folder:
        above = () if role == Role.VOLUMES else folder[:-1]
        return _go_to(above, folder[len(above)])
    if role in (Role.SAVE, Role.NEW_FOLDER) and folder:
        text, item = (
            scratch_of(system).address_of("text"),
            templates.number_of(session.purpose, Role.NAME),
        )
        return [call_named("GetIText", session.dialog, item, text), _use_name(role)]
    if role == Role.SAVE and selected:
        return _go_to((selected[0].name,), "")
    return _turn()


@step
def _go_to(system: System, folder: tuple[str, ...], selected: str) -> Outcome:
    """The prefixes follow, since hooks read them."""
    system.data(Session).folder = folder
    for designator in (0, 8):
        paths.set_prefix(system, designator, folder)
    return [scan(), _show_rows(selected), _turn()]


def _alert(system: System, text: str, buttons: str = "^OK") -> Step:
    scratch = scratch_of(system)
    scratch.text = paths.encode(f"43|{text}|{buttons}") + b"\0"
    return call_named("AlertWindow", 0, 0, scratch.address_of("text"))


@step
def _use_name(system: System, role: int) -> Outcome:
    name = paths.decode(system.pascal_string(scratch_of(system).address_of("text")))
    full = (*system.data(Session).folder, name)
    try:
        place = paths.place_of(system, full)
        entry = place.volume.find(place.path)
        if not entry and (":" in name or not place.volume.allows(name)):
            return [
                _alert(system, "A name on this disk can have letters, digits and periods."),
                _turn(),
            ]
        if role == Role.NEW_FOLDER and not entry:
            gsos.guarded(system, files.create, paths.spell(full), file_type=FileType.DIR)
    except CallError as error:
        return [_alert(system, f"The disk can't take that (error ${error.code:02X})."), _turn()]
    if entry.is_folder if entry else role == Role.NEW_FOLDER:
        item = templates.number_of(Purpose.PUT, Role.NAME)
        return [
            call_named("SelectIText", system.data(Session).dialog, item, 0, 0xFF),
            _go_to(full, ""),
        ]
    if role == Role.NEW_FOLDER:
        return [_alert(system, "A file has that name already."), _turn()]
    question = _alert(system, "A file has that name already. Replace it?", "Replace|^Cancel")
    return [question, _replace(name, RESULT)] if entry else _finish(name)


@step
def _replace(system: System, name: str, button: int) -> Outcome:
    return _turn() if button else _finish(name)
