"""SANE's three calls. Each has an operation word on top of its operands, mostly addresses."""

import enum
from collections.abc import Callable
from dataclasses import dataclass

from machines.core.errors import Unimplemented
from machines.iigs.firmware.system.records import signed
from machines.iigs.firmware.toolbox.calls import System, SystemData, Word, tool, varying_tool
from machines.iigs.firmware.toolbox.sane import decimals, elementary, numbers
from machines.iigs.firmware.toolbox.sane.decimals import DecimalRecord, Form
from machines.iigs.firmware.toolbox.sane.elementary import Function
from machines.iigs.firmware.toolbox.sane.numbers import (
    EXTENDED,
    Environment,
    Flag,
    Format,
    Number,
    Rounding,
    Special,
)

ARITHMETIC_CYCLES, ELEMENTARY_CYCLES, DECIMAL_CYCLES = 1800, 30_000, 10_000
FORMATS = (EXTENDED, numbers.DOUBLE, numbers.SINGLE, numbers.LONG, numbers.INTEGER, numbers.COMP)
_FLAGS = 0x1F
# In the environment word, above the halts that are enabled.
_PRECISION_SHIFT, _FLAGS_SHIFT, _ROUNDING_SHIFT = 6, 8, 14


class Operation(enum.IntEnum):
    ADD = 0x00
    SET_ENVIRONMENT = 0x01
    SUBTRACT = 0x02
    GET_ENVIRONMENT = 0x03
    MULTIPLY = 0x04
    SET_HALT_VECTOR = 0x05
    DIVIDE = 0x06
    GET_HALT_VECTOR = 0x07
    COMPARE = 0x08
    FROM_DECIMAL = 0x09
    COMPARE_SIGNALING = 0x0A
    TO_DECIMAL = 0x0B
    REMAINDER = 0x0C
    NEGATE = 0x0D
    TO_EXTENDED = 0x0E
    ABSOLUTE = 0x0F
    FROM_EXTENDED = 0x10
    COPY_SIGN = 0x11
    SQUARE_ROOT = 0x12
    ROUND = 0x14
    SET_EXCEPTION = 0x15
    TRUNCATE = 0x16
    PROCEDURE_ENTRY = 0x17
    SCALE = 0x18
    PROCEDURE_EXIT = 0x19
    LOG_B = 0x1A
    TEST_EXCEPTION = 0x1B
    CLASSIFY = 0x1C
    NEXT_AFTER = 0x1E


class Class(enum.IntEnum):
    NORMAL = 0x00
    DENORMAL = 0x01
    NAN = 0xFD
    INFINITE = 0xFE
    ZERO = 0xFF


class Relation(enum.IntEnum):
    """Of the destination to the source, as the flags N, V and Z have it."""

    GREATER = 0x80
    LESS = 0x40
    EQUAL = 0x02
    UNORDERED = 0x01


class Conversion(enum.IntEnum):
    FROM_PASCAL_STRING = 0
    TO_STRING = 1


_ARITHMETIC: dict[int, Callable[[Number, Number, Environment], Number]] = {
    Operation.ADD: numbers.add,
    Operation.SUBTRACT: numbers.subtract,
    Operation.MULTIPLY: numbers.multiply,
    Operation.DIVIDE: numbers.divide,
}


@dataclass
class Sane(SystemData):
    environment: int = 0
    halt_vector: int = 0


class _Call:
    """Takes the operands from the top of the stack down: the destination comes first."""

    def __init__(self, system: System, top: int) -> None:
        self.system, self.memory, self.cpu = system, system.memory, system.cpu
        self.state = system.data(Sane)
        self.top = self.place = top
        kind, self.operation = divmod(self.word(), 0x100)
        self.format = FORMATS[kind % 8 % len(FORMATS)]
        self.environment = Environment(self.state.environment >> _ROUNDING_SHIFT)

    def word(self) -> int:
        self.place += 2
        return self.memory.word(self.place - 2)

    def address(self) -> int:
        self.place += 4
        return self.system.pointer(self.place - 4)

    def load(self, address: int, kind: Format = EXTENDED) -> Number:
        return numbers.unpack(self.memory.read(address, kind.size), kind)

    def store(self, address: int, number: Number, kind: Format = EXTENDED) -> None:
        narrower = FORMATS[(self.state.environment >> _PRECISION_SHIFT & 3) % 3]
        if kind is EXTENDED and narrower is not EXTENDED:
            number = numbers.unpack(numbers.pack(number, narrower, self.environment), narrower)
        self.memory.write(address, numbers.pack(number, kind, self.environment))

    def decimal(self) -> DecimalRecord:
        address = self.address()
        digits = self.system.pascal_string(address + 4).decode("latin-1")
        return DecimalRecord(
            bool(self.memory.word(address)), signed(self.memory.word(address + 2)), digits
        )

    def store_decimal(self, address: int, record: DecimalRecord) -> None:
        self.memory.set_word(address, record.negative)
        self.memory.set_word(address + 2, record.exponent)
        self.system.set_pascal_string(address + 4, record.digits.encode())

    def form(self) -> Form:
        address = self.address()
        return Form(bool(self.memory.word(address)), signed(self.memory.word(address + 2)))

    def set_index_registers(self, value: int) -> None:
        """X has the first two bytes of a result, and Y the second and third."""
        self.cpu.x, self.cpu.y = value & 0xFFFF, value >> 8 & 0xFFFF

    def finish(self, cycles: int) -> int:
        self.state.environment |= self.environment.raised << _FLAGS_SHIFT
        if self.environment.raised & self.state.environment & _FLAGS:
            self.system.machine.note_unimplemented("SANE's halt on an exception")
        self.system.spend(cycles)
        return self.place - self.top


