"""The beam's way through the frame, and the interrupts that it raises.

Nothing runs until somebody looks. `advance` then goes from step to step, a line's end or one of
the few moments within a line, and lets the CPU's request and the command use the slots between.
"""

from machines.core.board import NEVER, Board
from machines.core.jit import compiled, inline
from machines.msx.v9938 import access, commands
from machines.msx.v9938.modes import (
    TEXT_INDENT,
    TEXT_WIDTH,
    display_lines,
    is_bitmap,
    is_text,
    selected_mode,
)
from machines.msx.v9938.names import BL, IE0, IE1, IL, NT, SPD, F, Register
from machines.msx.v9938.screen import draw_until, show_frame
from machines.msx.v9938.slots import choose_pattern
from machines.msx.v9938.sprites import prepare_next_line
from machines.msx.v9938.state import (
    DISPLAY_TICK,
    DISPLAY_WIDTH,
    PICTURE_WIDTH,
    TICKS_PER_CYCLE,
    TICKS_PER_LINE,
    TICKS_PER_PIXEL,
    V9938,
    Beam,
)

NTSC_LINES = 262
PAL_LINES = 313
NTSC_MIDDLE = 138  # the line in the middle of the display period
PAL_MIDDLE = 165
COUNTER_RESET_LINE = 15  # until here the line counter runs on from the frame before

LATCH_TICK = 144  # where a line takes over the mode, the blanking and the horizontal adjustment
LEFT_BORDER_TICK = 202
FRAMES_PER_BLINK_UNIT = 10


@inline
def _adjustment(nibble: int) -> int:
    """7 is the furthest left or up, and 8 the furthest right or down."""
    return (nibble & 15 ^ 7) - 7


@inline
def frame_ticks(beam: Beam) -> int:
    return (PAL_LINES if beam.pal else NTSC_LINES) * TICKS_PER_LINE


@inline
def line_begins(beam: Beam, line: int) -> int:
    return beam.frame_start + line * TICKS_PER_LINE + LEFT_BORDER_TICK


@inline
def right_border_tick(vdp: V9938) -> int:
    end = TEXT_INDENT + TEXT_WIDTH if is_text(vdp.mode) else DISPLAY_WIDTH
    return DISPLAY_TICK + (end + vdp.horizontal_adjust) * TICKS_PER_PIXEL


@compiled
def match_time(vdp: V9938) -> int:
    """When, in this frame, the line of R#19 ends; NEVER if the counter doesn't get that far."""
    beam, registers = vdp.beam, vdp.registers
    line = beam.first_line + (registers[Register.INTERRUPT_LINE] - registers[Register.SCROLL] & 255)
    ticks = line * TICKS_PER_LINE + right_border_tick(vdp)
    if ticks >= frame_ticks(beam):
        ticks -= frame_ticks(beam)
        if ticks >= (COUNTER_RESET_LINE + beam.vertical_adjust) * TICKS_PER_LINE:
            return NEVER
    return beam.frame_start + ticks


@inline
def update_interrupt(vdp: V9938) -> None:
    frame_ended = bool(vdp.status & F) and bool(vdp.registers[Register.MODE_1] & IE0)
    vdp.interrupt = frame_ended or vdp.line_matched


@inline
def _plan_step(beam: Beam) -> None:
    within = min(beam.latch_at, beam.display_at, beam.border_at, beam.match_at)
    beam.next_step = min(within, beam.line_start + TICKS_PER_LINE)


@inline
def _if_ahead(beam: Beam, time: int) -> int:
    return time if time > beam.now else NEVER


@compiled
def schedule(vdp: V9938) -> None:
    """Work out the frame's remaining events from the registers.

    The counter is only compared for equality. Going from 212 to 192 lines between the two
    therefore misses the bottom border, and the display stays on: the overscan trick.
    """
    beam = vdp.beam
    if beam.display_at != NEVER:
        middle = (PAL_MIDDLE if beam.pal else NTSC_MIDDLE) + beam.vertical_adjust
        beam.first_line = middle - display_lines(vdp) // 2
        beam.display_at = max(line_begins(beam, beam.first_line), beam.now)
    beam.border_at = _if_ahead(beam, line_begins(beam, beam.first_line + display_lines(vdp)))
    wanted = vdp.registers[Register.MODE_0] & IE1
    beam.match_at = _if_ahead(beam, match_time(vdp)) if wanted else NEVER
    _plan_step(beam)
    # A latch can move the line interrupt.
    soonest = min(beam.frame_start + frame_ticks(beam), beam.border_at, beam.match_at)
    if wanted:
        soonest = min(soonest, beam.latch_at)
    vdp.next_event = (soonest + TICKS_PER_CYCLE - 1) // TICKS_PER_CYCLE
    update_interrupt(vdp)


