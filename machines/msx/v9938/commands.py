"""The command engine, one VRAM access at a time.

For each byte or pixel a command reads its source, reads its destination and writes, or does
those of the three that it needs. Each access waits for a free slot, so a command's duration
follows from the display's and the CPU's use of VRAM.
"""

from enum import IntEnum

from machines.core.jit import compiled, inline, table
from machines.msx.v9938 import vram
from machines.msx.v9938.modes import is_bitmap, is_planar, is_wide
from machines.msx.v9938.names import (
    DIX,
    DIY,
    EQ,
    MAJ,
    MXD,
    MXS,
    SKIP_TRANSPARENT,
    Logic,
    Mode,
    Opcode,
    Register,
)
from machines.msx.v9938.slots import next_slot, slots_of_line
from machines.msx.v9938.state import V9938, Command

X_MASK = 0x1FF
Y_MASK = 0x3FF  # also of NX and NY


class Phase(IntEnum):
    IDLE = 0
    AWAIT_CPU = 1
    READ_SOURCE = 2
    READ_DESTINATION = 3
    WRITE = 4


# The first access of each byte or pixel, the least ticks from its last access to the next one's
# first, and the further ticks for a new row. From Wouter Vermaelen's "V9938 VRAM timings".
_COMMANDS: dict[int, tuple[int, int, int]] = {
    Opcode.POINT: (Phase.READ_SOURCE, 0, 0),
    Opcode.PSET: (Phase.READ_DESTINATION, 0, 0),
    Opcode.SRCH: (Phase.READ_SOURCE, 88, 0),
    Opcode.LINE: (Phase.READ_DESTINATION, 88, 32),
    Opcode.LMMV: (Phase.READ_DESTINATION, 72, 64),
    Opcode.LMMM: (Phase.READ_SOURCE, 64, 64),
    Opcode.LMCM: (Phase.AWAIT_CPU, 0, 0),
    Opcode.LMMC: (Phase.AWAIT_CPU, 0, 0),
    Opcode.HMMV: (Phase.WRITE, 48, 56),
    Opcode.HMMM: (Phase.READ_SOURCE, 64, 64),
    Opcode.YMMM: (Phase.READ_SOURCE, 40, 0),
    Opcode.HMMC: (Phase.AWAIT_CPU, 0, 0),
}
FIRST_PHASE, STEP_TICKS, ROW_TICKS = (
    table("B", [_COMMANDS.get(opcode, (Phase.IDLE, 0, 0))[column] for opcode in range(16)])
    for column in range(3)
)
READ_TO_READ_TICKS = 32
READ_TO_WRITE_TICKS = 24


@inline
def _width(vdp: V9938) -> int:
    return 512 if is_wide(vdp.mode) else 256


@inline
def _packing(vdp: V9938) -> int:
    """The pixels in a byte, as a power of two."""
    return 2 if vdp.mode == Mode.GRAPHIC_5 else 0 if vdp.mode == Mode.GRAPHIC_7 else 1


@inline
def _address(vdp: V9938, x: int, y: int) -> int:
    pitch = 256 if is_planar(vdp.mode) else 128
    return y * pitch | x >> _packing(vdp) & pitch - 1


@inline
def _place_in_byte(vdp: V9938, x: int) -> tuple[int, int]:
    """A pixel's shift, and its mask before that shift."""
    packing = _packing(vdp)
    depth = 8 >> packing
    return (~x & (1 << packing) - 1) * depth, (1 << depth) - 1


@inline
def _moves_bytes(command: Command) -> bool:
    return command.opcode >= Opcode.HMMV


@inline
def _has_source(command: Command) -> bool:
    return command.opcode in (Opcode.LMMM, Opcode.LMCM, Opcode.HMMM, Opcode.YMMM)


@inline
def _read_source(vdp: V9938) -> int:
    command = vdp.command
    absent = command.argument & (MXD if command.opcode == Opcode.YMMM else MXS)
    byte = vram.ABSENT if absent else vram.load(vdp, _address(vdp, command.source_x, command.sy))
    if _moves_bytes(command):
        return byte
    shift, mask = _place_in_byte(vdp, command.source_x)
    return byte >> shift & mask


@inline
def _read_destination(vdp: V9938) -> None:
    command = vdp.command
    command.destination = vram.load(vdp, _address(vdp, command.destination_x, command.dy))


@inline
def _combine(logic: int, source: int, destination: int) -> int:
    if logic & SKIP_TRANSPARENT and source == 0:
        return destination
    match logic & ~SKIP_TRANSPARENT:
        case Logic.IMP:
            return source
        case Logic.AND:
            return source & destination
        case Logic.OR:
            return source | destination
        case Logic.EOR:
            return source ^ destination
        case Logic.NOT:
            return ~source
    return destination


