"""Intuition's structures and constants."""

import enum

from machines.amiga.firmware.exec.structures import Library, Message, MsgPort
from machines.amiga.firmware.graphics.structures import (
    BitMap,
    Box,
    Layer,
    LayerInfo,
    RastPort,
    TextAttr,
    TextFont,
    View,
    ViewPort,
)
from machines.core.structures import Inner, Number, Numbers, Pointer, Skip, Structure


class Idcmp(enum.IntEnum):
    NEWSIZE = 0x2
    MOUSEBUTTONS = 0x8
    MOUSEMOVE = 0x10
    GADGETDOWN = 0x20
    GADGETUP = 0x40
    REQSET = 0x80
    MENUPICK = 0x100
    CLOSEWINDOW = 0x200
    RAWKEY = 0x400
    REQCLEAR = 0x1000
    DISKINSERTED = 0x8000
    DISKREMOVED = 0x10000
    ACTIVEWINDOW = 0x40000
    INACTIVEWINDOW = 0x80000
    DELTAMOVE = 0x100000
    VANILLAKEY = 0x200000
    INTUITICKS = 0x400000


class WindowFlag(enum.IntEnum):
    SIZEGADGET = 0x1
    DRAGBAR = 0x2
    DEPTHGADGET = 0x4
    CLOSEGADGET = 0x8
    SIZEBBOTTOM = 0x20
    SIMPLE_REFRESH = 0x40
    SUPER_BITMAP = 0x80
    BACKDROP = 0x100
    REPORTMOUSE = 0x200
    GIMMEZEROZERO = 0x400
    BORDERLESS = 0x800
    ACTIVATE = 0x1000
    ACTIVE = 0x2000
    RMBTRAP = 0x10000
    NOCAREREFRESH = 0x20000
    EXTENDED = 0x40000


class ScreenFlag(enum.IntEnum):
    WORKBENCH = 0x1
    CUSTOM = 0xF
    SHOWTITLE = 0x10
    CUSTOMBITMAP = 0x40
    BEHIND = 0x80
    QUIET = 0x100
    EXTENDED = 0x1000


class Placed(Structure):
    """What most of Intuition's objects have after their first link."""

    left = Number("h", at=4)
    top = Number("h")
    width = Number("h")
    height = Number("h")

    @property
    def box(self) -> Box:
        return Box.sized(self.left, self.top, self.width, self.height)


class IntuiText(Structure):
    pen = Number("B")
    paper = Number("B")
    mode = Number("B")
    left = Number("h", at=4)
    top = Number("h")
    font = Pointer(lambda: TextAttr)
    text = Number("I")
    following: "Pointer[IntuiText]" = Pointer(lambda: IntuiText)


class Border(Structure):
    left = Number("h")
    top = Number("h")
    pen = Number("B")
    paper = Number("B")
    mode = Number("B")
    count = Number("B")
    points = Number("I")
    following: "Pointer[Border]" = Pointer(lambda: Border)


class Image(Structure):
    left = Number("h")
    top = Number("h")
    width = Number("h")
    height = Number("h")
    depth = Number("h")
    data = Number("I")
    plane_pick = Number("B")
    plane_on_off = Number("B")
    following: "Pointer[Image]" = Pointer(lambda: Image)


class GadgetFlag(enum.IntEnum):
    HIGHLIGHT = 0x3  # complement, box, image or none
    IMAGE = 0x4
    RELBOTTOM = 0x8
    RELRIGHT = 0x10
    RELWIDTH = 0x20
    RELHEIGHT = 0x40
    SELECTED = 0x80
    DISABLED = 0x100


class Activation(enum.IntEnum):
    RELVERIFY = 0x1
    IMMEDIATE = 0x2
    ENDGADGET = 0x4
    FOLLOWMOUSE = 0x8
    TOGGLESELECT = 0x100
    LONGINT = 0x800


class GadgetType(enum.IntEnum):
    BOOLEAN = 1
    PROPORTIONAL = 3
    STRING = 4
    MASK = 7


class Gadget(Placed):
    following: "Pointer[Gadget]" = Pointer(lambda: Gadget, at=0)
    flags = Number("H", at=12)
    activation = Number("H")
    type = Number("H")
    render = Number("I")
    select_render = Number("I")
    text = Pointer(lambda: IntuiText)
    special = Number("I", at=34)
    number = Number("H")
    user_data = Number("I")


class PropInfo(Structure):
    AUTOKNOB, FREE_ACROSS, FREE_DOWN, BORDERLESS = 1, 2, 4, 8

    flags = Number("H")
    pots = Numbers("H", 2)  # across and down
    bodies = Numbers("H", 2)


class StringInfo(Structure):
    buffer = Number("I")
    cursor = Number("h", at=8)
    room = Number("h")
    first_shown = Number("h")
    length = Number("h", at=16)
    value = Number("i", at=28)


class MenuItem(Placed):
    CHECKIT, TEXT, COMMSEQ, TOGGLE, ENABLED, CHECKED = 0x1, 0x2, 0x4, 0x8, 0x10, 0x100

    following: "Pointer[MenuItem]" = Pointer(lambda: MenuItem, at=0)
    flags = Number("H", at=12)
    excludes = Number("I")
    fill = Number("I")
    command = Number("B", at=26)
    first: "Pointer[MenuItem]" = Pointer(lambda: MenuItem, at=28)
    next_selected = Number("H")


