"""Reads a suite file into tests. A mistake is named with its line."""

import difflib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emu import script
from emu.files import bundled, host, toml
from emu.launch import Launch
from machines import registry
from machines.core.errors import BadFile, BadUsage

Check = tuple[str, Callable[[Any], bool]]


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _is_list(value: Any, is_item: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and bool(value) and all(map(is_item, value))


def _is_table(value: Any, is_item: Callable[[Any], bool]) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(is_item, value.values()))


def _is_region(value: Any) -> bool:
    return _is_list(value, _is_count) and len(value) == 4


def _is_memory(value: Any) -> bool:
    return (
        _is_count(value) or _is_text(value) or _is_list(value, lambda v: _is_count(v) and v < 256)
    )


TEXT: Check = ("text", _is_text)
TEXTS: Check = ("text, or a list of texts", lambda v: _is_text(v) or _is_list(v, _is_text))
COUNT: Check = ("a whole number", _is_count)
SECONDS: Check = (
    "a number of seconds above 0",
    lambda v: type(v) in (int, float) and 0 < v <= 10**8,
)
SCREEN: dict[str, Check] = {
    "tolerance": COUNT,
    "pixels": COUNT,
    "ignore": ("a list of [x, y, width, height]", lambda v: v == [] or _is_list(v, _is_region)),
}
EXPECTATIONS: dict[str, Check] = {
    "text": TEXTS,
    "until_text": TEXT,
    "output": TEXTS,
    "absent": TEXTS,
    "exit_code": COUNT,
    "screen": ("a PNG file's name", _is_text),
    "screen_sha256": TEXT,
    "memory": ("a table of numbers, byte lists or texts", lambda v: _is_table(v, _is_memory)),
    "registers": ("a table of numbers", lambda v: _is_table(v, _is_count)),
    "sound": ("true, or false for silence", lambda v: isinstance(v, bool)),
    "motion": ("true, or false for a still picture", lambda v: isinstance(v, bool)),
    "min_colours": COUNT,
    "max_cycles": COUNT,
    "fault": TEXT,
}
KEYS: dict[str, Check] = {
    **dict.fromkeys(("name", "program", "replay", "state", "note", "known_failure"), TEXT),
    **dict.fromkeys(("file", "symbols", *script.FORMS), TEXTS),
    **dict.fromkeys(("seconds", "timeout"), SECONDS),
    "machine": (" or ".join(registry.NAMES), lambda v: str(v).lower() in registry.NAMES),
    "args": ("text", lambda v: isinstance(v, str)),
    "options": ("a table", lambda v: isinstance(v, dict)),
    **EXPECTATIONS,
    **SCREEN,
}
REQUIRED = ("name", "file", "seconds")
NAMING_FILES = ("file", "insert", "state", "replay", "symbols", "screen")
LITERAL = re.compile(r"[\d.]+|true|false")
VARIABLE = re.compile(r"\$\{(\w+)\}")


def _expanded(name: str) -> str:
    return VARIABLE.sub(lambda found: os.environ.get(found[1], ""), name)


