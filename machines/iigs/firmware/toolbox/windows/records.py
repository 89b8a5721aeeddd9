"""Window records, and what the Window Manager remembers of the desktop."""

import enum
from dataclasses import dataclass, field

from machines.iigs.firmware.system.records import Record, long, pointer, word
from machines.iigs.firmware.toolbox.calls import System, SystemData
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, PointField, Rect, RectField

LINK_SIZE = 4  # a window's record starts with a link; programs know it by the port that follows
IN_FRONT, AT_BACK, BEHIND_ALL = 0xFFFFFFFF, 0x00000000, 0xFFFFFFFE
IS_HANDLE = 0x80000000  # in a title or a colour table


class Frame(enum.IntEnum):
    HIGHLIGHTED = 0x0001
    ZOOMED = 0x0002
    ALLOCATED = 0x0004
    CONTROLS_STAY_ACTIVE = 0x0008
    INFO = 0x0010
    VISIBLE = 0x0020
    QUICK_CONTENT = 0x0040
    MOVABLE = 0x0080
    ZOOM = 0x0100
    FLEXIBLE = 0x0200
    GROW = 0x0400
    BOTTOM_SCROLL = 0x0800
    RIGHT_SCROLL = 0x1000
    ALERT = 0x2000
    CLOSE = 0x4000
    TITLE = 0x8000


class Where(enum.IntEnum):
    """What FindWindow and TaskMaster return."""

    NOWHERE = 0x00
    DESK = 0x10
    MENU_BAR = 0x11
    CONTENT = 0x13
    DRAG = 0x14
    GROW = 0x15
    GO_AWAY = 0x16
    ZOOM = 0x17
    INFO = 0x18
    SPECIAL = 0x19
    DESK_ITEM = 0x1A
    FRAME = 0x1B
    INACTIVE_ITEM = 0x1C
    TRACK_ZOOM = 0x1F
    HIT_FRAME = 0x20
    CONTROL = 0x21
    CONTROL_MENU = 0x22


class Error(enum.IntEnum):
    PARAMETER_LENGTH = 0x0E01
    TEXT_TOO_LARGE = 0x0E04
    NOT_STARTED = 0x1001  # the Control Manager's code for it


class Common(GrafPort):
    """What every window has, whatever its definition procedure."""

    procedure = pointer()
    ref_con = long()
    content_draw = pointer()
    auxiliary = pointer()
    structure = pointer()  # three regions, in global coordinates
    content = pointer()
    update = pointer()
    controls = pointer()
    frame_controls = pointer()
    frame = word()


class Window(Common):
    """With the standard procedure's fields, whose layout Apple left undocumented."""

    title = long()
    colours = long()
    origin = PointField()
    data_size = PointField()
    largest = PointField()
    scroll_step = PointField()
    page_step = PointField()
    origin_mask = word()
    info_ref_con = long()
    info_height = word()
    info_draw = pointer()
    zoom_rect = RectField()
    unzoomed_rect = RectField()

    @property
    def content_rect(self) -> Rect:
        """In global coordinates."""
        bounds = self.bounds
        return self.port_rect.offset(-bounds.left, -bounds.top)


class Parameters(Record):
    """NewWindow's, and with two other fields at the end NewWindow2's."""

    length = word()
    frame = word()
    title = long()
    ref_con = long()
    zoom_rect = RectField()
    colours = long()
    origin = PointField()
    data_size = PointField()
    largest = PointField()
    scroll_step = PointField()
    page_step = PointField()
    info_ref_con = long()
    info_height = word()
    procedure = pointer()
    info_draw = pointer()
    content_draw = pointer()
    position = RectField()
    plane = long()
    storage = long()  # or the controls
    references = word()


@dataclass
class Desktop(SystemData):
    user_id: int = 0
    port: int = 0
    frame_port: int = 0
    windows: list[int] = field(default_factory=list)  # the frontmost first
    system_windows: set[int] = field(default_factory=set)
    own_records: set[int] = field(default_factory=set)  # windows without the standard fields
    standard_procedure: int = 0
    active: int = 0
    announced: int = 0  # the window that the program has been told is active
    region: int = 0  # where windows and the desk may be drawn
    # What is on the screen of each window, and under 0 of the desk, as regions' bytes.
    shown: dict[int, bytes] = field(default_factory=dict)
    pattern: int = 0  # as given to Desktop
    colours: int = 0  # of frames that have none of their own
    background: int = 0  # a region that the program wants kept equal to the visible desk
    global_flags: int = 0
    globals: int = 0
    icon_font: int = 0
    scratch: int = 0
    updating: dict[int, int] = field(default_factory=dict)  # the port from before BeginUpdate
    earlier_ports: list[int] = field(default_factory=list)  # while frames are being drawn in


def windows_of(system: System) -> list[Window]:
    return [Window(system.memory, address) for address in system.data(Desktop).windows]


def is_window(system: System, port: int) -> bool:
    return port in system.data(Desktop).windows


def front(system: System) -> Window:
    """Null if none is visible."""
    visible = (window for window in windows_of(system) if window.frame & Frame.VISIBLE)
    return next(visible, None) or system.view(Window, 0)


def window_or_front(system: System, window: Window) -> Window:
    return window or front(system)
