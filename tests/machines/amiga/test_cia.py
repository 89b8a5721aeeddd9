"""The 8520, against its data sheet."""

import pytest

from machines.amiga import cia
from machines.amiga.cia import Cia, CiaRegister, Control, Source


@pytest.fixture
def chip():
    chip = Cia()
    cia.reset(chip)
    return chip


def write(chip, tick=0, **registers):
    for name, value in registers.items():
        cia.write(chip, tick, CiaRegister[name], value)


def read(chip, tick, name):
    return cia.read(chip, tick, CiaRegister[name])


def test_a_continuous_timer_underflows_every_latch_plus_one(chip):
    write(chip, TALO=99, TAHI=0, ICR=Source.IR | Source.TA, CRA=Control.START)
    assert (chip.event, read(chip, 99, "TALO"), read(chip, 99, "ICR")) == (100, 0, 0)
    assert (read(chip, 100, "ICR"), read(chip, 100, "ICR")) == (Source.IR | Source.TA, 0)
    assert read(chip, 1030, "TALO") == 69


def test_a_one_shot_starts_with_its_high_byte_and_stops(chip):
    write(chip, CRB=Control.RUNMODE, TBLO=10, TBHI=0)
    assert read(chip, 5, "CRB") & Control.START
    assert (read(chip, 500, "CRB"), read(chip, 500, "TBLO")) == (Control.RUNMODE, 10)
    assert read(chip, 500, "ICR") == Source.TB  # noted, though it may not interrupt


def test_timer_b_counts_timer_a(chip):
    write(chip, TALO=9, TAHI=0, TBLO=200, TBHI=0)
    write(chip, CRB=Control.START | Control.COUNT_TA, CRA=Control.START)
    assert read(chip, 105, "TBLO") == 190


def test_enabling_a_waiting_source_interrupts(chip):
    cia.signal(chip, Source.FLG)
    assert not chip.interrupting
    write(chip, ICR=Source.IR | Source.FLG)
    assert chip.interrupting


def test_the_clock_latches_stops_and_rings(chip):
    write(chip, CRB=Control.ALARM, TODHI=1, TODMID=0, TODLOW=0)
    write(chip, CRB=0, TODHI=0, TODMID=0xFF)
    cia.count_time(chip)
    write(chip, TODLOW=0xFF)
    assert read(chip, 0, "TODHI") == 0
    cia.count_time(chip)
    assert [read(chip, 0, name) for name in ("TODMID", "TODLOW", "TODHI")] == [0xFF, 0xFF, 1]
    assert read(chip, 0, "ICR") == Source.ALRM


def test_a_byte_is_shifted_out_in_sixteen_underflows(chip):
    write(chip, TALO=4, TAHI=0, CRA=Control.START | Control.SPMODE, SDR=0x55)
    assert not read(chip, 79, "ICR") & Source.SP
    assert read(chip, 80, "ICR") & Source.SP
