"""Finds the calls in a program's code without running it, and says which of them we have.

Importing the Toolbox takes longer than all the rest of `emu info`, so this reads a table instead.
"""

import json
import re
from pathlib import Path
from typing import Any

from machines.iigs.firmware.toolbox import sets

BUILT_IN = Path(__file__).with_name("built_in.json")  # coverage.py writes it
_TOOL_CALL = re.compile(rb"\xa2(..)[\x22\x5c][\x00\x04]\x00\xe1", re.DOTALL)  # LDX, JSL or JML
_GSOS_CALL = re.compile(rb"\x22\xa8\x00\xe1(..)|\xf4(..)\x22\xb0\x00\xe1", re.DOTALL)
_PRODOS8_CALL = re.compile(rb"\x20\x00\xbf(.)", re.DOTALL)


def _numbers(pattern: re.Pattern[bytes], code: list[bytes]) -> set[int]:
    found = (match[match.lastindex or 1] for part in code for match in pattern.finditer(part))
    return {int.from_bytes(number, "little") for number in found}


def describe(code: list[bytes]) -> dict[str, Any]:
    table = json.loads(BUILT_IN.read_text("ascii"))
    built_in = {int(number, 16) for line in table["tools"] for number in line.split()}
    built_in_sets = {number & 0xFF for number in built_in}
    tools = sorted(_numbers(_TOOL_CALL, code), key=lambda number: (number & 0xFF, number))
    tool_sets = sorted({number & 0xFF for number in tools})
    system_calls = {
        table[system].get(f"{number:04X}")
        for system, pattern in (("gsos", _GSOS_CALL), ("prodos8", _PRODOS8_CALL))
        for number in _numbers(pattern, code)
    } - {None}
    missing = [sets.name_of(n) for n in tools if n & 0xFF in built_in_sets and n not in built_in]
    missing += sorted(system_calls.intersection(table["missing_system_calls"]))
    return {
        "tool_sets": [sets.about(number).title for number in tool_sets],
        "tool_calls": len(tools),
        "system_calls": len(system_calls),
        "tool_sets_not_built_in": [
            sets.about(n).title for n in tool_sets if n not in built_in_sets
        ],
        "missing_calls": missing,
    }
