"""A program's own requesters. Each is a borderless window that reports to its parent."""

from machines.amiga.firmware.calls import A0, A1, INTUITION
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import blits, surfaces
from machines.amiga.firmware.graphics.structures import Box
from machines.amiga.firmware.intuition import gadgets, imagery, messages, windows
from machines.amiga.firmware.intuition.structures import (
    Activation,
    Gadget,
    Idcmp,
    Requester,
    Window,
    WindowFlag,
)
from machines.amiga.firmware.system import System

COPY = 0xC0


@INTUITION.call(-138)
def InitRequester(system: System, requester: A0[Requester]) -> None:
    requester.erase()


@INTUITION.call(-240, cycles=15_000, blits=True)
def Request(system: System, requester: A0[Requester], parent: A1[Window]) -> bool:
    corner = parent.within_borders if parent.border_port else Box(0, 0, 0, 0)
    box = requester.box.moved(parent.left + corner.left, parent.top + corner.top)
    panel = windows.open_plain(system, parent.screen, box, WindowFlag.BORDERLESS, 0)
    panel.set(parent=parent, first_gadget=requester.first_gadget)
    panel.set(detail_pen=parent.detail_pen, block_pen=parent.block_pen)
    requester.set(older=parent.first_requester, window=parent, layer=panel.layer)
    requester.flags |= Requester.ACTIVE
    parent.set(first_requester=requester, requester_count=parent.requester_count + 1)
    if requester.flags & Requester.PREDRAWN:
        size = box.width, box.height
        blits.BltBitMapRastPort(system, requester.bitmap, 0, 0, panel.port, 0, 0, *size, COPY)
    else:
        surfaces.fill(system, panel.port, blits.EVERYWHERE, requester.background)
        imagery.DrawBorder(system, panel.port, requester.border, 0, 0)
        gadgets.RefreshGadgets(system, panel.first_gadget, panel)
        imagery.PrintIText(system, panel.port, requester.text, 0, 0)
    messages.send(system, parent, Idcmp.REQSET)
    return True


@INTUITION.call(-120, cycles=10_000, blits=True)
def EndRequest(system: System, requester: A0[Requester], parent: A1[Window]) -> None:
    shown = list(chain(parent.first_requester, "older"))
    if requester not in shown:
        return
    if index := shown.index(requester):
        shown[index - 1].older = requester.older
    else:
        parent.first_requester = requester.older
    parent.requester_count -= 1
    windows.CloseWindow(system, Window(system, requester.layer.window))
    requester.set(layer=0, flags=requester.flags & ~Requester.ACTIVE)
    messages.send(system, parent, Idcmp.REQCLEAR)


def end_if_final(system: System, panel: Window, gadget: Gadget) -> None:
    """After a gadget has been chosen."""
    if panel.parent and gadget.activation & Activation.ENDGADGET:
        EndRequest(system, panel.parent.first_requester, panel.parent)
