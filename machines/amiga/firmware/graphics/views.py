"""Views and ViewPorts, and the library's start, which puts up an empty one."""

from machines.amiga.firmware.calls import A0, A1, D0, GRAPHICS
from machines.amiga.firmware.exec import allocation, interrupts
from machines.amiga.firmware.exec.structures import Memf, NodeType, Source, chain
from machines.amiga.firmware.graphics import copper, surfaces, text
from machines.amiga.firmware.graphics.copper import COLOUR_ON, END, Instruction
from machines.amiga.firmware.graphics.structures import (
    SPRITES,
    CopIns,
    CopList,
    CprList,
    GfxBase,
    Mode,
    View,
    ViewPort,
)
from machines.amiga.firmware.system import System
from machines.amiga.registers import SET, Register

SERVER_PRIORITY = 10
NTSC, PAL = 1, 4  # in DisplayFlags
DISPLAY_DMA = 0x03E0  # the master switch, bitplanes, Copper, blitter and sprites
BIG_AGNUS, SMALL_CHIP_MEMORY = 1, 512 << 10
SPRITES_START = 4  # in the list that starts each frame
LIST_JUMP_ROW = 0x0C
INSTRUCTION = 4
NOT_AVAILABLE = 1
MONITOR_MASK, NTSC_MONITOR, PAL_MONITOR = 0xFFFF1000, 0x11000, 0x21000
MODE_MASK = Mode.HIRES | Mode.HAM | Mode.DUALPF | Mode.EXTRA_HALFBRITE | Mode.PFBA | Mode.LACE


def _new_list(system: System, instructions: list[Instruction]) -> int:
    address = allocation.allocate(system, INSTRUCTION * len(instructions), Memf.CHIP)
    copper.store(system, address, instructions)
    return address


@GRAPHICS.setup
def start(system: System, base: GfxBase) -> None:
    is_pal, write = system.is_pal, system.machine.write_custom
    base.set(display_flags=PAL if is_pal else NTSC, frame_rate=system.exec.frame_rate)
    base.set(last_row=311 if is_pal else 261, normal_rows=256 if is_pal else 200)
    base.set(first_column=113, last_column=455, normal_columns=640, micros_per_line=16285)
    base.normal_dots_per_metre[0], base.normal_dots_per_metre[1] = 1226, 1299
    base.set(system_bplcon0=COLOUR_ON, blitter_lock=-1)
    base.chip_revision = BIG_AGNUS * (system.board.chip_size > SMALL_CHIP_MEMORY)
    base.blitter_waiters.clear()
    base.frame_waiters.clear()
    base.simple_sprites = allocation.allocate(system, 4 * SPRITES)
    text.add_rom_fonts(system, base)
    _start_copper(system, base)
    system.exec.vector(Source.BLIT).set(data=base, code=system.rom["dismiss_blit"])
    base.server.set(type=NodeType.INTERRUPT, priority=SERVER_PRIORITY, data=base)
    interrupts.AddIntServer(
        system, Source.VERTB, base.server.set(code=system.rom["graphics_server"])
    )
    write(Register.COP1LCH, base.copper_start >> 16)
    write(Register.COP1LCL, base.copper_start & 0xFFFF)
    write(Register.COP2LCH, base.blank_list >> 16)
    write(Register.COP2LCL, base.blank_list & 0xFFFF)
    write(Register.COPJMP1, 0)
    write(Register.DMACON, SET | DISPLAY_DMA)


def _start_copper(system: System, base: GfxBase) -> None:
    """Each frame starts with the sprites' addresses, and jumps to the list of the active View."""
    base.blank_sprite = _new_list(system, [(0, 0)] * 2)
    sprites = (copper.pointer(Register.SPR0PTH + 4 * n, base.blank_sprite) for n in range(SPRITES))
    moves = [(Register.BPLCON0, COLOUR_ON), *(move for pair in sprites for move in pair)]
    jump = [copper.wait(LIST_JUMP_ROW), (Register.COPJMP2, 0), END]
    base.copper_start = _new_list(system, moves + jump)
    base.blank_list = _new_list(system, [(Register.BPLCON0, COLOUR_ON), END])
    base.long_frame_list = base.short_frame_list = base.blank_list


@GRAPHICS.call(-360)
def InitView(system: System, view: A1[View]) -> None:
    view.erase().set(left=copper.VIEW_LEFT, top=copper.VIEW_TOP)


