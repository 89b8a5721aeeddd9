"""Changing"""

import re

from emu.debugger.commands.shell import Shell, command
from emu.debugger.commands.text import path_of
from emu.debugger.expressions import SIZES
from emu.debugger.target import Target
from machines.core.errors import BadUsage


def bytes_of(target: Target, text: str, size: int) -> bytes:
    """Values and "strings" between commas."""
    data = b""
    for part in re.findall(r'\s*"[^"]*"|(?:\'.\'|[^,])+', text) or [""]:
        if re.fullmatch(r'\s*"[^"]*"', part):
            data += part.strip()[1:-1].encode("latin-1", "replace")
        elif -(1 << 8 * size - 1) <= (value := target.evaluate(part)) < 1 << 8 * size:
            data += (value % (1 << 8 * size)).to_bytes(size, target.processor.byte_order)
        else:
            raise BadUsage(f"{part.strip()} doesn't fit {8 * size} bits")
    return data


@command("set WHAT = VALUE")
def set_(shell: Shell, text: str) -> None:
    """Change a register, a flag or memory.

    set a = $ff
    set flags.z = 1
    set [lives] = 9
    set word[$c000] = 1000, 2000
    set vram[$1800] = "HELLO"
    """
    target, processor = shell.engine.target, shell.engine.target.processor
    found = re.fullmatch(r"(?:var\s+)?(?:(\w*)\[(.+?)\]|\*(.+?)|\$?([\w.']+))\s*=(?!=)(.*)", text)
    if not found:
        raise BadUsage("set takes REGISTER = VALUE or [ADDRESS] = VALUE")
    kind, inside, pointer, name, value = found.groups("")
    if not name:
        memory, size = target.memory(kind.lower() or "byte")
        address = target.evaluate(inside or pointer, is_pointer=kind.lower() in ("", *SIZES))
        data = bytes_of(target, value, size)
        if not 0 <= address <= len(memory) - len(data):
            raise BadUsage(
                f"{address:#x} is outside this memory, which ends at {len(memory) - 1:#x}"
            )
        memory[address : address + len(data)] = data
    elif name.lower() not in processor.widths and (mask := target.flag_mask(name)):
        others = processor.get(processor.flags_register) & ~mask
        target.registers[processor.flags_register] = others | mask * bool(target.evaluate(value))
    elif name.lower() not in processor.widths and name in target.symbols:
        raise BadUsage(f"{name} is an address; write set [{name}] = VALUE")
    else:
        target.registers[name] = target.evaluate(value)


@command("press KEY[+KEY] [SECONDS]")
def press(shell: Shell, text: str) -> None:
    """Hold keys as the machine runs on.

    press space
    press joy1.right 2
    """
    if not (found := re.fullmatch(r"(\S+)\s*(\d{1,6}\.?\d*)?", text)):
        raise BadUsage("press takes a key's name, and perhaps seconds")
    shell.engine.session.press(found[1], *[float(found[2])] if found[2] else [])


@command("type TEXT")
def type_(shell: Shell, text: str) -> None:
    r"""Type as the machine runs on; \n is Enter.

    type dir\n
    """
    from emu import script

    shell.engine.session.type(script.unescaped(text))


@command("click X, Y")
def click(shell: Shell, text: str) -> None:
    """Click on a pixel of the screen as the machine runs on.

    click 100, 80
    """
    x, _, y = text.partition(",")
    shell.engine.session.click(shell.engine.target.evaluate(x), shell.engine.target.evaluate(y))


@command("insert DRIVE [FILE]")
def insert(shell: Shell, text: str) -> None:
    """Change a disk, or eject it.

    insert 0 disk2.adf
    """
    drive, _, file = text.partition(" ")
    shell.engine.session.insert(drive, path_of(file) if file else None)


@command("reset")
def reset(shell: Shell, text: str) -> None:
    """Press the reset button.

    reset
    """
    shell.engine.session.reset()
