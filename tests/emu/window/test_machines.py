"""What differs between the machines: mice, drives and keys."""

import io

import pygame
import pytest

from emu.cli.debug import debug
from emu.debugger import debugger_of
from emu.launch import Launch
from emu.window.debugging import Attachment
from machines import registry
from tests.emu.helpers import DEMO, ROOT, zipped
from tests.emu.scenario import every_machine, program
from tests.emu.window.conftest import SCANCODES
from tests.machines.amiga.firmware.bench import disk as amiga_disk
from tests.machines.formats.apple.samples import disk_image as prodos_disk
from tests.machines.msx.firmware.programs import disk as msx_disk

ADF = ROOT / "games/wanderer/wanderer.adf"


def heard(driver):
    events = []
    driver.game.session.on_event.append(events.append)
    return events


@pytest.fixture
def disk_set(tmp_path):
    for number in (1, 2):
        (tmp_path / f"disk{number}.adf").write_bytes(ADF.read_bytes()[:-1] + bytes([number]))
    return [tmp_path / "disk1.adf", tmp_path / "disk2.adf"]


def test_disks_dropped_together_are_a_set_that_swaps_even_while_paused(driver, disk_set):
    for disk in reversed(disk_set):
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(disk)))
    driver.turns()
    assert driver.game.drives()["df0"] == "disk1.adf"
    driver.tap("f12+p", "f12+i")
    assert driver.game.drives()["df0"] == "disk2.adf"
    driver.tap("f12+i")
    assert driver.game.drives()["df0"] == "disk1.adf"


def test_a_dropped_disk_is_offered_to_the_drives(driver, disk_set):
    driver.start(disk_set[0])
    driver.post(pygame.DROPFILE, file=str(disk_set[1]))
    driver.choose("Put it in drive df1")
    assert driver.game.drives()["df1"] == "disk2.adf"


@every_machine
def test_a_program_is_no_disk(driver, name, capsys):
    driver.start(program(name))
    before = driver.game.drives()
    driver.tap("f12+i")
    assert "no other disk" in capsys.readouterr().err
    assert (driver.game.disks(), driver.game.drives()) == ([], before)


