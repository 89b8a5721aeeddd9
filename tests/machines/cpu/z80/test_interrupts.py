"""What the vectors leave out: interrupts, HALT, runs of prefixes, wait states and the probe."""

import pytest

from machines.core.probe import Halt, Space, mark_break, set_watches
from machines.cpu.z80.processor import Z80Processor
from machines.cpu.z80.state import Flag, refresh
from tests.machines.cpu.z80.flat import Flat, run

START, STACK = 0x1000, 0x8000
NOP, HALT, EI, DI = "00", "76", "fb", "f3"


def loaded(*instructions, mode=1, enabled=False, line=False):
    flat, code = Flat(), bytes.fromhex("".join(instructions))
    flat.memory[START : START + len(code)] = code
    cpu = flat.cpu
    cpu.pc, cpu.sp, cpu.interrupt_mode = START, STACK, mode
    cpu.iff1, cpu.iff2, cpu.interrupt_line = enabled, enabled, line
    return flat


def return_address(flat):
    assert flat.cpu.sp == STACK - 2
    return int.from_bytes(flat.memory[STACK - 2 : STACK], "little")


@pytest.mark.parametrize(
    ("mode", "address", "cycles"), [(0, 0x10, 13), (1, 0x38, 13), (2, 0x1234, 19)]
)
def test_each_mode_enters_its_handler(mode, address, cycles):
    flat = loaded(NOP, mode=mode, enabled=True, line=True)
    flat.vector, flat.cpu.i = 0xD7, 0x40
    flat.memory[0x40D7:0x40D9] = b"\x34\x12"
    run(flat, 1)
    assert (flat.cpu.pc, flat.cycles, refresh(flat.cpu)) == (address, cycles, 1)
    assert return_address(flat) == START
    assert not flat.cpu.iff1 and not flat.cpu.iff2


@pytest.mark.parametrize(
    ("code", "length"), [([EI, NOP], 2), ([EI, EI, EI, NOP], 4), ([EI, "ddfddd210000"], 7)]
)
def test_an_instruction_follows_ei_before_the_interrupt(code, length):
    flat = loaded(*code, line=True)
    run(flat, 100)
    assert return_address(flat) == START + length


def test_ei_then_di_lets_no_interrupt_in():
    flat = loaded(EI, DI, line=True)
    run(flat, 100)
    assert flat.cpu.sp == STACK


def test_retn_enables_interrupts_at_once():
    flat = loaded("ed45", line=True)
    flat.cpu.iff2, flat.cpu.sp = True, STACK - 2
    flat.memory[STACK - 2 : STACK] = b"\x00\x20"
    run(flat, 100)
    assert return_address(flat) == 0x2000


def test_an_interrupt_after_ld_a_i_clears_the_parity_flag():
    flat = loaded("ed57", enabled=True)
    run(flat, 1)
    assert flat.cpu.f & Flag.PARITY
    flat.cpu.interrupt_line = True
    run(flat, 1)
    assert not flat.cpu.f & Flag.PARITY


def test_halt_repeats_fetches_until_an_interrupt():
    flat = loaded(HALT, enabled=True)
    flat.wait_states = 1
    run(flat, 1001)
    assert (flat.cycles, refresh(flat.cpu)) == (1005, 201 % 128)
    flat.cpu.interrupt_line = True
    run(flat, 1)
    assert return_address(flat) == START + 1


@pytest.mark.parametrize(
    ("code", "cycles"), [("00", 5), ("cb00", 10), ("dd7e00", 21), ("ddcb0006", 25), ("eda3", 18)]
)
def test_each_m1_cycle_waits(code, cycles):
    flat = loaded(code)
    flat.wait_states = 1
    run(flat, 1)
    assert flat.cycles == cycles


def test_memory_full_of_prefixes_can_be_left():
    flat = loaded()
    flat.memory[:] = b"\xdd" * 0x10000
    run(flat, 400)
    assert (flat.cycles, flat.cpu.pc) == (400, START + 100)


def test_a_breakpoint_halts_before_its_instruction_once():
    flat = loaded(NOP, NOP, NOP, HALT)
    mark_break(flat.probe, START + 2)
    run(flat, 100)
    assert (flat.probe.halt, flat.cpu.pc, flat.cycles) == (Halt.BREAKPOINT, START + 2, 8)
    flat.probe.halt = Halt.NONE
    run(flat, 100)
    assert flat.cpu.halted


@pytest.mark.parametrize(
    ("code", "space", "wrote"),
    [("324200", Space.CPU, True), ("3a4200", Space.CPU, False), ("d342", Space.PORTS, True)],
)
def test_a_watchpoint_halts_after_the_access(code, space, wrote):
    flat = loaded(NOP, code, HALT)
    probe = flat.probe
    set_watches(probe, [(space, range(0x42, 0x43), True, True)])
    run(flat, 100)
    assert (probe.halt, probe.address, probe.wrote) == (Halt.WATCHPOINT, 0x42, wrote)
    assert flat.cpu.pc == START + 1 + len(code) // 2


def test_the_probe_catches_an_interrupt_at_its_handler():
    flat = loaded(NOP, enabled=True, line=True)
    flat.probe.catching_interrupts = True
    run(flat, 100)
    assert (flat.probe.halt, flat.cpu.pc) == (Halt.INTERRUPT, 0x38)


def test_a_call_from_outside_returns_to_where_the_cpu_was():
    flat = loaded(NOP, "c9")
    flat.cpu.halted = True
    assert Z80Processor(flat.cpu).call(START + 1, flat.memory.__setitem__) == START
    run(flat, 1)
    assert (flat.cpu.pc, flat.cpu.sp) == (START, STACK)
