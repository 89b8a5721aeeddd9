"""Screens."""

from machines.amiga.firmware.calls import A0, A1, D0, D1, INTUITION, OutOfMemory, Short, UShort
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.exec.structures import Memf
from machines.amiga.firmware.graphics import (
    blits,
    colours,
    copper,
    drawing,
    layers,
    surfaces,
    text,
    views,
)
from machines.amiga.firmware.graphics.structures import (
    Box,
    LayerFlag,
    Mode,
    RasInfo,
    TextAttr,
    TextFont,
)
from machines.amiga.firmware.intuition import display, imagery
from machines.amiga.firmware.intuition.structures import NewScreen, Screen, ScreenFlag
from machines.amiga.firmware.system import System
from machines.amiga.firmware.utility import tags_at

DEEPEST, DEEPEST_HIRES = 6, 4
BORDERS = 1, 5, 2, 4, 2, 4, 4, 2
WORKBENCH_TITLE = "Workbench"
END_OF_COLOURS = 0xFFFF
SA = 0x80000020
SA_FIELDS = {
    1: "left", 2: "top", 3: "width", 4: "height", 5: "depth", 6: "detail_pen", 7: "block_pen",
    8: "title", 11: "font", 14: "bitmap", 18: "modes",
}  # fmt: skip
SA_COLORS, SA_SHOWTITLE = 9, 22
SA_FLAGS = {14: ScreenFlag.CUSTOMBITMAP, 23: ScreenFlag.BEHIND, 24: ScreenFlag.QUIET}
DRAW_INFO_PENS = 0, 1, 1, 1, 1, 1, 0, 0, 1, END_OF_COLOURS


def own(system: System, owner: int, vector: int) -> int:
    """The memory goes when the screen or window does."""
    system.data.intuition.owned.setdefault(int(owner), []).append(vector)
    return vector


def disown(system: System, owner: int) -> None:
    for vector in system.data.intuition.owned.pop(owner, []):
        allocation.FreeVec(system, vector)


def _restack(system: System, screens: list[Screen]) -> None:
    base = display.base_of(system)
    base.first_screen = screens[0] if screens else 0
    for screen, following in zip(screens, [*screens[1:], 0], strict=False):
        screen.following = following
    if base.active_screen not in screens:
        base.active_screen = base.first_screen
    display.RethinkDisplay(system)
    display.move_pointer(system, base.mouse_x, base.mouse_y)


def _others(system: System, screen: Screen) -> list[Screen]:
    return [other for other in display.screens_of(system) if other != screen]


def _give_bitmap(system: System, screen: Screen, wanted: NewScreen) -> None:
    if wanted.flags & ScreenFlag.CUSTOMBITMAP and wanted.bitmap:
        screen.bitmap.copy_from(wanted.bitmap)
        return
    screen.flags &= ~ScreenFlag.CUSTOMBITMAP
    blits.InitBitMap(system, screen.bitmap, wanted.depth, screen.width, screen.height)
    try:
        blits.give_planes(system, screen.bitmap, Memf.CHIP)
    except OutOfMemory:
        allocation.dispose(system, screen)
        raise


def _give_view_port(system: System, screen: Screen, modes: int) -> None:
    port = screen.view_port
    views.InitVPort(system, port)
    raster = RasInfo(system, own(system, screen, allocation.vector(system, RasInfo.SIZE)))
    port.set(modes=modes | Mode.SPRITES, width=screen.width, height=screen.height)
    port.set(
        raster=raster.set(bitmap=screen.bitmap), colours=colours.GetColorMap(system, copper.COLOURS)
    )


def _give_port(system: System, screen: Screen, font: TextAttr) -> None:
    port = screen.port
    drawing.InitRastPort(system, port)
    port.bitmap = screen.bitmap
    text.SetFont(system, port, TextFont(system, font and text.OpenFont(system, font)))
    screen.font = own(system, screen, allocation.vector(system, TextAttr.SIZE))
    text.AskFont(system, port, screen.font)
    screen.bar_height = port.text_height + 2
    for index, size in enumerate(BORDERS):
        screen.borders[index] = size


