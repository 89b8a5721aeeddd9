import pytest

from machines.core.data import ROMS

COUT, HOME, VTAB, GETLN, PRBYTE, SETINV, SLOT_3 = (
    0xFDED,
    0xFC58,
    0xFC22,
    0xFD6A,
    0xFDDA,
    0xFE80,
    0xC300,
)


def cout(bench, text):
    code = b"".join(bytes([0xA9, byte | 0x80, 0x20, 0xED, 0xFD]) for byte in text.encode())
    bench.execute(code, seconds=0.5)


def lines(bench):
    return bench.machine.text.split("\n")


@pytest.fixture
def screen(bench):
    bench.core.console.start(40)
    return bench


def test_text_wraps_and_is_echoed(screen):
    cout(screen, "x" * 41 + "\rHi")
    screen.jsr(PRBYTE, a=0x5C)
    assert lines(screen)[:3] == ["x" * 40, "x", "Hi5C"]
    assert screen.machine.output == "x" * 41 + "\nHi5C"
    assert screen.memory.read(0x502, 2) == b"\xb5\xc3"


def test_cout_keeps_the_registers(screen):
    assert screen.jsr(COUT, a=0xC1, x=2, y=3)
    assert (screen.cpu.a, screen.cpu.x, screen.cpu.y) == (0xC1, 2, 3)


def test_only_the_window_scrolls(screen):
    cout(screen, "top\rleft")
    screen.memory.write(0x20, bytes([10, 5, 1, 3]))
    screen.jsr(HOME)
    cout(screen, "a\rb\rc")
    assert lines(screen)[:4] == ["top", "left      b", "          c", ""]


def test_the_cursor_is_set_in_the_zero_page(screen):
    screen.memory.write(0x24, bytes([3, 17]))
    screen.jsr(VTAB)
    screen.jsr(SETINV)
    cout(screen, "A")
    assert screen.memory.byte(0x4D0 + 3) == 0x01


def test_the_80_column_firmware(screen):
    screen.jsr(SLOT_3, a=0x8C)
    cout(screen, "y" * 79 + "\r\x0f\x1bE\x18E\x0e!")
    assert lines(screen)[:2] == ["y" * 79, "✓E!"]
    assert screen.memory.read(0xE10480, 2) + screen.memory.read(0xE00480, 1) == b"\x45\xa1\x05"


def test_the_pascal_interface(screen):
    start, read, write, status = (0xC300 + low for low in screen.memory.read(0xC30D, 4))
    screen.jsr(start)
    for byte in b"\x1e\x66\x22P":
        screen.jsr(write, a=byte)
    assert lines(screen)[2] == " " * 70 + "P"
    screen.machine.press("k")
    screen.jsr(status, a=1)
    assert screen.cpu.carry and screen.jsr(read) and screen.cpu.a == ord("k")


def test_a_line_is_read_with_editing(screen):
    screen.memory.set_byte(0x33, ord("]") | 0x80)
    screen.machine.type("cax\bt\n")
    assert screen.jsr(GETLN, seconds=1)
    assert (screen.cpu.x, screen.memory.read(0x200, 4)) == (3, b"\xe3\xe1\xf4\x8d")
    assert lines(screen)[0] == "]cat"


def test_lores_drawing(screen):
    screen.jsr(0xFB40, seconds=0.2)  # SETGR
    screen.jsr(0xF864, a=9)  # SETCOL
    screen.memory.write(0x2C, bytes([4, 2]))
    screen.jsr(0xF819, a=1, y=2)  # HLINE
    screen.jsr(0xF828, a=0, y=0)  # VLINE
    assert screen.memory.read(0x400, 6) == bytes.fromhex("990090909000")
    screen.jsr(0xF871, a=1, y=3)  # SCRN
    assert screen.cpu.a == 9


def test_wait_runs_at_1_mhz(screen):
    microseconds = (26 + 27 * 200 + 5 * 200**2) / 2 / 1.0205
    assert not screen.jsr(0xFCA8, a=200, seconds=0.99 * microseconds / 1e6)
    assert screen.jsr(0xFCA8, a=200, seconds=1.01 * microseconds / 1e6, sp=0x1F0)


def test_the_machine_identifies_itself(screen):
    screen.jsr(0xFE1F, p=0x31)
    assert (screen.cpu.carry, screen.cpu.y) == (False, 1)
    assert (screen.memory.byte(0xFBB3), screen.memory.byte(0xFBC0)) == (0x06, 0xE0)


def test_the_two_banks_share_no_label():
    names = [
        line.split()[2]
        for path in ROMS.glob("iigs/*.labels")
        for line in path.read_text().splitlines()
    ]
    assert len(names) == len(set(names)) > 100


@pytest.mark.parametrize("end", [(279, 191), (0, 90), (140, 0), (100, 100), (259, 100)])
def test_applesofts_hires_lines(screen, end):
    screen.jsr(0xF3D8, seconds=0.3)  # HGR2
    screen.poke(NEWVIDEO=0x21)
    screen.memory.write_io(0xC05E, 0)  # monochrome, so that each dot shows as itself
    screen.jsr(0xF6EC, x=3)  # HCOLOR
    screen.jsr(0xF457, x=100, y=0, a=100)  # HPLOT
    assert screen.jsr(0xF53A, a=end[0] & 255, x=end[0] >> 8, y=end[1], seconds=0.3)
    rows, columns = screen.picture()[20:212, 72:632:2].nonzero()
    width, height = end[0] - 100, end[1] - 100
    length = max(abs(width), abs(height))
    assert len(rows) == length + 1 and end in zip(columns, rows, strict=True)
    assert abs((columns - 100) * height - (rows - 100) * width).max() <= length / 2
