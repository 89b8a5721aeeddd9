"""Fetches, decodes and executes."""

from machines.core.board import halts_before
from machines.core.jit import compiled, inline, jump_table, table
from machines.core.probe import is_page_marked
from machines.core.records import Bytes
from machines.cpu.w65816.addressing import data_address, data_wrap, direct
from machines.cpu.w65816.alu import consume, flagged, load_a, modified
from machines.cpu.w65816.bus import (
    IN_BANK,
    IN_PAGE,
    LINEAR,
    escape,
    fetch,
    following,
    program_page,
    pull,
    pull_freely,
    push,
    push_freely,
    read,
    spend,
    write,
)
from machines.cpu.w65816.control import branch, look_for_irq, take_irq, transfer_control
from machines.cpu.w65816.opcodes import CYCLES, MODES, OPERATIONS, Mode, Op, is_short, length_of
from machines.cpu.w65816.state import (
    Cpu,
    CpuBoard,
    change_status,
    mask_of,
    set_emulation,
    set_stack,
    set_status,
    size_of,
    status,
)

BLOCK_MOVE_LENGTH = 3
LONGEST_INSTRUCTION = 4
PAGE = 0x100
# While the CPU holds no page of program.
NOWHERE, NO_PAGE = 1 << 24, table("B", bytes(PAGE))


@inline
def _stored(cpu: Cpu, operation: int) -> int:
    if operation == Op.STA or operation == Op.PHA:
        return cpu.a
    if operation == Op.STX or operation == Op.PHX:
        return cpu.x
    return 0 if operation == Op.STZ else cpu.y


@inline
def _access_memory(board: CpuBoard, operation: int, mode: int, operand: int, short: bool) -> None:
    cpu, size, wrap = board.cpu, size_of(short), data_wrap(mode)
    address = data_address(board, mode, operand, operation <= Op.LDY)
    if operation <= Op.LDY:
        consume(cpu, operation, read(board, address, size, wrap), short, False)
    elif operation <= Op.STZ:
        write(board, address, size, wrap, _stored(cpu, operation))
    else:
        value = modified(cpu, operation, read(board, address, size, wrap), short)
        write(board, address, size, wrap, value)


@inline
def _push(board: CpuBoard, operation: int, operand: int) -> None:
    cpu = board.cpu
    if operation == Op.PHA or operation == Op.PHX or operation == Op.PHY:
        size = size_of(cpu.short_a if operation == Op.PHA else cpu.short_index)
        spend(board, size - 1)
        push(board, size, _stored(cpu, operation))
    elif operation == Op.PHP:
        push(board, 1, status(cpu))
    elif operation == Op.PHB or operation == Op.PHK:
        push(board, 1, cpu.dbr if operation == Op.PHB else cpu.pbr)
    elif operation == Op.PHD:
        push_freely(board, cpu.d)
    elif operation == Op.PEI:
        push_freely(board, read(board, direct(board, operand), 2, IN_BANK))
    else:
        push_freely(board, operand if operation == Op.PEA else cpu.pc + operand)


@inline
def _pull(board: CpuBoard, operation: int) -> None:
    cpu = board.cpu
    if operation == Op.PLP:
        set_status(cpu, pull(board, 1))
        look_for_irq(board)
    elif operation == Op.PLB:
        cpu.dbr = flagged(cpu, pull_freely(board, 1), True)
    elif operation == Op.PLD:
        cpu.d = flagged(cpu, pull_freely(board, 2), False)
    else:
        short = cpu.short_a if operation == Op.PLA else cpu.short_index
        spend(board, size_of(short) - 1)
        value = pull(board, size_of(short))
        if operation == Op.PLA:
            load_a(cpu, value, short)
        elif operation == Op.PLX:
            cpu.x = flagged(cpu, value, short)
        else:
            cpu.y = flagged(cpu, value, short)


