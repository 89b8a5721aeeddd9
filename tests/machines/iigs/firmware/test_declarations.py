"""Every declared call against the documented names and stack layouts."""

from machines.core.data import ROMS
from machines.iigs.firmware import survey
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


def test_the_manuals_coverage_table_is_current():
    page = (ROMS.parent / "docs/iigs-system.md").read_text("utf-8")
    assert page.endswith(survey.coverage_table() + "\n"), "the page says how to rewrite it"
