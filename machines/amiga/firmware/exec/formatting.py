"""RawDoFmt, the system's printf, and the debugging output behind KPrintF."""

import re

from machines.amiga.firmware.calls import A0, A1, D0, EXEC, UByte
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import STACK, System
from machines.core.integers import signed

CONVERSION = re.compile(r"%(-?)(\d{0,3})(?:\.(\d{0,3}))?(l?)(.?)", re.DOTALL)
CHARACTER_CYCLES = 60


def formatted(system: System, template: str, values: int) -> tuple[str, int]:
    """The text, and the address past the values that it used."""

    def convert(match: re.Match[str]) -> str:
        nonlocal values
        left, width, limit, is_long, kind = match.groups()
        if not kind or kind not in "duxXcsb":
            return kind
        size = 4 if is_long or kind in "sb" else 2
        text = _converted(system, kind, int.from_bytes(system.read(values, size)), size)
        values += size
        text = text[: int(limit)] if limit else text
        if left:
            return text.ljust(int(width or 0))
        return text.zfill(int(width)) if width.startswith("0") else text.rjust(int(width or 0))

    return CONVERSION.sub(convert, template), values


def _converted(system: System, kind: str, value: int, size: int) -> str:
    match kind:
        case "s":
            return system.string(value)
        case "b":
            return system.counted_string(value << 2)
        case "c":
            return chr(value & 0xFF)
        case "x" | "X":
            return f"{value:X}"
    return str(signed(value, 8 * size) if kind == "d" else value)


@EXEC.call(-522)
def RawDoFmt(system: System, template: A0[str], values: A1[int]) -> int:
    """The ROM hands the text, which is left on the stack, to the routine in A2."""
    text, end = formatted(system, template, values)
    room = len(text) + 2 & ~1
    system.registers[STACK] -= room
    system.write(system.registers[STACK], encoded(text) + b"\0")
    system.push(len(text))
    system.spend(len(text) * CHARACTER_CYCLES)
    system.jump(system.rom["emit_characters"])
    return end


@EXEC.call(-504)
def RawIOInit(system: System) -> None:
    """Debugging output goes straight to the guest's output, at no baud rate."""


@EXEC.call(-510)
def RawMayGetChar(system: System) -> int:
    return -1


@EXEC.call(-516)
def RawPutChar(system: System, character: D0[UByte]) -> None:
    system.machine.print(chr(character).strip("\0"))
