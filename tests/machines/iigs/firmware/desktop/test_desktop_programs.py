"""Other people's desktop programs, worked by mouse and keyboard."""

import shutil

import emu
from machines.iigs.video import vgc
from tests.machines.iigs.firmware.desktop.desk import Mouse

# Each move is an object on the table, and then one of the sins along the bottom.
ZOHRA = [
    ((522, 70), 320, "Le soir du premier jour"),
    ((56, 35), 44, "Bien que myope"),
    ((56, 35), 412, "J'ai rencontré Jocelyn"),
    ((56, 35), 228, "Avec Jocelyn"),
    ((132, 79), 44, "Jocelyn est un grand enfant"),
    ((310, 48), 44, "Quand je passais mon permis"),
    ((596, 35), 44, "L'autre jour"),
    ((320, 85), 44, "J'ai toujours eu un"),
    ((522, 70), 44, "J'ai mis du temps"),
    ((460, 20), 44, "Certains couples"),
]


def test_la_belle_zohra_plays_ten_moves(corpus):
    machine = emu.open(corpus / "iigs/la-belle-zohra.2mg")
    mouse = Mouse(machine)
    machine.run(until_text="3- La Belle Zohra", seconds=10)
    machine.type("3")
    machine.run(seconds=5)
    for place, sin, opening in ZOHRA:
        mouse.click(*place, seconds=0.8)
        mouse.click(sin, 180, seconds=2.5)
        assert machine.text.startswith(opening)
        mouse.click(636, 2, seconds=1.5)


def open_sprite_editor(corpus, folder):
    machine = emu.open(
        shutil.copy(corpus / "iigs/sprite-editor", folder / "editor"), write="through"
    )
    machine.run(seconds=0.05)
    return machine, Mouse(machine)


def test_sprite_editor_as_published_has_menus_and_dialogs_but_opens_no_window(corpus, tmp_path):
    """It was committed in the middle of a port, and its source was mended afterwards."""
    machine, mouse = open_sprite_editor(corpus, tmp_path)
    machine.run(seconds=2)
    mouse.drag((40, 6), (60, 19), seconds=1)
    assert "Ok" in machine.text
    machine.type("\n")
    machine.run(seconds=1)
    mouse.click(300, 150, seconds=0.5)
    assert machine.output == "Jump to undefined case statement label\n"


def canvas(machine):
    return machine.screen[vgc.TOP + 17 : vgc.TOP + 166, vgc.LEFT + 234 : vgc.LEFT + 630]


def test_sprite_editor_draws_and_saves_once_its_main_loop_is_mended(corpus, tmp_path):
    """It can't reload: it ends each row with a stray character that its reader doesn't expect."""
    machine, mouse = open_sprite_editor(corpus, tmp_path)
    core = machine._session.machine
    (base,) = core.program_sections()
    core.memory.write(base + 0x18AA, b"\x22" + (base + 0x1509).to_bytes(3, "little") + b"\xea\xea")
    core.memory.set_word(base + 0x184A, base + 0x184B)
    # Now it calls InitWindows, and its main loop's case statement has an `otherwise`.
    machine.run(seconds=12)
    for place in ((70, 105), (70, 105), (400, 60), (400, 60), (480, 90), (560, 120)):
        mouse.click(*place, seconds=0.5)
    mouse.move(100, 180)
    assert canvas(machine).any(axis=2).sum() == 3 * 4 * 2
    machine.press("open-apple+s")
    machine.run(seconds=1)
    machine.type("50\n40\n")
    machine.run(seconds=3)
    machine.type("ship\n")
    machine.run(seconds=8)
    rows = (tmp_path / "ship").read_text("ascii").splitlines()
    dots = [(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row[:50]) if dot != "0"]
    assert dots == [(20, 14), (30, 24), (40, 34)]