@inline
def _write(vdp: V9938, value: int) -> None:
    command = vdp.command
    if not _moves_bytes(command):
        shift, mask = _place_in_byte(vdp, command.destination_x)
        pixel = _combine(command.logic, value & mask, command.destination >> shift & mask)
        value = command.destination & ~(mask << shift) | (pixel & mask) << shift
    if not command.argument & MXD:
        vram.store(vdp, _address(vdp, command.destination_x, command.dy), value)


@inline
def _direction(command: Command, bit: int) -> int:
    return -1 if command.argument & bit else 1


@compiled
def _begin_row(vdp: V9938) -> None:
    """A row ends at the screen's edge; one that starts beyond it is one column long."""
    command = vdp.command
    whole_row = command.opcode == Opcode.YMMM
    command.destination_x = command.dx
    if _has_source(command):
        command.source_x = command.dx if whole_row else command.sx
    unit = _packing(vdp) if _moves_bytes(command) else 0
    width = _width(vdp) >> unit
    one = (command.source_x if _has_source(command) else command.dx) >> unit
    other = one if command.opcode == Opcode.LMCM else command.dx >> unit
    room = min(one, other) + 1 if command.argument & DIX else width - max(one, other)
    wanted = command.nx >> unit
    if max(one, other) >= width:
        command.columns_left = 1
    else:
        command.columns_left = room if whole_row or wanted == 0 else min(wanted, room)


@compiled
def _next_row(vdp: V9938) -> None:
    """SY, DY and NY are the counters themselves, so the next command finds them changed."""
    command = vdp.command
    step, rows = _direction(command, DIY), command.ny
    at_top = False
    if _has_source(command):
        at_top = command.sy + step < 0
        command.sy = (command.sy + step) & Y_MASK
    if command.opcode != Opcode.LMCM:
        at_top = at_top or command.dy + step < 0
        command.dy = (command.dy + step) & Y_MASK
    command.ny = (rows - 1) & Y_MASK
    if at_top or rows == 1:
        command.phase = Phase.IDLE
    else:
        _begin_row(vdp)


@inline
def _next_in_block(vdp: V9938) -> int:
    """Returns the ticks that it takes, as the next three do."""
    command = vdp.command
    opcode = command.opcode & 15
    step = _direction(command, DIX) << (_packing(vdp) if _moves_bytes(command) else 0)
    if _has_source(command):
        command.source_x += step
    command.destination_x += step
    command.columns_left -= 1
    command.phase = FIRST_PHASE[opcode]
    if command.columns_left > 0:
        return STEP_TICKS[opcode]
    _next_row(vdp)
    return STEP_TICKS[opcode] + ROW_TICKS[opcode]


@compiled
def _next_in_line(vdp: V9938) -> int:
    """NX is the long side and NY the short one. The error has ten bits, like them."""
    command = vdp.command
    upright, last = bool(command.argument & MAJ), command.columns_left <= 0
    diagonal = command.error < command.ny
    command.error = (command.error - command.ny + (command.nx if diagonal else 0)) & Y_MASK
    command.columns_left -= 1
    if diagonal or not upright:
        command.destination_x += _direction(command, DIX)
    last = last or bool(command.destination_x & _width(vdp))
    if upright or (diagonal and not last):
        command.dy = (command.dy + _direction(command, DIY)) & Y_MASK
    command.phase = Phase.IDLE if last else Phase.READ_DESTINATION
    return STEP_TICKS[Opcode.LINE] + (ROW_TICKS[Opcode.LINE] if diagonal else 0)


@compiled
def _next_in_search(vdp: V9938) -> int:
    command = vdp.command
    _, mask = _place_in_byte(vdp, 0)
    if (command.source == command.colour & mask) != bool(command.argument & EQ):
        command.border_found = True
        command.phase = Phase.IDLE
    else:
        command.source_x += _direction(command, DIX)
        if command.source_x & _width(vdp):
            command.border_found = False
            command.phase = Phase.IDLE
    return STEP_TICKS[Opcode.SRCH]


@inline
def _access(vdp: V9938) -> int:
    command = vdp.command
    opcode = command.opcode
    if command.phase == Phase.WRITE:
        _write(vdp, command.source if _has_source(command) else command.colour)
        if opcode >= Opcode.LMMV:
            return _next_in_block(vdp)
        if opcode == Opcode.LINE:
            return _next_in_line(vdp)
    elif command.phase == Phase.READ_DESTINATION:
        _read_destination(vdp)
        command.phase = Phase.WRITE
        return READ_TO_WRITE_TICKS
    else:
        command.source = _read_source(vdp)
        if _moves_bytes(command):
            command.phase = Phase.WRITE
            return READ_TO_WRITE_TICKS
        if opcode == Opcode.LMMM:
            command.phase = Phase.READ_DESTINATION
            return READ_TO_READ_TICKS
        if opcode == Opcode.SRCH:
            return _next_in_search(vdp)
        command.colour = command.source
    command.phase = Phase.IDLE  # POINT and PSET end here
    return 0


