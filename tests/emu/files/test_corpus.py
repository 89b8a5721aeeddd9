"""Real downloads are recognised by their content alone."""

import gzip

import pytest

import emu
from emu.plan import make_plan
from machines import registry
from tests.emu.helpers import zipped

DISGUISES = {
    "renamed": lambda content: content,
    "zipped": lambda content: zipped({"readme.txt": "Enjoy", "x": content}),
    "gzipped": lambda content: gzip.compress(content, 1),
}


def verdict(path):
    try:
        return make_plan([path]).model.name
    except emu.ChoiceNeeded as asked:
        return verdict_of_choice(path, asked)
    except emu.BadFile as refusal:
        return str(refusal).replace(path.name, "x")


def verdict_of_choice(path, asked):
    if asked.option == "machine":
        return "one of several"
    return make_plan([path], program=asked.choices[0]).model.name


@pytest.mark.parametrize("name", registry.NAMES)
@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguise_changes_nothing(corpus, tmp_path, name, disguise):
    wrong = {}
    for path in sorted((corpus / name).iterdir()):
        if path.is_file():
            (tmp_path / "x").write_bytes(DISGUISES[disguise](path.read_bytes()))
            plain, found = verdict(path), verdict(tmp_path / "x")
            is_named = plain not in registry.NAMES and "isn't recognised" not in plain
            may_tie = path.suffix == ".com" and found == "one of several"
            if not (plain == name or is_named) or not (found == plain or may_tie):
                wrong[path.name] = plain, found
    assert wrong == {}
