"""Splits the code that a module's entries reach into units, each with a cache key.

A unit is one source module's called functions, with all that they inline. Its key covers their
bytecode, constants and record layouts, so an edit recompiles only the units that it changes.
"""

import enum
import functools
import hashlib
import importlib
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from machines.core.jit import Marked, Role, marking_of
from machines.core.records import Array, is_record, kind_of


@dataclass(frozen=True)
class Unit:
    module: str
    exported: tuple[Marked, ...]
    inlined: tuple[Marked, ...]
    pins: dict[Marked, Marked]
    key: str

    @property
    def name(self) -> str:
        return f"{self.module}-{self.key}"

    @property
    def weight(self) -> int:
        """A rough measure of the time that it takes to compile."""
        return len(self.exported) + len(self.inlined) + sum(f.cases for f in self.inlined)


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Any, ...]
    result: Any


@functools.cache
def signature_of(marked: Marked) -> Signature:
    annotations = inspect.get_annotations(marked.function, eval_str=True)
    code = marked.function.__code__
    try:
        *parameters, result = (
            kind_of(annotations[name]) for name in (*code.co_varnames[: code.co_argcount], "return")
        )
    except KeyError as missing:
        raise TypeError(f"{marked.symbol} lacks an annotation for {missing}") from None
    return Signature(tuple(parameters), result)


def _digest(text: str | bytes | memoryview) -> str:
    return hashlib.sha256(text.encode() if isinstance(text, str) else text).hexdigest()[:20]


@functools.cache
def _layout(kind: Any) -> str:
    if isinstance(kind, Array):
        element: Any = kind.element
        return f"[{_layout(element)}]"
    if isinstance(kind, tuple):
        return repr([_layout(part) for part in kind])
    if is_record(kind):
        fields = kind._fields.values()
        return _digest(repr([(f.owner, f.name, f.count, _layout(f.kind)) for f in fields]))
    return repr(kind)


@functools.cache
def _interface(marked: Marked) -> str:
    """What a caller depends on. The layouts matter only where a record comes back."""
    signature, code = signature_of(marked), marked.function.__code__
    names = code.co_varnames[: code.co_argcount]
    marks = marked.symbol, marked.cases, marked.is_rare
    return f"{marks}{names}{signature.parameters}{_layout(signature.result)}"


def _globals_used(names: tuple[str, ...], scope: dict[str, Any], depth: int = 2) -> Iterator[Any]:
    for name in names:
        value = scope.get(name)
        if not isinstance(value, ModuleType):
            yield value
        elif depth:
            yield from _globals_used(names, vars(value), depth - 1)


@functools.cache
def _inspect(marked: Marked) -> tuple[str, tuple[Marked, ...]]:
    """A digest of everything that shapes a function's own code, and the functions it calls."""
    function, callees = marked.function, []
    code = function.__code__
    if code.co_freevars:
        raise TypeError(f"{marked.symbol} is a closure, which can't be compiled")
    facts: list[object] = [_interface(marked), marked.role, code.co_code, code.co_names]
    facts += [_layout(kind) for kind in signature_of(marked).parameters]
    facts += [value for value in code.co_consts if not isinstance(value, str)]
    for value in _globals_used(code.co_names, function.__globals__):
        if isinstance(value, int | float | tuple):
            facts.append(value)
        elif isinstance(value, memoryview):
            facts.append((value.format, _digest(value)))
        elif isinstance(value, enum.EnumType):
            facts.append(dict(value.__members__))
        elif callee := marking_of(value):
            facts.append(_interface(callee))
            callees.append(callee)
    return _digest(repr(facts)), tuple(callees)


def _wired(pin: Marked, entries: list[Marked]) -> Marked:
    boards = [kind for e in entries for kind in signature_of(e).parameters if is_record(kind)]
    choices = {chosen for board in boards if (chosen := pin.wired_for(board))}
    if len(choices) != 1:
        raise TypeError(f"{entries[0].symbol} needs exactly one function wired to {pin.symbol}")
    return choices.pop()


def _reach(roots: list[Marked], entries: list[Marked], through_calls: bool) -> list[Marked]:
    found, seen = list(roots), set(roots)
    for marked in found:
        is_pin = marked.role is Role.PIN
        for callee in (_wired(marked, entries),) if is_pin else _inspect(marked)[1]:
            if callee not in seen and (through_calls or callee.role in (Role.INLINE, Role.PIN)):
                seen.add(callee)
                found.append(callee)
    return found


def entries_of(module: str) -> list[Marked]:
    markings = map(marking_of, vars(importlib.import_module(module)).values())
    return [m for m in markings if m and m.role is Role.ENTRY and m.function.__module__ == module]


def units_of(module: str) -> list[Unit]:
    """The units that together run the entries of `module`."""
    entries = entries_of(module)
    by_module: dict[str, list[Marked]] = {}
    for marked in _reach(entries, entries, through_calls=True):
        if marked.role in (Role.CALLED, Role.ENTRY):
            by_module.setdefault(marked.function.__module__, []).append(marked)
    units = []
    for name, exported in by_module.items():
        reached = _reach(exported, entries, through_calls=False)
        inlined = [marked for marked in reached if marked.role is Role.INLINE]
        pins = {marked: _wired(marked, entries) for marked in reached if marked.role is Role.PIN}
        facts = [_inspect(marked)[0] for marked in exported + inlined]
        facts += [pin.symbol + chosen.symbol for pin, chosen in pins.items()]
        units.append(
            Unit(name, tuple(exported), tuple(inlined), pins, _digest(repr(sorted(facts))))
        )
    return units