@GRAPHICS.call(-204)
def InitVPort(system: System, port: A0[ViewPort]) -> None:
    port.erase().sprite_priorities = copper.SPRITES_IN_FRONT


@GRAPHICS.call(-216, cycles=4000)
def MakeVPort(system: System, view: A0[View], port: A1[ViewPort]) -> int:
    """MrgCop does the work, and notes here where it put this ViewPort's part."""
    port.display_list = port.display_list or allocation.new(system, CopList)
    port.display_list.set(view=view, view_port=port)
    return 0


@GRAPHICS.call(-210, cycles=6000)
def MrgCop(system: System, view: A1[View]) -> int:
    fields = ["long_frame_list", "short_frame_list"][: 1 + copper.is_interlaced(view)]
    for field, name in enumerate(fields):
        program, held = copper.program_for(system, view, field), getattr(view, name)
        if not held or held.capacity < len(program.instructions):
            larger = allocation.new(system, CprList).set(capacity=len(program.instructions))
            larger.start = _new_list(system, program.instructions)
            _retire(system, held, larger.start)
            setattr(view, name, held := larger)
        copper.store(system, held.start, program.instructions)
        for address, index in program.starts.items():
            port, start = ViewPort(system, address), held.start + INSTRUCTION * index
            MakeVPort(system, view, port)
            port.display_list.short_frame_start = start * field
            if not field:
                port.display_list.long_frame_start = start
    return 0


def _retire(system: System, old: CprList, successor: int) -> None:
    base = surfaces.base_of(system)
    for name in ("long_frame_list", "short_frame_list"):
        if old and getattr(base, name) == old.start:
            setattr(base, name, successor)
    FreeCprList(system, old)


@GRAPHICS.call(-222)
def LoadView(system: System, view: A1[View]) -> None:
    base = surfaces.base_of(system)
    is_made = bool(view and view.long_frame_list)
    is_laced = is_made and bool(view.short_frame_list) and copper.is_interlaced(view)
    base.set(active_view=view, modes=Mode.LACE * is_laced)
    base.long_frame_list = view.long_frame_list.start if is_made else base.blank_list
    base.short_frame_list = view.short_frame_list.start if is_laced else base.long_frame_list


def patch(system: System, port: ViewPort, with_geometry: bool) -> None:
    """Rewrite the ViewPort's part of the Copper lists that it was last merged into."""
    if not port or not (made := port.display_list):
        return
    for field, start in enumerate((made.long_frame_start, made.short_frame_start)):
        moves = copper.colours(system, port)
        if with_geometry:
            moves += copper.geometry(system, View(system, made.view), port, field)
        ends = (0, len(moves) - 1) if moves else ()
        # The list may have been freed since, or made for another number of colours.
        if start and all(system.word(start + INSTRUCTION * n) == moves[n][0] for n in ends):
            copper.store(system, start, moves)


@GRAPHICS.call(-588, cycles=2000)
def ScrollVPort(system: System, port: A0[ViewPort]) -> None:
    patch(system, port, with_geometry=True)


@GRAPHICS.call(-564)
def FreeCprList(system: System, held: A0[CprList]) -> None:
    if held:
        allocation.FreeMem(system, held.start, INSTRUCTION * held.capacity)
        allocation.dispose(system, held)


@GRAPHICS.call(-546)
def FreeCopList(system: System, own: A0[CopList]) -> None:
    if own:
        allocation.FreeMem(system, own.instructions, CopIns.SIZE * own.capacity)
        allocation.dispose(system, own)


@GRAPHICS.call(-540)
def FreeVPortCopLists(system: System, port: A0[ViewPort]) -> None:
    FreeCopList(system, port.display_list)
    for user in chain(port.user_list, "following"):
        FreeCopList(system, user.first)
        allocation.dispose(system, user)
    port.set(display_list=0, user_list=0)


@GRAPHICS.call(-792)
def GetVPModeID(system: System, port: A0[ViewPort]) -> int:
    return port.modes & MODE_MASK | (PAL_MONITOR if system.is_pal else NTSC_MONITOR)


@GRAPHICS.call(-798)
def ModeNotAvailable(system: System, mode: D0[int]) -> int:
    monitors = 0, PAL_MONITOR if system.is_pal else NTSC_MONITOR
    is_known = mode & MONITOR_MASK in monitors and not mode & ~MONITOR_MASK & ~MODE_MASK
    return 0 if is_known else NOT_AVAILABLE
