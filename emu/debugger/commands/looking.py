"""Looking"""

import fnmatch
import re
import textwrap
from collections.abc import Callable

from emu.debugger.commands.shell import Shell, command
from emu.debugger.commands.stopping import stop_text
from emu.debugger.commands.text import count_of, listing_line, path_of, register_text
from emu.files import host
from emu.inspection import UnknownName
from machines.core.errors import BadUsage

WIDTH = 100
ROW_BYTES = 16
UNITS = {"b": 1, "h": 2, "w": 4}
MOST_SHOWN = 1 << 16


def _say_wrapped(shell: Shell, words: list[str], indent: str = "") -> None:
    unbroken = " ".join(word.replace(" ", "\xa0") for word in words)
    for line in textwrap.wrap(
        unbroken, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    ):
        shell.say(line.replace("\xa0", " "))


@command("print[/FORMAT] EXPRESSION", "p")
def print_(shell: Shell, text: str) -> None:
    """Show a value: in both bases, or as /x hex, /d decimal, /t binary or /c a character.

    print word[sp] + 2
    print/t f
    """
    found = re.fullmatch(r"(?:/(\w*))?(.*)", text, re.DOTALL)
    assert found
    value = shell.engine.target.evaluate(found[2])
    hexadecimal = f"{'-' * (value < 0)}${abs(value):x}"
    forms = {None: f"{value} ({hexadecimal})", "x": hexadecimal, "d": str(value), "t": f"{value:b}"}
    forms["c"] = ascii(chr(value & 0xFF))
    if found[1] not in forms:
        raise BadUsage("print's formats are /x, /d, /t and /c")
    shell.say(forms[found[1]])


def _dump(shell: Shell, space: str, address: int, data: bytes, unit: int, style: str) -> None:
    target = shell.engine.target
    for start in range(0, len(data), ROW_BYTES):
        row, at = data[start : start + ROW_BYTES], address + start
        values = [
            int.from_bytes(row[n : n + unit], target.processor.byte_order, signed=style == "d")
            for n in range(0, len(row), unit)
        ]
        form = {"x": f"0{2 * unit}x", "t": f"0{8 * unit}b"}.get(style, f"{3 * unit + 1}d")
        cells = " ".join(format(value, form) for value in values)
        letters = "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)
        place = target.processor.format_data_address(at) if space == "cpu" else f"{space}:${at:05x}"
        shell.say(f"{place}  {cells:<47}  {letters}")


