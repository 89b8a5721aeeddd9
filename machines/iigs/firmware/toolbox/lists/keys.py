"""Selecting with the keyboard: the arrows, and typing the start of a name."""

from dataclasses import dataclass

from machines.iigs.firmware.toolbox.calls import System, SystemData
from machines.iigs.firmware.toolbox.editing import Key
from machines.iigs.firmware.toolbox.events.records import Event, Modifier
from machines.iigs.firmware.toolbox.lists import members
from machines.iigs.firmware.toolbox.lists.members import Kind, ListControl

PAUSE_TICKS = 45  # after which typing starts a new name


@dataclass
class ListTyping(SystemData):
    typed: bytes = b""
    tick: int = 0


def _selects_all(event: Event) -> bool:
    return bool(event.modifiers & Modifier.APPLE) and event.key in (ord("a"), ord("A"))


def is_for_list(event: Event) -> bool:
    is_letter = ord(" ") <= (event.key or 0) != Key.DELETE and not event.modifiers & Modifier.APPLE
    return is_letter or event.key in (Key.UP, Key.DOWN) or _selects_all(event)


def selected_by(system: System, control: ListControl, event: Event) -> tuple[int, ...]:
    """The new selection, first the member to show. Empty if it stays as it is."""
    rows, typing = members.members_of(system, control), system.data(ListTyping)
    usable = [
        number for number, member in enumerate(rows, 1) if members.can_select(control, member)
    ]
    if not usable or not is_for_list(event):
        return ()
    selected, takes_several = members.selection(system, control), not control.flag & Kind.SINGLE
    earlier, typing.typed = typing.typed * (system.ticks - typing.tick < PAUSE_TICKS), b""
    kept = selected if takes_several and event.modifiers & Modifier.SHIFT else []
    if _selects_all(event):
        return tuple(usable) if takes_several else ()
    if event.key == Key.DOWN:
        return next((n for n in usable if n > max(selected, default=0)), usable[-1]), *kept
    if event.key == Key.UP:
        return next(
            (n for n in usable[::-1] if n < min(selected, default=len(rows) + 1)), usable[0]
        ), *kept
    typing.typed, typing.tick = earlier + bytes([event.key or 0]).upper(), system.ticks
    names = {n: members.text_of(system, control.flag, rows[n - 1]).upper() for n in usable}
    later = [number for number in usable if names[number] >= typing.typed]
    return (min(later, key=names.__getitem__) if later else usable[-1],)