@inline
def _copy_bytes(vdp: V9938, due: int, until: int) -> int:
    """What `_access` does for HMMM and YMMM, a whole byte at a time, for as long as the row goes
    on and the CPU takes no slot. Returns when the next access is due."""
    command, start, slots = vdp.command, vdp.beam.line_start, slots_of_line(vdp)
    if command.argument & (MXS | MXD) or due < start:
        return due
    step, pause = _direction(command, DIX) << _packing(vdp), STEP_TICKS[command.opcode & 15]
    tick, last, taken = due - start, until - start, vdp.cpu_slot - start
    source_x, destination_x, left = command.source_x, command.destination_x, command.columns_left
    while left > 1 and tick <= last:
        reading = slots[tick]
        writing = slots[reading + READ_TO_WRITE_TICKS]
        if writing > last or reading <= taken <= writing:
            break
        command.source = vram.load(vdp, _address(vdp, source_x, command.sy))
        vram.store(vdp, _address(vdp, destination_x, command.dy), command.source)
        source_x, destination_x, left = source_x + step, destination_x + step, left - 1
        tick = writing + pause
    command.source_x, command.destination_x, command.columns_left = source_x, destination_x, left
    return start + tick


@inline
def needs_slots(command: Command) -> bool:
    return command.phase >= Phase.READ_SOURCE


@compiled
def run(vdp: V9938, until: int) -> None:
    """`until` is in the beam's line."""
    command = vdp.command
    due = command.due
    while needs_slots(command) and due <= until:
        if command.phase == Phase.READ_SOURCE and _moves_bytes(command):
            due = _copy_bytes(vdp, due, until)
        slot = next_slot(vdp, due)
        if slot > until:
            break
        due = slot + (1 if slot == vdp.cpu_slot else _access(vdp))  # the CPU comes first
    command.due = due


@compiled
def _transfer(vdp: V9938) -> None:
    """The engine is faster than any Z80 here, so a byte or pixel moves at once."""
    command = vdp.command
    if command.opcode == Opcode.LMCM:
        command.colour = _read_source(vdp)
    else:
        _read_destination(vdp)
        _write(vdp, command.colour)
    command.cpu_done = False
    _next_in_block(vdp)


@compiled
def colour_taken(vdp: V9938) -> None:
    """The CPU has written R#44 or read S#7, which are one register."""
    command = vdp.command
    command.cpu_done = True
    if command.phase == Phase.AWAIT_CPU:
        _transfer(vdp)
    elif command.phase == Phase.IDLE:
        command.transfer_ready = False


@compiled
def _start(vdp: V9938, value: int) -> None:
    command = vdp.command
    command.opcode, command.logic = value >> 4, value & 15
    command.phase = FIRST_PHASE[command.opcode] if is_bitmap(vdp.mode) else Phase.IDLE
    command.due = vdp.beam.now
    if command.phase == Phase.IDLE:
        return
    if command.opcode >= Opcode.LMMV:
        _begin_row(vdp)
    elif command.phase == Phase.READ_SOURCE:
        command.source_x = command.sx
    else:
        command.destination_x = command.dx
        command.columns_left = command.nx
        command.error = (command.nx - 1) >> 1 & Y_MASK
    if command.phase == Phase.AWAIT_CPU:
        command.transfer_ready = True
        if command.cpu_done or command.opcode == Opcode.LMCM:
            _transfer(vdp)


@inline
def _with_byte(word: int, register: int, value: int) -> int:
    return word & 0xFF | value << 8 if register & 1 else word & 0xFF00 | value


@compiled
def write_register(vdp: V9938, register: int, value: int) -> None:
    command = vdp.command
    if register == Register.CLR:
        command.colour = value
        colour_taken(vdp)
    elif register == Register.ARG:
        command.argument = value
    elif register == Register.CMR:
        _start(vdp, value)
    match register & ~1:
        case Register.SX:
            command.sx = _with_byte(command.sx, register, value) & X_MASK
        case Register.SY:
            command.sy = _with_byte(command.sy, register, value) & Y_MASK
        case Register.DX:
            command.dx = _with_byte(command.dx, register, value) & X_MASK
        case Register.DY:
            command.dy = _with_byte(command.dy, register, value) & Y_MASK
        case Register.NX:
            command.nx = _with_byte(command.nx, register, value) & Y_MASK
        case Register.NY:
            command.ny = _with_byte(command.ny, register, value) & Y_MASK