@command("x[/COUNT FORMAT SIZE] [PLACE]", repeats=True)
def examine(shell: Shell, text: str) -> None:
    """Dump memory; with no place, go on from the last dump.

    FORMAT is x hex, d signed, u unsigned, t binary, s a string or i instructions. SIZE is
    b, h (16 bits) or w (32 bits). `info memory` lists the spaces.

        x/32 $c000
        x/8xh sp
        x vram:$1800
    """
    found = re.fullmatch(r"(?:/(\d{0,9})([xdutsicbhw]{0,2})(?=\s|$))?\s*([^/].*|)", text)
    if not found:
        raise BadUsage("x takes /COUNT, a format (x d u t s i) and a size (b h w), as in x/8xh")
    count, letters, place = found.groups("")
    if "i" in letters:
        return disassemble(shell, f"{place}, {count or 1}")
    space, address = (
        shell.engine.target.place(place) if place else shell.memory.get("x", ("cpu", 0))
    )
    unit = next((UNITS[letter] for letter in letters if letter in UNITS), 1)
    style = next((letter for letter in letters if letter in "xduts"), "x")
    length = count_of(shell, count, 4 * ROW_BYTES // unit, MOST_SHOWN) * unit
    data = shell.engine.target.spaces[space][address : address + (256 if style == "s" else length)]
    if style == "s":
        data = data.split(b"\0")[0]
        shell.say(ascii(data.decode("latin-1")))
    else:
        _dump(shell, space, address, data, unit, style)
    shell.memory["x"] = (space, address + len(data))


@command("disassemble [PLACE][, COUNT]", "disas", "dis", "list", "l", repeats=True)
def disassemble(shell: Shell, text: str) -> None:
    """List instructions; with no place, from the next one or from the last listing's end.

    disassemble main, 20
    """
    target, (place, _, count) = shell.engine.target, text.partition(",")
    start = shell.memory.get("disassemble", target.processor.location)
    address = target.address(place) if place.strip() else start
    for _ in range(count_of(shell, count, 10, MOST_SHOWN)):
        line, length = listing_line(target, address)
        shell.say(line)
        address = (address + length) % len(target.spaces["cpu"])
    shell.memory["disassemble"] = address


@command("backtrace [N]", "bt", "where")
def backtrace(shell: Shell, text: str) -> None:
    """List the addresses on the stack that follow a call. Stale ones may be among them.

    backtrace
    """
    target = shell.engine.target
    addresses = [target.processor.location, *(frame.address for frame in target.backtrace())]
    for depth, address in enumerate(addresses[: count_of(shell, text, 16)]):
        shell.say(f"#{depth:<2} {target.name(address)}")


def _registers(shell: Shell, text: str) -> None:
    target = shell.engine.target
    chosen = [f"{name}={target.registers[name]:x}" for name in text.split()]
    _say_wrapped(shell, chosen or register_text(target))


def _breakpoints(shell: Shell, text: str) -> None:
    for stop in shell.engine.stops.listed.values():
        notes = [f"hit {stop.hits} time{'s' * (stop.hits != 1)}"]
        notes += [f"the next {stop.ignore_count} pass"] * bool(stop.ignore_count)
        notes += ["disabled"] * (not stop.is_enabled)
        shell.say(f"{stop_text(stop)} ({', '.join(notes)})")
    if not shell.engine.stops.listed:
        shell.say("There are no stops")


def _chips(shell: Shell, text: str) -> None:
    chips = shell.engine.session.machine.chips()
    chosen = [name for name in chips if name.lower().startswith(text.lower())]
    if not chosen:
        raise UnknownName("chip", text, chips)
    for name in chosen:
        shell.say(f"{name}:")
        fields = chips[name].items()
        words = [f"{k}=${v:x}" if type(v) is int and v > 9 else f"{k}={v}" for k, v in fields]
        _say_wrapped(shell, [f"{word} " for word in words], "  ")


def _memory(shell: Shell, text: str) -> None:
    for name, memory in shell.engine.target.spaces.items():
        shell.say(f"{name:<12} ${len(memory):x} bytes")


def _symbols(shell: Shell, text: str) -> None:
    target = shell.engine.target
    for name, address in sorted(target.symbols.items(), key=lambda entry: entry[1]):
        if fnmatch.fnmatchcase(name.lower(), f"*{text.lower()}*"):
            shell.say(f"{target.processor.format_address(address)}  {name}")


def _time(shell: Shell, text: str) -> None:
    session, target = shell.engine.session, shell.engine.target
    facts = {name: target.variables[name]() for name in ("cycles", "frame", "line", "column")}
    facts |= session.machine.bank_at(target.processor.location)
    shell.say(", ".join([f"{session.seconds:.6f} s", *(f"{k} {v}" for k, v in facts.items())]))


def _screen(shell: Shell, text: str) -> None:
    for line in shell.engine.session.machine.text().rstrip().splitlines():
        shell.say(line)


TOPICS: dict[str, Callable[[Shell, str], None]] = {
    "registers": _registers,
    "breakpoints": _breakpoints,
    "watchpoints": _breakpoints,
    "chips": _chips,
    "memory": _memory,
    "symbols": _symbols,
    "screen": _screen,
    "time": _time,
}


@command("info TOPIC", "i")
def info(shell: Shell, text: str) -> None:
    """Show registers, breakpoints, chips [NAME], memory, symbols [PART], screen or time.

    info registers
    info chips vdp
    """
    word, _, rest = text.partition(" ")
    fitting = [topic for topic in TOPICS if word and topic.startswith(word.lower())]
    chips = [name.lower() for name in shell.engine.session.machine.chips()] if not fitting else []
    if word.lower() in chips:
        return _chips(shell, word)
    if not fitting:
        raise UnknownName("topic", word, TOPICS)
    TOPICS[fitting[0]](shell, rest.strip())


@command("view [NAME [FILE]]")
def view(shell: Shell, text: str) -> None:
    """Save a PNG of the screen, a palette, tiles, sprites or bitplanes, or print a listing.

    With no name: what this machine has.

        view sprites sprites.png
        view copper
    """
    from emu.recording import png

    session, (name, _, file) = shell.engine.session, text.partition(" ")
    views = {"screen": session.screen, **session.machine.views()}
    if not name:
        return shell.say(", ".join(views))
    if name.lower() not in views:
        raise UnknownName("view", name, views)
    shown = views[name.lower()]()
    if isinstance(shown, str) and not file:
        for line in shown.splitlines():
            shell.say(line)
    else:
        path = path_of(file or f"{name}.png")
        host.write_atomically(path, shown.encode() if isinstance(shown, str) else png(shown))
        shell.say(f"Wrote {path}")


@command("dump PLACE, LENGTH, FILE")
def dump(shell: Shell, text: str) -> None:
    """Write memory to a file.

    dump vram:0, $4000, vram.bin
    """
    place, length, file = [*text.split(",", 2), "", ""][:3]
    space, address = shell.engine.target.place(place)
    data = shell.engine.target.spaces[space][address : address + count_of(shell, length)]
    host.write_atomically(path_of(file), data)
    shell.say(f"Wrote {len(data)} bytes to {path_of(file)}")
