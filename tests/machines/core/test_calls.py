"""What the firmwares share for declaring calls and steps."""

import json
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from machines.core import plain, steps
from machines.core.calls import Call, Calls
from machines.core.structures import Number, Structure


def test_a_call_is_filed_under_each_number_and_only_once():
    calls = Calls()

    @calls.declare([1, 2], Call)
    def close(system: object, bx: int) -> int:
        return bx

    assert close(None, 5) == 5
    assert calls[1] is calls[2]
    assert (calls[1].name, calls[1].parameters) == ("close", {"bx": int})
    with pytest.raises(TypeError, match="print and close are one call"):
        calls.declare([2], Call)(print)


class Counter(Structure):
    count = Number("B")


class Point(NamedTuple):
    x: int
    y: int


@steps.step
def look(system: object, counter: Counter, point: Point) -> tuple[int, int]:
    return counter.count, point.y


def test_a_stored_step_gets_its_structures_and_tuples_back():
    memory = SimpleNamespace(read=lambda address, length: b"\0\0\x07"[address:][:length])
    text = json.dumps(plain.encode(look(Counter(memory, 2), Point(3, 4))))
    stored = plain.decode(steps.Step, json.loads(text))
    assert [type(argument) for argument in stored.arguments] == [int, tuple]
    assert steps.advance(SimpleNamespace(memory=memory), [], stored) == (7, 4)
