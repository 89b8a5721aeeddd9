import pytest

from tests.machines.iigs.bench import Bench


@pytest.fixture
def bench(tmp_path):
    return Bench.idle(tmp_path)
