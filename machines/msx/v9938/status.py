"""The status registers."""

from machines.core.jit import compiled, inline
from machines.msx.v9938 import commands
from machines.msx.v9938.modes import is_text
from machines.msx.v9938.names import (
    ALWAYS_SET,
    BD,
    CE,
    FH,
    HR,
    IE1,
    ODD_FIELD,
    SPRITE_NUMBER,
    TR,
    VR,
    Register,
    Status,
)
from machines.msx.v9938.state import TICKS_PER_LINE, V9938
from machines.msx.v9938.timing import (
    frame_ticks,
    line_begins,
    match_time,
    right_border_tick,
    update_interrupt,
)

# How long each flag lasts from the start of the right border, in graphic and in text modes
HR_TICKS, TEXT_HR_TICKS = 312, 404
FH_TICKS, TEXT_FH_TICKS = 288, 316


@inline
def _line_flag(vdp: V9938) -> bool:
    """FH waits to be read only while its interrupt is enabled. Otherwise it is a pulse."""
    if vdp.registers[Register.MODE_0] & IE1:
        return vdp.line_matched
    since = vdp.beam.now - match_time(vdp)
    if since < 0:
        since += frame_ticks(vdp.beam)
    return 0 <= since < (TEXT_FH_TICKS if is_text(vdp.mode) else FH_TICKS)


@inline
def _flags(vdp: V9938) -> int:
    beam, command = vdp.beam, vdp.command
    since_border = beam.now - beam.line_start - right_border_tick(vdp)
    if since_border < 0:
        since_border += TICKS_PER_LINE
    horizontal = since_border < (TEXT_HR_TICKS if is_text(vdp.mode) else HR_TICKS)
    # VR ends a line early, when the first line's sprites are fetched.
    above = beam.now < line_begins(beam, beam.first_line - 1)
    below = not beam.in_display and beam.now > line_begins(beam, beam.first_line)
    return (
        ALWAYS_SET
        | (TR if command.transfer_ready else 0)
        | (VR if above or below else 0)
        | (HR if horizontal else 0)
        | (BD if command.border_found else 0)
        | (ODD_FIELD if beam.odd_field else 0)
        | (CE if command.phase != commands.Phase.IDLE else 0)
    )


@compiled
def peek_status(vdp: V9938, number: int) -> int:
    """Bits that a register doesn't use read as ones."""
    match number:
        case Status.FRAME:
            return vdp.status
        case Status.LINE:
            return FH if _line_flag(vdp) else 0
        case Status.FLAGS:
            return _flags(vdp)
        case Status.COLLISION_X_LOW:
            return vdp.collision_x & 0xFF
        case Status.COLLISION_X_HIGH:
            return vdp.collision_x >> 8 & 1 | 0xFE
        case Status.COLLISION_Y_LOW:
            return vdp.collision_y & 0xFF
        case Status.COLLISION_Y_HIGH:
            return vdp.collision_y >> 8 & 3 | 0xFC
        case Status.COLOUR:
            return vdp.command.colour
        case Status.BORDER_X_LOW:
            return vdp.command.source_x & 0xFF
        case Status.BORDER_X_HIGH:
            return vdp.command.source_x >> 8 & 1 | 0xFE
    return 0xFF


@inline
def read_status(vdp: V9938) -> int:
    number = vdp.registers[Register.STATUS_POINTER]
    value = peek_status(vdp, number)
    match number:
        case Status.FRAME:
            vdp.status &= SPRITE_NUMBER
            update_interrupt(vdp)
        case Status.LINE:
            vdp.line_matched = False
            update_interrupt(vdp)
        case Status.COLLISION_Y_LOW:
            vdp.collision_x = vdp.collision_y = 0
        case Status.COLOUR:
            commands.colour_taken(vdp)
    return value
