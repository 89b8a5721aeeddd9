"""The pins that a board wires, and the bus interface unit: every transfer, and what it costs.

A board adds its own wait states to `m.cycles`.

The queue is one number, `next_byte_at`. Code arrives a byte each bus cycle from then on, so the
further that lies in the past, the fuller the queue is. Whatever else takes the bus postpones it.
"""

from machines.core.board import note_access
from machines.core.jit import compiled, inline, pin
from machines.core.probe import Space
from machines.cpu.i8088.state import CS, SP, SS, I8088Board, adjust, linear, signed

BUS_CYCLE = 4
HANDOVER_CYCLES = 2  # lost besides, when DMA takes a bus that is busy
QUEUE_SIZE = 4
FULL_QUEUE = (QUEUE_SIZE - 1) * BUS_CYCLE  # how long ago the next byte came, if all four are in


@pin
def read_code(m: I8088Board, address: int) -> int:
    raise NotImplementedError


@pin
def read_memory(m: I8088Board, low: int, high: int, wide: bool) -> int:
    """A word's bytes need not be neighbours, since offsets and addresses both wrap. For a byte,
    `high` equals `low`."""
    raise NotImplementedError


@pin
def write_memory(m: I8088Board, low: int, high: int, wide: bool, value: int) -> None:
    raise NotImplementedError


@pin
def read_port(m: I8088Board, port: int) -> int:
    raise NotImplementedError


@pin
def write_port(m: I8088Board, port: int, value: int) -> None:
    raise NotImplementedError


@pin
def acknowledge_interrupt(m: I8088Board) -> int:
    """The vector's number."""
    raise NotImplementedError


@pin
def escape(m: I8088Board, operation: int) -> None:
    """An ESC instruction with a register operand: nine bits for a coprocessor, if there is one."""
    raise NotImplementedError


@inline
def spend(m: I8088Board, cycles: int) -> None:
    """The execution unit works, and leaves the bus to the queue."""
    m.cycles += cycles


@inline
def set_position(m: I8088Board, cycles: int, ip: int, next_byte_at: int) -> None:
    """Stores what is there already. That tells the compiler so, and it then keeps these three in
    host registers from one instruction to the next."""
    m.cycles, m.cpu.ip, m.cpu.next_byte_at = cycles, ip, next_byte_at


@inline
def refresh_delay(m: I8088Board, cycles: int) -> int:
    """`cycles` if DRAM refresh takes the bus now, or 0. Those that came while it was idle cost
    nothing. There is no branch here, since a host could never predict it."""
    cpu = m.cpu
    due = cpu.refresh_at - m.cycles - 1 >> 63
    cpu.refresh_at = max(cpu.refresh_at + (cpu.refresh_period & due), m.cycles)
    return cycles & due


@inline
def begin_instruction(m: I8088Board) -> None:
    ready = max(m.cpu.next_byte_at, m.cycles - FULL_QUEUE)
    m.cpu.next_byte_at = ready + refresh_delay(m, BUS_CYCLE + HANDOVER_CYCLES)


@inline
def fetch(m: I8088Board) -> int:
    cpu = m.cpu
    m.cycles = max(m.cycles, cpu.next_byte_at) + 1
    cpu.next_byte_at += BUS_CYCLE
    ip = cpu.ip
    cpu.ip = ip + 1 & 0xFFFF
    return read_code(m, linear(cpu.segments[CS], ip))


@inline
def fetch_word(m: I8088Board) -> int:
    return fetch(m) | fetch(m) << 8


@inline
def fetch_signed(m: I8088Board) -> int:
    return signed(fetch(m), False)


@inline
def fetch_immediate(m: I8088Board, wide: bool) -> int:
    if wide:
        return fetch_word(m)
    value = fetch(m)
    spend(m, 1)
    return value


@inline
def jump(m: I8088Board, ip: int, cycles: int) -> None:
    """Work for that long, then empty the queue and start to fill it from `ip`."""
    spend(m, cycles)
    m.cpu.ip = ip & 0xFFFF
    m.cpu.next_byte_at = m.cycles + BUS_CYCLE


@inline
def _take_bus(m: I8088Board, wide: bool) -> None:
    """Wait for a prefetch that is under way to end, then use the bus for one byte or two."""
    ready = max(m.cpu.next_byte_at, m.cycles - FULL_QUEUE)
    length = 2 * BUS_CYCLE if wide else BUS_CYCLE
    m.cycles += (ready - m.cycles & BUS_CYCLE - 1) + length
    m.cpu.next_byte_at = ready + length


@inline
def wait(m: I8088Board, cycles: int) -> None:
    """Wait states, which hold up the queue as well."""
    m.cycles += cycles
    m.cpu.next_byte_at += cycles


@inline
def read(m: I8088Board, segment: int, offset: int, wide: bool) -> int:
    _take_bus(m, wide)
    low = linear(segment, offset)
    value = read_memory(m, low, linear(segment, offset + 1 & 0xFFFF) if wide else low, wide)
    note_access(m, Space.CPU, low, 1 + wide, value, False)
    return value


@inline
def write(m: I8088Board, segment: int, offset: int, wide: bool, value: int) -> None:
    """`value` fits."""
    _take_bus(m, wide)
    low = linear(segment, offset)
    write_memory(m, low, linear(segment, offset + 1 & 0xFFFF) if wide else low, wide, value)
    note_access(m, Space.CPU, low, 1 + wide, value, True)


@compiled
def load(m: I8088Board, segment: int, offset: int, wide: bool) -> int:
    """`read` as a call, for where a copy isn't worth its compile time."""
    return read(m, segment, offset & 0xFFFF, wide)


@compiled
def store(m: I8088Board, segment: int, offset: int, wide: bool, value: int) -> None:
    write(m, segment, offset & 0xFFFF, wide, value)


@inline
def write_stack(m: I8088Board, value: int) -> None:
    write(m, m.cpu.segments[SS], adjust(m.cpu, SP, -2), True, value)


@inline
def read_stack(m: I8088Board) -> int:
    return read(m, m.cpu.segments[SS], adjust(m.cpu, SP, 2) - 2 & 0xFFFF, True)


@compiled
def push(m: I8088Board, value: int) -> None:
    write_stack(m, value)


@compiled
def pop(m: I8088Board) -> int:
    return read_stack(m)


@compiled
def port_in(m: I8088Board, port: int, wide: bool) -> int:
    value = 0
    for half in range(1 + wide):
        _take_bus(m, False)
        value |= read_port(m, port + half & 0xFFFF) << 8 * half
    note_access(m, Space.PORTS, port, 1 + wide, value, False)
    return value


@compiled
def port_out(m: I8088Board, port: int, wide: bool, value: int) -> None:
    for half in range(1 + wide):
        _take_bus(m, False)
        write_port(m, port + half & 0xFFFF, value >> 8 * half & 0xFF)
    note_access(m, Space.PORTS, port, 1 + wide, value, True)
