import shutil

import numpy as np
import pygame
import pytest

import emu
from emu import settings
from emu.launch import Launch
from emu.rewind import Rewind
from emu.window import library
from emu.window.gamepads import Press
from emu.window.monitor import fitted
from machines.core import snapshot
from tests.emu.helpers import DEMO, TABLE, emu_main, zipped


def test_the_window_shows_the_machines_picture(driver):
    driver.start(DEMO)
    driver.turns(40)
    driver.tap("f12+p")
    driver.game.settings.scaling = "integer"
    driver.app.player.draw()
    area = driver.game.monitors[0].area
    shown = pygame.surfarray.array3d(driver.app.display.surface.subsurface(area)).swapaxes(0, 1)
    below_the_label = slice(40, None)
    assert np.array_equal(shown[below_the_label], driver.game.session.screen()[below_the_label])


def test_the_picture_keeps_its_shape():
    room = pygame.Rect(0, 0, 1920, 1080)
    assert fitted((640, 200), 4 / 3, room, whole=False).size == (1440, 1080)
    assert fitted((640, 200), 4 / 3, room, whole=True).size == (1280, 1000)


def test_keys_reach_the_guest_and_let_go_with_the_focus(driver):
    driver.start(DEMO)
    driver.down("f1")
    driver.down("left")
    driver.tap("f12+p", "f12+p")
    assert driver.held == {"f1", "left"}
    driver.post(pygame.WINDOWFOCUSLOST)
    driver.turns(4)
    assert driver.held == set()


def test_by_character_the_hosts_layout_counts(driver):
    driver.start(DEMO)
    driver.game.settings.keyboard = "character"
    driver.down("shift")
    driver.down("7", "/")  # as on a German keyboard
    driver.turns(4)
    assert driver.held == {"slash"}


def test_gamepads_and_the_keyboard_share_out_the_ports(driver):
    driver.start(DEMO)
    driver.game.settings.keyboard_joystick = "joy1"
    driver.game.settings.gamepad = {"x": "f5"}
    driver.down("up")
    for button in ("a", "x"):
        driver.app.player.button(Press(0, button, True))
    driver.turns()
    assert driver.held == {"joy1.up", "joy2.fire", "f5"}


def test_states_slots_and_rewinding(driver):
    driver.start(DEMO)
    driver.turns(30)
    driver.choose("Save state", "Slot 3")
    saved_at = driver.game.session.seconds
    driver.turns(60)
    driver.choose("Load state", "Slot 3")
    assert driver.game.session.seconds == pytest.approx(saved_at, abs=0.05)
    driver.turns(60)
    latest = driver.game.session.seconds
    driver.down("f12")
    driver.down("left")
    driver.turns(4)
    assert saved_at <= driver.game.session.seconds < latest - 0.3
    driver.up("left")
    driver.up("f12")
    assert not driver.app.menu


def test_rewinding_restores_each_earlier_state():
    machine = emu.open(DEMO)
    core, past = machine._session.machine, []
    rewind = Rewind(core)
    for _ in range(20):
        past.append(snapshot.capture(core))
        machine.run(seconds=0.11)
        rewind.remember()
    for earlier in reversed(past):
        rewind.step_back()
        assert snapshot.capture(core).record == earlier.record


def test_what_is_played_and_rewound_replays_headless(driver, tmp_path):
    replay, state = tmp_path / "a.replay", tmp_path / "a.state"
    driver.app.start(Launch((str(DEMO),), record=replay))
    driver.turns(70)
    driver.down("up")
    driver.turns(30)
    driver.up("up")
    driver.down("f12")
    driver.tap("left")
    driver.up("f12")
    driver.tap("space", "right")
    played = driver.game.session.screen()
    driver.app.show_library()
    assert "down up" in replay.read_text()
    assert emu_main("run", DEMO, "--replay", replay, "--save-state", state) == 0
    machine = emu.open(DEMO)
    machine.load_state(state.read_bytes())
    assert np.array_equal(machine.screen, played)


def test_every_page_of_the_menu_opens_and_settings_persist(driver):
    driver.start(DEMO)
    for page in ("Controls", "Picture", "Sound", "Capture", "Keys and help"):
        driver.choose(page)
        assert driver.app.menu.pages[-1].title == page
        driver.tap("esc")
    driver.choose("Picture", "Scan lines")
    driver.tap("esc")
    driver.choose("Sound", "SCC")
    driver.tap("f12")
    driver.start(TABLE)
    assert driver.game.settings == settings.Settings()
    driver.start(DEMO)
    assert driver.game.settings == settings.Settings(scan_lines=True, volume={"scc": 110})


def test_bad_settings_are_named_and_kept(driver, data_folder):
    (data_folder / "settings.toml").write_text('\ufeffScaling = "round"\r\n', "utf-8")
    with pytest.raises(emu.BadFile, match="scaling can't be 'round'; use aspect, integer"):
        driver.start(DEMO)


def test_captures(driver, tmp_path):
    driver.start(DEMO)
    driver.tap("f12+c", "f12+c", "f12+g")
    driver.turns(10)
    driver.tap("f12+g")
    names = sorted(path.name for path in (tmp_path / "retroemu").iterdir())
    assert names == ["demo-001.gif", "demo-001.png", "demo-002.png"]


def test_the_library_starts_games_and_remembers_dropped_files(driver, tmp_path):
    driver.tap("enter")
    assert driver.app.player
    dropped = shutil.copy(TABLE, tmp_path / "mine.rom")
    driver.post(pygame.DROPFILE, file=str(dropped))
    assert driver.game.title == "mine.rom"
    driver.post(pygame.DROPFILE, file=__file__)
    assert driver.game.title == "mine.rom"
    driver.choose("Library")
    assert [card.title for card in library.recent()] == ["mine.rom"]


def test_the_window_asks_which_program(driver, tmp_path):
    (tmp_path / "two.zip").write_bytes(zipped({p.name: p.read_bytes() for p in (DEMO, TABLE)}))
    driver.start(tmp_path / "two.zip")
    driver.choose("table.rom")
    assert driver.game.title == "table.rom"
    driver.choose("Program", "demo.rom")
    assert driver.game.title == "demo.rom"
