import pytest

from machines.amiga.drive import Line, Signal
from machines.amiga.registers import SET, Adkcon, Dma, Interrupt
from machines.formats import mfm
from tests.machines.amiga.bench import CIA_A, CIA_B, Bench, disk

BUFFER = 0x20000
SYNC = 0x4489


class Loader(Bench):
    """Works a drive as a trackloader does."""

    def select(self, unit=0, side=0, motor=True):
        idle = 0xFF & ~Line.DIR & ~(Line.MTR * motor) & ~(Line.SIDE * side)
        self.lines = idle & ~(Line.SEL0 << unit)
        self.write_cia(CIA_B, PRB=idle, DDRB=0xFF)
        self.write_cia(CIA_B, PRB=self.lines)

    def step(self, count=1):
        for lines in (self.lines & ~Line.STEP, self.lines) * count:
            self.write_cia(CIA_B, PRB=lines)

    def is_low(self, signal):
        return not self.read_cia(CIA_A, "PRA") & signal

    def transfer(self, length, dsklen=0, sync=Adkcon.WORDSYNC):
        self.write(ADKCON=Adkcon.WORDSYNC, INTREQ=Interrupt.DSKBLK, DSKSYNC=SYNC, DSKPT=BUFFER)
        self.write(ADKCON=SET | sync, DMACON=SET | Dma.DMAEN | Dma.DSKEN)
        start = self.m.seconds
        for _ in range(2):
            self.write(DSKLEN=SET | dsklen | length // 2)
        while not self.read("INTREQR") & Interrupt.DSKBLK and self.m.seconds < start + 1:
            self.m.run(seconds=0.005)
        self.write(DSKLEN=0)
        return self.m.seconds - start

    def read_track(self):
        self.transfer(mfm.TRACK_BYTES + 1100)
        return bytes(self.board.chip[BUFFER : BUFFER + mfm.TRACK_BYTES + 1100])

    def write_track(self, raw):
        self.board.chip[BUFFER : BUFFER + len(raw)] = raw
        return self.transfer(len(raw), dsklen=0x4000, sync=0)


def sectors(image, track):
    start = track * mfm.TRACK_DATA
    return {n: image[start + 512 * n : start + 512 * (n + 1)] for n in range(11)}


@pytest.fixture
def loader(tmp_path):
    return Loader(tmp_path)


def test_a_track_is_read_from_its_sync(loader):
    loader.select(side=1)
    assert loader.is_low(Signal.TK0) and not loader.is_low(Signal.RDY)
    loader.step(40)
    loader.m.run(seconds=0.5)
    assert loader.is_low(Signal.RDY) and not loader.is_low(Signal.TK0)
    raw = loader.read_track()
    assert raw[:2] == SYNC.to_bytes(2) and loader.machine.disk_active
    assert mfm.decode(81, raw) == sectors(disk(), 81)


def test_a_written_track_takes_one_turn_and_reaches_the_image_alone(loader):
    loader.select()
    loader.step(3)
    data = disk(seed=5)[: mfm.TRACK_DATA]
    assert loader.write_track(mfm.encode(6, data)) == pytest.approx(0.2, abs=0.006)
    image = loader.machine.floppies.disks[0].image()
    assert sectors(image, 6) == sectors(data, 0) and sectors(image, 7) == sectors(disk(), 7)
    loader.m.close()
    assert loader.path.read_bytes() == disk()


def test_writing_through(tmp_path):
    loader = Loader(tmp_path, write="through")
    loader.select(side=1)
    loader.write_track(mfm.encode(1, bytes(mfm.TRACK_DATA)))
    loader.m.close()
    assert loader.path.read_bytes()[mfm.TRACK_DATA :][: mfm.TRACK_DATA] == bytes(mfm.TRACK_DATA)


def test_a_protected_disk_stays_as_it_is(tmp_path):
    loader = Loader(tmp_path, protect="on")
    loader.select()
    loader.write_track(mfm.encode(0, bytes(mfm.TRACK_DATA)))
    assert loader.is_low(Signal.WPRO) and mfm.decode(0, loader.read_track()) == sectors(disk(), 0)


def test_a_track_in_another_format_lasts_and_is_in_states(loader, capsys):
    loader.select()
    mark = bytes(range(0x50, 0x60))
    loader.write_track((SYNC.to_bytes(2) + mark).ljust(mfm.TRACK_BYTES, b"\xaa"))
    assert "an ADF can't hold" in capsys.readouterr().err
    loader.select(side=1)
    loader.read_track()
    loader.m.load_state(loader.m.save_state())
    loader.select()
    assert loader.read_track().startswith(mark)


def test_a_swap_shows_an_empty_drive_and_needs_a_step(loader, tmp_path):
    (tmp_path / "other.adf").write_bytes(disk(seed=9))
    loader.select()
    loader.step()
    assert not loader.is_low(Signal.CHNG)
    loader.m.insert("df0", tmp_path / "other.adf")
    loader.m.run(seconds=0.5)
    loader.step()
    assert loader.is_low(Signal.CHNG)
    loader.m.run(seconds=2)
    assert loader.is_low(Signal.CHNG)
    loader.step()
    assert not loader.is_low(Signal.CHNG)
    assert mfm.decode(6, loader.read_track()) == sectors(disk(seed=9), 6)


def test_four_drives(tmp_path):
    paths = [tmp_path / f"{unit}.adf" for unit in (1, 2, 3)]
    for unit, path in enumerate(paths, 1):
        path.write_bytes(disk(seed=unit))
    loader = Loader(tmp_path, *paths)
    for unit in range(4):
        loader.select(unit)
        assert mfm.decode(0, loader.read_track()) == sectors(disk(seed=unit), 0)


def test_only_a_connected_drive_identifies_itself(tmp_path):
    loader, answers = Loader(tmp_path, drives=2), []
    for unit in (1, 2):
        loader.select(unit, motor=False)
        answers.append(loader.is_low(Signal.RDY))
    assert answers == [True, False]
