"""Numbers as C arrays."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import accumulate


def array(declaration: str, values: Iterable[int]) -> str:
    body = textwrap.fill(", ".join(map(str, values)), 96)
    return f"{declaration}[] = {{\n{body}\n}};\n"


def joined(name: str, starts_name: str, parts: Sequence[bytes]) -> str:
    """The parts end to end, and where each starts."""
    starts = accumulate((len(part) for part in parts[:-1]), initial=0)
    return array(f"static const unsigned char {name}", b"".join(parts)) + array(
        f"static const unsigned {starts_name}", starts
    )
