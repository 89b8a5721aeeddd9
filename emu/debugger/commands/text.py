"""Reading arguments and wording results, for several commands."""

import re
from pathlib import Path

from emu.debugger.commands.shell import Shell
from emu.debugger.engine import checked_count
from emu.debugger.target import Target
from machines.core.errors import BadUsage

CODE_BYTES_SHOWN = 6


def count_of(shell: Shell, text: str, default: int = 1, most: int = 10**9) -> int:
    count = checked_count(shell.engine.target.evaluate(text)) if text.strip() else default
    if count > most:
        raise BadUsage(f"{count} is too many; give at most {most}")
    return count


def path_of(text: str) -> Path:
    if not (name := text.strip().strip("\"'")) or "\0" in name:
        raise BadUsage("name a file")
    return Path(name).expanduser()


def split_condition(text: str) -> tuple[str, str]:
    place, *condition = re.split(r"(?:^|\s)if\b", text, maxsplit=1)
    if condition and not condition[0].strip():
        raise BadUsage("a condition is missing after `if`")
    return place, "".join(condition)


def listing_line(target: Target, address: int) -> tuple[str, int]:
    """One instruction as it is listed, and its length."""
    instruction = target.instruction(address)
    code = bytes(target.peek(address + n) for n in range(instruction.length))
    digits = (
        code.hex() if len(code) <= CODE_BYTES_SHOWN else code[: CODE_BYTES_SHOWN - 1].hex() + ".."
    )
    arrow = "=>" if address == target.processor.location else "  "
    return (
        f"{arrow} {target.name(address):<24} {digits:<12}  {instruction.text}",
        instruction.length,
    )


def register_text(target: Target) -> list[str]:
    processor = target.processor
    flags = processor.get(processor.flags_register)
    letters = "".join(
        name[0].upper() if flags & mask else "-" for name, mask in processor.flag_masks.items()
    )
    values = [f"{n}={processor.get(n):0{-(-processor.widths[n] // 4)}x}" for n in processor.shown]
    return [*values, f"[{letters}]"]
