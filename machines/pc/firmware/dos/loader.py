"""Puts a program in memory, behind its environment and its PSP."""

import struct
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from machines.core.errors import BadFile
from machines.cpu.i8088.state import linear
from machines.formats import mz
from machines.pc.firmware.dos import arena, fcb, handles
from machines.pc.firmware.dos.errors import Code, DosError
from machines.pc.firmware.dos.state import (
    COMMAND_TAIL,
    DEFAULT_HANDLES,
    FIRST_FCB,
    HANDLE_TABLE,
    NO_FILE,
    PSP_PARAGRAPHS,
    SAVED_VECTORS,
    SAVED_VECTORS_SIZE,
    SECOND_FCB,
    Shell,
)
from machines.pc.memory import PARAGRAPH, SEGMENT_SIZE, Memory

if TYPE_CHECKING:
    from machines.pc.firmware.dos.system import Dos

PSP_SIZE = PSP_PARAGRAPHS * PARAGRAPH
LONGEST_TAIL = 126
LARGEST_ENVIRONMENT = 0x8000
INT_20H = b"\xcd\x20"
# A far call whose offset doubles as CP/M's size of memory, and which wraps around to 0:C0h.
CPM_CALL, CPM_CALL_AT, CPM_ENTRY = b"\x9a\xf0\xfe\x1d\xf0", 0x05, 0xC0
INT_21H_RETF, INT_21H_RETF_AT = b"\xcd\x21\xcb", 0x50
NEXT_COMMAND = 0x61  # a function that DOS leaves unused
SHELL_PROGRAM = bytes([0xB4, NEXT_COMMAND, 0xCD, 0x21, 0xEB, 0xFA])  # MOV AH, INT 21h, and again
SHELL_PARAGRAPHS = 0x50


@dataclass(frozen=True)
class Start:
    psp: int
    cs: int
    ip: int
    ss: int
    sp: int