def _open(system: System, wanted: NewScreen) -> Screen:
    modes, graphics = wanted.modes, surfaces.base_of(system)
    if not 0 < wanted.depth <= (DEEPEST_HIRES if modes & Mode.HIRES else DEEPEST):
        system.machine.setup.notify(f"the program wants {wanted.depth} bitplanes, which needs AGA")
        return Screen(system, 0)
    screen = allocation.new(system, Screen).set(left=wanted.left, top=wanted.top)
    screen.width = wanted.width if wanted.width > 0 else 320 << bool(modes & Mode.HIRES)
    full_height = (graphics.normal_rows << bool(modes & Mode.LACE)) - wanted.top
    screen.height = wanted.height if wanted.height > 0 else full_height
    screen.set(
        flags=wanted.flags | ScreenFlag.SHOWTITLE, title=wanted.title, default_title=wanted.title
    )
    screen.set(detail_pen=wanted.detail_pen, block_pen=wanted.block_pen)
    _give_bitmap(system, screen, wanted)
    _give_view_port(system, screen, modes)
    _give_port(system, screen, TextAttr(system, wanted.font))
    if not screen.flags & ScreenFlag.QUIET:
        box = Box(0, 0, screen.width, screen.bar_height + 1)
        screen.bar = layers.create(system, screen.layers, screen.bitmap, box, LayerFlag.SIMPLE)
        text.SetFont(system, screen.bar.port, screen.port.font)
        draw_bar(system, screen)
    others = _others(system, screen)
    _restack(system, [*others, screen] if screen.flags & ScreenFlag.BEHIND else [screen, *others])
    return screen


def draw_bar(system: System, screen: Screen) -> None:
    if screen.bar:
        port = screen.bar.port
        surfaces.fill(system, port, Box(0, 0, screen.width, screen.bar_height), screen.block_pen)
        imagery.label(system, port, BORDERS[1], 1, system.string(screen.title), screen.detail_pen)


@INTUITION.call(-198, cycles=20_000, blits=True)
def OpenScreen(system: System, wanted: A0[NewScreen]) -> int:
    tags = system.long(wanted + NewScreen.SIZE) if wanted.flags & ScreenFlag.EXTENDED else 0
    return OpenScreenTagList(system, wanted, tags)


@INTUITION.call(-612, cycles=20_000, blits=True)
def OpenScreenTagList(system: System, given: A0[NewScreen], tag_list: A1[int]) -> int:
    tags = {tag - SA: value for tag, value in tags_at(system, tag_list).items()}
    wanted = allocation.new(system, NewScreen).set(depth=1, block_pen=1, flags=ScreenFlag.CUSTOM)
    try:
        if given:
            wanted.copy_from(given)
        wanted.set(**{name: tags[tag] for tag, name in SA_FIELDS.items() if tag in tags})
        wanted.flags |= sum(flag for tag, flag in SA_FLAGS.items() if tags.get(tag))
        screen = _open(system, wanted)
    finally:
        allocation.dispose(system, wanted)
    if screen and not tags.get(SA_SHOWTITLE, True):
        ShowTitle(system, screen, False)
    for address in range(start := tags.get(SA_COLORS, 0), start and start + 8 * copper.COLOURS, 8):
        pen, *levels = (system.word(address + 2 * index) for index in range(4))
        if pen == END_OF_COLOURS or not screen:
            break
        colours.SetRGB4(system, screen.view_port, pen, *levels)
    return screen


@INTUITION.call(-66, cycles=10_000, blits=True)
def CloseScreen(system: System, screen: A0[Screen]) -> bool:
    if screen not in display.screens_of(system):
        return False
    base, port = display.base_of(system), screen.view_port
    if base.active_window in display.windows_of(screen):
        base.active_window = 0
    _restack(system, _others(system, screen))
    if screen.bar:
        allocation.dispose(system, screen.bar.port)
        allocation.dispose(system, screen.bar)
    if not screen.flags & ScreenFlag.CUSTOMBITMAP:
        blits.free_planes(system, screen.bitmap)
    views.FreeVPortCopLists(system, port)
    colours.FreeColorMap(system, port.colours)
    disown(system, screen)
    allocation.dispose(system, screen)
    if screen == system.data.intuition.workbench:
        system.data.intuition.workbench = 0
    return True


