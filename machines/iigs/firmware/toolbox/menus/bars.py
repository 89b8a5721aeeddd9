"""Menu bars: the system's, and those in windows. A bar's `value` is where its titles start."""

import struct

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    Handle,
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
    wait_until,
)
from machines.iigs.firmware.toolbox.controls.records import Control, Proc
from machines.iigs.firmware.toolbox.look import ports
from machines.iigs.firmware.toolbox.look.canvas import (
    Canvas,
    background,
    dot_width,
    drawing,
    foreground,
)
from machines.iigs.firmware.toolbox.menus import panels, templates
from machines.iigs.firmware.toolbox.menus.panels import USUAL_COLOURS, Message
from machines.iigs.firmware.toolbox.menus.records import (
    APPLE_TITLE,
    Menu,
    MenuFlag,
    Menus,
    bar_or_current,
    find_menu,
    menus_of,
    set_menus,
    title_of,
)
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Point, Rect
from machines.iigs.firmware.toolbox.windows import screen
from machines.iigs.firmware.toolbox.windows.records import is_window

HEIGHT = 13
TITLE_START = 10
FLASH_TICKS = 4
_APPLE_WIDTH = 16  # dots
_IN_CURRENT_PORT = 0x80000000  # in a bar's owner
_UNCHANGED = 0x8000  # in a colour, and in a mask for MenuGlobal: clear bits
_AUTOMATIC = (0x0000, 0xFFFF)  # as a menu's width or height


def port_of(system: System, bar: Control) -> GrafPort:
    owner = system.memory.long(system.pointer(bar) + Control.offset_of("owner"))
    if owner & _IN_CURRENT_PORT:
        return quickdraw.port(system)
    return system.view(GrafPort, owner if is_window(system, owner) else system.data(Menus).port)


def colours_of(system: System, bar: Control) -> tuple[int, ...]:
    return (
        struct.unpack("<3H", system.memory.read(bar.colours, 6)) if bar.colours else USUAL_COLOURS
    )


def _is_shown(system: System, bar: Control) -> bool:
    menus = system.data(Menus)
    if bar == menus.system_bar:
        return bool(bar) and not menus.is_bar_hidden
    return bool(bar) and bar.proc != Proc.POP_UP


def _title_width(system: System, menu: Menu) -> int:
    """Most titles bring their own spaces; the others get some."""
    title = title_of(system, menu)
    if title == APPLE_TITLE:
        return _APPLE_WIDTH * dot_width(system) + 4 * (2 - dot_width(system))
    with drawing(system, system.data(Menus).port) as canvas:
        return canvas.width_of(title if title.startswith(b" ") else b" " + title + b" ")


def title_rects(system: System, bar: Control) -> dict[Menu, Rect]:
    """In the bar's port."""
    rect, rects = bar.rect, {}
    left = rect.left + bar.value
    for menu in menus_of(system, bar):
        if not menu.flag & MenuFlag.INVISIBLE:
            menu.title_width = menu.title_width or _title_width(system, menu)
            rects[menu] = Rect(rect.top + 1, left, rect.bottom - 1, left := left + menu.title_width)
    return rects


def _paint_title(canvas: Canvas, menu: Menu, rect: Rect, colours: tuple[int, ...]) -> None:
    pair, title = colours[bool(menu.flag & MenuFlag.SELECTED)], title_of(canvas.system, menu)
    canvas.fill(rect, background(pair))
    if title == APPLE_TITLE:
        canvas.centred_drawing("fruit", rect)
    else:
        canvas.centred_text(rect, title, foreground(pair))
    if menu.flag & MenuFlag.DISABLED:
        canvas.dim(rect, background(pair))


@step
def draw_title(system: System, bar: Control, menu: Menu) -> Outcome:
    if not _is_shown(system, bar) or not (rect := title_rects(system, bar).get(menu)):
        return None
    if not panels.is_custom(menu):
        return _draw_plain_title(bar, menu, rect, False)
    state = 1 if menu.flag & MenuFlag.SELECTED else 0
    told = panels.tell(system, menu, Message.DRAW_TITLE, rect, Point(0, 0), state)
    return ports.within(
        system, port_of(system, bar), lambda: [told, _draw_plain_title(bar, menu, rect, RESULT)]
    )


