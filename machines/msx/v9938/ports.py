"""The four ports, and what a write to a register sets off. Only a port's low two bits count."""

from machines.core.board import Board, note_access
from machines.core.jit import compiled, inline, table
from machines.core.probe import Space
from machines.core.records import memory_of
from machines.msx.v9938 import access, commands, timing, vram
from machines.msx.v9938.colours import RESET_PALETTE
from machines.msx.v9938.names import AII, IE1, Port, Register
from machines.msx.v9938.screen import draw_to_beam
from machines.msx.v9938.slots import choose_pattern
from machines.msx.v9938.state import TICKS_PER_CYCLE, V9938
from machines.msx.v9938.status import peek_status, read_status

# The second byte to the control port
TO_REGISTER = 0x80
FOR_WRITING = 0x40
NUMBER = 0x3F
TMS_NUMBER = 0x07
OPEN_BUS = 0xFF

# The bits that each register has
_V9938_BITS = "7e 7f 7f ff 3f ff 3f ff  fb bf 07 03 ff ff 07 0f  0f bf ff ff 3f 3f 3f ff"
BITS = table("B", bytes.fromhex(_V9938_BITS).ljust(Register.SX, b"\0"))
TMS_BITS = table("B", bytes.fromhex("03 fb 0f ff 07 7f 07 ff"))


def reset(vdp: V9938, board: Board) -> None:
    """Also at power-on, once `tms9918` and `pal` are set. VRAM keeps its content."""
    for part in (vdp.registers, *map(memory_of, (vdp.beam, vdp.command, vdp.canvas))):
        part[:] = bytes(len(part))
    for code, colour in enumerate(RESET_PALETTE):
        vdp.palette[code] = colour
    vdp.status = vdp.collision_x = vdp.collision_y = vdp.address = vdp.data = vdp.latch = 0
    vdp.line_matched = vdp.control_latched = vdp.palette_latched = False
    vdp.cpu_request = access.Request.NONE
    vdp.beam.now = board.cycles * TICKS_PER_CYCLE
    timing.set_blink(vdp, False)
    timing.latch(vdp)
    timing.begin_frame(vdp)
    choose_pattern(vdp)


@compiled
def _change_display(vdp: V9938, board: Board, register: int, value: int) -> None:
    draw_to_beam(vdp, board.picture)
    vdp.registers[register] = value
    match register:
        case Register.MODE_0 | Register.MODE_1 | Register.ADJUST:
            timing.latch_at_next_line(vdp)
            vdp.sprites.indexed = False
            if not vdp.registers[Register.MODE_0] & IE1:
                vdp.line_matched = False
        case Register.SPRITE_ATTRIBUTES_LOW | Register.SPRITE_ATTRIBUTES_HIGH:
            vdp.sprites.indexed = False
        case Register.BACKDROP | Register.MODE_2:
            vdp.canvas.colours_ready = False
            choose_pattern(vdp)
    was_raised = vdp.interrupt
    timing.schedule(vdp)
    raised = vdp.interrupt and not was_raised
    board.deadline = min(board.deadline, board.cycles if raised else vdp.next_event)


@compiled
def _write_register(vdp: V9938, board: Board, register: int, value: int) -> None:
    if register >= Register.SX:
        commands.write_register(vdp, register, value)
        return
    value &= TMS_BITS[register] if vdp.tms9918 else BITS[register]
    if Register.VRAM_BANK <= register <= Register.REGISTER_POINTER:
        vdp.registers[register] = value
    elif value != vdp.registers[register] or register == Register.BLINK_PERIOD:
        _change_display(vdp, board, register, value)
    if register == Register.PALETTE_POINTER:
        vdp.palette_latched = False
    elif register == Register.BLINK_PERIOD:
        timing.set_blink(vdp, value >> 4 != 0)


@inline
def _write_control(vdp: V9938, board: Board, value: int) -> None:
    vdp.control_latched = not vdp.control_latched
    if vdp.control_latched:
        vdp.latch = value
        if vdp.tms9918:  # its latch is the address register itself
            vdp.address = vdp.address & ~0xFF | value
        return
    if vdp.tms9918 or not value & TO_REGISTER:
        vdp.address = (value << 8 | vdp.latch) & access.LAST_IN_BANK
    if not value & TO_REGISTER:
        if not value & FOR_WRITING:
            access.request(vdp, access.Request.READ)
    elif vdp.tms9918:
        _write_register(vdp, board, value & TMS_NUMBER, vdp.latch)
    elif not value & FOR_WRITING:
        _write_register(vdp, board, value & NUMBER, vdp.latch)


@compiled
def _write_palette(vdp: V9938, board: Board, value: int) -> None:
    """Red and blue come first, then green."""
    vdp.palette_latched = not vdp.palette_latched
    if vdp.palette_latched:
        vdp.latch = value
        return
    code, colour = vdp.registers[Register.PALETTE_POINTER] & 15, (value << 8 | vdp.latch) & 0x777
    if colour != vdp.palette[code]:
        draw_to_beam(vdp, board.picture)
        vdp.palette[code] = colour
        vdp.canvas.colours_ready = False
    vdp.registers[Register.PALETTE_POINTER] = (code + 1) & 15


@inline
def _write_indirect(vdp: V9938, board: Board, value: int) -> None:
    pointer = vdp.registers[Register.REGISTER_POINTER]
    vdp.latch = value
    if pointer & NUMBER != Register.REGISTER_POINTER:
        _write_register(vdp, board, pointer & NUMBER, value)
    if not pointer & AII:
        vdp.registers[Register.REGISTER_POINTER] = (pointer + 1) & NUMBER


@compiled
def write(vdp: V9938, board: Board, port: int, value: int) -> None:
    timing.advance(vdp, board)
    port &= 3
    if port == Port.VRAM:
        vdp.control_latched = False
        vdp.data = value
        place = vram.physical(vdp, access.full_address(vdp))
        note_access(board, Space.VIDEO, place, 1, value, write=True)
        access.request(vdp, access.Request.WRITE)
    elif port == Port.CONTROL:
        _write_control(vdp, board, value)
    elif vdp.tms9918:
        return
    elif port == Port.PALETTE:
        _write_palette(vdp, board, value)
    else:
        _write_indirect(vdp, board, value)


@compiled
def read(vdp: V9938, board: Board, port: int) -> int:
    port &= 3
    if port > Port.CONTROL:
        return OPEN_BUS
    timing.advance(vdp, board)
    vdp.control_latched = False
    if port == Port.CONTROL:
        return read_status(vdp)
    # The byte was fetched ahead, and the address has moved on since.
    place = vram.physical(vdp, access.full_address(vdp) - 1)
    note_access(board, Space.VIDEO, place, 1, vdp.data, write=False)
    access.request(vdp, access.Request.READ)
    return vdp.data


@compiled
def peek(vdp: V9938, port: int) -> int:
    """What `read` would give, as of the last catching up."""
    if port & 3 == Port.CONTROL:
        return peek_status(vdp, vdp.registers[Register.STATUS_POINTER])
    return vdp.data if port & 3 == Port.VRAM else OPEN_BUS
