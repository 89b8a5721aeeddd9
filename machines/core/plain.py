"""Kept dataclasses as JSON and back. Decoding checks each value against its annotation."""

import base64
import dataclasses
import enum
import functools
import types
import typing
from typing import Any

from machines.core.steps import Step

_SEQUENCES = (list, tuple, set, frozenset)


@functools.cache
def _hints(cls: Any) -> dict[str, Any]:
    hints = typing.get_type_hints(cls)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls)}


def encode(value: Any) -> Any:
    """Bytes, dictionaries and dataclasses say what they are, so that a union can be decoded."""
    if isinstance(value, enum.Enum):
        return value.value if isinstance(value, int) else value.name
    if isinstance(value, float):
        return {"float": value.hex()}
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, bytes | bytearray):
        return {"bytes": base64.b64encode(value).decode()}
    if isinstance(value, _SEQUENCES):
        is_ordered = isinstance(value, list | tuple)
        return [encode(item) for item in (value if is_ordered else sorted(value))]
    if isinstance(value, dict):
        return {"pairs": [[encode(key), encode(item)] for key, item in value.items()]}
    if dataclasses.is_dataclass(value):
        cls: Any = type(value)
        fields = {name: encode(getattr(value, name)) for name in _hints(cls)}
        return {"class": cls.__name__, "fields": fields}
    raise TypeError(f"a {type(value).__name__} isn't plain data")


def decode(annotation: Any, data: Any) -> Any:
    """Raises ValueError where the data doesn't fit."""
    try:
        return _decode(annotation, data)
    except (KeyError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise ValueError(f"not a valid {getattr(annotation, '__name__', annotation)}") from error


def _decode(annotation: Any, data: Any) -> Any:
    origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if annotation is Any:
        return _decode(_guess(data), data)
    if origin is typing.Annotated:
        return _decode(arguments[0], data)
    if isinstance(annotation, typing.NewType):
        return _decode(annotation.__supertype__, data)
    if origin in (types.UnionType, typing.Union):
        return _decode_union(arguments, data)
    if origin is typing.Literal:
        return arguments[arguments.index(data)]
    if origin in _SEQUENCES:
        return _decode_sequence(origin, arguments or (Any, ...), _checked(list, data))
    if origin is dict:
        key_kind, kind = arguments
        return {_decode(key_kind, key): _decode(kind, item) for key, item in data["pairs"]}
    if origin in (bytes, bytearray):
        return origin(base64.b64decode(data["bytes"], validate=True))
    if origin is float:
        return data if isinstance(data, int) else float.fromhex(data["float"])
    if isinstance(origin, enum.EnumType):
        enumeration: Any = origin
        return enumeration(data) if issubclass(origin, int) else enumeration[data]
    if dataclasses.is_dataclass(origin):
        return _decode_dataclass(origin, data)
    return _checked(int if origin is bool else origin, data)


def _checked(kind: Any, data: Any) -> Any:
    if not isinstance(data, kind):
        raise ValueError(f"expected {kind.__name__}, found {type(data).__name__}")
    return data


def _guess(data: Any) -> Any:
    """For the arguments of a step, which have no annotation."""
    if isinstance(data, dict):
        tags = {"bytes": bytes, "float": float, "pairs": dict[Any, Any], "class": Step}
        return tags[min(data.keys() & tags.keys())]
    return tuple if isinstance(data, list) else type(data)


def _decode_union(choices: tuple[Any, ...], data: Any) -> Any:
    for choice in choices[:-1]:
        try:
            return decode(choice, data)
        except ValueError:
            continue
    return _decode(choices[-1], data)


def _decode_sequence(origin: Any, kinds: tuple[Any, ...], data: list[Any]) -> Any:
    if origin is not tuple or kinds[-1] is ...:
        kinds = (kinds[0],) * len(data)
    return origin(_decode(kind, item) for kind, item in zip(kinds, data, strict=True))


def _family(cls: Any) -> dict[str, Any]:
    found = {cls.__name__: cls}
    for subclass in cls.__subclasses__():
        found |= _family(subclass)
    return found


def _decode_dataclass(base: Any, data: Any) -> Any:
    if hasattr(base, "import_subclasses"):  # for firmware that is imported as it is used
        base.import_subclasses()
    cls = _family(base)[data["class"]]
    hints = _hints(cls)
    return cls(**{name: _decode(hints[name], item) for name, item in data["fields"].items()})
