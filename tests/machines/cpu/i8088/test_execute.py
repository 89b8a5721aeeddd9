"""What the vectors leave out: MOVS, interrupts, the trap flag and time."""

import pytest

from machines.cpu.i8088.processor import I8088Processor
from machines.cpu.i8088.state import Flag, set_intr
from tests.machines.cpu.i8088.flat import INTR_VECTOR, Flat, run, step

CODE, HANDLER, STACK = 0x1000, 0x500, 0x800


def prepared(code, **registers):
    board = Flat()
    cpu = I8088Processor(board.cpu)
    code = bytes.fromhex(code)
    board.memory[CODE : CODE + len(code)] = code
    for vector in (1, INTR_VECTOR):
        board.memory[4 * vector : 4 * vector + 2] = HANDLER.to_bytes(2, "little")
    board.memory[HANDLER] = 0xF4
    for name, value in ({"ip": CODE, "sp": STACK} | registers).items():
        cpu.set(name, value)
    return board, cpu


def interrupted_at(board):
    """How far into the code the handler will return."""
    run(board, 1000)
    assert board.cpu.ip == HANDLER + 1
    return int.from_bytes(board.memory[STACK - 6 : STACK - 4], "little") - CODE


@pytest.mark.parametrize(
    ("code", "flags", "copied", "moved", "count"),
    [
        ("a4", 0, b"....e...", 1, 2),
        ("a5", 0, b"....ef..", 2, 2),
        ("a5", Flag.DIRECTION, b"....ef..", -2, 2),
        ("f3a4", 0, b"....ef..", 2, 0),
        ("f2a5", Flag.ZERO, b"....efgh", 4, 0),
        ("f3a5", Flag.DIRECTION, b"..cdef..", -4, 0),
        ("36f3a4", 0, b"....EF..", 2, 0),
    ],
)
def test_movs(code, flags, copied, moved, count):
    board, cpu = prepared(code, ds=0x200, es=0x300, ss=0x400, si=4, di=4, cx=2, flags=flags)
    for at, text in ((0x2000, b"abcdefgh"), (0x3000, b"........"), (0x4000, b"ABCDEFGH")):
        board.memory[at : at + 8] = text
    step(board)
    assert bytes(board.memory[0x3000:0x3008]) == copied
    assert [cpu.get(name) for name in ("si", "di", "cx")] == [4 + moved, 4 + moved, count]
    assert cpu.get("flags") == 0xF002 | flags


def test_movs_wraps_within_its_segments_and_spreads_an_overlap():
    board, _ = prepared("a5 f3a4", ds=0x2000, es=0x2000, si=0xFFFF, di=0, cx=3)
    board.memory[0x2FFFF], board.memory[0x20000] = b"xy"
    step(board)
    step(board)
    assert bytes(board.memory[0x20000:0x20006]) == b"xyyyy\0"


def test_a_repeat_of_zero_does_nothing():
    board, cpu = prepared("f3a5", cx=0)
    step(board)
    assert (cpu.get("ip"), cpu.get("si"), cpu.get("cx")) == (CODE + 2, 0, 0)


def test_an_interrupted_string_returns_to_its_last_prefix():
    board, cpu = prepared("2ef3a4", es=0x300, cx=100, flags=Flag.INTERRUPT)
    run(board, 200)
    set_intr(board.cpu, True)
    assert interrupted_at(board) == 1
    assert 80 < cpu.get("cx") < 100


@pytest.mark.parametrize(("code", "flags"), [("fb9090", 0), ("179090", Flag.INTERRUPT)])
def test_sti_and_a_new_stack_segment_hold_off_an_interrupt(code, flags):
    board, _ = prepared(code, flags=flags, sp=STACK - 2 * bool(flags))
    step(board)
    set_intr(board.cpu, True)
    assert interrupted_at(board) == 2


def test_an_interrupt_ends_a_halt():
    board, _ = prepared("f490", flags=Flag.INTERRUPT)
    run(board, 5000)
    set_intr(board.cpu, True)
    assert interrupted_at(board) == 1


def test_the_trap_comes_one_instruction_after_its_flag_is_set():
    board, _ = prepared("b80001 50 9d 90 90")  # mov ax,TRAP; push ax; popf; nop; nop
    assert interrupted_at(board) == 6


def test_a_segment_of_prefixes_lets_time_pass():
    board, _ = prepared("")
    board.memory[:0x10000] = b"\x26" * 0x10000
    run(board, 1000)
    assert board.cycles < 2000


@pytest.mark.parametrize(
    ("code", "cycles"),
    [
        ("90", 4),  # three in the execution unit, but four to fetch
        ("d1e8", 8),
        ("b83412", 12),
        ("d3e8", 8 + 4 * 5),  # the data sheet's time, since the queue keeps up
    ],
)
def test_the_slower_of_bus_and_execution_unit_sets_the_pace(code, cycles):
    board, _ = prepared(code * 120, cx=5)
    times = []
    for _ in range(110):
        step(board)
        times.append(board.cycles)
    assert times[109] - times[9] == 100 * cycles


@pytest.mark.parametrize(
    ("code", "cycles"),
    [("e2fe", 17), ("f3a4", 17), ("f3a5", 25), ("f3aa", 10), ("f3ab", 14), ("f3ad", 16)],
)
def test_loops_take_the_data_sheets_time(code, cycles):
    board, cpu = prepared(code, cx=60_000, es=0x2000)
    run(board, 1000 * cycles)
    assert 60_000 - cpu.get("cx") == pytest.approx(1000, abs=2)


@pytest.mark.parametrize(
    ("ds", "bx", "low", "high"),
    [
        (0x2000, 0xFFFF, 0x2FFFF, 0x20000),
        (0x7FFF, 0xF, 0x7FFFF, 0x80000),
        (0xFFFF, 0xF, 0xFFFFF, 0),
    ],
    ids=["segment", "plain memory", "address space"],
)
def test_a_word_across_the_end_of(ds, bx, low, high):
    board, _ = prepared("ff07", ds=ds, bx=bx)  # inc word [bx]
    board.memory[low], board.memory[high] = 0xFF, 0x12
    step(board)
    assert (board.memory[low], board.memory[high]) == (0x00, 0x13)