def workbench(system: System) -> Screen:
    """The screen of consoles, and of windows that have none of their own. It has no icons."""
    state = system.data.intuition
    if not state.workbench:
        wanted = allocation.new(system, NewScreen).set(depth=2, block_pen=1, modes=Mode.HIRES)
        wanted.set(flags=ScreenFlag.WORKBENCH, title=allocation.new_string(system, WORKBENCH_TITLE))
        state.workbench = int(_open(system, wanted))
        own(system, state.workbench, wanted.title)
        allocation.dispose(system, wanted)
    return Screen(system, state.workbench)


@INTUITION.call(-210, blits=True)
def OpenWorkBench(system: System) -> int:
    return workbench(system)


@INTUITION.call(-78, blits=True)
def CloseWorkBench(system: System) -> bool:
    screen = Screen(system, system.data.intuition.workbench)
    return bool(screen) and not screen.first_window and CloseScreen(system, screen)


@INTUITION.call(-252, cycles=8000)
def ScreenToFront(system: System, screen: A0[Screen]) -> None:
    if screen in display.screens_of(system):
        _restack(system, [screen, *_others(system, screen)])


@INTUITION.call(-246, cycles=8000)
def ScreenToBack(system: System, screen: A0[Screen]) -> None:
    if screen in display.screens_of(system):
        _restack(system, [*_others(system, screen), screen])


@INTUITION.call(-342, cycles=8000)
def WBenchToFront(system: System) -> bool:
    ScreenToFront(system, Screen(system, system.data.intuition.workbench))
    return bool(system.data.intuition.workbench)


@INTUITION.call(-336, cycles=8000)
def WBenchToBack(system: System) -> bool:
    ScreenToBack(system, Screen(system, system.data.intuition.workbench))
    return bool(system.data.intuition.workbench)


@INTUITION.call(-162, cycles=8000)
def MoveScreen(system: System, screen: A0[Screen], right: D0[Short], down: D1[Short]) -> None:
    lowest = surfaces.base_of(system).normal_rows * copper.scale(screen.view_port)[1]
    screen.top = min(max(screen.top + down, min(screen.top, 0)), lowest)
    _restack(system, display.screens_of(system))


@INTUITION.call(-282, blits=True)
def ShowTitle(system: System, screen: A0[Screen], is_shown: D0[bool]) -> None:
    """Whether the bar is in front of backdrop windows."""
    screen.flags = screen.flags & ~ScreenFlag.SHOWTITLE | ScreenFlag.SHOWTITLE * is_shown
    if bar := screen.bar:
        bar.flags = bar.flags & ~LayerFlag.BACKDROP | LayerFlag.BACKDROP * (not is_shown)
        layers.BehindLayer(system, bar)


@INTUITION.call(-426, blits=True)
def GetScreenData(
    system: System, buffer: A0[int], size: D0[UShort], kind: D1[UShort], screen: A1[Screen]
) -> bool:
    source = screen if kind & ScreenFlag.CUSTOM == ScreenFlag.CUSTOM else workbench(system)
    system.write(buffer, system.read(source, min(size, Screen.SIZE)))
    return True


@INTUITION.call(-510, blits=True)
def LockPubScreen(system: System, name: A0[str]) -> int:
    return workbench(system) if name.lower() in ("", WORKBENCH_TITLE.lower()) else 0


@INTUITION.call(-696, name="FreeScreenDrawInfo")
@INTUITION.call(-516)
def UnlockPubScreen(system: System) -> None:
    """Both last as long as their screen."""


@INTUITION.call(-690)
def GetScreenDrawInfo(system: System, screen: A0[Screen]) -> int:
    info = own(system, screen, allocation.vector(system, 80))
    pens, font = info + 56, screen.port.font
    resolution = 44 // copper.scale(screen.view_port)[0], 44 // copper.scale(screen.view_port)[1]
    pointers = (*divmod(pens, 1 << 16), *divmod(font, 1 << 16))
    system.set_words(
        info, (1, len(DRAW_INFO_PENS) - 1, *pointers, screen.bitmap.depth, *resolution)
    )
    system.set_words(pens, DRAW_INFO_PENS)
    return info


@INTUITION.call(-96)
def DisplayBeep(system: System) -> None:
    system.machine.print("\a")
