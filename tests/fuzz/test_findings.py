"""What the fuzzer found. Findings in states and zips are in test_states and test_zip_members."""

import struct

import pytest

import emu
from emu import replays
from emu.files.search import search
from machines.core.media import Volume
from machines.formats.apple import applesingle, omf
from machines.formats.apple.files import FileType, Info
from machines.formats.volume_files import VolumeFiles
from tests.emu.files.test_old_zip import TEXT
from tests.fuzz import apple, archives, stored, text
from tests.fuzz.damage import written
from tests.machines.formats.apple import samples
from tests.machines.formats.apple.test_prodos import folder_volume


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_member_with_a_zero_in_its_name_can_be_written_to():
    apple.read_container(samples.nufx({"A\0B": (4, 0, b"data"), "Game": (255, 0, b"\x60")}))
    content = archives.lha(0, b"-lh0-", TEXT).replace(b"d\\a", b"d\0a")
    files = VolumeFiles(Volume("archive", "key", search(written(content)).files[0].root))
    ((path, _),) = files.walk()
    files.store(path, b"new")
    assert files.read(path) == b"new"


def test_a_file_is_not_made_in_a_folder_without_blocks():
    image = bytearray(apple.DISK)
    image[image.index(b"\xd3SUB") + 0x11] = 0  # its key block
    with pytest.raises(emu.BadFile, match="Sub has no blocks"):
        apple.read_container(bytes(image))


def test_a_file_that_claims_a_folders_type_is_renamed_as_a_file():
    wrapped = applesingle.Wrapped(Info(FileType.DIR), data=b"data")
    volume = folder_volume({"Old": applesingle.pack(wrapped)})
    volume.rename(("Old",), ("New",))
    assert (volume.read(("New",)), volume.find(("New",)).info) == (b"data", wrapped.info)


def test_segments_are_measured_by_what_they_make():
    blank = samples.segment(b"", b"\xf1" + struct.pack("<I", omf.LARGEST_SEGMENT))
    with pytest.raises(emu.BadFile, match="larger than"):
        omf.check(omf.segments(blank * 3))


def test_a_setting_of_thousands_of_digits():
    with pytest.raises(emu.BadFile, match="64 bits"):
        text.read_settings(b"scaling = 0x" + b"f" * 5000)


def test_a_suite_with_a_file_name_too_long_for_the_host():
    ((launch, _, _),) = text.read_suite(
        f"[[test]]\nname = 'a'\nfile = '{'a' * 5000}'\nseconds = 1\ntext = 'a'".encode()
    )
    with pytest.raises(emu.BadFile, match="can't be read"):
        launch.plan()


def test_a_script_that_inserts_a_file_with_a_zero_in_its_name():
    with pytest.raises(emu.BadFile, match="doesn't exist"):
        text.read_script(b"insert 0:0:a\0b")


@pytest.mark.parametrize("replay", text.REPLAYS, ids=lambda replay: replay.split()[4])
def test_a_replay_with_a_drive_that_is_not_there(replay):
    with pytest.raises(emu.BadFile, match="drive 'z'"):
        text.play_replay(f"{replay}5 insert z".encode())


def test_a_replay_changes_a_drive_whose_name_is_a_capital():
    session = text.play_replay(f"{text.REPLAYS[0]}700 insert A".encode())
    assert session.machine.status.drives == {"A": None, "B": None}


@pytest.mark.parametrize("option", ["write=through", "Firmware=roms"])
def test_a_replay_cannot_reach_the_hosts_files(option):
    with pytest.raises(emu.BadFile, match=option):
        replays.read(written(f"{text.REPLAYS[0]}option {option}".encode()))


def test_an_overlay_with_a_huge_length():
    manifest = {"format": "retroemu overlay", "version": 1, "changes": {"0": 10**30}}
    with pytest.raises(emu.BadFile, match="impossible length"):
        stored.read_disk_overlay(stored.bundle(manifest, {"changes": b""}))
