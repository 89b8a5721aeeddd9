"""TOML as people write it."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from emu.files import host
from machines.core.errors import BadFile

QUOTED_OR_SPACE = re.compile(
    r"""#[^\n]+|"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\xa0""", re.DOTALL
)


def read(path: Path, verbatim: Collection[str] = ()) -> dict[str, Any]:
    """Key names come in lower case, with "_" for "-", except in the `verbatim` tables."""
    try:
        found: dict[str, Any] = _normalised(
            tomllib.loads(_plain_spaces(host.read_text(path))), verbatim
        )
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path} isn't valid TOML: {error}") from None
    return found


def _plain_spaces(text: str) -> str:
    """Text copied from a web page has no-break spaces. Those inside quotes stay."""
    return QUOTED_OR_SPACE.sub(lambda found: " " if found[0] == "\xa0" else found[0], text)


def _normalised(value: Any, verbatim: Collection[str]) -> Any:
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("a number has more than 64 bits")
    if isinstance(value, list):
        return [_normalised(item, verbatim) for item in value]
    if not isinstance(value, dict):
        return value
    table = {key.lower().replace("-", "_"): item for key, item in value.items()}
    if len(table) < len(value):
        raise ValueError(f"two of the keys {', '.join(value)} differ only in spelling")
    return {k: item if k in verbatim else _normalised(item, verbatim) for k, item in table.items()}


def dumps(table: Mapping[str, Any]) -> str:
    """For bare keys, whose values are text, numbers, booleans, lists of these, or such tables."""
    plain = {key: value for key, value in table.items() if not isinstance(value, dict)}
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in plain.items()]
    return "".join(lines + [f"\n[{key}]\n{dumps(table[key])}" for key in table if key not in plain])
