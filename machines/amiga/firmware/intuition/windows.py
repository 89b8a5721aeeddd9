"""Windows, with a frame that can be dragged, closed and put behind."""

from machines.amiga.firmware.calls import A0, A1, A2, D0, D1, D2, D3, INTUITION, Short
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import layers, surfaces, text
from machines.amiga.firmware.graphics.structures import Box, Layer, LayerFlag
from machines.amiga.firmware.intuition import display, gadgets, imagery, messages, screens
from machines.amiga.firmware.intuition.structures import (
    Idcmp,
    NewWindow,
    Screen,
    ScreenFlag,
    Window,
    WindowFlag,
)
from machines.amiga.firmware.system import System
from machines.amiga.firmware.utility import tags_at

SCREENS_PEN, UNCHANGED = 0xFF, 0xFFFFFFFF
BAR_FLAGS = WindowFlag.DRAGBAR | WindowFlag.DEPTHGADGET | WindowFlag.CLOSEGADGET
BUTTON_WIDTH, SIZE_BORDER_RIGHT, SIZE_BORDER_BOTTOM = 20, 18, 9
WA = 0x80000063
WA_FIELDS = {
    1: "left", 2: "top", 3: "width", 4: "height", 5: "detail_pen", 6: "block_pen", 7: "idcmp",
    8: "flags", 9: "first_gadget", 10: "check_mark", 11: "title", 13: "screen", 14: "bitmap",
    22: "screen",
}  # fmt: skip
WA_SCREEN_TITLE, WA_INNER_WIDTH, WA_INNER_HEIGHT = 12, 19, 20
WA_FLAGS = {
    14: WindowFlag.SUPER_BITMAP, 30: WindowFlag.SIZEGADGET, 31: WindowFlag.DRAGBAR,
    32: WindowFlag.DEPTHGADGET, 33: WindowFlag.CLOSEGADGET, 34: WindowFlag.BACKDROP,
    35: WindowFlag.REPORTMOUSE, 37: WindowFlag.BORDERLESS, 38: WindowFlag.ACTIVATE,
    39: WindowFlag.RMBTRAP, 44: WindowFlag.SIZEBBOTTOM, 46: WindowFlag.GIMMEZEROZERO,
}  # fmt: skip


def _borders(screen: Screen, flags: int, title: int) -> list[int]:
    top, left, right, bottom = (screen.borders[4 + side] for side in range(4))
    has_bar = title or flags & BAR_FLAGS
    borders = [0] * 4 if flags & WindowFlag.BORDERLESS else [left, top, right, bottom]
    borders[1] = top + screen.port.text_height + 1 if has_bar else borders[1]
    if flags & WindowFlag.SIZEGADGET and flags & WindowFlag.SIZEBBOTTOM:
        borders[3] = SIZE_BORDER_BOTTOM
    elif flags & WindowFlag.SIZEGADGET:
        borders[2] = SIZE_BORDER_RIGHT
    return borders


def _fitted(screen: Screen, box: Box) -> Box:
    width = min(box.width, screen.width) if box.width > 0 else screen.width - box.left
    height = min(box.height, screen.height) if box.height > 0 else screen.height - box.top
    left, top = min(box.left, screen.width - width), min(box.top, screen.height - height)
    return Box.sized(max(left, 0), max(top, 0), width, height)


def _place(window: Window, box: Box) -> None:
    window.set(left=box.left, top=box.top, width=box.width, height=box.height)
    window.set(inner_width=window.inside.width, inner_height=window.inside.height)


