"""Message ports. Sending and receiving are in the ROM."""

from machines.amiga.firmware.calls import A0, A1, D0, EXEC
from machines.amiga.firmware.exec import allocation, interrupts, tasks
from machines.amiga.firmware.exec.structures import (
    Interrupt,
    IORequest,
    Message,
    MsgPort,
    NodeType,
    PortAction,
)
from machines.amiga.firmware.system import System


def put(system: System, port: MsgPort, message: Message, kind: int = NodeType.MESSAGE) -> None:
    """What the ROM's PutMsg does, for calls that are served here."""
    message.type = kind
    port.messages.append(message)
    action = port.action & PortAction.CALL
    if port.task and action == PortAction.SIGNAL:
        tasks.signal(system, port.task, 1 << port.signal_bit % 32)
    elif port.task and action == PortAction.SOFTINT:
        interrupts.cause(system, Interrupt(system, port.task))


def reply(system: System, message: Message) -> None:
    if message.reply_port:
        put(system, message.reply_port, message, NodeType.REPLYMSG)
    else:
        message.type = NodeType.FREEMSG


def new_port(system: System, action: PortAction, task: int = 0, signal_bit: int = 0) -> MsgPort:
    port = allocation.new(system, MsgPort)
    port.set(type=NodeType.MSGPORT, action=action, task=task, signal_bit=signal_bit)
    port.messages.clear()
    return port


@EXEC.call(-354)
def AddPort(system: System, port: A1[MsgPort]) -> None:
    port.messages.clear()
    system.exec.ports.enqueue(port)


@EXEC.call(-360)
def RemPort(system: System, port: A1[MsgPort]) -> None:
    if port in system.exec.ports.nodes(MsgPort):
        port.remove()


@EXEC.call(-390)
def FindPort(system: System, name: A1[str]) -> int:
    return tasks.find_name(system, system.exec.ports, name)


@EXEC.call(-666)
def CreateMsgPort(system: System) -> int:
    bit = tasks.AllocSignal(system, -1)
    return 0 if bit == tasks.NONE_FREE else new_port(system, PortAction.SIGNAL, system.task, bit)


@EXEC.call(-672)
def DeleteMsgPort(system: System, port: A0[MsgPort]) -> None:
    if port:
        port.task.signals_allocated &= ~(1 << port.signal_bit)
        allocation.dispose(system, port)


@EXEC.call(-654)
def CreateIORequest(system: System, port: A0[MsgPort], size: D0[int]) -> int:
    if not port:
        return 0
    request = IORequest(system, allocation.allocate(system, size))
    return request.set(type=NodeType.REPLYMSG, reply_port=port, length=size)


@EXEC.call(-660)
def DeleteIORequest(system: System, request: A0[IORequest]) -> None:
    if request:
        allocation.FreeMem(system, request, request.length)
