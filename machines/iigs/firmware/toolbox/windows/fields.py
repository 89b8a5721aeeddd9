"""The calls that read and set a window's fields, and those for its information bar."""

import struct

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import dispatcher, quickdraw
from machines.iigs.firmware.toolbox.calls import (
    Handle,
    Later,
    Long,
    Pointer,
    Step,
    System,
    Word,
    tool,
)
from machines.iigs.firmware.toolbox.quickdraw import Point, StoredRect, long_of
from machines.iigs.firmware.toolbox.windows import (
    definitions,
    frames,
    life,
    screen,
    scrolling,
    updates,
)
from machines.iigs.firmware.toolbox.windows.definitions import Request, definable
from machines.iigs.firmware.toolbox.windows.records import (
    LINK_SIZE,
    Desktop,
    Frame,
    Window,
    is_window,
)

SYSTEM_KIND = 0x8000
AUXILIARY_SIZE = 28
_CLEARS = 0x8000  # in WindowGlobal's mask
_OURS = Frame.ALLOCATED | Frame.HIGHLIGHTED | Frame.VISIBLE  # SetWFrame leaves these


def _reshape(system: System, window: Window) -> list[Step]:
    """After a change to the frame alone."""
    content = quickdraw.read_region(system, window.content)
    updates.set_shown(system, window, updates.shown(system, window) & content)
    return [frames.shape(window), screen.refresh()]


@tool(0x200E)
def get_w_mgr_port(system: System) -> Pointer:
    return system.data(Desktop).port


@tool(0x560E)
def window_global(system: System, mask: Word) -> Word:
    desktop = system.data(Desktop)
    desktop.global_flags = (
        desktop.global_flags & mask if mask & _CLEARS else desktop.global_flags | mask
    )
    return desktop.global_flags


@tool(0x580E)
def get_window_mgr_globals(system: System) -> Pointer:
    return definitions.window_globals(system)


@tool(0x4E0E)
def set_window_icons(system: System, font: Long) -> Long:
    """The font is only kept: frames are drawn from our own art."""
    desktop = system.data(Desktop)
    old, desktop.icon_font = desktop.icon_font, desktop.icon_font if font >> 31 else font
    return old


@tool(0x630E)
def get_aux_wind_info(system: System, window: Window) -> Pointer:
    if not window.auxiliary:
        blank = AUXILIARY_SIZE.to_bytes(AUXILIARY_SIZE, "little")
        window.auxiliary = heap.allocate(system, blank, system.data(Desktop).user_id)
    return window.auxiliary


# What every window has


@tool(0x280E)
def set_w_ref_con(system: System, value: Long, window: Window) -> None:
    window.ref_con = value


@tool(0x290E)
def get_w_ref_con(system: System, window: Window) -> Long:
    return window.ref_con if window else 0


@tool(0x2B0E)
def get_w_kind(system: System, window: Window) -> Word:
    return SYSTEM_KIND * get_sys_w_flag(system, window)


@tool(0x4B0E)
def set_sys_window(system: System, window: Pointer) -> None:
    system.data(Desktop).system_windows.add(window)


@tool(0x4C0E)
def get_sys_w_flag(system: System, window: Pointer) -> bool:
    return window in system.data(Desktop).system_windows


@tool(0x2C0E)
def get_w_frame(system: System, window: Window) -> Word:
    return window.frame


@tool(0x2D0E, cycles=2000)
@definable(Request.SET_FRAME)
def set_w_frame(system: System, frame: Word, window: Window) -> Later[None]:
    if not is_window(system, window):
        return None
    window.frame = window.frame & _OURS | frame & ~_OURS
    frames.make_controls(system, window, dispatcher.address_of(system, scrolling.scroll_window))
    return _reshape(system, window)


@tool(0x2E0E)
def get_struct_rgn(system: System, window: Window) -> Handle:
    return window.structure


@tool(0x2F0E)
def get_content_rgn(system: System, window: Window) -> Handle:
    return window.content


@tool(0x300E)
def get_update_rgn(system: System, window: Window) -> Handle:
    return window.update


@tool(0x310E)
def get_def_proc(system: System, window: Window) -> Pointer:
    return window.procedure


@tool(0x320E)
def set_def_proc(system: System, procedure: Pointer, window: Window) -> None:
    window.procedure = procedure or system.data(Desktop).standard_procedure


@tool(0x330E)
def get_w_controls(system: System, window: Window) -> Handle:
    return window.controls


@tool(0x480E)
def get_content_draw(system: System, window: Window) -> Pointer:
    return window.content_draw


@tool(0x490E)
def set_content_draw(system: System, routine: Pointer, window: Window) -> None:
    window.content_draw = routine


# The standard frame's


