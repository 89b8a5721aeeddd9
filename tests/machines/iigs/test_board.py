import datetime
import random

import pytest

import emu
from machines.core.probe import Halt, Space, mark_break, set_watches
from machines.iigs import timing
from machines.iigs.switches import Io
from tests.machines import contract
from tests.machines.iigs.bench import CODE, PROGRAMS, Bench, boot_disk


@pytest.mark.parametrize("name", ["board", "display", "tone"])
def test_contract(name):
    contract.check_contract(lambda: emu.open(PROGRAMS / f"{name}.system"))


def test_the_frame_rate_and_clocks(bench):
    assert timing.CLOCK_RATE / timing.FRAME == pytest.approx(59.923, abs=0.001)
    for speed, rate in ((0x80, 2.6e6), (0, 1_020_484)):
        bench.poke(CYAREG=speed)
        before = bench.machine.cycles
        bench.machine.run(seconds=1)
        assert bench.machine.cycles - before == pytest.approx(rate, rel=0.002)


def test_slow_memory_waits_for_the_1_mhz_clock(bench):
    def ticks(bank):
        bench.execute(bytes([0x8F, 0, 0x60, bank]) * 100, seconds=0)
        before = bench.board.cycles
        while bench.cpu.pc < CODE + 400:
            bench.core.run(bench.board.cycles + 1)
        return (bench.board.cycles - before) / 100

    # Four fast cycles take two slow ones, and the store a third.
    assert (ticks(0x02), round(ticks(0xE1))) == (5 * timing.FAST_CYCLE, 3 * timing.SLOW_CYCLE)


def test_the_video_counters_follow_technical_note_39(bench):
    counts = set()
    for _ in range(timing.LINES * 65):
        bench.board.cycles += timing.SLOW_CYCLE
        both = bench.memory.byte(Io.VERTCNT) << 8 | bench.memory.byte(Io.HORIZCNT)
        blank = bench.memory.byte(Io.RDVBLBAR) >= 0x80
        assert blank == (not 0x100 <= both >> 7 < 0x100 + 192)
        counts.add(divmod(both, 0x80))
    assert counts == {(v, h) for v in range(0xFA, 0x200) for h in (0, *range(0x40, 0x80))}


def test_the_ram_option_limits_the_banks(tmp_path):
    memory = Bench.idle(tmp_path, ram=2).memory
    for bank in (0x1F, 0x20):
        memory.set_byte(bank << 16, 0xEE)
    assert (memory.byte(0x1F0000), memory.byte(0x200000)) == (0xEE, 0x20)


def test_the_clock_chip_counts_emulated_seconds(bench):
    bench.machine.run(seconds=3)
    digits = []
    for command in (0x81, 0x85, 0x89, 0x8D):
        bench.poke(CLOCKDATA=command, CLOCKCTL=0xA0)
        bench.poke(CLOCKCTL=0xE0)
        digits.append(bench.memory.byte(Io.CLOCKDATA))
        bench.poke(CLOCKCTL=0)
    elapsed = datetime.timedelta(seconds=int.from_bytes(bytes(digits), "little"))
    assert datetime.datetime(1904, 1, 1) + elapsed == datetime.datetime(1990, 6, 4, 12, 0, 3)


def test_battery_ram_is_kept_with_the_programs_saves(tmp_path):
    bench = Bench.idle(tmp_path, write="overlay")
    bench.machine.memory["battery"][0x80] = 42
    bench.machine.close()
    assert Bench.idle(tmp_path, write="overlay").machine.memory["battery"][0x80] == 42


def test_the_probe_sees_fast_ram_and_instructions(bench):
    probe = bench.board.probe
    set_watches(probe, [(Space.CPU, range(0x051235, 0x051236), False, True)])
    assert bench.execute(bytes.fromhex("8f341205ea"), e=0, p=0, a=0xBEEF) == "break"
    assert (probe.halt, probe.address, probe.value) == (Halt.WATCHPOINT, 0x051234, 0xBEEF)
    probe.halt = Halt.NONE
    mark_break(probe, CODE + 5)
    assert bench.machine.run(seconds=0.01).stop == "break"
    assert (probe.halt, bench.cpu.pc) == (Halt.BREAKPOINT, CODE + 5)