def _nan_among(*operands: Number) -> Number | None:
    return next((number for number in operands if number.special == Special.NAN), None)


def _binary(call: _Call) -> None:
    destination = call.address()
    first, second = call.load(destination), call.load(call.address(), call.format)
    result = _nan_among(first, second)
    if call.operation == Operation.COPY_SIGN:
        result = first._replace(negative=second.negative)
    elif result is None and call.operation == Operation.REMAINDER:
        result, quotient = numbers.remainder(first, second, call.environment)
        call.cpu.negative = first.negative != second.negative
        call.cpu.x = quotient & 0x7F | call.cpu.negative << 15
        call.cpu.y = call.cpu.negative << 7
    call.store(destination, result or _ARITHMETIC[call.operation](first, second, call.environment))


def _compare(call: _Call) -> None:
    first, second, cpu = call.load(call.address()), call.load(call.address(), call.format), call.cpu
    if _nan_among(first, second):
        relation = Relation.UNORDERED
        call.environment.raised |= Flag.INVALID * (call.operation == Operation.COMPARE_SIGNALING)
    else:
        relation = (Relation.EQUAL, Relation.GREATER, Relation.LESS)[numbers.compare(first, second)]
    cpu.x, cpu.y = int(relation), list(Relation).index(relation)
    cpu.negative, cpu.overflow, cpu.zero = (relation == each for each in list(Relation)[:3])


def _unary(call: _Call) -> None:
    destination = call.address()
    number, environment = call.load(destination), call.environment
    match call.operation:
        case Operation.NEGATE | Operation.ABSOLUTE:
            number = number._replace(
                negative=call.operation == Operation.NEGATE and not number.negative
            )
        case Operation.SCALE:
            number = number._replace(exponent=number.exponent + signed(call.word()))
        case _ if _nan_among(number):
            pass
        case Operation.SQUARE_ROOT:
            number = numbers.square_root(number, environment)
        case Operation.LOG_B if number.digits:
            number = numbers.of_integer(number.magnitude - 1)
        case Operation.LOG_B:
            environment.raised |= Flag.DIVIDE_BY_ZERO * number.is_zero
            number = numbers.infinity(number.is_zero)
        case _:
            if call.operation == Operation.TRUNCATE:
                environment.rounding = Rounding.TOWARD_ZERO
            number = numbers.whole(number, environment)
    call.store(destination, number)


def _convert(call: _Call) -> None:
    destination = call.address()
    match call.operation:
        case Operation.TO_EXTENDED:
            call.store(destination, call.load(call.address(), call.format))
        case Operation.FROM_EXTENDED:
            call.store(destination, call.load(call.address()), call.format)
        case Operation.FROM_DECIMAL:
            call.store(destination, decimals.to_binary(call.decimal()), call.format)
        case _:
            number = call.load(call.address(), call.format)
            call.store_decimal(
                destination, decimals.from_binary(number, call.form(), call.environment)
            )


def _classify(call: _Call) -> None:
    number, kind = call.load(call.address(), call.format), call.format
    is_denormal = kind.precision and number.magnitude < kind.lowest + kind.precision
    finite = Class.ZERO if number.is_zero else Class.DENORMAL if is_denormal else Class.NORMAL
    call.set_index_registers(
        (finite, Class.INFINITE, Class.NAN)[number.special] | number.negative << 15
    )
    call.cpu.negative = number.negative


