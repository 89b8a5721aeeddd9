"""What the fuzzer aims at, and how it damages a sample."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from machines import registry
from machines.core.files import File, Folder

ROOT = Path(__file__).parents[2]
TELLING = [b"\0", b"\1", b"\2", b"\x7f", b"\x80", b"\xff", b"\0\0", b"\xff\xff"]
TELLING += [b"\0" * 4, b"\xff" * 4, b"\x7f\xff\xff\xff", b"\xff\xff\xff\x7f"]
WORDS = [
    *"\0\n\t \"'\\#;:=.,-+*/%$()[]{}<>é٣²İ\xa0\u2028",
    *["", "0", "-1", "0.0", "1e999", "nan", "inf", "true", "[]", "[[]]", "{}", '""', "1990-06-04"],
    *["9" * 12, "9" * 30, "9" * 5000, "0x" + "f" * 5000, "[" * 2000, "a." * 2000, " " * 5000],
    *["\\u0000", "{a=1}", "${HOME}", "-" * 190],
]


@dataclass(frozen=True)
class Target:
    """`read` drives parsers over what `make` gives, and may raise `emu.Error` alone."""

    make: Callable[[Random], bytes]
    read: Callable[[bytes], object]

    def case(self, number):
        return self.make(Random(number))


@functools.lru_cache(64)
def _landmarks(content):
    """The ends of each run of equal bytes. Samples are padded with runs, so these are structure."""
    runs = re.finditer(rb"(.)\1*", content, re.DOTALL)
    return [at for run in runs for at in {run.start(), run.end() - 1}] or [0]


def damaged(content, choose, keep_length=False):
    data, landmarks = bytearray(content), _landmarks(content)
    for _ in range(choose.choice([1, 1, 2, 3, 5, 12])):
        # Headers come first, so half of the damage leans that way.
        index = int(len(landmarks) * choose.random() ** choose.choice([1, 3]))
        at = landmarks[index] + choose.choice(
            [0, 0, 0, choose.randint(-4, 4), choose.randrange(64)]
        )
        at, kind = max(0, min(at, len(data) - 1)), choose.random()
        if kind < 0.03 and not keep_length:
            del data[at:]
        elif kind < 0.06 and not keep_length:
            data[at : at + choose.randrange(9)] = choose.randbytes(choose.randrange(9))
        elif data:
            other = choose.choice(landmarks)
            patch = choose.choice(
                [
                    choose.choice(TELLING),
                    choose.randbytes(choose.choice([1, 1, 2, 4])),
                    bytes([data[at] + choose.randint(-4, 4) & 0xFF]),
                    bytes([data[at] ^ 1 << choose.randrange(8)]),
                    content[other : other + choose.choice([1, 2, 4])],  # makes loops of pointers
                ]
            )
            data[at : at + len(patch)] = patch[: len(data) - at]
    return bytes(data)


def garbled(text, choose):
    """Whole words, values and lines change, so that the damage gets past the syntax."""
    words = re.findall(r'"[^"\n]*"(?=\n)|\w+|.', text, re.DOTALL)
    for _ in range(choose.choice([1, 1, 2, 4])):
        at, word = choose.randrange(len(words)), choose.choice(choose.choice([WORDS, words]))
        line, old = choose.choice(text.splitlines()), words[at]
        inside = choose.randrange(len(old) + 1)
        words[at] = choose.choice(
            [word, word, old[:inside] + word + old[inside:], f"{old}\n{line}"]
        )
    content = "".join(words).encode(choose.choice(["utf-8"] * 8 + ["utf-8-sig", "utf-16"]))
    return damaged(content, choose) if choose.random() < 0.1 else content


def damaging(*samples):
    return lambda choose: damaged(choose.choice(samples), choose)


def garbling(*samples):
    return lambda choose: garbled(choose.choice(samples), choose)


def ours(path):
    return (ROOT / path).read_bytes()


def inspect(machine, name, content, **beside):
    """As `emu info` does."""
    file, model = File(name, content, Folder.of({name: content, **beside})), registry.model(machine)
    match = model.recognise(file)
    if match:
        model.describe(file, None)
    return match


def written(content, name="case"):
    """The fuzzer runs in a folder of its own."""
    Path(name).write_bytes(content)
    return Path(name)
