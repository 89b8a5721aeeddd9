"""Mute stand-ins for the speech of the Workbench disk, without which Blitz Basic and AMOS programs
that ever speak won't start. The user is told. A disk's own copies are preferred."""

from machines.amiga.firmware.calls import A0, A1, D0, D1, Interface
from machines.amiga.firmware.devices.requests import OK, Device
from machines.amiga.firmware.devices.structures import Command
from machines.amiga.firmware.exec.structures import IOStdReq
from machines.amiga.firmware.system import System

TRANSLATOR, NARRATOR = Interface("translator.library"), Device("narrator.device")

NO_WRITE = -25  # there are no mouth shapes to read


@TRANSLATOR.call(-30)
def Translate(
    system: System, text: A0[int], length: D0[int], buffer: A1[int], room: D1[int]
) -> int:
    """There are no phonemes."""
    system.lacks("speech")
    system.set_string(buffer, "", room)
    return OK


@NARRATOR.command(Command.WRITE)
def speak(system: System, request: IOStdReq) -> int:
    system.lacks("speech")
    request.actual = request.count
    return OK


@NARRATOR.command(Command.READ)
def read_mouth(system: System, request: IOStdReq) -> int:
    return NO_WRITE
