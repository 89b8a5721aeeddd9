"""Gadgets: buttons, sliders and text fields."""

import itertools
import re

from machines.amiga.firmware.calls import A0, A1, D0, D1, D2, D3, D4, INTUITION, Short, UShort
from machines.amiga.firmware.devices import keymap
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import surfaces, text
from machines.amiga.firmware.graphics.structures import Box
from machines.amiga.firmware.intuition import imagery, messages
from machines.amiga.firmware.intuition.structures import (
    Activation,
    Border,
    Gadget,
    GadgetFlag,
    GadgetType,
    Idcmp,
    Image,
    PropInfo,
    StringInfo,
    Window,
)
from machines.amiga.firmware.system import System

COMPLEMENT, BOX, ALTERNATE = range(3)
FULL = 0xFFFF
SMALLEST_KNOB = 4
ALL, NOT_FOUND = -1, -1
DELETE, ERASE_LINE = "\x7f", "\x18"


def gadgets_of(window: Window) -> list[Gadget]:
    return list(chain(window.first_gadget, "following"))


def _kind(gadget: Gadget) -> int:
    return gadget.type & GadgetType.MASK


def box_of(window: Window, gadget: Gadget) -> Box:
    size, flags = window.inside if window.border_port else window.box, gadget.flags
    return Box.sized(
        gadget.left + (size.width - 1) * bool(flags & GadgetFlag.RELRIGHT),
        gadget.top + (size.height - 1) * bool(flags & GadgetFlag.RELBOTTOM),
        gadget.width + size.width * bool(flags & GadgetFlag.RELWIDTH),
        gadget.height + size.height * bool(flags & GadgetFlag.RELHEIGHT),
    )


def _mouse(window: Window) -> tuple[int, int]:
    if window.border_port:
        return window.inner_mouse_x, window.inner_mouse_y
    return window.mouse_x, window.mouse_y


