"""A corpus may be collected in part."""

import pytest


def pytest_runtest_setup(item):
    test = getattr(item, "test", None)
    if test and not test.unset_variable:
        for name in [*test.all("file"), test.keys.get("options", {}).get("firmware", "")]:
            if "${EMU_CORPUS}" in name and not test.path(name).exists():
                pytest.skip(f"{name} is absent")
