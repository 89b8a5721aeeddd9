import pytest

from machines.core.probe import Halt
from tests.machines.cpu.w65816 import flat

NOP, WAI, STP, CLI, ADC, SBC = 0xEA, 0xCB, 0xDB, 0x58, 0x69, 0xE9
INX, INY = 0xE8, 0xC8


def bcd(number):
    return int(str(number % 10_000), 16)


@pytest.mark.parametrize("left, right", [(0, 0), (9, 1), (1234, 8766), (9999, 9999), (500, 501)])
def test_decimal_arithmetic(left, right):
    operand = bcd(right).to_bytes(2, "little")
    board, _ = flat.prepared([ADC, *operand], p=0x08, a=bcd(left))
    flat.run(board, 1)
    assert (board.cpu.a, board.cpu.carry) == (bcd(left + right), left + right > 9999)
    flat.prepared([SBC, *operand], board, p=0x09, a=bcd(left))
    flat.run(board, 1)
    assert (board.cpu.a, board.cpu.carry) == (bcd(left - right), left >= right)


@pytest.mark.parametrize(
    "e, vector, frame", [(0, 0xFFEE, b"\x38\x34\x12\x05"), (1, 0xFFFE, b"\x28\x34\x12")]
)
def test_an_interrupt_pushes_its_frame(e, vector, frame):
    board, processor = flat.prepared([NOP], e=e, p=0x38, pc=0x051234)
    board.ram[vector : vector + 2] = b"\x00\x20"
    board.cpu.irq = board.probe.catching_interrupts = True
    assert flat.run(board, 1) == 8 - e
    assert board.ram[board.cpu.s + 1 : 0x1F1] == frame
    assert (processor.location, processor.get("p")) == (0x2000, 0x34)
    assert (board.probe.halt, board.probe.address) == (Halt.INTERRUPT, vector)


def test_a_masked_interrupt_ends_wai_and_is_taken_after_cli():
    board, processor = flat.prepared([WAI, CLI, NOP], p=0x04)
    board.ram[0xFFEE:0xFFF0], board.ram[0x2000] = b"\x00\x20", STP
    flat.run(board, 1000)
    assert processor.location == 0x1001
    board.cpu.irq = True
    flat.run(board, 1000)
    assert (processor.location, board.cpu.stopped) == (0x2001, True)
    assert board.ram[0x1EE:0x1F0] == b"\x02\x10"


def test_a_block_move_takes_seven_cycles_a_byte():
    board, _ = flat.prepared([0x54, 0x03, 0x02], a=3, x=0xFFFE, y=0x10)
    board.ram[0x2FFFE:0x30000], board.ram[0x20000:0x20002] = b"ab", b"cd"
    flat.run(board, 28)
    assert board.ram[0x30010:0x30015] == b"abcd\0"
    assert (board.cpu.pc, board.cpu.dbr, board.cpu.a) == (0x1003, 3, 0xFFFF)


@pytest.mark.parametrize("e, d, source", [(1, 0x200, 0x210), (1, 0x201, 0x311), (0, 0x200, 0x310)])
def test_only_an_aligned_direct_page_wraps_in_emulation_mode(e, d, source):
    board, _ = flat.prepared([0xB5, 0xF0], e=e, p=0x30, d=d, x=0x20)
    board.ram[source] = 0x77
    flat.run(board, 1)
    assert board.cpu.a == 0x77


def test_wdm_reaches_the_board():
    board, _ = flat.prepared([0x42, 0x99])
    flat.run(board, 1)
    assert (board.signature, board.cpu.pc) == (0x99, 0x1002)


@pytest.mark.parametrize("ending", [0x60, 0x6B])
def test_a_call_comes_back_whichever_way_the_routine_returns(ending):
    board, processor = flat.prepared([NOP])
    board.ram[0x34000:0x34006] = bytes([0xE2, 0x20, 0xA9, 0x60, ending, 0])
    back = processor.call(0x34000, board.ram.__setitem__)
    flat.run(board, 3 + 2 + 6)
    assert (processor.location, board.cpu.s) == (back, 0x1F0)


def test_a_long_jump_leaves_its_page_even_for_the_same_page_of_another_bank():
    board, processor = flat.prepared([0x5C, 0x04, 0x10, 0x02, INX])
    board.ram[0x21004] = INY
    flat.run(board, 4 + 2)
    assert (processor.location, board.cpu.x, board.cpu.y) == (0x21005, 0, 1)