def _slider(system: System, window: Window, gadget: Gadget) -> tuple[Box, Box]:
    """The track, and the knob in it."""
    info, track = PropInfo(system, gadget.special), box_of(window, gadget)
    track = track if info.flags & PropInfo.BORDERLESS else track.inset(3, 2)
    image, places, sizes = Image(system, gadget.render), [], []
    for axis, (start, length) in enumerate(((track.left, track.width), (track.top, track.height))):
        is_free = info.flags & PropInfo.FREE_ACROSS << axis
        size = max(length * info.bodies[axis] // FULL, SMALLEST_KNOB) if is_free else length
        sizes.append(size if info.flags & PropInfo.AUTOKNOB else (image.width, image.height)[axis])
        places.append(start + ((length - sizes[-1]) * info.pots[axis] // FULL if is_free else 0))
    return track, Box.sized(*places, *sizes)


def _draw_slider(system: System, window: Window, gadget: Gadget) -> None:
    info, box, port = PropInfo(system, gadget.special), box_of(window, gadget), window.port
    knob, image = _slider(system, window, gadget)[1], Image(system, gadget.render)
    surfaces.fill(system, port, box, window.detail_pen)
    if not info.flags & PropInfo.BORDERLESS:
        imagery.frame(system, port, box, window.block_pen)
    if info.flags & PropInfo.AUTOKNOB:
        surfaces.fill(system, port, knob, window.block_pen)
    else:
        imagery.DrawImage(system, port, image, knob.left - image.left, knob.top - image.top)


def _draw_field(system: System, window: Window, gadget: Gadget) -> None:
    info, box, port = StringInfo(system, gadget.special), box_of(window, gadget), window.port
    font, content = text.font_of(system, port), system.string(info.buffer)
    columns = max(1, box.width // max(font.width, 1))
    info.set(length=len(content), cursor=min(max(info.cursor, 0), len(content)))
    first = info.first_shown = max(0, info.cursor - columns + 1)
    surfaces.fill(system, port, box._replace(bottom=box.top + font.height), 0)
    imagery.label(system, port, box.left, box.top, content[first : first + columns], 1)
    if system.data.intuition.gadget == gadget:
        left = box.left + (info.cursor - first) * font.width
        imagery.invert(system, port, Box.sized(left, box.top, font.width, font.height))


def _highlight(system: System, window: Window, gadget: Gadget) -> None:
    box, style = box_of(window, gadget), gadget.flags & GadgetFlag.HIGHLIGHT
    parts = {COMPLEMENT: [box], BOX: box.inset(-4, -2).without(box)}.get(style, [])
    for part in parts:
        imagery.invert(system, window.port, part)


def _home(system: System, window: Window, gadget: Gadget) -> Window:
    """The window, or the one that shows its requester with that gadget."""
    panels = (Window(system, r.layer.window) for r in chain(window.first_requester, "older"))
    return next((panel for panel in panels if gadget in gadgets_of(panel)), window)


def draw(system: System, window: Window, gadget: Gadget) -> None:
    window = _home(system, window, gadget)
    port, box, flags, kind = window.port, box_of(window, gadget), gadget.flags, _kind(gadget)
    is_alternate = flags & GadgetFlag.SELECTED and flags & GadgetFlag.HIGHLIGHT == ALTERNATE
    render = gadget.select_render if is_alternate else gadget.render
    with imagery.borrowed(system, port):
        if kind == GadgetType.PROPORTIONAL:
            _draw_slider(system, window, gadget)
        elif flags & GadgetFlag.IMAGE:
            imagery.DrawImage(system, port, Image(system, render), box.left, box.top)
        else:
            imagery.DrawBorder(system, port, Border(system, render), box.left, box.top)
        if kind == GadgetType.STRING:
            _draw_field(system, window, gadget)
        imagery.PrintIText(system, port, gadget.text, box.left, box.top)
        if kind == GadgetType.BOOLEAN and flags & GadgetFlag.SELECTED:
            _highlight(system, window, gadget)
        if flags & GadgetFlag.DISABLED:
            imagery.ghost(system, port, box, window.block_pen)


def _select(system: System, window: Window, gadget: Gadget, is_selected: bool) -> None:
    if is_selected != bool(gadget.flags & GadgetFlag.SELECTED):
        gadget.flags ^= GadgetFlag.SELECTED
        if _kind(gadget) == GadgetType.BOOLEAN and gadget.flags & GadgetFlag.HIGHLIGHT != ALTERNATE:
            _highlight(system, window, gadget)
        else:
            draw(system, window, gadget)


# What the user does


def press(system: System, window: Window) -> bool:
    """Whether there was a gadget under the pointer."""
    state, (x, y) = system.data.intuition, _mouse(window)
    gadget = next((g for g in gadgets_of(window) if box_of(window, g).holds(x, y)), None)
    if gadget is None or gadget.flags & GadgetFlag.DISABLED:
        return False
    state.gadget, state.gadget_window = int(gadget), int(window)
    if _kind(gadget) == GadgetType.PROPORTIONAL:
        knob = _slider(system, window, gadget)[1]
        is_on_knob = knob.holds(x, y)
        state.grip = (
            (x - knob.left, y - knob.top) if is_on_knob else (knob.width // 2, knob.height // 2)
        )
        follow(system, window, gadget)
    elif _kind(gadget) == GadgetType.STRING:
        info = StringInfo(system, gadget.special)
        width = max(text.font_of(system, window.port).width, 1)
        info.cursor = info.first_shown + (x - box_of(window, gadget).left) // width
    is_toggle = gadget.activation & Activation.TOGGLESELECT
    _select(system, window, gadget, not (is_toggle and gadget.flags & GadgetFlag.SELECTED))
    if gadget.activation & Activation.IMMEDIATE:
        messages.send(system, window, Idcmp.GADGETDOWN, item=gadget)
    return True


def follow(system: System, window: Window, gadget: Gadget) -> None:
    """The mouse has moved while a gadget is held."""
    x, y = _mouse(window)
    if _kind(gadget) == GadgetType.PROPORTIONAL:
        (track, knob), info = _slider(system, window, gadget), PropInfo(system, gadget.special)
        grip_x, grip_y = system.data.intuition.grip
        travels = (
            (x - grip_x - track.left, track.width - knob.width),
            (y - grip_y - track.top, track.height - knob.height),
        )
        for axis, (place, room) in enumerate(travels):
            if info.flags & PropInfo.FREE_ACROSS << axis and room > 0:
                info.pots[axis] = -(-min(max(place, 0), room) * FULL // room)
        draw(system, window, gadget)
    elif _kind(gadget) == GadgetType.BOOLEAN and not gadget.activation & Activation.TOGGLESELECT:
        _select(system, window, gadget, box_of(window, gadget).holds(x, y))


def release(system: System, window: Window, gadget: Gadget) -> bool:
    """Whether it was chosen. A text field stays active."""
    if _kind(gadget) == GadgetType.STRING:
        return False
    is_on_it = box_of(window, gadget).holds(*_mouse(window))
    is_chosen = is_on_it or _kind(gadget) == GadgetType.PROPORTIONAL
    leave(system, window, gadget, is_chosen)
    return is_chosen


def leave(system: System, window: Window, gadget: Gadget, is_chosen: bool) -> None:
    system.data.intuition.gadget = 0
    if not gadget.activation & Activation.TOGGLESELECT:
        _select(system, window, gadget, False)
    if is_chosen and gadget.activation & Activation.RELVERIFY:
        messages.send(system, window, Idcmp.GADGETUP, item=gadget)


def edit(system: System, window: Window, gadget: Gadget, typed: str) -> bool:
    """Whether the gadget takes keys."""
    if _kind(gadget) != GadgetType.STRING:
        return False
    info = StringInfo(system, gadget.special)
    content, is_number = system.string(info.buffer), gadget.activation & Activation.LONGINT
    before, after = content[: info.cursor], content[info.cursor :]
    if typed == "\b":
        before = before[:-1]
    elif typed == DELETE:
        after = after[1:]
    elif typed == ERASE_LINE:
        before = after = ""
    elif typed == keymap.KEYS[keymap.LEFT][0]:
        before, after = before[:-1], before[-1:] + after
    elif typed == keymap.KEYS[keymap.RIGHT][0]:
        before, after = before + after[:1], after[1:]
    elif typed.isprintable() and len(content) < info.room - 1:
        before += typed if not is_number or typed in "-0123456789" else ""
    system.set_string(info.buffer, before + after)
    number = re.match(r"-?[0-9]{1,10}", before + after)
    info.set(cursor=len(before), value=int(number[0]) if number else 0)
    draw(system, window, gadget)
    if typed == "\r":
        leave(system, window, gadget, is_chosen=True)
    return True


# What programs do


def _relink(window: Window, gadgets: list[Gadget]) -> None:
    window.first_gadget = gadgets[0] if gadgets else 0
    for gadget, following in zip(gadgets, [*gadgets[1:], 0], strict=False):
        gadget.following = following


def _run(first: Gadget, count: int) -> list[Gadget]:
    return list(itertools.islice(chain(first, "following"), count if count >= 0 else None))


@INTUITION.call(-438)
def AddGList(
    system: System, window: A0[Window], first: A1[Gadget], position: D0[UShort], count: D1[Short]
) -> int:
    added = _run(first, count)
    gadgets = [gadget for gadget in gadgets_of(window) if gadget not in added]
    _relink(window, gadgets[:position] + added + gadgets[position:])
    return min(position, len(gadgets))


@INTUITION.call(-42)
def AddGadget(system: System, window: A0[Window], gadget: A1[Gadget], position: D0[UShort]) -> int:
    return AddGList(system, window, gadget, position, 1)


@INTUITION.call(-444)
def RemoveGList(system: System, window: A0[Window], first: A1[Gadget], count: D0[Short]) -> int:
    gadgets = gadgets_of(window)
    if first not in gadgets:
        return NOT_FOUND
    removed = _run(first, count)
    _relink(window, [gadget for gadget in gadgets if gadget not in removed])
    for last in removed[-1:]:
        last.following = 0
    if system.data.intuition.gadget in removed:
        system.data.intuition.gadget = 0
    return gadgets.index(first)


@INTUITION.call(-228)
def RemoveGadget(system: System, window: A0[Window], gadget: A1[Gadget]) -> int:
    return RemoveGList(system, window, gadget, 1)


@INTUITION.call(-432, cycles=2000, blits=True)
def RefreshGList(system: System, first: A0[Gadget], window: A1[Window], count: D0[Short]) -> None:
    for gadget in reversed(_run(first, count)):
        draw(system, window, gadget)


@INTUITION.call(-222, cycles=2000, blits=True)
def RefreshGadgets(system: System, first: A0[Gadget], window: A1[Window]) -> None:
    RefreshGList(system, first, window, ALL)


@INTUITION.call(-186, cycles=2000, blits=True)
def OnGadget(system: System, gadget: A0[Gadget], window: A1[Window]) -> None:
    draw(system, window, gadget.set(flags=gadget.flags & ~GadgetFlag.DISABLED))


@INTUITION.call(-174, cycles=2000, blits=True)
def OffGadget(system: System, gadget: A0[Gadget], window: A1[Window]) -> None:
    draw(system, window, gadget.set(flags=gadget.flags | GadgetFlag.DISABLED))


@INTUITION.call(-468, cycles=2000, blits=True, name="NewModifyProp")
@INTUITION.call(-156, cycles=2000, blits=True)
def ModifyProp(
    system: System, gadget: A0[Gadget], window: A1[Window], flags: D0[UShort],
    across: D1[UShort], down: D2[UShort], width: D3[UShort], height: D4[UShort],
) -> None:  # fmt: skip
    system.set_words(gadget.special, (flags, across, down, width, height))
    draw(system, window, gadget)


@INTUITION.call(-462, cycles=2000, blits=True)
def ActivateGadget(system: System, gadget: A0[Gadget], window: A1[Window]) -> bool:
    state = system.data.intuition
    if state.gadget or _kind(gadget) != GadgetType.STRING:
        return False
    state.gadget, state.gadget_window = int(gadget), int(_home(system, window, gadget))
    draw(system, window, gadget.set(flags=gadget.flags | GadgetFlag.SELECTED))
    return True
