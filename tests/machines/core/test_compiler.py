import numpy as np
import pytest

from machines.core.records import memory_of
from tests.machines.core import samples


def filled():
    sample = samples.Sample()
    sample.memory[:] = bytes(range(1, 241, 15))
    sample.signed[0] = -3
    return sample


@pytest.mark.parametrize("value", [-9, -1, 0, 1, 4, 6, 7, 99, 1 << 40])
def test_native_code_agrees_with_python(value):
    native, interpreted = filled(), filled()
    assert samples.mixture(native, value) == samples.mixture.__wrapped__(interpreted, value)
    assert memory_of(native) == memory_of(interpreted)


def test_a_jump_table_reaches_each_case_and_the_boards_pin():
    sample = filled()
    totals = [samples.step(sample, *call) for call in [(0, 1), (1, 0), (3, 5), (4, 0)]]
    assert totals == [16, 32, 25 + 7, 32]


@pytest.mark.parametrize("address", [16, -1, 1 << 40])
def test_an_index_out_of_range_is_caught(address):
    with pytest.raises(IndexError, match="read_memory"):
        samples.step(filled(), 0, address)


def test_an_entry_takes_any_buffer_of_the_right_width():
    assert samples.has_zero(np.array([1, 0], np.uint16)) is True
    assert samples.has_zero(np.array([1, 256], np.uint16)) is False
    with pytest.raises(TypeError):
        samples.has_zero(b"ab")


def test_an_entry_refuses_another_record():
    with pytest.raises(TypeError):
        samples.step(samples.Base(), 0, 0)
