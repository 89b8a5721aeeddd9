"""gameport.device, for digital joysticks."""

import struct

from machines.amiga.firmware.calls import A1, D0
from machines.amiga.firmware.devices import requests
from machines.amiga.firmware.devices.requests import OK, OPEN, PENDING, Device
from machines.amiga.firmware.devices.structures import (
    Code,
    Command,
    EventClass,
    InputBase,
    InputEvent,
    IOError_,
    Qualifier,
)
from machines.amiga.firmware.exec.structures import IOStdReq
from machines.amiga.firmware.state import GamePort
from machines.amiga.firmware.system import System
from machines.core.integers import signed
from machines.core.steps import Outcome

GAMEPORT = Device("gameport.device")

GPD_READEVENT, GPD_ASKCTYPE, GPD_SETCTYPE, GPD_ASKTRIGGER, GPD_SETTRIGGER = range(9, 14)
RELATIVE_JOYSTICK, ABSOLUTE_JOYSTICK = 2, 3
DOWN_KEYS, UP_KEYS = 1, 2
TRIGGER = struct.Struct(">4H")  # which presses, a timeout in frames, and the least motion
EVENT = struct.Struct(">4xBBHHhhI4x")
FIRE_LINE = 0x40  # of the first port, in InputBase.buttons
MOST_EVENTS = 8


def _port(system: System, request: IOStdReq) -> GamePort:
    return system.data.game_ports[request.unit - 1 & 1]


def _direction(counters: int) -> tuple[int, int]:
    right, left = counters >> 1 & 1, counters >> 9 & 1
    return right - left, (counters & 1 ^ right) - (counters >> 8 & 1 ^ left)


def poll(system: System, base: InputBase) -> list[int]:
    """Report what has changed. Returns the frames until each port's timeout."""
    waits = []
    for unit, port in enumerate(system.data.game_ports):
        if port.controller not in (RELATIVE_JOYSTICK, ABSOLUTE_JOYSTICK):
            continue
        _sample(system, port, unit, base)
        _deliver(system, port)
        timeout = port.trigger[1]
        if port.readers and port.controller == RELATIVE_JOYSTICK and any(_direction(port.counters)):
            waits.append(1)
        elif port.readers and timeout:
            waits.append(port.reported_at + timeout - system.board.frames)
    return waits


def _sample(system: System, port: GamePort, unit: int, base: InputBase) -> None:
    keys, timeout, *least = port.trigger
    fire, direction = not base.buttons & FIRE_LINE << unit, _direction(base.counters[unit])
    idle = system.board.frames - port.reported_at
    is_held = port.controller == RELATIVE_JOYSTICK and any(direction) and idle > 0
    has_moved = min(least) <= 1 and (is_held or direction != _direction(port.counters))
    is_click = fire != port.fire and keys & (DOWN_KEYS if fire else UP_KEYS)
    port.fire, port.counters = fire, base.counters[unit]
    if is_click or has_moved or (port.readers and 0 < timeout <= idle):
        code = Code.LBUTTON | Code.UP * (not fire) if is_click else Code.NOBUTTON
        held = Qualifier.LEFTBUTTON * fire
        event = EVENT.pack(EventClass.RAWMOUSE, unit, code, held, *direction, idle)
        port.events = [*port.events, event][-MOST_EVENTS:]
        port.reported_at = system.board.frames


def _deliver(system: System, port: GamePort) -> None:
    while port.events and port.readers:
        request = IOStdReq(system, port.readers.pop(0)).set(actual=InputEvent.SIZE)
        system.write(request.data, port.events.pop(0))
        requests.complete(system, request)


@GAMEPORT.call(OPEN)
def open_gameport(system: System, request: A1[IOStdReq], unit: D0[int]) -> None:
    request.set(unit=unit + 1, error=OK if unit <= 1 else IOError_.OPENFAIL)


@GAMEPORT.command(GPD_READEVENT)
def read_event(system: System, request: IOStdReq) -> Outcome:
    _port(system, request).readers.append(int(request))
    InputBase(system, system.base("input.device")).frames_left = 1
    return PENDING


@GAMEPORT.withdrawal
def withdraw(system: System, request: int) -> bool:
    return any(requests.taken_from(port.readers, request) for port in system.data.game_ports)


@GAMEPORT.command(Command.CLEAR)
def clear(system: System, request: IOStdReq) -> int:
    _port(system, request).events.clear()
    return OK


@GAMEPORT.command(GPD_ASKCTYPE)
def ask_controller(system: System, request: IOStdReq) -> int:
    system.write(request.data, bytes([_port(system, request).controller & 0xFF]))
    return OK


@GAMEPORT.command(GPD_SETCTYPE)
def set_controller(system: System, request: IOStdReq) -> int:
    _port(system, request).controller = signed(system.byte(request.data), 8)
    return OK


@GAMEPORT.command(GPD_ASKTRIGGER)
def ask_trigger(system: System, request: IOStdReq) -> int:
    system.set_words(request.data, _port(system, request).trigger)
    return OK


@GAMEPORT.command(GPD_SETTRIGGER)
def set_trigger(system: System, request: IOStdReq) -> int:
    _port(system, request).trigger = list(TRIGGER.unpack(system.read(request.data, TRIGGER.size)))
    return OK