def test_a_captured_mouse_moves_as_far_down_as_across(driver, monkeypatch):
    driver.start(program("iigs"))
    driver.turns(3)
    events, area = heard(driver), driver.game.monitors[0].area
    monkeypatch.setattr(pygame.mouse, "get_relative_mode", lambda: True)
    driver.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(area.width // 4, area.height // 4))
    height, width = driver.game.session.pixels().shape
    assert (events[0].x, events[0].y) == pytest.approx((width / 4, height / 4), abs=2)


def test_a_click_lands_where_the_hosts_pointer_is(driver):
    driver.start(program("iigs"))
    driver.turns(3)
    events, place = heard(driver), driver.game.monitors[0].area.center
    driver.post(pygame.MOUSEBUTTONDOWN, pos=place, button=pygame.BUTTON_LEFT)
    assert [event.action for event in events] == ["point", "down"]


def test_ctrl_break_with_and_without_a_pause_key(driver):
    driver.start(program("pc"))
    events = heard(driver)
    for chord in ("ctrl+pause", "f12+b"):
        events.clear()
        driver.tap(chord)
        driver.turns(12)
        assert [e.name for e in events if e.action == "down"] == ["ctrl", "break"]


def test_the_amigas_right_shift_still_shifts(driver):
    driver.start(program("amiga"))
    driver.down("right-shift")
    driver.down("right-ctrl")
    assert driver.held == {"right-shift", "joy2.fire2", "joy2.fire"}


@pytest.mark.parametrize(
    ("file", "ports"),
    [(DEMO, ["joy1", "joy2", "off"]), (program("amiga"), ["joy1", "off", "joy2"])],
)
def test_each_press_of_the_joystick_hotkey_changes_the_port(driver, file, ports):
    driver.start(file)
    for port in ports:
        driver.tap("f12+j")
        assert driver.game.settings.keyboard_joystick == port


def test_a_key_stops_a_paste(driver, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Z" * 500)
    driver.start(DEMO)
    driver.tap("f12+v")
    driver.turns(5)
    assert driver.held == {"shift", "z"}
    driver.tap("esc")
    driver.turns(10)
    assert not driver.held and not driver.game.session.progress.inputs.pending


def test_a_held_key_repeats_only_to_move_in_a_menu(driver):
    driver.start(DEMO)
    driver.tap("f12")
    for name in ("f11", "f11", "down", "down"):
        driver.post(pygame.KEYDOWN, scancode=SCANCODES[name], unicode="")
    assert driver.app.display.is_fullscreen
    assert driver.app.menu.pages[-1].selected == 2


def test_leaving_the_debugger_plays_on(driver, monkeypatch):
    driver.start(DEMO)
    driver.turns(5)
    session, commands = driver.game.session, b"catch frame\ncontinue\nreverse-step\nquit\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(commands)))
    debug(session, driver.app)
    frames = session.frames
    driver.turns(30)
    assert session.frames == frames + 30
    driver.down("f12")
    driver.down("left")
    assert frames <= session.frames < frames + 30


def test_a_recording_outlives_a_file_that_fails_to_start(driver, tmp_path, data_folder):
    driver.app.start(Launch((str(DEMO),), record=tmp_path / "a.replay"))
    (data_folder / "settings.toml").write_text("nonsense = 1")
    driver.post(pygame.DROPFILE, file=str(program("pc")))
    driver.tap("space")
    driver.app.show_library()
    assert "down space" in (tmp_path / "a.replay").read_text()


@every_machine
@pytest.mark.parametrize("size", [(1, 1), (900, 30)])
def test_any_size_of_window_can_be_drawn_in(driver, name, size):
    pygame.display.set_mode(size)
    driver.turns()
    driver.start(program(name))
    driver.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(1, 1))
    driver.choose("Load state")
    assert driver.app.display.area.contains(driver.game.monitors[0].area)


def test_a_reset_in_the_window_is_part_of_the_debuggers_past(driver):
    driver.start(DEMO)
    debugger = debugger_of(driver.game.session)
    Attachment(driver.app, debugger._shell)
    debugger.resume(0.2)
    for name in ("f12", "r"):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=SCANCODES[name], unicode=""))
    debugger.resume(0.001)
    registers = debugger.execute("info registers")
    debugger.reverse_step()
    debugger.step()
    assert debugger.execute("info registers") == registers


def disk_of_two(name, path):
    """ONE is named like the disk, so it starts unasked. Returns what the two are called."""
    code = program(name).read_bytes()
    names = ["ONE.COM", "TWO.COM"] if name in ("msx", "pc") else ["ONE", "TWO"]
    files = dict.fromkeys(names, code)
    if name == "msx":
        msx_disk(path, files)
    elif name == "pc":
        path.write_bytes(registry.model(name).make_disk(files).content)
    elif name == "iigs":
        path.write_bytes(prodos_disk(dict.fromkeys(names, (0xFF, 0x2000, code)), "One"))
    else:
        path.write_bytes(amiga_disk(files, "One"))
    return names


@every_machine
def test_another_program_of_a_disk_can_be_chosen(driver, tmp_path, name):
    names = disk_of_two(name, tmp_path / "one")
    driver.app.start(Launch((str(tmp_path / "one"),), name))
    if name == "msx":  # its disks have no names
        driver.choose(names[0])
    for wanted in reversed(names):
        driver.choose("Program", wanted)
        assert driver.game.session.plan.program == wanted


def test_another_program_of_an_archive_can_follow_the_one_asked_for(driver, tmp_path):
    (tmp_path / "one.zip").write_bytes(
        zipped(dict.fromkeys(["one.rom", "two.rom"], DEMO.read_bytes()))
    )
    driver.app.start(Launch((str(tmp_path / "one.zip"),), program="one"))
    driver.choose("Program", "two.rom")
    assert driver.game.title == "two.rom"


def test_only_silent_loading_is_hurried(driver, monkeypatch):
    def is_hurried(file):
        driver.start(file)
        monkeypatch.setattr(type(driver.game.session.machine), "disk_active", True)
        for _ in range(200):
            driver.game.run_frame()
        return driver.game.is_loading

    assert not is_hurried(DEMO)
    assert is_hurried(program("pc"))
    driver.game.settings.fast_loading = False
    assert not driver.game.is_loading
