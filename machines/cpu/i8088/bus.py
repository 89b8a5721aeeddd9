"""The pins that a board wires, and the bus interface unit: every transfer, and what it costs.

A board adds its own wait states to `m.cycles`.

The queue is one number, `next_byte_at`. Code arrives a byte each bus cycle from then on, so the
further that lies in the past, the fuller the queue is. Whatever else takes the bus postpones it.
"""

from machines.core.board import note_access
from machines.core.jit import compiled, inline, pin, rare
from machines.core.probe import Space, may_be_watched
from machines.core.records import Bytes
from machines.cpu.i8088.state import CS, I8088, SP, SS, I8088Board, adjust, linear, signed

BUS_CYCLE = 4
HANDOVER_CYCLES = 2  # lost besides, when DMA takes a bus that is busy
QUEUE_SIZE = 4
FULL_QUEUE = (QUEUE_SIZE - 1) * BUS_CYCLE  # how long ago the next byte came, if all four are in


@pin
def read_code(m: I8088Board, address: int) -> int:
    raise NotImplementedError


@pin
def plain_memory(m: I8088Board) -> Bytes:
    """The RAM that starts at address 0 and has no wait states. The CPU may reach into it."""
    raise NotImplementedError


@pin
def read_memory(m: I8088Board, address: int) -> int:
    raise NotImplementedError


@pin
def write_memory(m: I8088Board, address: int, value: int) -> None:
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
def refresh_delay(cpu: I8088, now: int, cycles: int) -> int:
    """`cycles` if DRAM refresh takes the bus now, or 0. Those that came while it was idle cost
    nothing. There is no branch here, since a host could never predict it."""
    due = cpu.refresh_at - now - 1 >> 63
    cpu.refresh_at = max(cpu.refresh_at + (cpu.refresh_period & due), now)
    return cycles & due


@inline
def opcode_ready_at(cpu: I8088, now: int, next_byte_at: int) -> int:
    """What `next_byte_at` becomes as an instruction begins."""
    ready = max(next_byte_at, now - FULL_QUEUE)
    return ready + refresh_delay(cpu, now, BUS_CYCLE + HANDOVER_CYCLES)


@inline
def code_at(m: I8088Board, ip: int) -> int:
    return read_code(m, linear(m.cpu.segments[CS], ip))


@inline
def fetch(m: I8088Board) -> int:
    cpu, ip = m.cpu, m.cpu.ip
    m.cycles = max(m.cycles, cpu.next_byte_at) + 1
    cpu.next_byte_at += BUS_CYCLE
    cpu.ip = ip + 1 & 0xFFFF
    return code_at(m, ip)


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
def _is_plain(m: I8088Board, address: int, offset: int, wide: bool) -> bool:
    """Whether an access lies in one piece in plain memory, far from any watchpoint."""
    wraps = wide and offset == 0xFFFF
    fits = address + wide < len(plain_memory(m))
    return fits and not wraps and not may_be_watched(m.probe, address)


@rare
def _read_bytes(m: I8088Board, segment: int, offset: int, wide: bool) -> int:
    value = read_memory(m, linear(segment, offset))
    if wide:
        value |= read_memory(m, linear(segment, offset + 1 & 0xFFFF)) << 8
    note_access(m, Space.CPU, linear(segment, offset), 1 + wide, value, False)
    return value


@rare
def _write_bytes(m: I8088Board, segment: int, offset: int, wide: bool, value: int) -> None:
    write_memory(m, linear(segment, offset), value & 0xFF)
    if wide:
        write_memory(m, linear(segment, offset + 1 & 0xFFFF), value >> 8)
    note_access(m, Space.CPU, linear(segment, offset), 1 + wide, value, True)


@inline
def read(m: I8088Board, segment: int, offset: int, wide: bool) -> int:
    _take_bus(m, wide)
    address, ram = linear(segment, offset), plain_memory(m)
    if _is_plain(m, address, offset, wide):
        return ram[address] | (ram[address + 1] << 8 if wide else 0)
    return _read_bytes(m, segment, offset, wide)


@inline
def write(m: I8088Board, segment: int, offset: int, wide: bool, value: int) -> None:
    """`value` fits."""
    _take_bus(m, wide)
    address, ram = linear(segment, offset), plain_memory(m)
    if _is_plain(m, address, offset, wide):
        ram[address] = value & 0xFF
        if wide:
            ram[address + 1] = value >> 8
    else:
        _write_bytes(m, segment, offset, wide, value)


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
