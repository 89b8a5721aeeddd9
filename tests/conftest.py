import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's own saves and settings."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("EMU_DATA", str(folder))
    return folder


def outside_folder(variable):
    if not Path(os.environ.get(variable) or "/nonexistent").is_dir():
        pytest.skip(f"{variable} doesn't name a folder")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def corpus():
    """Other people's programs, as MACHINE/NAME.EXT."""
    return outside_folder("EMU_CORPUS")


@pytest.fixture(scope="session")
def vectors():
    return outside_folder("EMU_VECTORS")
