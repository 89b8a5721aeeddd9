"""The scroll bar beside a list or a text. Its reference is the control that it scrolls."""

from machines.iigs.firmware.toolbox.calls import RESULT, Outcome, System, step
from machines.iigs.firmware.toolbox.controls import creation, messages, scroll_bars
from machines.iigs.firmware.toolbox.controls.records import INVISIBLE, Extended, Part, Proc
from machines.iigs.firmware.toolbox.look.canvas import dot_width
from machines.iigs.firmware.toolbox.quickdraw import Rect
from machines.iigs.firmware.toolbox.windows.records import Window


def bar_width(system: System) -> int:
    """Without the outline that it shares."""
    return (scroll_bars.THICKNESS - 1) * dot_width(system)


@step
def add_bar(system: System, owner: Extended, beside: Rect, action: int) -> Outcome:
    """Its result is the bar."""
    rect = beside._replace(
        left=beside.right - dot_width(system), right=beside.right + bar_width(system)
    )
    flag = scroll_bars.VERTICAL_BAR | owner.flag & INVISIBLE
    bar = creation.from_parts(
        system.view(Window, owner.owner), 0, rect, Proc.SCROLL_BAR, flag, 0, "H H H", 0, 0, 0
    )
    return [bar, _attach(owner, action, RESULT)]


@step
def _attach(system: System, owner: int, action: int, bar: Extended) -> int:
    return bar.set(action=action, ref_con=owner)


@step
def set_bar(system: System, address: int, value: int, view: int, whole: int) -> Outcome:
    bar, sizes = system.view(Extended, address), scroll_bars.sizes(view, whole)
    if not bar or (bar.value, bar.data) == (value, sizes):
        return None
    bar.set(value=value, data=sizes)
    return messages.draw(bar)


def follow(system: System, owner: Extended, address: int, right: int = 0, down: int = 0) -> None:
    """After its owner has been moved, hidden or shown."""
    if not address:
        return
    bar = system.view(Extended, address)
    messages.invalidate(system, bar)
    bar.set(rect=bar.rect.offset(right, down), flag=bar.flag & ~INVISIBLE | owner.flag & INVISIBLE)
    messages.invalidate(system, bar)


def motion(part: int, line: int, page: int) -> int | None:
    """None for the thumb, after which the bar's value is the place to go."""
    motions: dict[int, int] = {
        Part.UP_ARROW: -line,
        Part.DOWN_ARROW: line,
        Part.PAGE_UP: -page,
        Part.PAGE_DOWN: page,
    }
    return motions.get(part)
