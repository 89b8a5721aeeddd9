"""Stops as people describe them: "main", "1/3:$8000", "vram:$1800, 32", "line 100"."""

import difflib
import functools
import re
from collections.abc import Callable

from emu.debugger import expressions
from emu.debugger.stops import Kind, Stop, matches_call
from emu.debugger.target import Target
from machines.core.errors import BadUsage

CATCHES = {"interrupt": Kind.INTERRUPT, "line": Kind.LINE, "frame": Kind.FRAME, "call": Kind.CALL}


def with_condition(target: Target, stop: Stop, condition: str) -> Stop:
    stop.condition = expressions.parse(condition, target) if condition.strip() else None
    stop.condition_text = condition.strip()
    return stop


def _awaiting(target: Target, stop: Stop, text: str, remake: Callable[[str], Stop]) -> Stop:
    """A stop at one of the program's symbols is made again once that has been loaded."""
    if any(map(target.symbols.awaits_program, re.findall(r"[\w.$@?]+", text))):
        stop.where, stop.remake = f"{text.strip()}, once the program is loaded", remake
    return stop


def _banks(target: Target, text: str) -> tuple[str, dict[str, int]]:
    """Takes off "slot 1 bank 3" behind an address, or "1/3:" and "3:" before it."""
    banks = {}
    while found := re.fullmatch(r"(.*\S)\s+(slot|subslot|bank)\s+(\S+)\s*", text, re.IGNORECASE):
        text, banks[found[2].lower()] = found[1], target.evaluate(found[3])
    found = re.fullmatch(r"\s*(?:([$\d]\w*)/)?([$\d]\w*):(.+)", text)
    if found and not target.address_parts:
        parts = {"slot": found[1], "bank": found[2]}
        text, banks = found[3], banks | {k: target.evaluate(v) for k, v in parts.items() if v}
    if (bank := target.symbols.bank_of(text.strip())) is not None:
        banks.setdefault("bank", bank)
    if banks and not target.machine.bank_at(target.processor.location):
        raise BadUsage("this machine's addresses have no slot or bank; give the whole address")
    return text, banks


def breakpoint_at(target: Target, text: str, condition: str) -> Stop:
    place, banks = _banks(target, text)
    address = target.address(place.strip() or "pc")
    where = " ".join([target.name(address), *(f"{key} {value}" for key, value in banks.items())])
    stop = with_condition(target, Stop(Kind.BREAK, where, address, banks=banks), condition)
    return _awaiting(target, stop, text, functools.partial(breakpoint_at, target, text))


def watchpoint_at(target: Target, kind: Kind, text: str, condition: str) -> Stop:
    place, _, length = text.partition(",")
    sized = re.fullmatch(r"\s*(\w*)\[(.*)\]\s*", place)
    size = target.memory(sized[1].lower() or "byte")[1] if sized else 1
    if sized:
        is_space = sized[1].lower() not in ("", *expressions.SIZES)
        place = f"{sized[1]}:{sized[2]}" if is_space else sized[2]
    space, address = target.place(place)
    size = min(target.evaluate(length) if length else size, len(target.spaces[space]) - address)
    space, address = target.as_the_cpu_sees(space, address)
    where = target.data_name(space, address)
    stop = Stop(kind, where + f", {size} bytes" * (size > 1), address, size, space)
    remake = functools.partial(watchpoint_at, target, kind, text)
    return _awaiting(target, with_condition(target, stop, condition), text, remake)


def _check_call(target: Target, pattern: str) -> None:
    if not any(matches_call(name, pattern) for name in target.call_names()):
        names = {name.rpartition("/")[2].lower(): name for name in target.call_names()}
        near = [names[name] for name in difflib.get_close_matches(pattern.lower(), names)]
        remedy = f"try {', '.join(near)}" if near else "`trace calls` shows those that are made"
        raise BadUsage(f"the firmware has no call {pattern!r}; {remedy}")


def catchpoint(target: Target, text: str, condition: str) -> Stop:
    event, _, detail = text.strip().partition(" ")
    kind, detail = CATCHES.get(event.lower()), detail.strip()
    if kind is None or (kind in (Kind.LINE, Kind.CALL) and not detail):
        raise BadUsage("catch takes interrupt [VECTOR], line N, frame [N] or call NAME")
    if kind is Kind.CALL:
        _check_call(target, detail)
        return with_condition(target, Stop(kind, detail), condition)
    number = target.evaluate(detail) if detail else None
    if kind is Kind.LINE and number not in (lines := target.machine.scan_lines):
        raise BadUsage(f"there is no line {number}; the beam counts from {lines[0]} to {lines[-1]}")
    where = "any" if number is None else f"${number:x}" if kind is Kind.INTERRUPT else str(number)
    return with_condition(target, Stop(kind, where, number), condition)
