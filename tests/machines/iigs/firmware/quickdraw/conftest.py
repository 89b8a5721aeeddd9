import pytest

from tests.machines.iigs.firmware.quickdraw.easel import Easel


@pytest.fixture
def easel(tmp_path):
    """In 320 mode, on a white screen."""
    return Easel.ready(tmp_path, 0)


@pytest.fixture(params=[0, 0x80], ids=["320", "640"])
def either(tmp_path, request):
    return Easel.ready(tmp_path, request.param)