def _give_layers(system: System, window: Window, super_bitmap: int) -> None:
    screen, flags, box = window.screen, window.flags, window.box
    kind = LayerFlag.SMART | LayerFlag.BACKDROP * bool(flags & WindowFlag.BACKDROP)

    def create(box: Box, kind: int) -> Layer:
        layer = layers.create(system, screen.layers, screen.bitmap, box, kind, super_bitmap)
        text.SetFont(system, layer.port, screen.port.font)
        return layer.set(window=window)

    if flags & WindowFlag.GIMMEZEROZERO:
        window.border_port = create(box, kind).port
        box = window.within_borders.moved(box.left, box.top)
    window.layer = create(box, kind | LayerFlag.SUPER * bool(flags & WindowFlag.SUPER_BITMAP))
    window.set(port=window.layer.port, font=screen.port.font)


def _layers(window: Window) -> list[Layer]:
    """From the back."""
    return [window.border_port.layer, window.layer] if window.border_port else [window.layer]


def _open(system: System, wanted: NewWindow, screen: Screen) -> Window:
    window = allocation.new(system, Window).set(screen=screen, flags=wanted.flags)
    window.set(title=wanted.title, first_gadget=wanted.first_gadget, check_mark=wanted.check_mark)
    window.detail_pen = screen.detail_pen if wanted.detail_pen == SCREENS_PEN else wanted.detail_pen
    window.block_pen = screen.block_pen if wanted.block_pen == SCREENS_PEN else wanted.block_pen
    window.screen_title = screen.default_title
    for side, size in enumerate(_borders(screen, wanted.flags, wanted.title)):
        window.borders[side], window.limits[side] = size, wanted.limits[side]
    _place(window, _fitted(screen, Box.sized(wanted.left, wanted.top, wanted.width, wanted.height)))
    _give_layers(system, window, wanted.bitmap)
    screen.first_window = window.set(following=screen.first_window)
    messages.ModifyIDCMP(system, window, wanted.idcmp)
    RefreshWindowFrame(system, window)
    base = display.base_of(system)
    display.move_pointer(system, base.mouse_x, base.mouse_y)
    if wanted.flags & WindowFlag.ACTIVATE:
        ActivateWindow(system, window)
    return window


def open_plain(system: System, screen: Screen, box: Box, flags: int, title: int) -> Window:
    wanted = allocation.new(system, NewWindow).set(flags=flags, title=title, block_pen=1)
    wanted.set(left=box.left, top=box.top, width=box.width, height=box.height)
    window = _open(system, wanted, screen)
    allocation.dispose(system, wanted)
    return window


@INTUITION.call(-204, cycles=15_000, blits=True)
def OpenWindow(system: System, wanted: A0[NewWindow]) -> int:
    tags = system.long(wanted + NewWindow.SIZE) if wanted.flags & WindowFlag.EXTENDED else 0
    return OpenWindowTagList(system, wanted, tags)


@INTUITION.call(-606, cycles=15_000, blits=True)
def OpenWindowTagList(system: System, given: A0[NewWindow], tag_list: A1[int]) -> int:
    tags = {tag - WA: value for tag, value in tags_at(system, tag_list).items()}
    wanted = allocation.new(system, NewWindow).set(detail_pen=SCREENS_PEN, block_pen=SCREENS_PEN)
    if given:
        wanted.copy_from(given)
    if wanted.type & ScreenFlag.CUSTOM <= ScreenFlag.WORKBENCH:
        wanted.screen = 0
    wanted.set(**{name: tags[tag] for tag, name in WA_FIELDS.items() if tag in tags})
    wanted.flags |= sum(flag for tag, flag in WA_FLAGS.items() if tags.get(tag))
    screen = (
        wanted.screen if wanted.screen in display.screens_of(system) else screens.workbench(system)
    )
    left, top, right, bottom = _borders(screen, wanted.flags, wanted.title)
    if WA_INNER_WIDTH in tags:
        wanted.width = left + tags[WA_INNER_WIDTH] + right
    if WA_INNER_HEIGHT in tags:
        wanted.height = top + tags[WA_INNER_HEIGHT] + bottom
    window = _open(system, wanted, screen)
    allocation.dispose(system, wanted)
    SetWindowTitles(system, window, UNCHANGED, tags.get(WA_SCREEN_TITLE, UNCHANGED))
    return window


