"""Searching"""

import operator
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emu.debugger.commands.changing import bytes_of
from emu.debugger.commands.shell import Shell, command
from emu.debugger.expressions import SIZES
from emu.debugger.target import Target
from machines.core.errors import BadUsage

MOST_LISTED = 20
COMPARISONS = {
    "==": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge,
    "<": operator.lt, ">": operator.gt,
}  # fmt: skip
CHANGES = {"changed": "!=", "same": "==", "up": ">", "down": "<"}


def _space_and_size(text: str) -> tuple[str, int, str]:
    """Takes "word" and "in SPACE" off the front."""
    found = re.fullmatch(r"(?:(byte|word|long)\b)?\s*(?:in\s+([\w-]+))?\s*(.*)", text)
    assert found
    return found[2] or "cpu", SIZES[found[1] or "byte"], found[3]


@command("find [word|long] [in SPACE] VALUE...")
def find(shell: Shell, text: str) -> None:
    """Search memory for values and strings.

    find "GAME OVER"
    find in rom $cd, $a2, 0
    find word 1000
    """
    target = shell.engine.target
    space, size, values = _space_and_size(text)
    wanted = bytes_of(target, values, size)
    if not wanted:
        raise BadUsage("give something to find")
    places = [
        base + found.start()
        for base, content in target.regions(space)
        for found in re.finditer(re.escape(wanted), content)
    ]
    for address in places[:MOST_LISTED]:
        shell.say(target.data_name(space, address))
    shell.say(f"{len(places)} found")


@dataclass
class Scan:
    space: str
    size: int
    addresses: NDArray[Any]
    values: NDArray[Any]


def _values(target: Target, space: str, size: int, addresses: NDArray[Any]) -> NDArray[Any]:
    data = np.zeros(len(target.spaces[space]), np.uint8)
    for base, content in target.regions(space):
        data[base : base + len(content)] = np.frombuffer(content, np.uint8)
    places = range(size) if target.processor.byte_order == "big" else reversed(range(size))
    values = np.zeros(len(addresses), np.uint32)
    for place in places:
        values = values << 8 | data[addresses + place]
    return values


@command("scan start [word|long] [in SPACE] | scan TEST")
def scan(shell: Shell, text: str) -> None:
    """Narrow down where a value is kept.

    Start, then run a little and test, again and again. A TEST is a comparison such as
    "== 3", or changed, same, up or down.

        scan start
        scan == 3
        scan down
    """
    target, text = shell.engine.target, text.strip()
    if text.startswith("start"):
        space, size, rest = _space_and_size(text.removeprefix("start").strip())
        if rest:
            raise BadUsage(f"{rest!r} is out of place; see `help scan`")
        addresses = np.concatenate(
            [
                np.arange(base, base + len(content) - size + 1, dtype=np.int32)
                for base, content in target.regions(space)
            ]
        )
        state = shell.memory["scan"] = Scan(
            space, size, addresses, _values(target, space, size, addresses)
        )
    elif "scan" not in shell.memory:
        raise BadUsage("begin with `scan start`")
    else:
        state = shell.memory["scan"]
        if text:
            _narrow(target, state, text)
    if len(state.addresses) <= MOST_LISTED:
        for address, value in zip(state.addresses.tolist(), state.values.tolist(), strict=True):
            shell.say(f"{target.data_name(state.space, address)} = {value}")
    shell.say(f"{len(state.addresses)} left")


def _narrow(target: Target, state: Scan, test: str) -> None:
    sign = CHANGES.get(test) or next((sign for sign in COMPARISONS if test.startswith(sign)), "")
    other = state.values if test in CHANGES else target.evaluate(test.removeprefix(sign))
    values = _values(target, state.space, state.size, state.addresses)
    kept = COMPARISONS[sign or "=="](values, other)
    state.addresses, state.values = state.addresses[kept], values[kept]
