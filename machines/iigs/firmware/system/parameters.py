"""Reads and writes the fields that layouts.py names."""

import functools
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from machines.formats.apple import files
from machines.iigs.firmware.system import System
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.paths import decode, encode
from machines.iigs.memory import ADDRESS_MASK

_RESULT_HEADER = 4


@dataclass(frozen=True)
class Kind:
    """Both functions get the field's own address. `store` may return an error."""

    size: int
    load: Callable[[System, int], Any]
    store: Callable[[System, int, Any], int | None]


def _in_place(size: int, load: Callable[[bytes], Any], store: Callable[[Any], bytes]) -> Kind:
    return Kind(
        size,
        lambda system, at: load(system.memory.read(at, size)),
        lambda system, at, value: system.memory.write(at, store(value)),
    )


def _number(size: int, mask: int = -1) -> Kind:
    return _in_place(
        size,
        lambda raw: int.from_bytes(raw, "little") & mask,
        lambda value: (value % (1 << 8 * size)).to_bytes(size, "little"),
    )


def _pascal(size: int) -> Kind:
    """ProDOS's strings may have the high bit set, and are separated by slashes."""
    pointer = _number(size, ADDRESS_MASK).load

    def load(system: System, at: int) -> str:
        return decode(bytes(byte & 0x7F for byte in system.pascal_string(pointer(system, at))))

    def store(system: System, at: int, text: str) -> None:
        if address := pointer(system, at):
            system.set_pascal_string(address, encode(text.upper().replace(":", "/")))

    return Kind(size, load, store)


def store_result(system: System, buffer: int, content: bytes) -> int | None:
    """A result buffer starts with its own size. Its length is set even if nothing else fits."""
    if len(content) > system.memory.word(buffer) - _RESULT_HEADER:
        system.memory.set_word(buffer + 2, len(content))
        return Error.BUFFER_TOO_SMALL
    system.set_word_string(buffer + 2, content)
    return None


def _load_result(system: System, at: int) -> str:
    buffer = system.pointer(at)
    return decode(system.word_string(buffer and buffer + 2))


def _store_result(system: System, at: int, value: str | bytes) -> int | None:
    buffer, content = system.pointer(at), encode(value) if isinstance(value, str) else value
    return store_result(system, buffer, content) if buffer else None


def _store_options(system: System, at: int, value: bytes) -> None:
    _store_result(system, at, value)


KINDS = {
    "byte": _number(1),
    "word": _number(2),
    "triple": _number(3),
    "long": _number(4),
    "pointer": _number(4, ADDRESS_MASK),
    "time": _in_place(8, files.from_gsos_time, files.to_gsos_time),
    "date": _in_place(4, files.from_prodos_time, files.to_prodos_time),
    "pascal": _pascal(4),
    "pascal8": _pascal(2),
    "string": Kind(
        4, lambda system, at: decode(system.word_string(system.pointer(at))), lambda *_: None
    ),
    "result": Kind(4, _load_result, _store_result),
    "options": Kind(4, _load_result, _store_options),
}


@functools.cache
def fields_of(layout: str) -> list[tuple[str, int, Kind]]:
    """Each field's name, offset and kind."""
    fields, offset = [], 0
    for field in layout.split():
        name, _, kind = field.partition(":")
        fields.append((name, offset, KINDS[kind or "word"]))
        offset += fields[-1][2].size
    return fields


def load(
    system: System, layout: str, block: int, count: int, names: Collection[str]
) -> dict[str, Any]:
    fields = fields_of(layout)[:count]
    return {name: kind.load(system, block + at) for name, at, kind in fields if name in names}


def store(system: System, layout: str, block: int, count: int, results: Mapping[str, Any]) -> int:
    """Returns an error, or 0."""
    fields = [field for field in fields_of(layout)[:count] if field[0] in results]
    errors = [kind.store(system, block + at, results[name]) for name, at, kind in fields]
    return next(filter(None, errors), 0)
