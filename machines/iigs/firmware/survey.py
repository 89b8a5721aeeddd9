"""Finds the calls in a program's code without running it, and says which of them we have."""

import re
import sys
from pathlib import Path
from typing import Any

from machines.iigs.firmware.system import gsos, layouts
from machines.iigs.firmware.toolbox import dispatcher, sets

TABLE_HEADING = "| Set | Calls | Built in | Missing |"
_TOOL_CALL = re.compile(rb"\xa2(..)[\x22\x5c][\x00\x04]\x00\xe1", re.DOTALL)  # LDX, JSL or JML
_GSOS_CALL = re.compile(rb"\x22\xa8\x00\xe1(..)|\xf4(..)\x22\xb0\x00\xe1", re.DOTALL)
_PRODOS8_CALL = re.compile(rb"\x20\x00\xbf(.)", re.DOTALL)


def _numbers(pattern: re.Pattern[bytes], code: list[bytes]) -> set[int]:
    found = (match[match.lastindex or 1] for part in code for match in pattern.finditer(part))
    return {int.from_bytes(number, "little") for number in found}


def describe(code: list[bytes]) -> dict[str, Any]:
    tools = sorted(_numbers(_TOOL_CALL, code), key=lambda number: (number & 0xFF, number))
    tool_sets = sorted({number & 0xFF for number in tools})
    system_calls = {layouts.GSOS[n].name for n in _numbers(_GSOS_CALL, code) if n in layouts.GSOS}
    system_calls |= {
        layouts.PRODOS8[n].name for n in _numbers(_PRODOS8_CALL, code) if n in layouts.PRODOS8
    }
    missing = [
        sets.name_of(number)
        for number in tools
        if sets.is_built_in(number & 0xFF) and not dispatcher.built_in(number)
    ]
    missing += sorted(name for name in system_calls if not gsos.is_implemented(name))
    return {
        "tool_sets": [sets.about(number).title for number in tool_sets],
        "tool_calls": len(tools),
        "system_calls": len(system_calls),
        "tool_sets_not_built_in": [
            sets.about(n).title for n in tool_sets if not sets.is_built_in(n)
        ],
        "missing_calls": missing,
    }


def coverage_table() -> str:
    """The end of docs/iigs-system.md, which a test holds to this."""
    rows = [TABLE_HEADING, "|---|---|---|---|"]
    for tool_set in filter(sets.is_built_in, sets.SETS):
        numbers = [number for number in sets.catalog() if number & 0xFF == tool_set]
        missing = [sets.name_of(number) for number in numbers if not dispatcher.built_in(number)]
        rows.append(_row(sets.about(tool_set).title, len(numbers), missing))
    for title, calls in (("GS/OS and ProDOS 16", layouts.GSOS), ("ProDOS 8", layouts.PRODOS8)):
        missing = [call.name for call in calls.values() if not gsos.is_implemented(call.name)]
        rows.append(_row(title, len(calls), missing))
    return "\n".join(rows)


def _row(title: str, count: int, missing: list[str]) -> str:
    return f"| {title} | {count} | {count - len(missing)} | {', '.join(missing)} |"


if __name__ == "__main__":
    page = Path(sys.argv[1])
    head = page.read_text("utf-8").partition(TABLE_HEADING)[0]
    page.write_text(head + coverage_table() + "\n", "utf-8")