@tool(0x0D0E, cycles=2000)
@definable(Request.SET_TITLE)
def set_w_title(system: System, title: Long, window: Window) -> Later[None]:
    if not is_window(system, window):
        return None
    if title != window.title:
        life.release(system, window.title)
    window.title = title
    return frames.draw(window)


@tool(0x0E0E)
@definable(Request.GET_TITLE)
def get_w_title(system: System, window: Window) -> Long:
    return window.title


@tool(0x0F0E)
@definable(Request.SET_COLOURS)
def set_frame_color(system: System, table: Long, window: Window) -> Later[None]:
    """Without a window, it sets the colours of all that have none of their own."""
    if not is_window(system, window):
        system.data(Desktop).colours = table
        return None
    window.colours = table
    return frames.draw(window)


@tool(0x100E)
def get_frame_color(system: System, table: Pointer, window: Window) -> None:
    system.memory.write(table, struct.pack("<5H", *frames.colours_of(system, window)))


@tool(0x340E)
@definable(Request.SET_ORIGIN_MASK)
def set_origin_mask(system: System, mask: Word, window: Window) -> None:
    window.origin_mask = mask


@tool(0x370E)
@definable(Request.GET_ZOOM_RECT)
def get_zoom_rect(system: System, window: Window) -> Pointer:
    return window.address_of("zoom_rect")


@tool(0x380E)
@definable(Request.SET_ZOOM_RECT)
def set_zoom_rect(system: System, rect: Pointer, window: Window) -> None:
    window.zoom_rect = quickdraw.read_rect(system, rect)


@tool(0x400E)
@definable(Request.GET_DATA_SIZE)
def get_data_size(system: System, window: Window) -> Long:
    return long_of(window.data_size)


@tool(0x420E)
@definable(Request.GET_MAX_GROW)
def get_max_grow(system: System, window: Window) -> Long:
    return long_of(window.largest)


@tool(0x430E)
@definable(Request.SET_MAX_GROW)
def set_max_grow(system: System, width: Word, height: Word, window: Window) -> None:
    window.largest = Point(width, height)


@tool(0x440E)
@definable(Request.GET_SCROLL)
def get_scroll(system: System, window: Window) -> Long:
    return long_of(window.scroll_step)


@tool(0x450E)
@definable(Request.SET_SCROLL)
def set_scroll(system: System, across: Word, down: Word, window: Window) -> None:
    window.scroll_step = Point(across, down)


@tool(0x460E)
@definable(Request.GET_PAGE)
def get_page(system: System, window: Window) -> Long:
    return long_of(window.page_step)


@tool(0x470E)
@definable(Request.SET_PAGE)
def set_page(system: System, across: Word, down: Word, window: Window) -> None:
    window.page_step = Point(across, down)


# The information bar


@tool(0x160E)
@definable(Request.SET_INFO_DRAW)
def set_info_draw(system: System, routine: Pointer, window: Window) -> None:
    window.info_draw = routine


@tool(0x4A0E)
@definable(Request.GET_INFO_DRAW)
def get_info_draw(system: System, window: Window) -> Pointer:
    return window.info_draw


@tool(0x350E)
@definable(Request.GET_INFO_REF_CON)
def get_info_ref_con(system: System, window: Window) -> Long:
    return window.info_ref_con


@tool(0x360E)
@definable(Request.SET_INFO_REF_CON)
def set_info_ref_con(system: System, value: Long, window: Window) -> None:
    window.info_ref_con = value


@tool(0x4F0E)
@definable(Request.GET_INFO_RECT)
def get_rect_info(system: System, result: StoredRect, window: Window) -> None:
    result.value = frames.info_rect(system, window)


@tool(0x500E, cycles=2000)
def start_info_drawing(system: System, result: StoredRect, window: Window) -> None:
    frames.begin_drawing(system, window)
    if not definitions.has_own_record(system, window):
        result.value = frames.info_rect(system, window)


@tool(0x510E, cycles=1000)
def end_info_drawing(system: System) -> None:
    frames.end_drawing(system)


@tool(0x550E, cycles=2000)
@definable(Request.DRAW_INFO)
def draw_info_bar(system: System, window: Window) -> Later[None]:
    if not is_window(system, window) or not updates.shown(system, window):
        return None
    frames.clear_info(system, window)
    return frames.draw_info(window)


@tool(0x6A0E, cycles=3000)
def resize_info_bar(system: System, flags: Word, height: Word, window: Window) -> Later[None]:
    if not is_window(system, window):
        return None
    window.info_height = height
    return _reshape(system, window)


@tool(0x5A0E, cycles=2000)
def start_frame_drawing(system: System, record: Pointer) -> None:
    """Definition procedures pass the record, and others the port."""
    frames.begin_drawing(
        system, system.view(Window, record if is_window(system, record) else record + LINK_SIZE)
    )


@tool(0x5B0E, cycles=1000)
def end_frame_drawing(system: System) -> None:
    frames.end_drawing(system)
