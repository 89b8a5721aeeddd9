"""The MC6845's counters. It only ever compares for equality, so a counter can miss its limit."""

from machines.core.jit import inline
from machines.pc.cga.state import Crtc, Register, register_pair

COLUMNS, ROWS, SCAN_LINES = 256, 128, 32  # at which each counter wraps
ADDRESS_MASK = 0x3FFF
VERTICAL_SYNC_LINES = 16
CURSOR_LINE_MASK = 0x1F


@inline
def characters_to_change(crtc: Crtc) -> int:
    """Until the line ends, its display ends, or its sync pulse starts."""
    registers, column = crtc.registers, crtc.column
    return 1 + min(
        registers[Register.HORIZONTAL_TOTAL] - column & COLUMNS - 1,
        registers[Register.HORIZONTAL_DISPLAYED] - column - 1 & COLUMNS - 1,
        registers[Register.HORIZONTAL_SYNC_POSITION] - column - 1 & COLUMNS - 1,
    )


@inline
def characters_to_vertical_sync(crtc: Crtc) -> int:
    """At least, while the registers stay as they are. Negative once its row has been reached."""
    registers = crtc.registers
    rows = registers[Register.VERTICAL_SYNC_POSITION] - crtc.row
    lines = rows * (registers[Register.MAXIMUM_SCAN_LINE] + 1) - crtc.scan_line
    return (lines - 1) * (registers[Register.HORIZONTAL_TOTAL] + 1)


@inline
def _start_frame(crtc: Crtc) -> None:
    crtc.row = crtc.scan_line = 0
    crtc.showing_rows = True
    crtc.next_row_address = register_pair(crtc, Register.START_ADDRESS_HIGH)


@inline
def _next_line(crtc: Crtc) -> bool:
    """Returns whether the vertical sync pulse starts."""
    registers = crtc.registers
    crtc.sync_lines = max(crtc.sync_lines - 1, 0)
    if crtc.scan_line == registers[Register.CURSOR_END]:
        crtc.in_cursor_lines = False
    if crtc.adjust_lines == 1:
        crtc.adjust_lines = 0
        _start_frame(crtc)
    elif crtc.adjust_lines or crtc.scan_line != registers[Register.MAXIMUM_SCAN_LINE]:
        crtc.adjust_lines = max(crtc.adjust_lines - 1, 0)
        crtc.scan_line = crtc.scan_line + 1 & SCAN_LINES - 1
    else:
        was_last = crtc.row == registers[Register.VERTICAL_TOTAL]
        crtc.row, crtc.scan_line = crtc.row + 1 & ROWS - 1, 0
        if was_last:
            crtc.adjust_lines = registers[Register.VERTICAL_TOTAL_ADJUST]
            if not crtc.adjust_lines:
                _start_frame(crtc)
    crtc.column, crtc.address, crtc.showing_columns = 0, crtc.next_row_address, True
    if crtc.scan_line == registers[Register.CURSOR_START] & CURSOR_LINE_MASK:
        crtc.in_cursor_lines = True
    if crtc.row == registers[Register.VERTICAL_DISPLAYED]:
        crtc.showing_rows = False
    is_sync_row = crtc.row == registers[Register.VERTICAL_SYNC_POSITION]
    if is_sync_row and crtc.scan_line == 0 and not crtc.sync_lines:
        crtc.sync_lines = VERTICAL_SYNC_LINES
        return True
    return False


@inline
def _end_display(crtc: Crtc) -> None:
    crtc.showing_columns = False
    if crtc.scan_line == crtc.registers[Register.MAXIMUM_SCAN_LINE]:
        crtc.next_row_address = crtc.address + crtc.column & ADDRESS_MASK


@inline
def advance(crtc: Crtc, characters: int) -> tuple[bool, bool]:
    """By at most `characters_to_change`. Returns whether each sync pulse starts: H, then V."""
    registers, vertical = crtc.registers, False
    if crtc.column + characters - 1 & COLUMNS - 1 == registers[Register.HORIZONTAL_TOTAL]:
        vertical = _next_line(crtc)
    else:
        crtc.column = crtc.column + characters & COLUMNS - 1
    if crtc.column == registers[Register.HORIZONTAL_DISPLAYED]:
        _end_display(crtc)
    return crtc.column == registers[Register.HORIZONTAL_SYNC_POSITION], vertical


@inline
def is_at_regular_sync(crtc: Crtc) -> bool:
    """Whether a sync pulse has just started, in lines that display, pause, and then sync."""
    registers = crtc.registers
    sync, total = registers[Register.HORIZONTAL_SYNC_POSITION], registers[Register.HORIZONTAL_TOTAL]
    return crtc.column == sync and 0 < registers[Register.HORIZONTAL_DISPLAYED] < sync <= total


@inline
def skip_line(crtc: Crtc) -> bool:
    """From one regular sync pulse to the next. Returns whether a vertical one starts."""
    column, vertical = crtc.column, _next_line(crtc)
    crtc.column = crtc.registers[Register.HORIZONTAL_DISPLAYED]
    _end_display(crtc)
    crtc.column = column
    return vertical


@inline
def is_displaying(crtc: Crtc) -> bool:
    return crtc.showing_columns and crtc.showing_rows
