import pytest

from tests.machines.pc.bench import CARRY, DATA, ZERO, Bench, disk_with


def say(pc, text, colour=3):
    for character in text.encode("cp437"):
        pc.call(0x10, ax=0x0E00 | character, bx=colour)


@pytest.mark.parametrize("mode", range(7))
def test_text_is_written_scrolled_and_read_in_every_mode(pc, mode):
    pc.call(0x10, ax=mode)
    columns = 80 if mode in (2, 3, 6) else 40
    assert pc.call(0x10, ax=0x0F00)["ax"] == columns << 8 | mode
    pc.call(0x10, ax=0x0200, bx=0, dx=24 << 8 | columns - 2)
    say(pc, "Café\r\nx\by")
    assert [line.strip() for line in pc.machine.text.split("\n")[22:]] == [
        "Ca",
        "fé",
        "y",
    ]
    pc.call(0x10, ax=0x0200, bx=0, dx=23 << 8 | 1)
    assert pc.call(0x10, ax=0x0800, bx=0)["al"] == "é".encode("cp437")[0]
    pc.call(0x10, ax=0x0701, bx=0, cx=0, dx=24 << 8)
    assert [line.strip() for line in pc.machine.text.split("\n")[22:]] == [
        "Ca",
        "é",
        "f",
    ]
    pc.call(0x10, ax=0x0600, bx=0, cx=0, dx=0xFFFF)
    assert pc.machine.text == ""


@pytest.mark.parametrize(("mode", "colour", "byte"), [(4, 2, 0b00_00_10_00), (6, 1, 0b0000_0010)])
def test_pixels(pc, mode, colour, byte):
    pc.call(0x10, ax=mode)
    pc.call(0x10, ax=0x0C00 | colour, cx=262, dx=199)
    assert pc.machine.memory["vram"][0x2000 + 99 * 80 + 262 // (4 if mode == 4 else 8)] == byte
    assert pc.call(0x10, ax=0x0D00, cx=262, dx=199)["al"] == colour
    pc.call(0x10, ax=0x0C80 | colour, cx=262, dx=199)
    assert not any(pc.machine.memory["vram"][:])


def test_pages_and_strings(pc):
    pc.call(0x10, ax=0x0502)
    pc.put(DATA, b"h\x1ei\x4f")
    pc.call(0x10, ax=0x1303, bx=0x0200, cx=2, dx=0x0001, bp=DATA)
    assert pc.machine.memory["vram"][0x2002:0x2006] == b"h\x1ei\x4f"
    assert pc.machine.text.strip() == "hi"
    assert pc.call(0x10, ax=0x0300, bx=0x0200)["dx"] == 3


def test_a_later_cards_mode_is_named(pc):
    pc.call(0x10, ax=0x13)
    assert pc.core.status.unimplemented == ["EGA or VGA video mode 13h"]


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        (["a"], 0x1E61), (["shift+a"], 0x1E41), (["caps-lock", "shift+a"], 0x1E61),
        (["ctrl+a"], 0x1E01), (["alt+a"], 0x1E00), (["alt+equals"], 0x8300),
        (["ctrl+enter"], 0x1C0A), (["ctrl+backspace"], 0x0E7F), (["shift+tab"], 0x0F00),
        (["ctrl+m"], 0x320D), (["ctrl+space"], 0x3920), (["shift+slash"], 0x353F),
        (["f1"], 0x3B00), (["shift+f10"], 0x5D00), (["ctrl+f1"], 0x5E00), (["alt+f2"], 0x6900),
        (["left"], 0x4B00), (["ctrl+left"], 0x7300), (["num-lock", "left"], 0x4B34),
        (["insert"], 0x5200), (["delete"], 0x5300), (["keypad-plus"], 0x4E2B),
        (["alt+keypad-6+keypad-5"], 0x0041), (["x", "ctrl+break"], 0x0000),
        (["ctrl+num-lock", "x", "y"], 0x1579),
    ],
)  # fmt: skip
def test_keys(pc, keys, word):
    for chord in keys:
        pc.machine.press(chord, 0.05)
        pc.machine.run(seconds=0.1)
    assert pc.call(0x16, ax=0)["ax"] == word
    assert pc.call(0x16, ax=0x0100)["flags"] & ZERO


def test_a_held_key_repeats_until_the_buffer_is_full(pc):
    pc.machine.press("a", 3)
    pc.machine.run(seconds=3.1)
    count = 0
    while not pc.call(0x16, ax=0x0100)["flags"] & ZERO:
        count += pc.call(0x16, ax=0)["al"] == ord("a")
    assert count == 15


def test_ctrl_alt_delete_starts_the_program_again(pc):
    say(pc, "before")
    pc.machine.press("ctrl+alt+delete")
    pc.machine.run(seconds=0.5)
    assert (pc.machine.text, pc.registers["cs"], pc.registers["ip"]) == (
        "",
        pc.psp,
        0x100,
    )


def test_the_machine_describes_itself(pc):
    assert pc.call(0x11)["ax"] == 0x10ED
    assert pc.call(0x12)["ax"] == 640
    assert pc.machine.memory["cpu"][0xFE00E:0xFE011] == b"IBM"


def test_disk_services(tmp_path):
    (tmp_path / "b.img").write_bytes(disk_with({"A.TXT": b"hello"}, 720))
    pc = Bench(tmp_path, tmp_path / "b.img")
    result = pc.call(0x13, ax=0x0800, dx=0)
    assert (result["cx"], result["dh"]) == (79 << 8 | 9, 1)
    assert pc.call(0x13, ax=0x0201, bx=DATA, cx=6, dx=0x0100)["ax"] == 1
    assert pc.get(DATA, 5) == b"hello"
    for registers, status in (
        ({"cx": 10, "dx": 0}, 4),
        ({"dx": 1}, 0x80),
        ({"dx": 0x80}, 1),
    ):
        result = pc.call(0x13, ax=0x0201, bx=DATA, **registers)
        assert (result["ah"], result["flags"] & CARRY) == (status, CARRY)