@inline
def _change_index(cpu: Cpu, operation: int) -> None:
    short = cpu.short_index
    if operation == Op.INX or operation == Op.DEX:
        cpu.x = flagged(cpu, cpu.x + (1 if operation == Op.INX else -1), short)
    elif operation == Op.INY or operation == Op.DEY:
        cpu.y = flagged(cpu, cpu.y + (1 if operation == Op.INY else -1), short)
    elif operation == Op.TAY or operation == Op.TXY:
        cpu.y = flagged(cpu, cpu.a if operation == Op.TAY else cpu.x, short)
    elif operation == Op.TSX:
        cpu.x = flagged(cpu, cpu.s, short)
    else:
        cpu.x = flagged(cpu, cpu.a if operation == Op.TAX else cpu.y, short)


@inline
def _transfer(cpu: Cpu, operation: int) -> None:
    if operation == Op.TXA or operation == Op.TYA:
        load_a(cpu, cpu.x if operation == Op.TXA else cpu.y, cpu.short_a)
    elif operation == Op.TCS or operation == Op.TXS:
        set_stack(cpu, cpu.a if operation == Op.TCS else cpu.x)
    elif operation == Op.TCD:
        cpu.d = flagged(cpu, cpu.a, False)
    elif operation == Op.XBA:
        cpu.a = (cpu.a & 0xFF) << 8 | flagged(cpu, cpu.a >> 8, True)
    else:
        cpu.a = flagged(cpu, cpu.d if operation == Op.TDC else cpu.s, False)


@inline
def _change_flags(board: CpuBoard, operation: int, operand: int) -> None:
    cpu = board.cpu
    if operation == Op.CLC or operation == Op.SEC:
        cpu.carry = operation == Op.SEC
    elif operation == Op.CLD or operation == Op.SED:
        cpu.decimal = operation == Op.SED
    elif operation == Op.CLI or operation == Op.SEI:
        cpu.irq_disable = operation == Op.SEI
    elif operation == Op.CLV:
        cpu.overflow = False
    elif operation == Op.XCE:
        emulating, cpu.carry = cpu.carry, cpu.e
        set_emulation(cpu, emulating)
    else:
        change_status(cpu, operand & 0xFF, operation == Op.SEP)
    if operation == Op.CLI or operation == Op.REP:
        look_for_irq(board)


@inline
def _move_byte(board: CpuBoard, banks: int, step: int) -> None:
    """MVN and MVP move one byte and run again, which lets interrupts in."""
    cpu, mask = board.cpu, mask_of(board.cpu.short_index)
    cpu.dbr = banks & 0xFF
    value = read(board, (banks << 8 & 0xFF0000 | cpu.x) & LINEAR, 1, LINEAR)
    write(board, (cpu.dbr << 16 | cpu.y) & LINEAR, 1, LINEAR, value)
    cpu.x, cpu.y = cpu.x + step & mask, cpu.y + step & mask
    cpu.a = cpu.a - 1 & 0xFFFF
    if cpu.a != 0xFFFF:
        cpu.pc = cpu.pc - BLOCK_MOVE_LENGTH & IN_BANK


@inline
def _operate(board: CpuBoard, operation: int, mode: int, operand: int) -> None:
    """Whatever has no data operand."""
    cpu = board.cpu
    if operation <= Op.BVS:
        branch(board, operation, operand)
    elif operation <= Op.RTS:
        transfer_control(board, operation, mode, operand)
    elif operation <= Op.PHY:
        _push(board, operation, operand)
    elif operation <= Op.PLY:
        _pull(board, operation)
    elif operation <= Op.TYX:
        _change_index(cpu, operation)
    elif operation <= Op.XBA:
        _transfer(cpu, operation)
    elif operation <= Op.XCE:
        _change_flags(board, operation, operand)
    elif operation <= Op.MVP:
        _move_byte(board, operand, 1 if operation == Op.MVN else -1)
    elif operation == Op.WDM:
        escape(board, operand & 0xFF)
    elif operation != Op.NOP:
        cpu.waiting, cpu.stopped = operation == Op.WAI, operation == Op.STP
        board.deadline = 0


@inline
def _begin(board: CpuBoard, opcode: int, short: bool, extra_cycles: int) -> None:
    board.cpu.pc = board.cpu.pc + length_of(opcode, short, short) & IN_BANK
    spend(board, CYCLES[opcode] + extra_cycles)


