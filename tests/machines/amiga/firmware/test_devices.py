import numpy as np
import pytest

from tests.machines.amiga.firmware.bench import Bench, longs, words

CMD_READ, CMD_WRITE, NONSTANDARD = 2, 3, 9


@pytest.mark.parametrize(("unit", "slack"), [(0, 0.002), (1, 0.041)])
def test_a_timer_request_takes_its_time_through_a_state(bench, unit, slack):
    request = bench.prepare(bench.request("timer.device", unit), NONSTANDARD)
    bench.write(request + 32, longs(0, 250_000))
    bench.exec.begin("DoIO", request)
    start = bench.machine.seconds
    bench.wait(0.1)
    bench.resume_elsewhere()
    assert bench.finish() == 0
    assert 0.25 <= bench.machine.seconds - start <= 0.25 + slack


def test_a_timer_request_can_be_aborted(bench):
    request = bench.prepare(bench.request("timer.device"), NONSTANDARD)
    bench.write(request + 32, longs(60, 0))
    bench.exec.SendIO(request)
    assert bench.exec.CheckIO(request) == 0
    bench.exec.AbortIO(request)
    assert bench.exec.WaitIO(request) == -2


def test_trackdisk_reads_and_writes_sectors(tmp_path):
    bench = Bench(tmp_path, drives=2)
    request, buffer = bench.request("trackdisk.device"), bench.put(b"sector".ljust(512))
    assert bench.exec.DoIO(bench.prepare(request, CMD_WRITE, buffer, 512, 40 * 11264 - 512)) == 0
    assert bench.core.floppies.disks[0].read(40 * 11264 - 512, 6) == b"sector"
    assert (bench.core.board.drives[0].cylinder, bench.core.board.drives[0].motor) == (39, True)
    assert bench.exec.DoIO(bench.prepare(request, CMD_READ, buffer, 512, 0)) == 0
    assert bench.read(buffer, 4) == b"DOS\0"
    assert bench.exec.DoIO(bench.prepare(request, CMD_READ, buffer, 512, 901120)) == -4
    assert bench.exec.DoIO(bench.prepare(bench.request("trackdisk.device", 1), CMD_READ)) == 29


def test_an_input_handler_sees_keys(bench):
    seen = bench.put(4)
    # cmp.b #RAWKEY,4(a0); bne over; move.l 6(a0),(a1); over: move.l a0,d0; rts
    code = bench.put(bytes.fromhex("0c2800010004 6604 22a80006 2008 4e75"))
    handler = bench.put(bytes(9) + b"\x64" + longs(0, seen, code))
    bench.exec.DoIO(bench.prepare(bench.request("input.device"), NONSTANDARD, handler))
    bench.machine.hold("shift+a")
    bench.wait()
    assert (bench.word(seen), bench.word(seen + 2) & 0xFF) == (0x20, 1)
    matrix = bench.put(13)
    bench.exec.DoIO(bench.prepare(bench.request("keyboard.device"), NONSTANDARD + 1, matrix, 13))
    assert int.from_bytes(bench.read(matrix, 13), "little") == 1 << 0x20 | 1 << 0x60


def test_gameport_reports_a_joystick(bench):
    request, event = bench.request("gameport.device", 1), bench.put(22)
    bench.exec.DoIO(bench.prepare(request, NONSTANDARD + 2, bench.put(b"\3"), 1))
    bench.exec.DoIO(bench.prepare(request, NONSTANDARD + 4, bench.put(words(3, 0, 1, 1)), 8))
    for key, code, motion in (("joy2.up+joy2.right", 0xFF, (1, -1)), ("joy2.fire", 0x68, (1, -1))):
        bench.exec.begin("DoIO", bench.prepare(request, NONSTANDARD, event, 22))
        bench.wait()
        assert not bench.has_returned
        bench.machine.hold(key)
        bench.wait()
        assert bench.finish() == 0
        assert (bench.word(event + 6), bench.read(event + 10, 4)) == (code, words(*motion))


def test_audio_plays_a_wave_for_its_cycles(bench):
    def ask_for_channel(request):
        bench.write(request + 34, longs(bench.put(b"\1"), 1))

    request = bench.request("audio.device", prepare=ask_for_channel)
    wave, period, cycles = (
        bench.put(b"\x7f" * 4 + b"\x80" * 4),
        1008,
        220,
    )  # 440 Hz for half a second
    bench.write(request + 28, words(CMD_WRITE, 0x1000))
    bench.write(request + 34, longs(wave, 8) + words(period, 64, cycles))
    device = bench.long(request + 20)
    bench.begin(device - 30, a1=request, a6=device)
    sound = bench.machine.run(seconds=0.45, audio=True).audio[:, 0].astype(float)
    assert np.abs(np.fft.rfft(sound))[1:].argmax() + 1 == pytest.approx(440 * 0.45, abs=1)
    assert bench.exec.CheckIO(request) == 0
    bench.wait(0.06)
    assert bench.exec.CheckIO(request) == request


def test_the_cias_count_frames_and_lines(bench):
    before = bench.core.read_cia(0, 8)
    bench.wait(1)
    assert bench.core.read_cia(0, 8) - before in (49, 50)
    assert bench.core.read_cia(1, 9) > 0


def test_a_cia_timer_interrupts_through_its_resource(bench):
    resource, counter = bench.exec.OpenResource("ciab.resource"), bench.put(4)
    handler = bench.put(bytes(14) + longs(counter, bench.put(b"\x52\x91\x4e\x75")))
    for expected in (0, handler):
        bench.begin(resource - 6, a6=resource, d0=0, a1=handler)
        assert bench.finish() == expected
    for register, value in ((4, 7094 & 0xFF), (5, 7094 >> 8), (14, 0x11)):  # 100 times a second
        bench.core.write_cia(1, register, value)
    bench.wait(1)
    assert bench.long(counter) in (99, 100)
