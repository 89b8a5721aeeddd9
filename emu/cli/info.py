"""`emu info`: what a file is, and how it would be run."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from emu import messages, options
from emu.cli import opening
from emu.cli.status import Status
from emu.plan import Plan, make_plan
from machines.core.errors import ChoiceNeeded


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    opening.declare_detection(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object")


def _facts(plan: Plan) -> dict[str, Any]:
    file = plan.files[0]
    facts = {
        "file": file.path,
        "size": len(file.content),
        "sha256": file.digest,
        "machine": plan.model.name,
        "format": plan.match.format,
        "confidence": plan.match.confidence.name.lower(),
        "reason": plan.match.reason,
        "notices": list(plan.notices),
        "further_disks": [disk.path for disk in plan.files[1:]],
        "also_inside": [
            other.file.full_path for other in plan.others if other.file not in plan.files
        ],
        "contents": plan.model.describe(file, plan.program),
        "options": {name: value for name, value in plan.options.items() if name != "write"},
    }
    return {name: fact for name, fact in facts.items() if fact != []}


def _lines(facts: Any, indent: str = "") -> Iterator[str]:
    if isinstance(facts, list):
        for item in facts:
            flat = isinstance(item, dict) and not any(
                isinstance(v, list | dict) for v in item.values()
            )
            if flat:
                yield indent + ", ".join(f"{name} {value}" for name, value in item.items())
            else:
                yield from _lines(item, indent)
    elif isinstance(facts, dict):
        for name, fact in facts.items():
            label = f"{indent}{str(name).replace('_', ' ')}:"
            if not isinstance(fact, list | dict):
                yield f"{label} {fact}"
            elif fact:
                yield label
                yield from _lines(fact, indent + "  ")
    else:
        yield f"{indent}{facts}"


def _option_lines(plan: Plan) -> list[str]:
    lines = [
        f"{f'{name}={plan.options[name]}':<22} {option.help} ({option.valid})"
        for name, option in options.options_of(plan.model).items()
        if option is not options.WRITE
    ]
    return [
        *lines,
        f"{'write=':<22} {options.WRITE.help} ({options.WRITE.valid})",
        f"{'firmware=':<22} A ROM file, or a folder of them, in place of the built-in firmware",
    ]


def main(arguments: argparse.Namespace) -> Status:
    chosen = opening.chosen_options(arguments)
    try:
        plan = make_plan([arguments.file], arguments.machine, arguments.program, chosen=chosen)
        facts = _facts(plan)
    except ChoiceNeeded as choice:
        if choice.option != "program":
            raise
        plan = make_plan([arguments.file], arguments.machine, choice.choices[0], chosen=chosen)
        facts = _facts(plan) | {"notices": [str(choice)], "programs": choice.choices}
    if arguments.json:
        print(json.dumps(facts, indent=2))
    else:
        facts |= {
            "machine": f"{plan.model.name} ({plan.model.title})",
            "options": _option_lines(plan),
        }
        print("\n".join(map(messages.printable, _lines(facts))))
    return Status.OK
