"""The beam and the registers, decoded for the debugger."""

from machines.msx.v9938 import access, names, sprites, vram
from machines.msx.v9938.commands import Phase
from machines.msx.v9938.modes import display_lines, is_bitmap, is_planar, sprite_mode
from machines.msx.v9938.names import Logic, Mode, Opcode, Register, Status
from machines.msx.v9938.state import TICKS_PER_CYCLE, TICKS_PER_LINE, V9938
from machines.msx.v9938.status import peek_status
from machines.msx.v9938.timing import frame_ticks

_FLAGS = {
    Register.MODE_0: ("IE1",),
    Register.MODE_1: ("BL", "IE0", "SI", "MAG"),
    Register.MODE_2: ("TP", "SPD"),
    Register.MODE_3: ("LN", "IL", "EO", "NT"),
}

# At 50 Hz: from above 192 lines adjusted right down, to below 212 adjusted right up.
SCAN_LINES = range(-77, 261)


def beam(vdp: V9938, cycles: int) -> tuple[int, int]:
    """The line as R#19 counts it, negative above the display, and the tick since its sync."""
    ticks = (cycles * TICKS_PER_CYCLE - vdp.beam.frame_start) % frame_ticks(vdp.beam)
    line, tick = divmod(ticks, TICKS_PER_LINE)
    return line - vdp.beam.first_line, tick


def is_in_step(vdp: V9938) -> bool:
    """The search for a free slot ends only if the beam's line begins where its frame has it."""
    return vdp.beam.line_start == vdp.beam.frame_start + vdp.beam.line * TICKS_PER_LINE


def _name(kind: type[Mode | Opcode | Logic], value: int) -> str:
    return next((member.name for member in kind if member == value), "undefined").replace("_", " ")


def _tables(vdp: V9938) -> dict[str, int]:
    """Where the tables of the present mode start."""
    mode, kind = vdp.mode, sprite_mode(vdp)
    banked = mode in (Mode.GRAPHIC_2, Mode.GRAPHIC_3)
    if is_bitmap(mode):
        page = vram.in_table(vram.name_table(vdp), 0, 15)
        tables = {"name table": page << is_planar(mode) & vram.LAST_ADDRESS}
    else:
        tables = {
            "name table": vram.in_table(vram.name_table(vdp), 0, 12 if mode == Mode.TEXT_2 else 10),
            "pattern table": vram.in_table(vram.pattern_table(vdp), 0, 13 if banked else 11),
        }
    if banked or mode in (Mode.GRAPHIC_1, Mode.TEXT_2):
        bits = 13 if banked else 9 if mode == Mode.TEXT_2 else 6
        tables["colour table"] = vram.in_table(vram.colour_table(vdp), 0, bits)
    if kind:
        tables["sprite attribute table"] = sprites.attribute_address(vdp, kind, 0)
        tables["sprite pattern table"] = vram.in_table(vram.sprite_pattern_table(vdp), 0, 11)
    return tables


def _command(vdp: V9938) -> dict[str, int | str]:
    command = vdp.command
    operation = _name(Opcode, command.opcode)
    if command.opcode in (Opcode.PSET, Opcode.LINE, Opcode.LMMV, Opcode.LMMM, Opcode.LMMC):
        prefix = "T" if command.logic & names.SKIP_TRANSPARENT else ""
        operation += f" {prefix}{_name(Logic, command.logic & ~names.SKIP_TRANSPARENT)}"
    return {
        "command": operation + (" (done)" if command.phase == Phase.IDLE else " (executing)"),
        **{name: getattr(command, name.lower()) for name in ("SX", "SY", "DX", "DY", "NX", "NY")},
        "CLR": command.colour,
        "ARG": command.argument,
    }


def registers(vdp: V9938) -> dict[str, int | str]:
    flags = (
        flag
        for register, group in _FLAGS.items()
        for flag in group
        if vdp.registers[register] & getattr(names, flag)
    )
    last_register = Register.BACKDROP if vdp.tms9918 else Register.SCROLL
    last_status = Status.FRAME if vdp.tms9918 else Status.BORDER_X_HIGH
    return {
        "mode": _name(Mode, vdp.mode),
        "flags": " ".join(flags),
        "lines": f"{display_lines(vdp)} at {50 if vdp.beam.pal else 60} Hz",
        **_tables(vdp),
        "address": access.full_address(vdp),
        **{f"R#{number}": vdp.registers[number] for number in range(last_register + 1)},
        **{f"S#{number}": peek_status(vdp, number) for number in range(last_status + 1)},
        **({} if vdp.tms9918 else _command(vdp)),
    }