@pytest.mark.parametrize("distance", [3, 0xFE, 0x100, 0x180])
def test_a_breakpoint_is_met_anywhere_in_a_page(bench, distance):
    mark_break(bench.board.probe, CODE + distance)
    assert bench.execute(b"\xea" * 0x200, e=0, p=0) == "break"
    assert bench.cpu.pc == CODE + distance


def test_a_users_rom_runs_in_place_of_ours(tmp_path):
    (tmp_path / "disk.po").write_bytes(boot_disk(b""))
    sieve = (PROGRAMS / "sieve.rom").read_bytes()
    for size in (128 << 10, 256 << 10):
        (tmp_path / "rom").write_bytes(sieve.rjust(size, b"\0"))
        machine = emu.open(tmp_path / "disk.po", firmware=tmp_path / "rom")
        machine.run(seconds=0.3)
        assert machine.memory["cpu"][0x20000:0x20008] == bytes([1, 1, 1, 0, 1, 1, 0, 1])
    (tmp_path / "rom").write_bytes(bytes(100_000))
    with pytest.raises(emu.Error, match="ROM 01"):
        emu.open(tmp_path / "disk.po", firmware=tmp_path / "rom")


@pytest.mark.parametrize(
    "code, message",
    [
        ("db", "STP"),
        ("0033", "00/2000: the program crashed into brk #$33"),
        ("18fb0033", "00/2002: the program crashed into brk #$33"),
        ("2000e0", "Applesoft"),
        ("2069ff", "$00/FF69 isn't implemented"),
    ],
)
def test_a_dead_program_is_reported(bench, code, message):
    assert bench.execute(bytes.fromhex(code)) == "fault"
    assert message in bench.core.status.fault


def test_reset_starts_the_program_again():
    machine = emu.open(PROGRAMS / "board.system")
    machine.run(seconds=2)
    machine.reset()
    assert machine.run(seconds=10).exit_code == 0
    assert machine.output.count("language card") == 2


def assert_sound(bench):
    assert "invalid" not in (bench.core.status.fault or "")
    bench.core.status.fault = bench.core.status.exit_code = None


@pytest.mark.parametrize("built_in", [False, True])
def test_random_bytes_as_code(tmp_path, built_in):
    rng = random.Random(built_in)
    (tmp_path / "disk.po").write_bytes(boot_disk(b""))
    (tmp_path / "rom").write_bytes(rng.randbytes(128 << 10))
    options = {} if built_in else {"firmware": tmp_path / "rom"}
    bench = Bench(emu.open(tmp_path / "disk.po", **options))
    bench.machine.run(seconds=0.05)
    for _ in range(300):
        bench.memory.write(0, rng.randbytes(0x400))
        code = rng.randbytes(0x2000).replace(b"\x00", b"\xc0").replace(b"\xdb", b"\xc0")
        bench.execute(code, 0.003, e=rng.getrandbits(1), p=rng.getrandbits(8))
        assert_sound(bench)


def test_random_accesses_to_every_soft_switch(tmp_path):
    rng = random.Random(2)
    (tmp_path / "disk.po").write_bytes(boot_disk(b""))
    bench = Bench(emu.open(tmp_path / "disk.po"))
    bench.machine.run(seconds=0.05)
    bench.board.slow_ram[:], bench.board.doc.ram[:] = rng.randbytes(1 << 17), rng.randbytes(1 << 16)
    busy = [*range(0xE0, 0xF0), 0x26, 0x31, 0x33, 0x34, 0x3C, 0x3D, 0x3E] * 8
    for _ in range(100):
        addresses = rng.sample([*range(256), *busy], 400)
        accesses = (
            [0xA9, rng.getrandbits(8), rng.choice([0x8F, 0xAF]), low, 0xC0, 0xE1]
            for low in addresses
        )
        bench.memory.write(0x40000, b"".join(map(bytes, accesses)) + b"\x80\xfe")
        assert bench.execute(b"", 0.01, e=0, p=0x34, pc=0x40000) == "time"
        assert bench.core.chips() and bench.machine.text is not None


def test_the_debugger_watches_shadowed_video_memory_and_calls_routines(bench):
    bench.memory.write(0x050000, bytes.fromhex("0a 6b"))
    assert bench.machine.call(0x050000, e=0, p=0, a=0x4100).registers["a"] == 0x8200
    bench.poke(SHADOW=0)
    bench.machine.debugger.execute("watch vram:$100")
    assert bench.execute(bytes.fromhex("8f002101")) == "break"
