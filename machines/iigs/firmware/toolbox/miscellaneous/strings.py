"""Packing, searching and spelling bytes."""

import unicodedata

from machines.formats.apple import packbytes
from machines.iigs.firmware.system import parameters, paths
from machines.iigs.firmware.toolbox.calls import (
    CallError,
    Integer,
    Long,
    Pointer,
    System,
    Word,
    tool,
)

CYCLES_PER_BYTE = 12
BUFFER_TOO_SMALL = 0x034F
_STAGES = {0x20: "d", 0x40: "a", 0x60: "b", 0x80: "f"}
_KEEP_CONTROLS, _ALLOW_LONGER, _CHANGED = 0x1000, 0x4000, 0x8000
_PLAINER = {
    "“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "--", "…": "...", "•": "*", "©": "(C)",
    "®": "(R)", "™": "(TM)", "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o",
    "Ø": "O", "≤": "<=", "≥": ">=", "≠": "<>", "«": "<<", "»": ">>", "÷": "/",
}  # fmt: skip


def _advance(system: System, start: int, size: int, count: int) -> None:
    """Both calls move a pointer on, and lessen a size, so that they can be repeated."""
    system.memory.set_long(start, system.pointer(start) + count)
    system.memory.set_word(size, system.memory.word(size) - count)
    system.spend(CYCLES_PER_BYTE * count)


@tool(0x2603)
def pack_bytes(system: System, start: Pointer, size: Pointer, buffer: Pointer, room: Word) -> Word:
    data, packed, count = (
        system.memory.read(system.pointer(start), system.memory.word(size)),
        bytearray(),
        0,
    )
    for group, length in packbytes.groups(data):
        if len(packed) + len(group) > room:
            break
        packed += group
        count += length
    system.memory.write(buffer, packed)
    _advance(system, start, size, count)
    return len(packed)


@tool(0x2703)
def un_pack_bytes(
    system: System, buffer: Pointer, length: Word, start: Pointer, size: Pointer
) -> Word:
    data, used = packbytes.unpack(system.memory.read(buffer, length), system.memory.word(size))
    system.memory.write(system.pointer(start), data)
    _advance(system, start, size, len(data))
    return used


@tool(0x2803, cycles=2000)
def munger(
    system: System, start: Pointer, size: Pointer, target: Pointer, target_length: Word,
    replacement: Pointer, replacement_length: Word, pad: Pointer,
) -> Integer:  # fmt: skip
    """Replaces within a string of fixed length. The result is how many bytes were padded or lost,
    or -1 if the target isn't there; the pointer and size are left just past the change."""
    memory, address = system.memory, system.pointer(start)
    text = memory.read(address, memory.word(size))
    place = text.find(memory.read(target, target_length)) if target else 0
    if place < 0:
        return -1
    if not replacement:
        _advance(system, start, size, place)
        return 0
    changed = (
        text[:place] + memory.read(replacement, replacement_length) + text[place + target_length :]
    )
    filler = memory.read(pad, 1) if pad else b""
    memory.write(address, (changed + filler * len(text))[: len(text)])
    _advance(system, start, size, min(place + replacement_length, len(text)))
    return abs(len(changed) - len(text))


@tool(0x3903)
def version_string(system: System, flags: Word, version: Long, buffer: Pointer) -> None:
    major, minor, stage, release = version.to_bytes(4, "big")
    text = f"{major:x}.{minor >> 4}" + f".{minor & 15}" * bool(minor & 15)
    text += f"{_STAGES[stage]}{release:x}" if stage in _STAGES else ""
    system.set_pascal_string(buffer, text.encode())


def _plain(character: str, flags: int) -> str:
    if character.isascii():
        return character if character.isprintable() or flags & _KEEP_CONTROLS else "."
    plain = _PLAINER.get(character) or unicodedata.normalize("NFKD", character)[:1]
    return plain[: None if flags & _ALLOW_LONGER else 1] if plain.isascii() else "."


@tool(0x3B03, cycles=3000)
def string_to_text(
    system: System, flags: Word, text: Pointer, length: Word, buffer: Pointer
) -> tuple[Word, Word]:
    original = paths.decode(system.memory.read(text, length))
    plain = "".join(_plain(character, flags) for character in original)
    if parameters.store_result(system, buffer, plain.encode()):
        raise CallError(BUFFER_TOO_SMALL)
    return _CHANGED * (plain != original), len(plain)
