"""Pop-up menus, and the control that holds one. The control's value is the chosen item's ID."""

import enum

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import long, pointer, word
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Integer,
    Later,
    Long,
    Outcome,
    System,
    Word,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.controls import messages
from machines.iigs.firmware.toolbox.controls.kinds import Kind, kind
from machines.iigs.firmware.toolbox.controls.records import (
    INACTIVE,
    Control,
    Extended,
    Part,
    Proc,
    Template,
)
from machines.iigs.firmware.toolbox.events import mouse
from machines.iigs.firmware.toolbox.events.records import Event
from machines.iigs.firmware.toolbox.look.canvas import BLACK, WHITE, Canvas, dot_width, drawing
from machines.iigs.firmware.toolbox.menus import bars, choosing, panels, templates
from machines.iigs.firmware.toolbox.menus.panels import ITEM_HEIGHT, MARK_WIDTH, USUAL_COLOURS
from machines.iigs.firmware.toolbox.menus.records import Menu, MenuFlag, items_of, title_of
from machines.iigs.firmware.toolbox.quickdraw import Point, Rect, RectField, Region

_MENU_IS_TEXT = 0x0004  # in `more_flags`
_ARROW_WIDTH = 11  # dots


class Flag(enum.IntEnum):
    RIGHT_JUSTIFIED_RESULT = 0x01
    RIGHT_JUSTIFIED_TITLE = 0x02
    NO_RESULT = 0x08
    NO_TITLE = 0x10
    ARROW = 0x80


class PopUpRecord(Extended):
    menu = pointer(at=Control.SIZE)
    menu_end = long()
    box = RectField()
    title_width = word(at=Extended.SIZE)


@step
def pop_up(system: System, menu: Menu, selection: int, corner: Point, width: int) -> Outcome:
    """With the selected item at a global point, as far as the screen allows. The result is the
    ID of the item chosen, or zero."""
    items, size = items_of(system, menu), panels.size_of(system, menu)
    index = next((n for n, item in enumerate(items) if item.id == selection), 0)
    heights = [panels.height_of(system, item) for item in items]
    top, lowest = corner.y - sum(heights[:index]), quickdraw.screen_rect(system).bottom - 3
    top = max(min(top, lowest - size.y), bars.HEIGHT + 1)
    fitting = (lowest - top) // ITEM_HEIGHT
    hidden = max(0, min(index - (corner.y - top) // ITEM_HEIGHT, len(items) - fitting))
    rect = Rect.at(corner.x, top, max(size.x, width), size.y)
    shown = panels.show(menu, rect, hidden, USUAL_COLOURS)
    followed = choosing.follow(system.view(Control, 0), mouse.position(system))
    return [shown, followed, _identify(RESULT), _close(RESULT)]


@step
def _identify(system: System, number: int) -> Outcome:
    return panels.id_of(number) if panels.can_choose(system, number) else 0


@step
def _close(system: System, item: int) -> int:
    panels.hide(system)
    return item


@tool(0x3C0F, cycles=3000)
def pop_up_menu_select(
    system: System, selection: Word, x: Integer, y: Integer, flag: Word, menu: Menu
) -> Later[Word]:
    return pop_up(menu, selection, Point(x + dot_width(system), y + 1), 0)


@tool(0x3B0F)
def get_pop_up_def_proc(system: System) -> Long:
    return Proc.POP_UP


def _box(system: System, control: Extended) -> Rect:
    """With its outline, but not its shadow."""
    rect, record = control.rect, system.view(PopUpRecord, control)
    return Rect(
        rect.top, rect.left + record.title_width, rect.bottom - 1, rect.right - dot_width(system)
    )


def _menu(system: System, control: Extended) -> Menu:
    return system.view(Menu, system.view(PopUpRecord, control).menu)


@kind(Proc.POP_UP)
class PopUp(Kind):
    size = PopUpRecord.SIZE
    part = Part.BUTTON

    def create(self, system: System, control: Extended, template: Template) -> None:
        record, rect, how = system.view(PopUpRecord, control), control.rect, control.more_flags
        title_width, reference, control.value = template.parameters("H", "I", "H")
        if how & _MENU_IS_TEXT:
            menu = templates.menu_from_lines(system, reference)
        else:
            menu = templates.menu_from_template(system, how, reference)
        with drawing(system) as canvas:
            natural = 0 if control.flag & Flag.NO_TITLE else canvas.width_of(title_of(system, menu))
        record.set(menu=menu, title_width=title_width or natural)
        arrow = _ARROW_WIDTH if control.flag & Flag.ARROW else 0
        width = (
            record.title_width
            + panels.natural_size(system, menu).x
            + (3 + arrow) * dot_width(system)
        )
        control.rect = rect._replace(
            bottom=rect.bottom or rect.top + ITEM_HEIGHT + 2, right=rect.right or rect.left + width
        )
        record.box = _box(system, control)

    def dispose(self, system: System, control: Extended) -> None:
        if heap.is_handle(system, menu := _menu(system, control)):
            heap.dispose(system, menu)

    def draw(self, system: System, control: Extended) -> None:
        menu, box = _menu(system, control), _box(system, control)
        label = box._replace(left=control.rect.left, right=box.left)
        with drawing(system, clip=control.rect) as canvas:
            if not control.flag & Flag.NO_TITLE:
                title = title_of(system, menu)
                is_right = control.flag & Flag.RIGHT_JUSTIFIED_TITLE
                canvas.erase(label)
                canvas.text(
                    label.right - canvas.width_of(title) if is_right else label.left,
                    label,
                    title,
                    BLACK,
                )
            canvas.box(box, BLACK, WHITE)
            canvas.fill(Region.of(box.offset(canvas.dot, 1)) - box, BLACK)
        with drawing(system, clip=box.inset(dot_width(system), 1)) as canvas:
            self._draw_result(canvas, control, menu, box)

    def _draw_result(self, canvas: Canvas, control: Extended, menu: Menu, box: Rect) -> None:
        for item in items_of(canvas.system, menu):
            if item.id == control.value and not control.flag & Flag.NO_RESULT:
                spare = box.width - canvas.width_of(title_of(canvas.system, item)) - 3 * canvas.dot
                is_right = control.flag & Flag.RIGHT_JUSTIFIED_RESULT
                indent = spare if is_right else max(min(MARK_WIDTH, spare // 2), 0) + canvas.dot
                panels.draw_label(canvas, item, box, box.left + indent, BLACK)
        if control.flag & Flag.ARROW:
            corner = box._replace(left=box.right - _ARROW_WIDTH * canvas.dot)
            canvas.fill(corner, WHITE)
            canvas.centred_drawing("more-below", corner)
        if control.highlight == INACTIVE or menu.flag & MenuFlag.DISABLED:
            canvas.dim(box, WHITE)

    def track(self, system: System, control: Extended, point: Point, action: int) -> Outcome:
        inside = _box(system, control).inset(dot_width(system), 1)
        corner = quickdraw.to_global(quickdraw.port(system), inside.corner)
        return [
            pop_up(_menu(system, control), control.value, corner, inside.width),
            _choose(control, RESULT),
        ]

    def key(self, system: System, control: Extended, event: Event) -> Outcome:
        found = choosing.with_key(system, control, event)
        return _choose(control, found[1].id) if found else Part.NONE


@step
def _choose(system: System, control: Extended, item: int) -> Outcome:
    """The part that is reported is the item's ID."""
    return [messages.set_value(control, item), give(item)] if item else Part.NONE