class Menu(Placed):
    ENABLED = 1

    following: "Pointer[Menu]" = Pointer(lambda: Menu, at=0)
    flags = Number("H", at=12)
    name = Number("I")
    first = Pointer(lambda: MenuItem)


class Requester(Placed):
    PREDRAWN, ACTIVE = 0x2, 0x2000

    older: "Pointer[Requester]" = Pointer(lambda: Requester, at=0)
    first_gadget = Pointer(lambda: Gadget, at=16)
    border = Pointer(lambda: Border)
    text = Pointer(lambda: IntuiText)
    flags = Number("H")
    background = Number("B")
    layer = Pointer(lambda: Layer, at=32)
    bitmap = Pointer(lambda: BitMap, at=68)
    window = Number("I")
    _1 = Skip(36)


class NewScreen(Structure):
    left = Number("h")
    top = Number("h")
    width = Number("h")
    height = Number("h")
    depth = Number("h")
    detail_pen = Number("B")
    block_pen = Number("B")
    modes = Number("H")
    flags = Number("H")
    font = Number("I")
    title = Number("I")
    bitmap = Number("I", at=28)


class Screen(Structure):
    following: "Pointer[Screen]" = Pointer(lambda: Screen)
    first_window: "Pointer[Window]" = Pointer(lambda: Window)
    left = Number("h")
    top = Number("h")
    width = Number("h")
    height = Number("h")
    mouse_y = Number("h")
    mouse_x = Number("h")
    flags = Number("H")
    title = Number("I")
    default_title = Number("I")
    bar_height = Number("B")
    borders = Numbers("B", 8)  # of the bar and of menus; then of windows: top, left, right, bottom
    font = Pointer(lambda: TextAttr, at=40)
    view_port = Inner(ViewPort)
    port = Inner(RastPort)
    bitmap = Inner(BitMap)
    layers = Inner(LayerInfo)
    detail_pen = Number("B", at=330)
    block_pen = Number("B")
    bar = Pointer(lambda: Layer, at=334)
    _1 = Skip(8)


class NewWindow(Structure):
    left = Number("h")
    top = Number("h")
    width = Number("h")
    height = Number("h")
    detail_pen = Number("B")
    block_pen = Number("B")
    idcmp = Number("I")
    flags = Number("I")
    first_gadget = Number("I")
    check_mark = Number("I")
    title = Number("I")
    screen = Pointer(lambda: Screen)
    bitmap = Number("I")
    limits = Numbers("H", 4)
    type = Number("H")


class IntuiMessage(Message):
    kind = Number("I")
    code = Number("H")
    qualifier = Number("H")
    item = Number("I")
    x = Number("h")
    y = Number("h")
    seconds = Number("I")
    microseconds = Number("I")
    window = Number("I")
    sibling: "Pointer[IntuiMessage]" = Pointer(lambda: IntuiMessage)
    dead_keys = Number("I")  # ours: what a RAWKEY message's item points to


class Window(Placed):
    following: "Pointer[Window]" = Pointer(lambda: Window, at=0)
    mouse_y = Number("h", at=12)
    mouse_x = Number("h")
    limits = Numbers("H", 4)
    flags = Number("I")
    menus = Pointer(lambda: Menu)
    title = Number("I")
    first_requester = Pointer(lambda: Requester)
    requester_count = Number("h", at=44)
    screen = Pointer(lambda: Screen)
    port = Pointer(lambda: RastPort)
    borders = Numbers("b", 4)  # left, top, right, bottom
    border_port = Pointer(lambda: RastPort)
    first_gadget = Pointer(lambda: Gadget)
    pointer = Number("I", at=74)
    pointer_height = Number("B")
    pointer_width = Number("B")
    pointer_x = Number("b")
    pointer_y = Number("b")
    idcmp = Number("I")
    user_port = Pointer(lambda: MsgPort)
    reply_port = Pointer(lambda: MsgPort)
    first_message = Pointer(lambda: IntuiMessage)
    detail_pen = Number("B")
    block_pen = Number("B")
    check_mark = Number("I")
    screen_title = Number("I")
    inner_mouse_x = Number("h")
    inner_mouse_y = Number("h")
    inner_width = Number("h")
    inner_height = Number("h")
    user_data = Number("I", at=120)
    layer = Pointer(lambda: Layer)
    font = Pointer(lambda: TextFont)
    own_port = Pointer(lambda: MsgPort, at=136)  # ours: the user port, if Intuition made it
    parent: "Pointer[Window]" = Pointer(lambda: Window)  # ours: whose requester this one shows

    @property
    def within_borders(self) -> Box:
        """From the window's corner."""
        left, top, right, bottom = (self.borders[side] for side in range(4))
        return Box(left, top, self.width - right, self.height - bottom)

    @property
    def inside(self) -> Box:
        """In the coordinates of its RastPort."""
        box = self.within_borders
        return box.moved(-box.left, -box.top) if self.flags & WindowFlag.GIMMEZEROZERO else box

    @property
    def frame_port(self) -> RastPort:
        return self.border_port or self.port


class IntuitionBase(Library):
    view = Inner(View)
    active_window = Pointer(lambda: Window)
    active_screen = Pointer(lambda: Screen)
    first_screen = Pointer(lambda: Screen)
    mouse_y = Number("h", at=68)  # in interlaced rows and high-resolution pixels
    mouse_x = Number("h")
    seconds = Number("I")
    microseconds = Number("I")
    _1 = Skip(176)
