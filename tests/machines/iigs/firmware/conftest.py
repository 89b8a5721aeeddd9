import pytest

from tests.machines.iigs.firmware.guest import Guest


@pytest.fixture
def guest(tmp_path):
    return Guest.start(tmp_path, {"Docs/Lines": (4, 0, b"one\rtwo\r")})
