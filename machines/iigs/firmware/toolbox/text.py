"""The Text tool set: input, output and error devices for programs that use the text screen."""

import enum
import re
from dataclasses import dataclass, field

from machines.iigs.firmware.system import keyboard
from machines.iigs.firmware.system.keyboard import Key
from machines.iigs.firmware.toolbox.calls import (
    RESULT,
    CallError,
    CString,
    Later,
    Long,
    Outcome,
    PascalString,
    Pointer,
    Registers,
    Step,
    System,
    SystemData,
    Word,
    call_guest,
    give,
    step,
    tool,
    wait,
)
from machines.iigs.input.adb import STROBE
from machines.iigs.switches import Io

SCREEN_SLOT = 3
LINE_FEED, RETURN = b"\n", b"\r"
_INPUT_READY = 1
_LONGEST_PIECE = 512


class Channel(enum.IntEnum):
    INPUT = 0
    OUTPUT = 1
    ERROR = 2


class Kind(enum.IntEnum):
    BASIC = 0
    PASCAL = 1
    IN_RAM = 2


class Entry(enum.IntEnum):
    """A driver in RAM starts with these jumps."""

    INITIALIZE = 0
    READ = 3
    WRITE = 6
    STATUS = 9
    CONTROL = 12


class Error(enum.IntEnum):
    BAD_KIND = 0x0C01
    BAD_NUMBER = 0x0C02
    BAD_MODE = 0x0C03
    NOT_READY = 0x0C40


@dataclass
class TextDevice:
    kind: int = Kind.PASCAL
    place: int = SCREEN_SLOT  # or a driver's address
    and_mask: int = 0x7F
    or_mask: int = 0x00
    is_chosen: bool = False
    last: int = 0  # the character written before

    def masked(self, character: int) -> int:
        return (character & self.and_mask | self.or_mask) & 0xFF


@dataclass
class TextDevices(SystemData):
    devices: list[TextDevice] = field(default_factory=lambda: [TextDevice() for _ in Channel])


def _device(system: System, channel: int) -> TextDevice:
    if channel > Channel.ERROR:
        raise CallError(Error.BAD_NUMBER)
    return system.data(TextDevices).devices[channel]


def _set_masks(system: System, channel: int, and_mask: int, or_mask: int) -> None:
    device = _device(system, channel)
    device.and_mask, device.or_mask = and_mask, or_mask


def _masks(system: System, channel: int) -> tuple[int, int]:
    return _device(system, channel).and_mask, _device(system, channel).or_mask


def _set_device(system: System, channel: int, kind: int, place: int) -> None:
    if kind > Kind.IN_RAM:
        raise CallError(Error.BAD_KIND)
    device = _device(system, channel)
    device.kind, device.place, device.is_chosen = kind, place, True


@tool(0x090C)
def set_in_globals(system: System, and_mask: Word, or_mask: Word) -> None:
    _set_masks(system, Channel.INPUT, and_mask, or_mask)


@tool(0x0A0C)
def set_out_globals(system: System, and_mask: Word, or_mask: Word) -> None:
    _set_masks(system, Channel.OUTPUT, and_mask, or_mask)


@tool(0x0B0C)
def set_err_globals(system: System, and_mask: Word, or_mask: Word) -> None:
    _set_masks(system, Channel.ERROR, and_mask, or_mask)


@tool(0x0C0C)
def get_in_globals(system: System) -> tuple[Word, Word]:
    return _masks(system, Channel.INPUT)


@tool(0x0D0C)
def get_out_globals(system: System) -> tuple[Word, Word]:
    return _masks(system, Channel.OUTPUT)


@tool(0x0E0C)
def get_err_globals(system: System) -> tuple[Word, Word]:
    return _masks(system, Channel.ERROR)


@tool(0x0F0C)
def set_input_device(system: System, kind: Word, place: Long) -> None:
    _set_device(system, Channel.INPUT, kind, place)


@tool(0x100C)
def set_output_device(system: System, kind: Word, place: Long) -> None:
    _set_device(system, Channel.OUTPUT, kind, place)


@tool(0x110C)
def set_error_device(system: System, kind: Word, place: Long) -> None:
    _set_device(system, Channel.ERROR, kind, place)


@tool(0x120C)
def get_input_device(system: System) -> tuple[Word, Long]:
    return _device(system, Channel.INPUT).kind, _device(system, Channel.INPUT).place


@tool(0x130C)
def get_output_device(system: System) -> tuple[Word, Long]:
    return _device(system, Channel.OUTPUT).kind, _device(system, Channel.OUTPUT).place


@tool(0x140C)
def get_error_device(system: System) -> tuple[Word, Long]:
    return _device(system, Channel.ERROR).kind, _device(system, Channel.ERROR).place


@tool(0x150C)
def init_text_dev(system: System, channel: Word) -> Later[None]:
    device = _device(system, channel)
    if device.kind == Kind.IN_RAM:
        return call_guest(device.place + Entry.INITIALIZE)
    if channel != Channel.INPUT and device.place in (0, SCREEN_SLOT):
        system.machine.console.start(80 if device.place else 40)
    return None


@tool(0x160C)
def ctl_text_dev(system: System, channel: Word, code: Word) -> Later[None]:
    device = _device(system, channel)
    if device.kind != Kind.IN_RAM:
        raise CallError(Error.BAD_MODE)
    return call_guest(device.place + Entry.CONTROL, a=code)


