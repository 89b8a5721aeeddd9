"""Holds a machine that has run against what its test expects."""

import hashlib
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from emu.debugger.target import Target
from emu.session import Samples, Session, Stop
from emu.testing.suites import Test
from machines.core.sound import SAMPLE_RATE

# Sound is a level above this, in more than a click's worth of the run.
SILENCE = 64
SHORTEST_SOUND = 0.1
MOTION_SECONDS = 1
MOTION_SECONDS = 1
QUOTED_LENGTH = 200


class Witness:
    """Notes what can't be told from the machine afterwards."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.sound_seconds = 0.0
        self.pictures: set[int] = set()

    def hear(self, samples: Samples) -> None:
        loud = abs(samples.astype(int)).max(axis=1) > SILENCE
        self.sound_seconds += int(loud.sum()) / SAMPLE_RATE

    def look(self) -> None:
        self.pictures.add(zlib.crc32(self.session.pixels().tobytes()))


def _quoted(text: str) -> str:
    short = " / ".join(filter(None, map(str.strip, text.splitlines())))
    return repr("…" * (len(short) > QUOTED_LENGTH) + short[-QUOTED_LENGTH:]) if short else "nothing"


def _ending(test: Test, session: Session, stop: Stop) -> Iterator[str]:
    keys, status = test.keys, session.machine.status
    if "fault" in keys:
        if keys["fault"] not in (status.fault or ""):
            yield f"expected the fault {keys['fault']!r}, but got {status.fault or 'none'}"
    elif status.fault:
        yield f"the machine stopped {status.fault}"
    if status.exit_code is None and "exit_code" in keys:
        yield f"the guest didn't exit within {session.seconds:.6g} s"
    elif status.exit_code not in (None, keys.get("exit_code", 0)):
        yield f"the guest exited with code {status.exit_code}, not {keys.get('exit_code', 0)}"
    if "until_text" in keys and stop != "text":
        yield f"{keys['until_text']!r} didn't appear within {session.seconds:.6g} s"
    if session.playback and session.playback.divergence:
        yield session.playback.divergence
    if session.machine.cpu_cycles > keys.get("max_cycles", session.machine.cpu_cycles):
        yield f"it took {session.machine.cpu_cycles} cycles, over its {keys['max_cycles']}"


def _texts(test: Test, session: Session) -> Iterator[str]:
    machine = session.machine
    sources = {
        "text": ("on screen", machine.text),
        "output": ("in the output", machine.output.getvalue),
    }
    for key, (where, read) in sources.items():
        for wanted in test.all(key):
            if wanted not in read():
                yield f"{wanted!r} isn't {where}, which has {_quoted(read())}"
        for unwanted in test.all("absent"):
            if (start := read().find(unwanted)) >= 0:
                yield f"{unwanted!r} is {where}: {_quoted(read()[: start + len(unwanted)])}"


def _memory(target: Target, place: str, wanted: Any) -> Iterator[str]:
    if isinstance(wanted, int) and "[" in place:
        if (value := target.evaluate(place)) != wanted:
            yield f"{place} is {value} (${value:x}), not {wanted} (${wanted:x})"
        return
    space, address = target.place(place)
    if isinstance(wanted, int):
        size = (
            1 if wanted < 0x100 else 2 if wanted < 0x10000 else max(4, -(-wanted.bit_length() // 8))
        )
        expected = wanted.to_bytes(size, target.processor.byte_order)
    else:
        expected = wanted.encode("latin-1", "replace") if isinstance(wanted, str) else bytes(wanted)
    if (found := target.spaces[space][address : address + len(expected)]) != expected:
        yield f"memory at {place} is {found.hex(' ')}, not {expected.hex(' ')}"


def _sight_and_sound(keys: dict[str, Any], session: Session, witness: Witness) -> Iterator[str]:
    if "sound" in keys and keys["sound"] != (witness.sound_seconds > SHORTEST_SOUND):
        wanted = "sound" if keys["sound"] else "silence"
        yield f"expected {wanted}, and heard {witness.sound_seconds:.2f} s of sound"
    if "motion" in keys and keys["motion"] != (len(witness.pictures) > 1):
        yield f"the picture {'stood still' if keys['motion'] else 'changed'} in the last second"
    if "min_colours" in keys and (count := len(np.unique(session.pixels()))) < keys["min_colours"]:
        yield f"the picture has {count} of at least {keys['min_colours']} colours"
    if "screen_sha256" in keys:
        digest = hashlib.sha256(session.screen().data).hexdigest()
        if digest != keys["screen_sha256"].lower():
            yield f"the screen's SHA-256 is {digest}"


def problems(test: Test, stop: Stop, witness: Witness, target: Target) -> Iterator[str]:
    """All but the reference picture's."""
    keys, session = test.keys, witness.session
    yield from _ending(test, session, stop)
    yield from _texts(test, session)
    for place, wanted in keys.get("memory", {}).items():
        yield from _memory(target, place, wanted)
    for name, wanted in keys.get("registers", {}).items():
        if target.registers[name] != wanted:
            yield f"{name} is ${target.registers[name]:x}, not ${wanted:x}"
    yield from _sight_and_sound(keys, session, witness)
