import pytest

from tests.machines.pc.bench import Bench


@pytest.fixture
def pc(tmp_path):
    return Bench(tmp_path)
