"""utility.library: tag lists, 32-bit arithmetic and letter case."""

from collections.abc import Iterator

from machines.amiga.firmware.calls import A0, A1, D0, D1, Interface, Long, UByte
from machines.amiga.firmware.exec.structures import LONGEST_LIST
from machines.amiga.firmware.memory import LONG_MASK
from machines.amiga.firmware.system import System
from machines.core.errors import Fault

UTILITY = Interface("utility.library")

TAG_DONE, TAG_IGNORE, TAG_MORE, TAG_SKIP = range(4)
TAG_SIZE = 8


def _items(system: System, address: int) -> Iterator[int]:
    for _ in range(LONGEST_LIST):
        tag, data = system.long(address), system.long(address + 4)
        if not address or tag == TAG_DONE:
            return
        if tag > TAG_SKIP:
            yield address
        address = data if tag == TAG_MORE else address + TAG_SIZE * (1 + data * (tag == TAG_SKIP))


def tags_at(system: System, address: int) -> dict[int, int]:
    """Where a tag is repeated, the first counts."""
    return {system.long(at): system.long(at + 4) for at in reversed(list(_items(system, address)))}


@UTILITY.call(-30)
def FindTagItem(system: System, tag: D0[int], tags: A0[int]) -> int:
    return next((item for item in _items(system, tags) if system.long(item) == tag), 0)


@UTILITY.call(-36)
def GetTagData(system: System, tag: D0[int], default: D1[int], tags: A0[int]) -> int:
    return tags_at(system, tags).get(tag, default)


@UTILITY.call(-48)
def NextTagItem(system: System, cursor: A0[int]) -> int:
    item = next(_items(system, system.long(cursor)), 0)
    system.set_long(cursor, item and item + TAG_SIZE)
    return item


@UTILITY.call(-138, name="SMult32")
@UTILITY.call(-144)
def UMult32(system: System, left: D0[int], right: D1[int]) -> int:
    return left * right


@UTILITY.call(-156, cycles=400)
def UDivMod32(system: System, dividend: D0[int], divisor: D1[int]) -> int:
    if not divisor:
        raise Fault("the program crashed with a division by zero")
    quotient = abs(dividend) // abs(divisor) * (-1 if (dividend < 0) != (divisor < 0) else 1)
    system.registers[1] = dividend - quotient * divisor & LONG_MASK
    return quotient


@UTILITY.call(-150, cycles=400)
def SDivMod32(system: System, dividend: D0[Long], divisor: D1[Long]) -> int:
    return UDivMod32(system, dividend, divisor)


@UTILITY.call(-162)
def Stricmp(system: System, left: A0[str], right: A1[str]) -> int:
    return (left.lower() > right.lower()) - (left.lower() < right.lower())


@UTILITY.call(-168)
def Strnicmp(system: System, left: A0[str], right: A1[str], count: D0[int]) -> int:
    return Stricmp(system, left[:count], right[:count])


@UTILITY.call(-174)
def ToUpper(system: System, character: D0[UByte]) -> int:
    return next((c for c in range(character) if ord(chr(c).lower()) == character), character)


@UTILITY.call(-180)
def ToLower(system: System, character: D0[UByte]) -> int:
    return ord(chr(character).lower())
