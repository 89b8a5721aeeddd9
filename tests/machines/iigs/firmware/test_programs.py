"""Other people's programs, scripted."""

import io
import re
import struct
import wave

import pytest

import emu
from machines.formats.apple import resources
from machines.formats.apple.resources import Resource
from machines.iigs.video import vgc
from tests.machines.formats.apple import samples
from tests.machines.formats.apple.test_peers import needs_nulib2, nulib2s_forks, our_forks
from tests.machines.iigs.bench import pitch, sine


def test_benchmarked_finishes_each_run(corpus):
    machine = emu.open(corpus / "iigs/benchmarked-1-1.po")
    for choice in "234":
        machine.run(seconds=1)
        machine.type(choice)
        machine.run(seconds=10)
        assert re.search(r"average speed of +[1-9]\d+ KB/s\n+Thank you", machine.text)
        machine.type(" ")


class User:
    """Takes a moment after each action. Points are the Super Hi-Res screen's."""

    def __init__(self, *files):
        self.machine = emu.open(*files)
        self.wait(3)

    def wait(self, seconds=0.6):
        assert self.machine.run(seconds=seconds).stop == "time"

    def press(self, *keys):
        for key in keys:
            self.machine.press(key)
            self.wait(1)

    def type(self, text):
        self.machine.type(text)
        self.wait(0.5 + len(text) / 10)

    def click(self, x, y, seconds=1):
        self.machine.click(vgc.LEFT + x, vgc.TOP + y)
        return self.machine.run(seconds=seconds, audio=True).audio

    def forks_on(self, drive):
        return our_forks(self.machine._session.machine.drives.disk_in(drive).image())


def disk(folder, name, files):
    (folder / f"{name}.po").write_bytes(samples.disk_image(files, name))
    return folder / f"{name}.po"


def test_rsounder_opens_and_plays_a_wav_and_a_resource(corpus, tmp_path):
    wav = io.BytesIO()
    with wave.open(wav, "wb") as writer:
        writer.setparams((1, 1, 22050, 0, "NONE", ""))
        writer.writeframes(sine(22050 / 440, 22050))
    sample = struct.pack("<5H", 0, 100, 0, 0, 26320) + sine(26320 / 660, 25600)
    fork = resources.build([Resource(0x8024, 1, 0, sample)])
    sounds = disk(
        tmp_path, "Sounds", {"Tone.wav": (6, 0, wav.getvalue()), "Beep": (0xD8, 3, b"", fork)}
    )
    for keys, hertz in (
        (["open-apple+1", "tab", "s", "enter", "t"], 440),
        (["open-apple+r", "tab", "s", "enter", "enter"], 660),
    ):
        user = User(corpus / "iigs/rsounder-3-1.2mg", sounds)
        user.press(*keys, "enter")
        assert "Frequency" in user.machine.text
        assert pitch(user.click(175, 135)[:, 0]) == pytest.approx(hertz, rel=0.01)


@needs_nulib2
def test_shrinkit_extracts_what_nulib2_does(corpus, tmp_path):
    archive = corpus / "iigs/patchhfs.shk"
    work = disk(tmp_path, "Work", {"Archive": (0xE0, 0x8002, archive.read_bytes())})
    user = User(corpus / "iigs/gs-shrinkit-1-1.sea", work)
    user.press("open-apple+o", "tab", "w", "enter", "enter", "open-apple+a", "enter")
    user.press("tab", "down", "open-apple+o")
    assert ":Work:" in user.machine.text
    user.press("enter")
    user.wait(10)
    extracted = user.forks_on("s5d1")
    del extracted["Archive", 0]
    assert len(extracted) == 6 and extracted == nulib2s_forks(archive, tmp_path)


def test_fishhead_copies_a_volume(corpus, tmp_path):
    files = {
        "Text": (4, 0, b"text" * 999),
        "Folder/Both": (0xB3, 7, bytes(range(250)) * 600, b"fork" * 300),
    }
    source, target = disk(tmp_path, "Source", files), disk(tmp_path, "Target", {})
    user = User(corpus / "iigs/fishhead.shk", source, target)
    for place in ((90, 50), (300, 111), (300, 132), (440, 143)):
        user.click(*place)
    user.type(":Target:")
    user.click(440, 143)
    user.wait(12)
    copied = user.forks_on("s5d2")
    assert copied.pop(("Fishhead.log", 0))[2].endswith(b"Success\r")
    assert copied == {
        (f"Source/{path}", fork): content
        for (path, fork), content in our_forks(source.read_bytes()).items()
    }


def test_tfbd_disassembles_an_omf_file(corpus, tmp_path):
    code = bytes.fromhex("a20209 220000e1 220c0000 6b eb 6b")
    program = (0xB3, 0, samples.segment(code, samples.reloc(8, 12)))
    user = User(corpus / "iigs/tfbd-1-0-6.2mg", disk(tmp_path, "Code", {"Program": program}))
    user.type("LOAD /Code/Program\n")
    user.wait(3)
    listing = re.findall(r"^01/00\w\w: \w+ +(.*)", user.machine.text, re.MULTILINE)
    assert [" ".join(line.split()) for line in listing] == [
        "_NewHandle",
        "JSL $01000C",
        "RTL",
        "XBA",
        "RTL",
    ]
