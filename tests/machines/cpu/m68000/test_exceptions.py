"""What the vectors leave out. Cycle counts are those of Motorola's user's manual, section 8."""

import pytest

from machines.cpu.m68000.exceptions import Vector
from machines.cpu.m68000.processor import M68000
from machines.cpu.m68000.state import DOUBLE_FAULT, get_sr
from tests.machines.cpu.m68000.flat import HANDLERS, STACK, START, Flat, load, step

NOP, TRAPV, STOP, RESET, ILLEGAL, TRAP_0 = 0x4E71, 0x4E76, 0x4E72, 0x4E70, 0x4AFC, 0x4E40
TAS_D0, TAS_AT_A0, TST_AT_A0, DIVU_D1_D0 = 0x4AC0, 0x4AD0, 0x4A50, 0x80C1


@pytest.fixture
def m():
    return Flat()


def entered(m):
    """The vector taken, and the status register and program counter that were stacked."""
    frame = m.ram[m.cpu.r[15] :][:6]
    return (m.cpu.pc - HANDLERS) // 16, int.from_bytes(frame[:2]), int.from_bytes(frame[2:])


@pytest.mark.parametrize(("value", "flags"), [(0x00, 0x14), (0x01, 0x10), (0x80, 0x18)])
def test_tas_tests_and_then_sets_the_top_bit(m, value, flags):
    load(m, TAS_D0, TAS_AT_A0, sr=0x2713)
    m.cpu.r[0], m.cpu.r[8], m.ram[0x3001] = 0x1200 | value, 0x3001, value
    assert (step(m), m.cpu.r[0], get_sr(m.cpu)) == (4, 0x1280 | value, 0x2700 | flags)
    assert (step(m), m.ram[0x3001], get_sr(m.cpu)) == (14, 0x80 | value, 0x2700 | flags)


def test_trapv_traps_only_on_overflow(m):
    load(m, TRAPV, sr=0x0000)
    assert (step(m), m.cpu.pc) == (4, START + 2)
    load(m, TRAPV, sr=0x0002)
    assert (step(m), entered(m)) == (34, (Vector.TRAPV, 0x0002, START + 2))


def test_division_by_zero(m):
    load(m, DIVU_D1_D0)
    m.cpu.r[0] = 0x10000
    assert (step(m), entered(m)) == (38, (Vector.ZERO_DIVIDE, 0x2700, START + 2))


def test_an_interrupt_needs_a_level_above_the_mask(m):
    load(m, NOP, NOP, sr=0x0300)
    m.cpu.level = 3
    assert step(m) == 4
    m.cpu.level = 4
    assert (step(m), entered(m)) == (44, (Vector.AUTOVECTOR + 4, 0x0300, START + 2))
    assert (get_sr(m.cpu), m.cpu.r[15]) == (0x2400, STACK - 6)


def test_stop_waits_for_an_interrupt(m):
    load(m, STOP, 0x2100)
    assert [step(m) for _ in range(3)] == [4, 4, 4]
    m.cpu.level = 2
    step(m)
    assert entered(m) == (Vector.AUTOVECTOR + 2, 0x2100, START + 4)


def test_trace_follows_an_instruction(m):
    load(m, NOP, sr=0x8000)
    assert (step(m), step(m), entered(m)) == (4, 34, (Vector.TRACE, 0x8000, START + 2))


def test_a_trap_is_traced_at_its_handler(m):
    load(m, TRAP_0, sr=0x8000)
    step(m), step(m)
    assert entered(m) == (Vector.TRACE, 0x2000, HANDLERS + 16 * Vector.TRAP)


def test_an_illegal_instruction_is_not_traced(m):
    load(m, ILLEGAL, sr=0x8000)
    assert (step(m), entered(m), m.cpu.pending) == (34, (Vector.ILLEGAL, 0x8000, START), 0)


def test_reset_reaches_the_devices(m):
    load(m, RESET)
    assert (step(m), m.resets) == (132, 1)


def test_an_address_error_on_an_odd_stack_halts_the_cpu(m):
    load(m, TST_AT_A0)
    m.cpu.r[8] = m.cpu.r[15] = 0x3001
    step(m)
    assert m.trap == DOUBLE_FAULT


def test_registers_by_name(m):
    load(m, NOP, sr=0x0000)
    processor = M68000(m.cpu)
    assert [processor.get(name) for name in ("sp", "usp", "ssp")] == [STACK // 2, STACK // 2, STACK]
    processor.set("sr", 0x201F)
    assert (processor.get("a7"), processor.get("ccr")) == (STACK, 0x1F)
    assert processor.call(0x3000, m.ram.__setitem__) == START
    m.ram[0x3000:0x3002] = b"\x4e\x75"
    assert (step(m), processor.location, processor.get("sp")) == (16, START, STACK)