def _next_after(call: _Call) -> None:
    destination, kind = call.address(), call.format
    number, toward = call.load(destination, kind), call.load(call.address(), kind)
    if (
        kind.precision
        and not _nan_among(number, toward)
        and (order := numbers.compare(toward, number))
    ):
        huge = Number(number.negative, 1, -2 * kind.lowest)
        nudge = Number(order < 0, 1, kind.lowest - 1)
        moved = numbers.add(huge if number.special else number, nudge, call.environment)
        direction = Environment(Rounding.UPWARD if order > 0 else Rounding.DOWNWARD)
        call.memory.write(destination, numbers.pack(moved, kind, direction))


def _control(call: _Call) -> None:
    state = call.state
    match call.operation:
        case Operation.SET_ENVIRONMENT:
            state.environment = call.word()
        case Operation.GET_ENVIRONMENT:
            call.set_index_registers(state.environment)
        case Operation.SET_HALT_VECTOR:
            state.halt_vector = call.address()
        case Operation.GET_HALT_VECTOR:
            call.set_index_registers(state.halt_vector)
        case Operation.SET_EXCEPTION:
            call.environment.raised = call.word() & _FLAGS
        case Operation.TEST_EXCEPTION:
            call.cpu.x = state.environment >> _FLAGS_SHIFT & call.word() & _FLAGS
            call.cpu.zero = not call.cpu.x
        case Operation.PROCEDURE_ENTRY:
            call.memory.set_word(call.address(), state.environment)
            state.environment = 0
        case Operation.PROCEDURE_EXIT:
            call.environment.raised = state.environment >> _FLAGS_SHIFT & _FLAGS
            state.environment = call.word()
        case _:
            raise Unimplemented(f"SANE's operation ${call.operation:02X}")


_HANDLERS: dict[int, Callable[[_Call], None]] = {
    **dict.fromkeys((*_ARITHMETIC, Operation.REMAINDER, Operation.COPY_SIGN), _binary),
    **dict.fromkeys((Operation.COMPARE, Operation.COMPARE_SIGNALING), _compare),
    **dict.fromkeys((Operation.NEGATE, Operation.ABSOLUTE, Operation.SQUARE_ROOT), _unary),
    **dict.fromkeys(
        (Operation.ROUND, Operation.TRUNCATE, Operation.SCALE, Operation.LOG_B), _unary
    ),
    **dict.fromkeys((Operation.TO_EXTENDED, Operation.FROM_EXTENDED), _convert),
    **dict.fromkeys((Operation.FROM_DECIMAL, Operation.TO_DECIMAL), _convert),
    Operation.CLASSIFY: _classify,
    Operation.NEXT_AFTER: _next_after,
}


@tool(0x020A)
def sane_start_up(system: System, direct_page: Word) -> None:
    system.forget(Sane)


@varying_tool(0x090A)
def fp_num(system: System, top: int) -> int:
    call = _Call(system, top)
    _HANDLERS.get(call.operation, _control)(call)
    return call.finish(ARITHMETIC_CYCLES)


@varying_tool(0x0A0A)
def dec_str_num(system: System, top: int) -> int:
    call, memory = _Call(system, top), system.memory
    if call.operation == Conversion.TO_STRING:
        buffer, record = call.address(), call.decimal()
        system.set_pascal_string(buffer, decimals.spell(record, call.form()).encode("latin-1"))
        return call.finish(DECIMAL_CYCLES)
    is_valid, destination, index, string = (call.address() for _ in range(4))
    start = memory.word(index)
    if call.operation == Conversion.FROM_PASCAL_STRING:
        text = system.pascal_string(string)[max(start - 1, 0) :]
    else:
        text = system.c_string(string + start)
    record, length, is_prefix = decimals.parse(text.decode("ascii", "replace"))
    call.store_decimal(destination, record)
    memory.set_word(index, start + length)
    memory.set_word(is_valid, is_prefix)
    return call.finish(DECIMAL_CYCLES)


@varying_tool(0x0B0A)
def elem_num(system: System, top: int) -> int:
    call = _Call(system, top)
    if call.operation not in list(Function):
        raise Unimplemented(f"SANE's elementary function ${call.operation:02X}")
    destination = call.address()
    operands = [call.load(destination)]
    if call.operation == Function.INTEGER_POWER:
        operands.append(numbers.of_integer(signed(call.word())))
    elif call.operation == Function.POWER:
        operands.append(call.load(call.address()))
    elif call.operation in (Function.COMPOUND, Function.ANNUITY):
        operands = [Number(False, 0), call.load(call.address()), call.load(call.address())]
    call.store(destination, elementary.evaluate(call.operation, operands, call.environment))
    return call.finish(ELEMENTARY_CYCLES)
