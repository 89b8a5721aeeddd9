import pytest

from tests.machines.iigs.firmware.desktop.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk.start(tmp_path).begin_desktop()
