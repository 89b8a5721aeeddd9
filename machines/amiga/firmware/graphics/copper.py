"""A View as a Copper list: for each ViewPort its colours, its geometry and the user's list."""

from dataclasses import dataclass, field

from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics import surfaces
from machines.amiga.firmware.graphics.structures import CopIns, Mode, RasInfo, View, ViewPort
from machines.amiga.firmware.system import System
from machines.amiga.registers import Register

Instruction = tuple[int, int]

END = (0xFFFF, 0xFFFE)
ANY_BLITTER = 0xFFFE
END_OF_ROW_255 = (0xFFDF, ANY_BLITTER)
COLOUR_ON = 0x0200  # in BPLCON0
COLOURS, HARDWARE_PLANES = 32, 6
VIEW_LEFT, VIEW_TOP = 0x81, 0x2C
FIRST_ROW, BELOW_EVERYTHING = 0x15, 0x138
FIRST_FETCH, LAST_FETCH, FETCH_UNIT = 0x18, 0xD8, 8
SPRITES_IN_FRONT = 0x24
ROWS_BETWEEN = 2  # loading a ViewPort takes the Copper this long


def wait(row: int, column: int = 0) -> Instruction:
    return (row & 0xFF) << 8 | column & 0xFE | 1, ANY_BLITTER


def pointer(register: int, address: int) -> list[Instruction]:
    return [(register, address >> 16), (register + 2, address & 0xFFFF)]


@dataclass
class Program:
    instructions: list[Instruction] = field(default_factory=list)
    starts: dict[int, int] = field(default_factory=dict)  # where each ViewPort's colours are
    row: int = 0

    def wait(self, row: int, column: int = 0) -> None:
        if row >= self.row:
            if row > 0xFF >= self.row:
                self.instructions.append(END_OF_ROW_255)
            self.instructions.append(wait(row, column))
            self.row = row


def corner(view: View, port: ViewPort) -> tuple[int, int]:
    """In low-resolution pixels and rows of the beam."""
    left, top = (view.left, view.top) if view else (VIEW_LEFT, VIEW_TOP)
    across, down = scale(port)
    return left + port.left // across, top + port.top // down


def scale(port: ViewPort) -> tuple[int, int]:
    return 2 if port.modes & Mode.HIRES else 1, 2 if port.modes & Mode.LACE else 1


def _playfields(port: ViewPort) -> list[RasInfo]:
    first = port.raster
    return [first, first.following] if port.modes & Mode.DUALPF and first.following else [first]


def colours(system: System, port: ViewPort) -> list[Instruction]:
    table, count = port.colours.table, min(port.colours.count, COLOURS) if port.colours else 0
    return [(Register.COLOR00 + 2 * n, system.word(table + 2 * n) & 0xFFF) for n in range(count)]


def geometry(system: System, view: View, port: ViewPort, field: int) -> list[Instruction]:
    """The window, the fetch and the planes' addresses. Its length doesn't depend on scrolling."""
    (left, top), (across, down), playfields = corner(view, port), scale(port), _playfields(port)
    word, lead = (
        16 // across,
        17 if across == 1 else 9,
    )  # a word's width; from its fetch to its show
    right = left + port.width // across
    origins = [left - playfield.x // across for playfield in playfields]
    delays = [(origin - 1) % word for origin in origins]
    shown = min((left - delay - 1) // word * word + 1 for delay in delays)
    start = max((shown - lead) // 2, FIRST_FETCH)
    shown = 2 * start + lead
    stop = min(
        start + max(right - shown - 1, 0) // 16 * FETCH_UNIT, LAST_FETCH - start % FETCH_UNIT
    )
    fetched = ((stop - start) // FETCH_UNIT + 1) * 2 * across
    moves: list[Instruction] = [
        (Register.DIWSTRT, min(max(top, FIRST_ROW), 0xFF) << 8 | min(max(left, 2), 0xFF)),
        (Register.DIWSTOP, (BELOW_EVERYTHING & 0xFF) << 8 | min(max(right, 0x100), 0x1FF) & 0xFF),
        (Register.DDFSTRT, start),
        (Register.DDFSTOP, stop),
        (Register.BPLCON1, delays[-1] << 4 | delays[0]),
        (Register.BPLCON2, (port.sprite_priorities or SPRITES_IN_FRONT) | port.modes & Mode.PFBA),
    ]
    skipped = max(FIRST_ROW - top, 0) * down + field * (down - 1)
    bitmaps = [surfaces.planes_of(system, playfield.bitmap) for playfield in playfields]
    moves.append((Register.BPL1MOD, down * bitmaps[0].stride - fetched))
    moves.append((Register.BPL2MOD, down * bitmaps[-1].stride - fetched))
    for index, (playfield, bitmap) in enumerate(zip(playfields, bitmaps, strict=True)):
        offset = (playfield.y + skipped) * bitmap.stride
        offset += (shown + delays[index] - origins[index]) // word * 2
        planes = range(index, HARDWARE_PLANES, len(playfields))
        for plane, address in zip(planes, bitmap.addresses, strict=False):
            moves += pointer(Register.BPL1PTH + 4 * plane, address + offset)
    return moves


def is_interlaced(view: View) -> bool:
    return any(modes & Mode.LACE for modes in (view.modes, *(p.modes for p in shown_ports(view))))


def shown_ports(view: View) -> list[ViewPort]:
    ports = chain(view.first, "following")
    return [port for port in ports if port.raster and not port.modes & Mode.HIDE]


def _user_instructions(system: System, port: ViewPort) -> list[CopIns]:
    lists = (user.first for user in chain(port.user_list, "following") if user.first)
    return [
        CopIns(system, own.instructions + n * CopIns.SIZE)
        for own in lists
        for n in range(own.count)
    ]


def program_for(system: System, view: View, field: int) -> Program:
    program, ports = Program(), shown_ports(view)
    idle = COLOUR_ON | Mode.LACE * is_interlaced(view)
    program.instructions.append((Register.BPLCON0, idle))
    limits = [corner(view, port)[1] - ROWS_BETWEEN for port in ports[1:]]
    for port, limit in zip(ports, [*limits, BELOW_EVERYTHING], strict=False):
        top, down = corner(view, port)[1], scale(port)[1]
        bottom = min(top + port.height // down, limit if limit > top else BELOW_EVERYTHING)
        if program.starts:
            program.wait(top - ROWS_BETWEEN)
        program.starts[int(port)] = len(program.instructions)
        program.instructions += colours(system, port) + geometry(system, view, port, field)
        depth = min(sum(playfield.bitmap.depth for playfield in _playfields(port)), HARDWARE_PLANES)
        modes = port.modes & (Mode.HIRES | Mode.HAM | Mode.DUALPF)
        program.wait(max(top, FIRST_ROW))
        program.instructions.append((Register.BPLCON0, idle | depth << 12 | modes))
        for instruction in _user_instructions(system, port):
            if instruction.operation & 3 == CopIns.MOVE:
                program.instructions.append((instruction.where & 0x1FE, instruction.what))
            elif (row := top + instruction.where // down) < bottom:
                program.wait(row, instruction.what)
            else:
                break
        program.wait(bottom)
        program.instructions.append((Register.BPLCON0, idle))
    program.instructions.append(END)
    return program


def store(system: System, address: int, instructions: list[Instruction]) -> None:
    system.set_words(address, (word for instruction in instructions for word in instruction))