@tool(0x170C)
def status_text_dev(system: System, channel: Word, request: Word) -> Later[None]:
    device = _device(system, channel)
    if device.kind == Kind.IN_RAM:
        return call_guest(device.place + Entry.STATUS, a=request)
    if request == _INPUT_READY and not system.memory.read_io(Io.KBD) & STROBE:
        raise CallError(Error.NOT_READY)
    return None


def _write(system: System, channel: int, text: bytes) -> list[Step]:
    """A slot other than the screen's has nothing connected."""
    device = _device(system, channel)
    if device.kind == Kind.IN_RAM:
        return [call_guest(device.place + Entry.WRITE, a=device.masked(byte)) for byte in text]
    if not device.is_chosen and text:
        # Programs that leave the device as it was end their lines with or without a line feed.
        skipped, device.last = text.startswith(LINE_FEED) and device.last == RETURN[0], text[-1]
        text = re.sub(rb"[\r\x8d][\n\x8a]?", RETURN + LINE_FEED, text[skipped:])
    return _show(system, channel, text) if device.place in (0, SCREEN_SLOT) else []


def _show(system: System, channel: int, text: bytes) -> list[Step]:
    """A long text comes in pieces, between which interrupts are served and the host has a turn."""
    device, console = _device(system, channel), system.machine.console
    for byte in text[:_LONGEST_PIECE]:
        (console.write if device.kind == Kind.BASIC else console.write_pascal)(device.masked(byte))
    return [wait(), _show_rest(channel, rest)] if (rest := text[_LONGEST_PIECE:]) else []


@step
def _show_rest(system: System, channel: int, text: bytes) -> Outcome:
    return _show(system, channel, text)


def _write_line(system: System, channel: int, text: bytes) -> list[Step]:
    feeds_itself = _device(system, channel).kind == Kind.BASIC
    return _write(system, channel, text + RETURN + LINE_FEED * (not feeds_itself))


@tool(0x180C)
def write_char(system: System, character: Word) -> Later[None]:
    return _write(system, Channel.OUTPUT, bytes([character & 0xFF]))


@tool(0x190C)
def err_write_char(system: System, character: Word) -> Later[None]:
    return _write(system, Channel.ERROR, bytes([character & 0xFF]))


@tool(0x1A0C)
def write_line(system: System, text: PascalString) -> Later[None]:
    return _write_line(system, Channel.OUTPUT, text)


@tool(0x1B0C)
def err_write_line(system: System, text: PascalString) -> Later[None]:
    return _write_line(system, Channel.ERROR, text)


@tool(0x1C0C)
def write_string(system: System, text: PascalString) -> Later[None]:
    return _write(system, Channel.OUTPUT, text)


@tool(0x1D0C)
def err_write_string(system: System, text: PascalString) -> Later[None]:
    return _write(system, Channel.ERROR, text)


@tool(0x1E0C)
def text_write_block(system: System, text: Pointer, offset: Word, count: Word) -> Later[None]:
    return _write(system, Channel.OUTPUT, system.memory.read(text + offset, count))


@tool(0x1F0C)
def err_write_block(system: System, text: Pointer, offset: Word, count: Word) -> Later[None]:
    return _write(system, Channel.ERROR, system.memory.read(text + offset, count))


@tool(0x200C)
def write_c_string(system: System, text: CString) -> Later[None]:
    return _write(system, Channel.OUTPUT, text)


@tool(0x210C)
def err_write_c_string(system: System, text: CString) -> Later[None]:
    return _write(system, Channel.ERROR, text)


@step
def _read(system: System, echo: bool) -> Outcome:
    device = _device(system, Channel.INPUT)
    if device.kind == Kind.IN_RAM:
        return [call_guest(device.place + Entry.READ), _from_driver(echo, RESULT)]
    return [keyboard.read_key(), _from_keyboard(echo, RESULT)]


def _received(system: System, echo: bool, code: int) -> Outcome:
    character = _device(system, Channel.INPUT).masked(code)
    return [*_write(system, Channel.OUTPUT, bytes([character]) * echo), give(character)]


@step
def _from_driver(system: System, echo: bool, registers: Registers) -> Outcome:
    return _received(system, echo, registers.a)


@step
def _from_keyboard(system: System, echo: bool, key: Key) -> Outcome:
    is_basic = _device(system, Channel.INPUT).kind == Kind.BASIC
    return _received(system, echo, key.character | STROBE * is_basic)


@tool(0x220C)
def read_char(system: System, echo: bool) -> Later[Word]:
    return _read(echo)


@step
def _collect(
    system: System, buffer: int, room: int, end: int, echo: bool, count: int, character: int
) -> Outcome:
    """`end` is -1 to fill the buffer whatever is typed."""
    if character >= 0:
        if end >= 0 and character & 0x7F == end & 0x7F:
            return count
        system.memory.set_byte(buffer + count, character)
        count += 1
    return (
        count if count >= room else [_read(echo), _collect(buffer, room, end, echo, count, RESULT)]
    )


@tool(0x230C)
def text_read_block(
    system: System, buffer: Pointer, offset: Word, count: Word, echo: bool
) -> Later[None]:
    return _collect(buffer + offset, count, -1, echo, 0, -1)


@tool(0x240C)
def read_line(system: System, buffer: Pointer, room: Word, end: Word, echo: bool) -> Later[Word]:
    return _collect(buffer, room, end, echo, 0, -1)