@inline
def latch_at_next_line(vdp: V9938) -> None:
    beam = vdp.beam
    time = beam.line_start + LATCH_TICK + vdp.horizontal_adjust * TICKS_PER_PIXEL
    beam.latch_at = time if time > beam.now else time + TICKS_PER_LINE


@compiled
def latch(vdp: V9938) -> None:
    vdp.beam.latch_at = NEVER
    vdp.mode = selected_mode(vdp)
    vdp.display_on = bool(vdp.registers[Register.MODE_1] & BL)
    vdp.horizontal_adjust = _adjustment(vdp.registers[Register.ADJUST])
    vdp.sprites.indexed = vdp.canvas.colours_ready = False
    if not is_bitmap(vdp.mode):
        vdp.command.phase = commands.Phase.IDLE


@compiled
def set_blink(vdp: V9938, on: bool) -> None:
    """R#13 holds the two durations. With either of them zero, the other phase stays."""
    period = vdp.registers[Register.BLINK_PERIOD]
    on_units, off_units = period >> 4, period & 15
    vdp.blink_on = on
    vdp.blink_frames = 0
    if on_units and off_units:
        vdp.blink_frames = (on_units if on else off_units) * FRAMES_PER_BLINK_UNIT


@compiled
def begin_frame(vdp: V9938) -> None:
    beam, flags = vdp.beam, vdp.registers[Register.MODE_3]
    beam.line = 0
    beam.frame_start = beam.line_start = beam.display_at = beam.now
    beam.pal = vdp.pal if vdp.tms9918 else bool(flags & NT)
    beam.interlaced = bool(flags & IL)
    beam.odd_field = not beam.odd_field
    beam.vertical_adjust = _adjustment(vdp.registers[Register.ADJUST] >> 4)
    if vdp.blink_frames == 1:
        set_blink(vdp, not vdp.blink_on)
    elif vdp.blink_frames:
        vdp.blink_frames -= 1
    schedule(vdp)


@compiled
def _serve_events(vdp: V9938) -> None:
    beam = vdp.beam
    if beam.latch_at <= beam.now:
        latch(vdp)
    if beam.display_at <= beam.now:
        beam.display_at = NEVER
        beam.in_display = True
    if beam.border_at <= beam.now:
        beam.in_display = False
        vdp.status |= F
    if beam.match_at <= beam.now:
        vdp.line_matched = True
    choose_pattern(vdp)
    schedule(vdp)


@inline
def _end_line(vdp: V9938, board: Board) -> None:
    beam, drawing = vdp.beam, board.picture.enabled
    if drawing:
        draw_until(vdp, board.picture, PICTURE_WIDTH)
    vdp.canvas.x = vdp.sprites.count = 0
    fetching = vdp.display_on and (beam.in_display or beam.line == beam.first_line - 1)
    if fetching and not vdp.registers[Register.MODE_2] & SPD:
        prepare_next_line(vdp, drawing)
    beam.line += 1
    beam.line_start += TICKS_PER_LINE
    if beam.line_start >= beam.frame_start + frame_ticks(beam):
        show_frame(vdp, board)
        begin_frame(vdp)
    _plan_step(beam)


@inline
def _use_slots(vdp: V9938, until: int) -> None:
    if vdp.cpu_request != access.Request.NONE and vdp.cpu_slot <= until:
        if commands.needs_slots(vdp.command):
            commands.run(vdp, vdp.cpu_slot)
        access.serve(vdp)
    if commands.needs_slots(vdp.command):
        commands.run(vdp, until)
    vdp.beam.now = until


@compiled
def _take_steps(vdp: V9938, board: Board, until: int) -> None:
    beam = vdp.beam
    while beam.next_step <= until:
        _use_slots(vdp, beam.next_step)
        if min(beam.latch_at, beam.display_at, beam.border_at, beam.match_at) <= beam.now:
            _serve_events(vdp)
        else:
            _end_line(vdp, board)


@inline
def advance(vdp: V9938, board: Board) -> None:
    until = board.cycles * TICKS_PER_CYCLE
    if vdp.beam.next_step <= until:
        _take_steps(vdp, board, until)
    _use_slots(vdp, until)


@compiled
def catch_up(vdp: V9938, board: Board) -> None:
    advance(vdp, board)
    # Every run ends here. Before the next, Python may poke VRAM or load a state.
    vdp.sprites.indexed = vdp.canvas.colours_ready = False