@step
def _draw_plain_title(system: System, bar: Control, menu: Menu, rect: Rect, is_drawn: bool) -> None:
    if not is_drawn:
        with drawing(system, port_of(system, bar), bar.rect) as canvas:
            _paint_title(canvas, menu, rect, colours_of(system, bar))


def draw(system: System, bar: Control) -> list[Step]:
    if not _is_shown(system, bar):
        return []
    plain, _, outline = colours_of(system, bar)
    with drawing(system, port_of(system, bar)) as canvas:
        canvas.box(bar.rect, background(outline), background(plain))
    return [draw_title(bar, menu) for menu in menus_of(system, bar)]


@step
def select_title(system: System, bar: Control, menu: Menu, is_selected: bool) -> Outcome:
    if not menu or bool(menu.flag & MenuFlag.SELECTED) == is_selected:
        return None
    menu.flag ^= MenuFlag.SELECTED
    return draw_title(bar, menu)


@step
def highlight_title(system: System, number: int, is_selected: bool) -> Outcome:
    """In the current bar. Programs also use it to show a title that they have dimmed."""
    if not (menu := find_menu(system, number)):
        return None
    menu.flag = menu.flag & ~MenuFlag.SELECTED | is_selected * MenuFlag.SELECTED
    return draw_title(bar_or_current(system, 0), menu)


@tool(0x020F, cycles=20_000)
def menu_start_up(system: System, user_id: Word, direct_page: Word) -> Later[None]:
    """It makes an empty system bar, and draws it."""
    system.forget(Menus)
    menus = system.data(Menus)
    menus.user_id, menus.port = user_id, int(ports.new_port(system, heap.SYSTEM_OWNER))
    bar = new_menu_bar(system, 0)
    set_sys_bar(system, bar)
    rect = system.view(Control, bar).rect
    return [*screen.reserve(system, rect, True), *draw(system, system.view(Control, bar))]


@tool(0x030F)
def menu_shut_down(system: System) -> None:
    system.forget(Menus)


@tool(0x290F, cycles=3000)
def menu_new_res(system: System) -> Later[None]:
    menus, width = system.data(Menus), quickdraw.screen_rect(system).width
    bar = system.view(Control, menus.system_bar)
    if system.view(GrafPort, menus.port).port_rect.width != width:
        ports.reset_port(system, menus.port)
        bar.rect = bar.rect._replace(right=width)
    return draw(system, bar)


@tool(0x2F0F)
def init_palette(system: System) -> None:
    """Our emblem needs no colour tables of its own."""


@tool(0x0B0F)
def menu_refresh(system: System, routine: Pointer) -> None:
    """The routine is for when there is no memory to keep what a menu covers; there always is."""


@tool(0x230F)
def menu_global(system: System, mask: Word) -> Word:
    menus = system.data(Menus)
    menus.global_flags = (
        menus.global_flags & mask if mask & _UNCHANGED else menus.global_flags | mask
    )
    return menus.global_flags


@tool(0x1B0F)
def get_menu_mgr_port(system: System) -> Pointer:
    return system.data(Menus).port


@tool(0x150F, cycles=2000)
def new_menu_bar(system: System, window: Long) -> Handle:
    menus = system.data(Menus)
    owner = system.view(GrafPort, window) if is_window(system, window) else None
    width = (owner.port_rect if owner else quickdraw.screen_rect(system)).width
    handle = heap.store(system, bytes(Control.SIZE + 4), menus.user_id or heap.SYSTEM_OWNER)
    rect = Rect(0, 0, HEIGHT, width)
    return system.view(Control, handle).set(
        owner=window or menus.port, rect=rect, value=TITLE_START
    )


@tool(0x430F, cycles=20_000)
def new_menu_bar2(system: System, how: Word, reference: Long, window: Long) -> Handle:
    menus = templates.menus_from_template(system, how, reference)
    bar = new_menu_bar(system, window)
    set_menus(system, bar, menus)
    return bar


