"""System 6's additions for the Finder's look: zooming rectangles, and text squeezed to a width."""

import enum

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.toolbox import resources
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Integer,
    Later,
    Long,
    Outcome,
    System,
    Word,
    step,
    tool,
    wait_until,
)
from machines.iigs.firmware.toolbox.quickdraw import text
from machines.iigs.firmware.toolbox.quickdraw.canvas import Canvas, brush
from machines.iigs.firmware.toolbox.quickdraw.geometry import Rect
from machines.iigs.firmware.toolbox.quickdraw.pixels import Mode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    GREY_MASK,
    WHITE,
    Error,
    RectAt,
    port,
    screen_location,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import Region

ZOOM_OUT = 0x80000000  # in WhooshRect's flags
LOCAL_COORDINATES = 0x40000000
WHOOSH_FRAMES = 10
ELLIPSIS = "…".encode("mac_roman")
TIGHTEST = -0x10000  # a pixel less for each character, in fixed point


class Fit(enum.IntEnum):
    """DrawStringWidth's flags."""

    REFERENCE = 0x0003
    STRING_KIND = 0x000C
    CUT = 0x6000
    CUT_LEFT = 0x2000
    CUT_MIDDLE = 0x4000
    NO_CONDENSING = 0x8000


_STRING_KINDS = {
    0x0: (ResourceType.PASCAL_STRING, System.pascal_string),
    0x4: (ResourceType.C_STRING, System.c_string),
    0x8: (ResourceType.WORD_STRING, System.word_string),
}


@tool(0x1412)
def whoosh_rect(system: System, flags: Long, small: RectAt, big: RectAt) -> Later[None]:
    if small.is_empty or big.is_empty:
        return None
    if flags & LOCAL_COORDINATES:
        x, y = port(system).bounds.corner
        small, big = small.offset(-x, -y), big.offset(-x, -y)
    steps = []
    for n in range(WHOOSH_FRAMES):
        share = (n + 1 if flags & ZOOM_OUT else WHOOSH_FRAMES - n) / WHOOSH_FRAMES
        rect = Rect(*(round(a + (b - a) * share * share) for a, b in zip(small, big, strict=True)))
        steps += [_invert_frame(rect), wait_until(system.ticks + n + 1), _invert_frame(rect)]
    return steps


@step
def _invert_frame(system: System, rect: Rect) -> Outcome:
    screen = screen_location(system)
    ink = brush(WHITE, GREY_MASK, Mode.XOR, screen.depth)
    frame = Region.of(rect) - rect.inset(4 // screen.depth, 1)
    Canvas(screen, Region.of(screen.bounds)).paint(system, frame, ink)


def _cut(whole: bytes, keep: int, how: int) -> bytes:
    before = {Fit.CUT_LEFT: 0, Fit.CUT_MIDDLE: (keep + 1) // 2}.get(Fit(how), keep)
    return whole[:before] + ELLIPSIS + whole[len(whole) - keep + before :]


@tool(0x1512, cycles=2000)
def draw_string_width(system: System, flags: Word, reference: Long, width: Integer) -> None:
    if flags & Fit.STRING_KIND not in _STRING_KINDS or flags & Fit.REFERENCE == Fit.REFERENCE:
        raise CallError(Error.BAD_STRING_FLAGS)
    kind, read = _STRING_KINDS[flags & Fit.STRING_KIND]
    whole = read(system, resources.resolve(system, flags & Fit.REFERENCE, reference, kind))
    current, shown = port(system), whole
    extra = current.character_extra
    if text.width_of(system, whole) > width and not flags & Fit.NO_CONDENSING:
        current.character_extra = TIGHTEST
    letters = text.lettering_of(system, current)
    for keep in reversed(range(min(len(whole), max(width, 1)) if flags & Fit.CUT else 0)):
        if letters.width(shown) <= width:
            break
        shown = _cut(whole, keep, flags & Fit.CUT)
    text.draw_string(system, shown)
    current.character_extra = extra
