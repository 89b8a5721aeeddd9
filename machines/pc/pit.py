"""A counter of the 8253 timer, in all six modes, binary or BCD. Time is in its own clocks."""

from enum import IntEnum

from machines.core.board import NEVER
from machines.core.jit import compiled, inline
from machines.core.records import Record


class Mode(IntEnum):
    TERMINAL_COUNT = 0
    ONE_SHOT = 1
    RATE_GENERATOR = 2
    SQUARE_WAVE = 3
    SOFTWARE_STROBE = 4
    HARDWARE_STROBE = 5


class Access(IntEnum):
    LATCH = 0
    LOW = 1
    HIGH = 2
    BOTH = 3


class Counter(Record):
    time: int  # the clock that it has caught up to
    mode: int
    access: int = Access.BOTH
    bcd: bool
    register: int  # the count as it was written
    count: int = 1  # from 1 up to the modulus, which reads as zero
    out: bool = True
    gate: bool = True
    has_count: bool  # since the mode was set
    loading: bool  # the next clock moves the register into the count
    running: bool
    strobe_due: bool
    low_byte: int
    high_byte_next: bool  # the 8253, unlike the 8254, has one flip-flop for reading and writing
    latched: bool
    latch: int


@inline
def _modulus(counter: Counter) -> int:
    return 10_000 if counter.bcd else 0x10000


@inline
def is_periodic(counter: Counter) -> bool:
    return counter.mode == Mode.RATE_GENERATOR or counter.mode == Mode.SQUARE_WAVE


@inline
def _is_triggered(counter: Counter) -> bool:
    return counter.mode == Mode.ONE_SHOT or counter.mode == Mode.HARDWARE_STROBE


@inline
def is_counting(counter: Counter) -> bool:
    return counter.running and (counter.gate or _is_triggered(counter))


@compiled
def period(counter: Counter) -> int:
    value = counter.register & 0xFFFF
    if counter.bcd:
        value = (value >> 12) * 1000 + (value >> 8 & 15) * 100 + (value >> 4 & 15) * 10 + value % 16
    if value == 1 and counter.mode == Mode.SQUARE_WAVE:
        return _modulus(counter) + 1  # taking two from one wraps around
    return value if value else _modulus(counter)


@inline
def _count_down(counter: Counter, amount: int) -> None:
    counter.count -= amount
    if counter.count < 1:
        counter.count = (counter.count - 1) % _modulus(counter) + 1


@inline
def _clock(counter: Counter) -> None:
    mode = counter.mode
    if mode >= Mode.SOFTWARE_STROBE:
        counter.out = True
    if counter.loading:
        counter.count = period(counter)
        counter.loading, counter.running, counter.strobe_due = False, True, True
        counter.out = mode > Mode.ONE_SHOT
    elif not is_counting(counter):
        return
    elif mode == Mode.SQUARE_WAVE:
        counter.count -= 2 if counter.count % 2 == 0 else 1 if counter.out else 3
        if counter.count <= 0:
            counter.count, counter.out = period(counter), not counter.out
    elif mode == Mode.RATE_GENERATOR:
        counter.out = counter.count != 2
        counter.count = counter.count - 1 if counter.count > 1 else period(counter)
    else:
        if counter.count == 1 and counter.strobe_due:
            counter.out, counter.strobe_due = mode <= Mode.ONE_SHOT, False
        _count_down(counter, 1)


@compiled
def quiet_clocks(counter: Counter) -> int:
    """How many clocks will do nothing but count. OUT may change on the next."""
    if counter.loading or (counter.mode >= Mode.SOFTWARE_STROBE and not counter.out):
        return 0
    if not is_counting(counter):
        return NEVER
    if counter.mode == Mode.SQUARE_WAVE:
        return 0 if counter.count % 2 else max(counter.count // 2 - 1, 0)
    if counter.mode == Mode.RATE_GENERATOR:
        return max(counter.count - 2, 0)
    return max(counter.count - 1, 0) if counter.strobe_due else NEVER


@compiled
def advance(counter: Counter, until: int) -> int:
    """Returns how often OUT rose."""
    rises = 0
    while counter.time < until:
        quiet = min(quiet_clocks(counter), until - counter.time)
        if is_counting(counter):
            _count_down(counter, 2 * quiet if counter.mode == Mode.SQUARE_WAVE else quiet)
        counter.time += quiet
        if counter.time < until:
            was_high = counter.out
            _clock(counter)
            counter.time += 1
            rises += counter.out and not was_high
            if counter.out and is_periodic(counter) and is_counting(counter):
                length = period(counter)
                if counter.count == length and counter.time + length <= until:
                    whole_periods = (until - counter.time) // length
                    counter.time += whole_periods * length
                    rises += whole_periods * (length > 1)
    return rises


@compiled
def set_gate(counter: Counter, high: bool) -> None:
    restarts = is_periodic(counter) or _is_triggered(counter)
    if high and not counter.gate and restarts and counter.has_count:
        counter.loading = True
    if not high and is_periodic(counter):
        counter.out = True
    counter.gate = high


@compiled
def peek(counter: Counter) -> int:
    """The count, as the CPU would read it."""
    value = counter.count % _modulus(counter)
    if counter.bcd:
        return value // 1000 << 12 | value // 100 % 10 << 8 | value // 10 % 10 << 4 | value % 10
    return value


@compiled
def control(counter: Counter, value: int) -> None:
    access, mode = value >> 4 & 3, value >> 1 & 7
    if access == Access.LATCH:
        if not counter.latched:
            counter.latched, counter.latch = True, peek(counter)
        return
    counter.access, counter.bcd = access, value & 1 != 0
    counter.mode = mode & 3 if mode & 2 else mode
    counter.out = counter.mode != Mode.TERMINAL_COUNT
    counter.has_count = counter.loading = counter.running = counter.strobe_due = False
    counter.high_byte_next = counter.latched = False


@compiled
def write(counter: Counter, value: int) -> None:
    if counter.mode == Mode.TERMINAL_COUNT:
        counter.out = counter.running = counter.loading = False
    if counter.access == Access.BOTH:
        counter.high_byte_next = not counter.high_byte_next
        if counter.high_byte_next:
            counter.low_byte = value
            return
        counter.register = value << 8 | counter.low_byte
    else:
        counter.register = value << 8 if counter.access == Access.HIGH else value
    if _is_triggered(counter):
        counter.running = True  # it counts down from whatever it held, until it is triggered
    elif not (is_periodic(counter) and counter.has_count):
        counter.loading = True
    counter.has_count = True


@compiled
def read(counter: Counter) -> int:
    value = counter.latch if counter.latched else peek(counter)
    high = counter.access == Access.HIGH or counter.high_byte_next
    counter.high_byte_next = counter.access == Access.BOTH and not high
    counter.latched = counter.latched and counter.high_byte_next
    return (value >> 8 if high else value) & 0xFF