def is_open(system: System, window: Window) -> bool:
    return any(window in display.windows_of(screen) for screen in display.screens_of(system))


@INTUITION.call(-72, cycles=10_000, blits=True)
def CloseWindow(system: System, window: A0[Window]) -> None:
    if not is_open(system, window):
        return
    for requester in chain(window.first_requester, "older"):
        CloseWindow(system, Window(system, requester.layer.window))
    screen, base, state = window.screen, display.base_of(system), system.data.intuition
    others = [other for other in display.windows_of(screen) if other != window]
    screen.first_window = others[0] if others else 0
    for other, following in zip(others, [*others[1:], 0], strict=False):
        other.following = following
    messages.ModifyIDCMP(system, window, 0)
    for layer in _layers(window):
        layers.DeleteLayer(system, layer)
    system.data.consoles.pop(window, None)
    if window in (state.gadget_window, state.dragged):
        state.gadget = state.gadget_window = state.dragged = 0
    screens.disown(system, window)
    if base.active_window == window:
        base.active_window = 0
        heirs = others or [w for s in display.screens_of(system) for w in display.windows_of(s)]
        ActivateWindow(system, heirs[0] if heirs else Window(system, 0))
    allocation.dispose(system, window)


def buttons_of(window: Window) -> dict[int, Box]:
    """The parts of the title bar, by the flag that asks for each."""
    bar, width = (
        Box(0, 0, window.width, window.borders[1] - 1),
        min(BUTTON_WIDTH, window.width // 4),
    )
    parts = {
        WindowFlag.CLOSEGADGET: bar._replace(right=width),
        WindowFlag.DEPTHGADGET: bar._replace(left=bar.right - width),
        WindowFlag.DRAGBAR: bar,
    }
    return {flag: box for flag, box in parts.items() if window.flags & flag}


def _draw_bar(system: System, window: Window) -> None:
    port, buttons = window.frame_port, buttons_of(window)
    if not window.title and not buttons:
        return
    with imagery.borrowed(system, port):
        surfaces.fill(
            system, port, Box(0, 0, window.width, window.borders[1] - 1), window.block_pen
        )
        left = 4 + (BUTTON_WIDTH if WindowFlag.CLOSEGADGET in buttons else 0)
        port.font = window.font
        imagery.label(system, port, left, 1, system.string(window.title), window.detail_pen)
        if close := buttons.get(WindowFlag.CLOSEGADGET):
            surfaces.fill(system, port, close.inset(close.width // 3, 3), window.detail_pen)
        if depth := buttons.get(WindowFlag.DEPTHGADGET):
            surfaces.fill(system, port, depth, window.block_pen)
            imagery.frame(system, port, depth.inset(4, 2), window.detail_pen)


@INTUITION.call(-456, cycles=3000, blits=True)
def RefreshWindowFrame(system: System, window: A0[Window]) -> None:
    if not window.flags & WindowFlag.BORDERLESS:
        with imagery.borrowed(system, window.frame_port):
            whole = Box(0, 0, window.width, window.height)
            imagery.frame(system, window.frame_port, whole, window.block_pen)
    _draw_bar(system, window)
    gadgets.RefreshGadgets(system, window.first_gadget, window)


@INTUITION.call(-450, cycles=2000)
def ActivateWindow(system: System, window: A0[Window]) -> None:
    base = display.base_of(system)
    if (old := base.active_window) != window:
        if old:
            old.flags &= ~WindowFlag.ACTIVE
            messages.send(system, old, Idcmp.INACTIVEWINDOW)
        base.active_window = window
        if window:
            window.flags |= WindowFlag.ACTIVE
            base.active_screen = window.screen
            messages.send(system, window, Idcmp.ACTIVEWINDOW)
            _show_screen_title(system, window)
    display.show_pointer(system)


def _show_screen_title(system: System, window: Window) -> None:
    if window.flags & WindowFlag.ACTIVE and window.screen.title != window.screen_title:
        screens.draw_bar(system, window.screen.set(title=window.screen_title))


@INTUITION.call(-276, cycles=3000, blits=True)
def SetWindowTitles(
    system: System, window: A0[Window], title: A1[int], screen_title: A2[int]
) -> None:
    if title != UNCHANGED:
        _draw_bar(system, window.set(title=title))
    if screen_title != UNCHANGED:
        window.screen_title, window.screen.title = screen_title, 0
        _show_screen_title(system, window)


@INTUITION.call(-168, cycles=5000, blits=True)
def MoveWindow(system: System, window: A0[Window], right: D0[Short], down: D1[Short]) -> None:
    old = window.box
    _place(window, box := _fitted(window.screen, old.moved(right, down)))
    for layer in _layers(window):
        layers.MoveLayer(system, layer, box.left - old.left, box.top - old.top)


@INTUITION.call(-288, cycles=5000, blits=True)
def SizeWindow(system: System, window: A0[Window], wider: D0[Short], taller: D1[Short]) -> None:
    old, port = window.box, window.frame_port
    if not (box := Box.sized(old.left, old.top, old.width + wider, old.height + taller)):
        return
    with imagery.borrowed(system, port):
        for edge in Box(0, 0, old.width, old.height).without(window.within_borders):
            surfaces.fill(system, port, edge, 0)
    _place(window, box := box & Box(0, 0, window.screen.width, window.screen.height))
    for layer in _layers(window):
        layers.SizeLayer(system, layer, box.width - old.width, box.height - old.height)
    RefreshWindowFrame(system, window)
    messages.send(system, window, Idcmp.NEWSIZE)


@INTUITION.call(-486, cycles=5000, blits=True)
def ChangeWindowBox(
    system: System,
    window: A0[Window],
    left: D0[Short],
    top: D1[Short],
    width: D2[Short],
    height: D3[Short],
) -> None:
    MoveWindow(system, window, -window.left, -window.top)
    SizeWindow(system, window, width - window.width, height - window.height)
    MoveWindow(system, window, left, top)


@INTUITION.call(-312, cycles=5000, blits=True)
def WindowToFront(system: System, window: A0[Window]) -> None:
    for layer in _layers(window):
        layers.UpfrontLayer(system, layer)


@INTUITION.call(-306, cycles=5000, blits=True)
def WindowToBack(system: System, window: A0[Window]) -> None:
    bar = window.screen.bar
    for layer in [*reversed(_layers(window)), *([bar] if bar else [])]:
        layers.BehindLayer(system, layer)


@INTUITION.call(-318)
def WindowLimits(
    system: System,
    window: A0[Window],
    narrowest: D0[Short],
    lowest: D1[Short],
    widest: D2[Short],
    tallest: D3[Short],
) -> bool:
    for index, limit in enumerate((narrowest, lowest, widest, tallest)):
        window.limits[index] = limit or window.limits[index]
    return True


@INTUITION.call(-270, cycles=600)
def SetPointer(
    system: System, window: A0[Window], image: A1[int],
    height: D0[Short], width: D1[Short], x: D2[Short], y: D3[Short],
) -> None:  # fmt: skip
    window.set(pointer=image, pointer_height=height, pointer_width=width, pointer_x=x, pointer_y=y)
    display.show_pointer(system)


@INTUITION.call(-60, cycles=600)
def ClearPointer(system: System, window: A0[Window]) -> None:
    SetPointer(system, window, 0, 0, 0, 0, 0)


@INTUITION.call(-234)
def ReportMouse(system: System, is_wanted: D0[bool], window: A0[Window]) -> None:
    window.flags = window.flags & ~WindowFlag.REPORTMOUSE | WindowFlag.REPORTMOUSE * is_wanted


@INTUITION.call(-366, name="EndRefresh")
@INTUITION.call(-354)
def BeginRefresh(system: System) -> None:
    """No window is ever damaged: see graphics/layers.py."""
