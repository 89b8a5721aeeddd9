"""A corpus may be collected in part."""

import pytest


def pytest_runtest_setup(item):
    test = getattr(item, "test", None)
    if test and not test.unset_variable:
        inserted = [line.split(":", 2)[2] for line in test.all("insert")]
        firmware = test.keys.get("options", {}).get("firmware", "")
        for name in [*test.all("file"), *inserted, firmware]:
            if "${EMU_CORPUS}" in name and not test.path(name).exists():
                pytest.skip(f"{name} is absent")
