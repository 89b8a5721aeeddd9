"""The packets that programs send to handlers themselves. Each is answered at once."""

import enum
from collections.abc import Callable

from machines.amiga.firmware.calls import A0, D1, D2, D3, D4, D5, DOS, Long, trap
from machines.amiga.firmware.dos import files, locks, names
from machines.amiga.firmware.dos.errors import FAILURES, fail, problem_of
from machines.amiga.firmware.dos.structures import (
    BCPL,
    FALSE,
    TRUE,
    DosError,
    DosPacket,
    InfoData,
    Problem,
)
from machines.amiga.firmware.exec import ports
from machines.amiga.firmware.exec.structures import Message, MsgPort
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.core.integers import signed

NO_DISK = -1


class Action(enum.IntEnum):
    MORE_CACHE = 18
    DISK_INFO = 25
    INFO = 26
    FLUSH = 27
    INHIBIT = 31
    READ = 82
    WRITE = 87
    SCREEN_MODE = 994
    SEEK = 1008


def _disk_info(system: System, device: str, info: InfoData) -> int:
    if device.startswith("CON"):
        info.erase().volume = int(device.removeprefix("CON"))  # how a program finds its window
        return TRUE
    try:
        return locks.describe_volume(system, names.root_of(system, device).volume, info)
    except DosError:
        info.erase().disk_type = NO_DISK
        return TRUE


def _screen_mode(system: System, device: str, is_raw: int) -> int:
    if not device.startswith("CON"):
        raise DosError(Problem.ACTION_NOT_KNOWN)
    if console := system.data.consoles.get(int(device.removeprefix("CON"))):
        console.is_cooked = not is_raw
    return TRUE


def _read(system: System, handle: int, buffer: int, count: int) -> int:
    data = files.take(system, files.file_of(system, handle), count) or b""
    system.write(buffer, data)
    return len(data)


def _answer(system: System, port: int, action: int, arguments: list[int]) -> tuple[int, int]:
    """The two results."""
    device = next((name for name, own in system.data.dos.ports.items() if own == port), "")
    first, second, third = arguments[:3]
    answers: dict[int, Callable[[], int]] = {
        Action.DISK_INFO: lambda: _disk_info(system, device, InfoData(system, first << BCPL)),
        Action.INFO: lambda: locks.Info(system, first, InfoData(system, second << BCPL)),
        Action.SCREEN_MODE: lambda: _screen_mode(system, device, first),
        Action.READ: lambda: _read(system, first, second, signed(third, 32)),
        Action.WRITE: lambda: files.Write(system, first, second, signed(third, 32)),
        Action.SEEK: lambda: files.Seek(system, first, signed(second, 32), signed(third, 32)),
    }
    if action in (Action.MORE_CACHE, Action.FLUSH, Action.INHIBIT):
        return TRUE, 0  # a file system here keeps nothing back, and never touches the drive
    if action not in answers:
        system.lacks(f"the AmigaDOS packet {action}")
        return FALSE, Problem.ACTION_NOT_KNOWN
    try:
        return answers[action](), 0
    except FAILURES as error:
        is_counted = action in (Action.READ, Action.WRITE, Action.SEEK)
        return files.FAILED if is_counted else FALSE, problem_of(system, error)


@trap(Trap.PACKET, cycles=1400)
def receive(system: System, port: A0[MsgPort]) -> None:
    for message in port.messages.nodes(Message):
        message.remove()
        packet = DosPacket(system, message.name)
        arguments = [packet.arguments[index] for index in range(3)]
        packet.result, packet.error = _answer(system, port, packet.action, arguments)
        sender, packet.port = packet.port, port
        ports.put(system, sender, message)


@DOS.call(-240, cycles=1400)
def DoPkt(
    system: System, port: D1[int], action: D2[Long], first: D3[int], second: D4[int], third: D5[int]
) -> int:
    result, problem = _answer(system, port, action, [first, second, third])
    return fail(system, problem, result)


@DOS.call(-732, name="AddBuffers")
@DOS.call(-726)
def Inhibit(system: System) -> int:
    return TRUE