@tool(0x110F)
def get_sys_bar(system: System) -> Handle:
    return system.data(Menus).system_bar


@tool(0x120F)
def set_sys_bar(system: System, bar: Handle) -> None:
    heap.master_of(system, bar)
    system.data(Menus).system_bar = system.data(Menus).current_bar = int(bar)


@tool(0x0A0F)
def get_menu_bar(system: System) -> Handle:
    return system.data(Menus).current_bar


@tool(0x390F)
def set_menu_bar(system: System, bar: Handle) -> None:
    system.data(Menus).current_bar = bar or system.data(Menus).system_bar


@step
def _measure(system: System, menu: Menu, width: int, height: int) -> Outcome:
    menu.title_width = menu.title_width if panels.is_custom(menu) else _title_width(system, menu)
    if panels.is_custom(menu):
        return panels.tell(system, menu, Message.SIZE, quickdraw.NO_RECT, Point(0, 0), 0)
    natural = panels.natural_size(system, menu)
    menu.width = natural.x if width in _AUTOMATIC else width
    menu.height = natural.y if height in _AUTOMATIC else height
    return None


@tool(0x1C0F, cycles=3000)
def calc_menu_size(system: System, width: Word, height: Word, number: Word) -> Later[None]:
    menu = find_menu(system, number)
    return _measure(menu, width, height) if menu else None


@tool(0x130F, cycles=5000)
def fix_menu_bar(system: System) -> Later[Word]:
    menus = menus_of(system, system.data(Menus).current_bar)
    return [*(_measure(menu, 0, 0) for menu in menus if not menu.width), give(HEIGHT)]


@tool(0x2A0F, cycles=3000)
def draw_menu_bar(system: System) -> Later[None]:
    return draw(system, bar_or_current(system, 0))


@tool(0x2C0F, cycles=1500)
def hilite_menu(system: System, is_selected: bool, number: Word) -> Later[None]:
    return highlight_title(number, is_selected)


@step
def _invert(system: System, bar: Control) -> None:
    with drawing(system, port_of(system, bar)) as canvas:
        canvas.invert(bar.rect.inset(canvas.dot, 1))


@tool(0x0C0F)
def flash_menu_bar(system: System) -> Later[None]:
    bar = bar_or_current(system, 0)
    return (
        [_invert(bar), wait_until(system.ticks + FLASH_TICKS), _invert(bar)]
        if _is_shown(system, bar)
        else None
    )


@tool(0x450F, cycles=2000)
def hide_menu_bar(system: System) -> Later[None]:
    menus = system.data(Menus)
    menus.is_bar_hidden = True
    return screen.reserve(system, system.view(Control, menus.system_bar).rect, False)


@tool(0x460F, cycles=2000)
def show_menu_bar(system: System) -> Later[None]:
    menus = system.data(Menus)
    menus.is_bar_hidden, bar = False, system.view(Control, menus.system_bar)
    return [*screen.reserve(system, bar.rect, True), *draw(system, bar)]


@tool(0x190F)
def set_m_title_start(system: System, start: Word) -> None:
    bar_or_current(system, 0).value = start & 0x7F


@tool(0x1A0F)
def get_m_title_start(system: System) -> Word:
    return bar_or_current(system, 0).value


@tool(0x170F)
def set_bar_colors(system: System, plain: Word, selected: Word, outline: Word) -> None:
    bar = bar_or_current(system, 0)
    pairs = zip(colours_of(system, bar), (plain, selected, outline), strict=True)
    table = struct.pack("<3H", *(old if new & _UNCHANGED else new for old, new in pairs))
    bar.colours = bar.colours or heap.allocate(system, table)
    system.memory.write(bar.colours, table)


@tool(0x180F)
def get_bar_colors(system: System) -> Long:
    plain, selected, outline = colours_of(system, bar_or_current(system, 0))
    return (outline & 0xF0) << 16 | (selected & 0xFF) << 8 | plain & 0xFF
