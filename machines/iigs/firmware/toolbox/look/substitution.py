"""The `#n` and `*n` of alert strings and static text."""

import re

from machines.iigs.firmware.toolbox.calls import System

STANDARD_WORDS = (b"OK", b"Cancel", b"Yes", b"No", b"Try Again", b"Quit", b"Continue")
_MARK = re.compile(rb"\x01[Ff].{4}|\x01...|[#*][0-9]|##|\*\*", re.DOTALL)


def substituted(system: System, text: bytes, array: int, are_pascal: bool) -> bytes:
    """`array` is the address of ten pointers to strings."""

    def replacement(found: re.Match[bytes]) -> bytes:
        mark, second = found[0][:1], found[0][1:]
        if mark not in b"#*":
            return found[0]
        if mark == second:
            return mark
        if mark == b"#":
            return STANDARD_WORDS[int(second)] if int(second) < len(STANDARD_WORDS) else b""
        address = array and system.pointer(array + 4 * int(second))
        return system.pascal_string(address) if are_pascal else system.c_string(address)

    return _MARK.sub(replacement, text)
