"""The IDCMP: messages from Intuition to a window's program."""

from machines.amiga.firmware.calls import A0, D0, INTUITION
from machines.amiga.firmware.devices.structures import InputBase
from machines.amiga.firmware.exec import allocation, ports
from machines.amiga.firmware.exec.structures import NodeType, PortAction, chain
from machines.amiga.firmware.intuition import display
from machines.amiga.firmware.intuition.structures import Idcmp, IntuiMessage, Window
from machines.amiga.firmware.system import System

# How many of a kind may await their replies before further ones are dropped.
BACKLOGS = {Idcmp.INTUITICKS: 1, Idcmp.MOUSEMOVE: 5}
LONGEST_BACKLOG = 64


def send(system: System, window: Window, kind: Idcmp, code: int = 0, **fields: int) -> bool:
    """Whether the window asks for that kind."""
    window = window and (window.parent or window)
    if not window or not window.idcmp & kind or not window.user_port or not window.reply_port:
        return False
    sent = list(chain(window.first_message, "sibling"))
    unanswered = [message.kind for message in sent if message.type == NodeType.MESSAGE]
    if unanswered.count(kind) >= BACKLOGS.get(kind, LONGEST_BACKLOG):
        return True
    if answered := window.reply_port.messages.nodes(IntuiMessage):
        message = answered[0]
        message.remove()
    else:
        message = allocation.new(system, IntuiMessage).set(sibling=window.first_message)
        window.first_message = message.set(reply_port=window.reply_port, length=IntuiMessage.SIZE)
    base, qualifier = (
        display.base_of(system),
        InputBase(system, system.base("input.device")).qualifier,
    )
    item = message.address_of("dead_keys") if kind == Idcmp.RAWKEY else window
    message.set(kind=kind, code=code, qualifier=qualifier, item=item, window=window)
    message.set(x=window.mouse_x, y=window.mouse_y, seconds=base.seconds)
    ports.put(system, window.user_port, message.set(microseconds=base.microseconds, **fields))
    return True


@INTUITION.call(-150, cycles=800)
def ModifyIDCMP(system: System, window: A0[Window], kinds: D0[int]) -> bool:
    window.idcmp = kinds
    if kinds:
        window.reply_port = window.reply_port or ports.new_port(system, PortAction.IGNORE)
        if not window.user_port:
            window.user_port = window.own_port = ports.CreateMsgPort(system)
        return True
    queued = window.user_port.messages.nodes(IntuiMessage) if window.user_port else []
    for message in chain(window.first_message, "sibling"):
        if message in queued:
            message.remove()
        allocation.dispose(system, message)
    if window.user_port == window.own_port:
        ports.DeleteMsgPort(system, window.own_port)
    allocation.dispose(system, window.reply_port)
    window.set(user_port=0, own_port=0, reply_port=0, first_message=0)
    return True