@dataclass(frozen=True)
class Test:
    __test__ = False  # not pytest's to collect

    suite: Path
    line: int
    keys: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.keys["name"])

    def all(self, key: str) -> list[str]:
        """For a key that takes one text or several."""
        value = self.keys.get(key, [])
        return [value] if isinstance(value, str) else list(value)

    @property
    def unset_variable(self) -> str | None:
        """A test whose files are named through such a variable is skipped."""
        names = [name for key in NAMING_FILES for name in self.all(key)]
        names.append(str(self.keys.get("options", {}).get("firmware", "")))
        return next(
            (name for name in VARIABLE.findall(" ".join(names)) if not os.environ.get(name)), None
        )

    def path(self, name: str) -> Path:
        return self.suite.parent / _expanded(name)

    @property
    def inputs(self) -> dict[str, list[str]]:
        lines = {kind: self.all(kind) for kind in script.FORMS}
        return lines | {"insert": list(map(_expanded, lines["insert"]))}

    def _file(self, name: str) -> str:
        is_game = name in bundled.games() and not self.path(name).exists()
        return name if is_game else str(self.path(name))

    @property
    def launch(self) -> Launch:
        keys, options = self.keys, dict(self.keys.get("options", {}))
        if "firmware" in options:
            options["firmware"] = self.path(str(options["firmware"]))
        state, replay = (self.path(keys[k]) if k in keys else None for k in ("state", "replay"))
        files = tuple(map(self._file, self.all("file")))
        start = keys.get("machine"), keys.get("program"), keys.get("args", "")
        return Launch(files, *start, options, state, replay)


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = host.read_text(path).split("\n")
        heading = re.compile(r"""\s*\[\[\s*["']?test["']?\s*\]\]""", re.IGNORECASE)
        self.starts = [n for n, line in enumerate(self.lines, 1) if heading.match(line)]

    def line_of(self, key: str, start: int) -> int:
        pattern = rf"""(^|[\[{{,.])\s*["']?{re.escape(key).replace("_", "[-_]")}["']?\s*[=.\]]"""
        lines = enumerate(self.lines[start - 1 :], start)
        return next((n for n, line in lines if re.search(pattern, line, re.IGNORECASE)), start)

    def mistake(self, problem: str, start: int, key: str = "") -> BadFile:
        return BadFile(f"{self.path}, line {self.line_of(key, start) if key else start}: {problem}")

    def checked(self, keys: dict[str, Any], start: int) -> dict[str, Any]:
        if isinstance(keys.get("screen"), dict):
            screen = keys.pop("screen")
            for key in screen.keys() - {"file", *SCREEN}:
                raise self.mistake(
                    f"screen has no key {key!r}; use file, {', '.join(SCREEN)}", start, key
                )
            keys |= {"screen": screen.pop("file", None), **screen}
        for key, value in keys.items():
            if key not in KEYS:
                near = difflib.get_close_matches(key, KEYS) or list(KEYS)
                raise self.mistake(f"there is no key {key!r}; use {', '.join(near)}", start, key)
            if not KEYS[key][1](value):
                is_quoted = isinstance(value, str) and LITERAL.fullmatch(value)
                hint = ", without quotes" if is_quoted else ""
                raise self.mistake(f"{key} must be {KEYS[key][0]}{hint}", start, key)
        return keys

    def test(self, keys: dict[str, Any], start: int) -> Test:
        test = Test(self.path, start, keys)
        for key in REQUIRED:
            if key not in keys:
                raise self.mistake(f"this test has no {key}", start)
        if not keys.keys() & EXPECTATIONS.keys():
            raise self.mistake(
                f"{test.name!r} expects nothing; add {', '.join(EXPECTATIONS)}", start
            )
        if "motion" in keys and "until_text" in keys:
            raise self.mistake("motion needs a known end; use text for until_text", start, "motion")
        for kind in script.FORMS:
            for line in test.all(kind):
                try:
                    script.parse(kind, line)
                except BadUsage as error:
                    raise self.mistake(str(error), start, kind) from None
        return test


def read(path: Path) -> list[Test]:
    reader, tables = _Reader(path), toml.read(path, verbatim=("memory", "registers"))
    for key in tables.keys() - {"test", "defaults"}:
        raise reader.mistake(f"there is no key {key!r} here; use [[test]] or [defaults]", 1, key)
    listed, defaults = tables.get("test"), tables.get("defaults", {})
    if not _is_list(listed, lambda keys: isinstance(keys, dict)) or not isinstance(defaults, dict):
        raise BadFile(f"{path} has no tests; begin each with [[test]]")
    defaults = reader.checked(defaults, reader.line_of("defaults", 1))
    tests: dict[str, Test] = {}
    for number, keys in enumerate(listed or ()):
        start = reader.starts[number] if number < len(reader.starts) else 1
        test = reader.test(defaults | reader.checked(keys, start), start)
        if tests.setdefault(test.name, test) is not test:
            raise reader.mistake(f"another test is named {test.name!r}", start, "name")
    return list(tests.values())
