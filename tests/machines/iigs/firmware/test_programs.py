"""Other people's programs, scripted."""

import re

import emu


def test_patchhfs_reports_the_missing_file(corpus):
    machine = emu.open(corpus / "iigs/patchhfs.shk")
    machine.run(seconds=2)
    assert machine.text.startswith("Could not open the HFS.FST file in your system folder.\nPress")
    machine.type("\n")
    assert machine.run(seconds=2).exit_code == 0


def test_benchmarked_finishes_each_run(corpus):
    machine = emu.open(corpus / "iigs/benchmarked-1-1.po")
    for choice in "234":
        machine.run(seconds=1)
        machine.type(choice)
        machine.run(seconds=10)
        assert re.search(r"average speed of +[1-9]\d+ KB/s\n+Thank you", machine.text)
        machine.type(" ")