def _paragraphs(length: int) -> int:
    return -(-length // PARAGRAPH)


def make_psp(dos: "Dos", segment: int, top: int, parent: int) -> None:
    """With no files open."""
    memory, psp = dos.memory, dos.psp_at(segment)
    memory.write(psp, INT_20H.ljust(PSP_SIZE, b"\0"))
    memory.write(psp + CPM_CALL_AT, CPM_CALL)
    memory.write(psp + INT_21H_RETF_AT, INT_21H_RETF)
    memory.write(
        psp.address_of("terminate_address"), memory.read(SAVED_VECTORS, SAVED_VECTORS_SIZE)
    )
    memory.write(psp + HANDLE_TABLE, bytes([NO_FILE]) * DEFAULT_HANDLES)
    psp.set(top=top, parent=parent, handle_count=DEFAULT_HANDLES, previous=-1)
    psp.handles = segment << 16 | HANDLE_TABLE


def inherit_files(dos: "Dos", parent: int, child: int) -> None:
    for old, new in zip(handles.table_of(dos, parent), handles.table_of(dos, child), strict=False):
        file = dos.state.files.get(dos.memory.byte(old))
        if file and not file.mode & handles.NOT_INHERITED:
            file.handles += 1
            dos.memory.set_byte(new, dos.memory.byte(old))


def set_arguments(memory: Memory, psp: int, tail: bytes) -> None:
    """The command tail, and its first two words as FCBs, as a command interpreter makes them."""
    tail = tail[:LONGEST_TAIL]
    memory.write_far(psp, COMMAND_TAIL, bytes([len(tail)]) + tail + b"\r")
    words = tail.decode("latin-1").translate(str.maketrans(",;=", "   ")).split()
    for at, word in zip((FIRST_FCB, SECOND_FCB), [*words, "", ""], strict=False):
        memory.write_far(psp, at, fcb.parsed(word, 0)[0])


def variables_at(memory: Memory, segment: int) -> bytes:
    """An environment's strings, each with its zero."""
    block = b"\0" + memory.read_far(segment, 0, LARGEST_ENVIRONMENT) if segment else b"\0\0"
    if (end := block.find(b"\0\0")) < 0:
        raise DosError(Code.BAD_ENVIRONMENT)
    return block[1 : end + 1]


def _parsed(content: bytes, is_overlay: bool = False) -> mz.Executable | None:
    try:
        return mz.parse(content, "", is_overlay) if mz.is_executable(content) else None
    except BadFile:
        raise DosError(Code.BAD_FORMAT) from None


def _place_image(memory: Memory, program: mz.Executable, segment: int, relocation: int) -> None:
    start = linear(segment, 0)
    memory.write(start, program.image)
    for at in program.relocations:
        memory.set_word(start + at, memory.word(start + at) + relocation)


def load_overlay(memory: Memory, content: bytes, segment: int, relocation: int) -> None:
    if program := _parsed(content, is_overlay=True):
        _place_image(memory, program, segment, relocation)
    else:
        memory.write(linear(segment, 0), content[:SEGMENT_SIZE])


def image_size(program: mz.Executable, available: int) -> int:
    """As declared, unless that overstates it by more than there is room for."""
    fits = PSP_PARAGRAPHS + program.size + program.least_extra <= available
    return program.size if fits else _paragraphs(len(program.image))


def _wanted(content: bytes, program: mz.Executable | None, available: int) -> int:
    if program is None:
        least, most = PSP_PARAGRAPHS + _paragraphs(len(content) + 2), available
    else:
        least = PSP_PARAGRAPHS + image_size(program, available) + program.least_extra
        most = available if program.loads_high else least - program.least_extra + program.most_extra
    return max(least, min(most, available))


def load(dos: "Dos", content: bytes, path: str, variables: bytes) -> Start:
    """The new program becomes the current one."""
    memory, parent, program = dos.memory, dos.state.psp, _parsed(content)
    strings = (variables or b"\0") + b"\0" + struct.pack("<H", 1) + path.encode("latin-1") + b"\0"
    environment = arena.take(memory, _paragraphs(len(strings)), parent)
    try:
        block = arena.take(memory, _wanted(content, program, arena.largest(memory)), parent)
    except DosError:
        environment.owner = arena.FREE
        raise
    psp = environment.owner = block.owner = block.segment
    memory.write_far(environment.segment, 0, strings)
    make_psp(dos, psp, psp + block.size, parent)
    dos.state.shells.pop(psp, None)  # one that has ended
    dos.psp_at(psp).environment = environment.segment
    inherit_files(dos, parent, psp)
    dos.state.psp, dos.state.transfer_area = psp, (psp, COMMAND_TAIL)
    if program is None:
        memory.write(linear(psp, PSP_SIZE), content)
        sp = min(block.size * PARAGRAPH, SEGMENT_SIZE) - 2
        memory.write_far(psp, sp, bytes(2))  # so that RET reaches INT 20h
        dos.state.load_segments[psp] = psp
        return Start(psp, psp, PSP_SIZE, psp, sp)
    high = psp + block.size - image_size(program, block.size)
    segment = dos.state.load_segments[psp] = high if program.loads_high else psp + PSP_PARAGRAPHS
    _place_image(memory, program, segment, segment)
    cs, ss = segment + program.cs & 0xFFFF, segment + program.ss & 0xFFFF
    return Start(psp, cs, program.ip, ss, program.sp)


def load_shell(dos: "Dos", shell: Shell, path: str, variables: bytes) -> Start:
    start = load(dos, SHELL_PROGRAM, path, variables)
    size = arena.set_size(dos.memory, start.psp, SHELL_PARAGRAPHS)
    settings = (text.partition("=") for text in variables.decode("latin-1").split("\0"))
    shell.variables = {name: value for name, _, value in settings if value}
    dos.state.shells[start.psp] = shell
    return replace(start, sp=size * PARAGRAPH)
