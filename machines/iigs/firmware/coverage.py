"""Writes down which calls are built in: for `emu info`, and at the end of the manual's page."""

import json
import sys
from pathlib import Path

from machines.iigs.firmware import survey
from machines.iigs.firmware.system import gsos, layouts
from machines.iigs.firmware.toolbox import dispatcher, sets

TABLE_HEADING = "| Set | Calls | Built in | Missing |"


def built_in_table() -> str:
    """The content of `survey.BUILT_IN`, which a test holds to this."""
    names = {call.name for calls in (layouts.GSOS, layouts.PRODOS8) for call in calls.values()}
    table = {
        "tools": [
            " ".join(f"{n:04X}" for n in range(tool_set, 0x10000, 0x100) if dispatcher.built_in(n))
            for tool_set in filter(sets.is_built_in, sets.SETS)
        ],
        "gsos": {f"{number:04X}": call.name for number, call in layouts.GSOS.items()},
        "prodos8": {f"{number:04X}": call.name for number, call in layouts.PRODOS8.items()},
        "missing_system_calls": sorted(name for name in names if not gsos.is_implemented(name)),
    }
    return json.dumps(table, indent=1) + "\n"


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
    survey.BUILT_IN.write_text(built_in_table(), "ascii")
