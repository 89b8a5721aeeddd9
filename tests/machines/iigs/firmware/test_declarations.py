"""Every declared call against the documented names and stack layouts."""

import subprocess
import sys

from machines.core.data import ROMS
from machines.iigs.firmware import coverage, survey
from machines.iigs.firmware.toolbox import sets
from machines.iigs.firmware.toolbox.calls import CALLS


def declared():
    sets.import_all()
    return {number: call for number, call in CALLS.items() if isinstance(number, int)}


def test_functions_are_named_after_their_calls():
    wrong = {
        f"${number:04X}": (call.function.__name__, sets.name_of(number))
        for number, call in declared().items()
        if call.function.__name__.replace("_", "") != sets.name_of(number).lower()
    }
    assert not wrong


def test_stack_layouts_are_the_documented_ones():
    wrong = {}
    for number, call in declared().items():
        name, *documented = sets.catalog()[number]
        if None in documented:
            continue
        ours = [call.signature.layout.size, call.signature.result_size]
        if ours != documented:
            wrong[name] = {"declared": ours, "documented": documented}
    assert not wrong


def test_the_table_that_info_reads_is_current():
    assert survey.BUILT_IN.read_text("ascii") == coverage.built_in_table(), "see iigs-system.md"


def test_missing_calls_are_named_without_importing_the_toolbox():
    # NewHandle, ChooseCDA, a Note Sequencer call, GS/OS's DRename and ProDOS 8's Quit.
    code = "a20209220000e1 a20511220000e1 a21a02220000e1 22a800e13620 2000bf65"
    script = (
        "import sys; from machines.iigs.firmware import survey;"
        f"facts = survey.describe([bytes.fromhex('{code}')]);"
        "print(facts['missing_calls'], facts['tool_sets_not_built_in'], facts['system_calls'],"
        "'machines.iigs.firmware.system' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROMS.parent, text=True)
    assert printed == "['ChooseCDA', 'DRename'] ['Note Sequencer'] 2 False\n"


def test_the_manuals_coverage_table_is_current():
    page = (ROMS.parent / "docs/iigs-system.md").read_text("utf-8")
    assert page.endswith(coverage.coverage_table() + "\n"), "the page says how to rewrite it"