@inline
def _work_on_data(board: CpuBoard, opcode: int, operand: int, short: bool) -> None:
    cpu, operation, mode, mask = board.cpu, OPERATIONS[opcode], MODES[opcode], mask_of(short)
    accesses = 0 if mode == Mode.ACCUMULATOR else 2 if operation >= Op.ASL else 1
    _begin(board, opcode, short, 0 if short else accesses)
    if mode == Mode.IMMEDIATE:
        consume(cpu, operation, operand & mask, short, True)
    elif mode == Mode.ACCUMULATOR:
        cpu.a = cpu.a & ~mask | modified(cpu, operation, cpu.a & mask, short)
    else:
        _access_memory(board, operation, mode, operand, short)


@jump_table(256)
def _execute(board: CpuBoard, cycles: int, pc: int, operand: int, opcode: int) -> tuple[int, int]:
    """`operand` is the three bytes after the opcode, however many belong to it.

    The time and PC go in and come out, so that they stay in the host's registers.
    """
    operation = OPERATIONS[opcode]
    board.cycles, board.cpu.pc = cycles, pc
    if operation > Op.TSB:
        _begin(board, opcode, True, 0)
        _operate(board, operation, MODES[opcode], operand)
    elif is_short(operation, board.cpu.short_a, board.cpu.short_index):
        _work_on_data(board, opcode, operand, True)  # a copy for each width folds its masks away
    else:
        _work_on_data(board, opcode, operand, False)
    return board.cycles, board.cpu.pc


@compiled
def _fetch_instruction(board: CpuBoard, address: int) -> int:
    code = fetch(board, address)
    for n in range(1, length_of(code & 0xFF, board.cpu.short_a, board.cpu.short_index)):
        code |= fetch(board, following(address, n, IN_BANK)) << 8 * n
    return code


@inline
def _idle(board: CpuBoard) -> None:
    length = max(board.cpu.cycle_length, 1)
    spend(board, max(board.deadline - board.cycles + length - 1, 0) // length)


@inline
def _is_whole(offset: int) -> bool:
    """Whether any instruction at that offset from a page lies within it."""
    return 0 <= offset <= PAGE - LONGEST_INSTRUCTION


@inline
def _four_bytes(page: Bytes, at: int) -> int:
    return page[at] | page[at + 1] << 8 | page[at + 2] << 16 | page[at + 3] << 24


@inline
def _run_instructions(board: CpuBoard) -> None:
    """The page of the last instruction is kept at hand, since most of the next are in it.

    Where the debugger has marked nothing in it, it isn't asked, which saves a sixth of the time.
    """
    start = unmarked = NOWHERE
    page = NO_PAGE
    cycles, pc = board.cycles, board.cpu.pc
    while cycles < board.deadline:
        address = board.cpu.pbr << 16 | pc
        if _is_whole(address ^ unmarked):
            code = _four_bytes(page, address ^ unmarked)
        elif halts_before(board, address):
            return
        elif _is_whole(address ^ start):
            code = _four_bytes(page, address ^ start)
        else:
            found = program_page(board, address & ~IN_PAGE)
            start = address & ~IN_PAGE if len(found) else NOWHERE
            unmarked = NOWHERE if is_page_marked(board.probe, address) else start
            page = (found if len(found) else NO_PAGE)[:PAGE]
            if _is_whole(address ^ start):
                code = _four_bytes(page, address & IN_PAGE)
            else:
                code = _fetch_instruction(board, address)
                cycles = board.cycles
        cycles, pc = _execute(board, cycles, pc, code >> 8, code & 0xFF)


@compiled
def run(board: CpuBoard) -> None:
    """Until the board's deadline."""
    cpu = board.cpu
    if cpu.stopped or (cpu.waiting and not cpu.irq):
        _idle(board)
        return
    cpu.waiting = False
    if cpu.irq and not cpu.irq_disable:
        take_irq(board)
    _run_instructions(board)
