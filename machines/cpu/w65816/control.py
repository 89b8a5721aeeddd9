"""Branches, jumps, calls, returns, interrupts and reset."""

from machines.core.board import note_interrupt
from machines.core.jit import compiled, inline
from machines.cpu.w65816.bus import (
    IN_BANK,
    pull,
    pull_freely,
    push,
    push_freely,
    read,
    read_vector,
    spend,
    write,
)
from machines.cpu.w65816.opcodes import Mode, Op
from machines.cpu.w65816.state import (
    BREAK,
    Cpu,
    CpuBoard,
    set_emulation,
    set_stack,
    set_status,
    status,
)

# In native mode and in emulation mode.
COP_VECTORS = (0xFFE4, 0xFFF4)
BRK_VECTORS = (0xFFE6, 0xFFFE)
IRQ_VECTORS = (0xFFEE, 0xFFFE)
RESET_VECTOR = 0xFFFC
INTERRUPT_CYCLES = 7


@compiled
def reset(board: CpuBoard) -> None:
    cpu = board.cpu
    cpu.d = cpu.dbr = cpu.pbr = 0
    cpu.decimal = cpu.waiting = cpu.stopped = False
    cpu.irq_disable = True
    set_emulation(cpu, True)
    cpu.pc = read_vector(board, RESET_VECTOR)


@compiled
def _enter(board: CpuBoard, vector: int, flags: int) -> None:
    cpu = board.cpu
    if not cpu.e:
        spend(board, 1)
        push(board, 1, cpu.pbr)
    push(board, 2, cpu.pc)
    push(board, 1, flags)
    cpu.irq_disable, cpu.decimal = True, False
    cpu.pbr, cpu.pc = 0, read_vector(board, vector)
    note_interrupt(board, vector)


@inline
def take_irq(board: CpuBoard) -> None:
    cpu = board.cpu
    spend(board, INTERRUPT_CYCLES)
    _enter(board, IRQ_VECTORS[int(cpu.e)], status(cpu) & ~BREAK if cpu.e else status(cpu))


@inline
def look_for_irq(board: CpuBoard) -> None:
    """The I flag may have been cleared. Interrupts are taken as a run begins, so end this one."""
    if board.cpu.irq and not board.cpu.irq_disable:
        board.deadline = 0


@inline
def _holds(cpu: Cpu, operation: int) -> bool:
    if operation == Op.BCC or operation == Op.BCS:
        return cpu.carry == (operation == Op.BCS)
    if operation == Op.BNE or operation == Op.BEQ:
        return cpu.zero == (operation == Op.BEQ)
    if operation == Op.BPL or operation == Op.BMI:
        return cpu.negative == (operation == Op.BMI)
    if operation == Op.BVC or operation == Op.BVS:
        return cpu.overflow == (operation == Op.BVS)
    return True


@inline
def branch(board: CpuBoard, operation: int, operand: int) -> None:
    cpu = board.cpu
    if _holds(cpu, operation):
        target = cpu.pc + (operand & 0xFF ^ 0x80) - 0x80 & IN_BANK
        spend(board, 1)
        if cpu.e:
            spend(board, int(target ^ cpu.pc > 0xFF))
        cpu.pc = target


@inline
def _jump_long(cpu: Cpu, address: int) -> None:
    cpu.pbr, cpu.pc = address >> 16 & 0xFF, address & IN_BANK


@inline
def _target(board: CpuBoard, mode: int, operand: int) -> int:
    cpu = board.cpu
    if mode == Mode.ABSOLUTE_INDIRECT:
        return read(board, operand & IN_BANK, 2, IN_BANK)
    if mode == Mode.ABSOLUTE_INDIRECT_LONG:
        return read(board, operand & IN_BANK, 3, IN_BANK)
    if mode == Mode.ABSOLUTE_INDIRECT_X:
        return read(board, (cpu.pbr & 0xFF) << 16 | operand + cpu.x & IN_BANK, 2, IN_BANK)
    return operand


@inline
def _return_from_interrupt(board: CpuBoard) -> None:
    cpu = board.cpu
    set_status(cpu, pull(board, 1))
    cpu.pc = pull(board, 2)
    if not cpu.e:
        spend(board, 1)
        cpu.pbr = pull(board, 1)
    look_for_irq(board)


@inline
def transfer_control(board: CpuBoard, operation: int, mode: int, operand: int) -> None:
    cpu = board.cpu
    if operation == Op.JMP:
        cpu.pc = _target(board, mode, operand) & IN_BANK
    elif operation == Op.JML:
        _jump_long(cpu, _target(board, mode, operand))
    elif operation == Op.BRL:
        cpu.pc = cpu.pc + operand & IN_BANK
    elif operation == Op.JSR:
        if mode == Mode.ABSOLUTE:
            push(board, 2, cpu.pc - 1)
        else:
            push_freely(board, cpu.pc - 1)
        cpu.pc = _target(board, mode, operand) & IN_BANK
    elif operation == Op.JSL:
        s = cpu.s
        write(board, s & IN_BANK, 1, IN_BANK, cpu.pbr)
        write(board, s - 2 & IN_BANK, 2, IN_BANK, cpu.pc - 1)
        set_stack(cpu, s - 3)
        _jump_long(cpu, operand)
    elif operation == Op.RTS:
        cpu.pc = pull(board, 2) + 1 & IN_BANK
    elif operation == Op.RTL:
        _jump_long(cpu, pull_freely(board, 3))
        cpu.pc = cpu.pc + 1 & IN_BANK
    elif operation == Op.RTI:
        _return_from_interrupt(board)
    else:
        vectors = BRK_VECTORS if operation == Op.BRK else COP_VECTORS
        _enter(board, vectors[int(cpu.e)], status(cpu))
