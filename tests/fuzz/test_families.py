"""The fuzzer's first cases, as a property test of every parser."""

import pytest

import emu
from emu import trial
from tests.fuzz.families import FAMILIES, TARGETS

RUN_A_MACHINE = {*FAMILIES["states"], "script", "battery"}


@pytest.mark.parametrize("name", TARGETS)
def test_damage_gives_at_worst_our_own_error(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(trial, "PATIENCE", 0.3)
    target, accepted = TARGETS[name], 0
    for number in range(1, 9 if name in RUN_A_MACHINE else 41):
        try:
            target.read(target.case(number))
        except emu.Error as error:
            assert str(error)
        else:
            accepted += 1
    assert accepted, "a sample that is always refused tests nothing past its first check"
