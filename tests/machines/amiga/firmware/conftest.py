import pytest

from tests.machines.amiga.firmware.bench import Bench


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)
