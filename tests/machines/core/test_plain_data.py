import enum
import json
from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from machines.core import plain, steps
from machines.core.files import Folder
from machines.core.media import Disk, Volume
from machines.core.steps import RESULT, SUSPEND, Step, step


class Mode(enum.Enum):
    READ = "r"


@dataclass
class Data:
    handles: dict[int, tuple[str, bytes | None]] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)
    mode: Mode = Mode.READ
    ratio: float = 0.1
    agenda: list[Step] = field(default_factory=list)


def test_plain_data_survives_json():
    data = Data(
        {5: ("a", b"\0\xff"), 6: ("b", None)}, {"x"}, agenda=[Step("s", (1, (b"", RESULT)))]
    )
    assert plain.decode(Data, json.loads(json.dumps(plain.encode(data)))) == data


def test_a_missing_field_takes_its_default_and_a_wrong_one_is_refused():
    assert plain.decode(Data, {"class": "Data", "fields": {}}) == Data()
    for fields in ({"held": [1]}, {"mode": "WRITE"}, {"unknown": 1}, {"handles": []}):
        with pytest.raises(ValueError):
            plain.decode(Data, {"class": "Data", "fields": fields})


@step
def ask(log):
    return SUSPEND


@step
def add_up(log, total, answer):
    log.append(answer)
    return total if answer == 0 else [ask(), add_up(total + answer, RESULT)]


def test_steps_loop_suspend_and_resume_from_stored_data():
    log, data = [], Data()
    outcome = steps.advance(log, data.agenda, [ask(), add_up(0, RESULT)])
    for answer in (3, 4, 0):
        assert outcome is SUSPEND
        data = plain.decode(Data, plain.encode(data))
        outcome = steps.advance(log, data.agenda, answer)
    assert (outcome, log, data.agenda) == (7, [3, 4, 0], [])


@given(st.lists(st.tuples(st.integers(0, 1299), st.binary(max_size=700))))
def test_a_disk_reads_as_a_bytearray_would(writes):
    original = bytes(range(130)) * 10
    disk, model = Disk("disk", original), bytearray(original)
    for offset, data in writes:
        data = data[: len(model) - offset]
        disk.write(offset, data)
        model[offset : offset + len(data)] = data
    assert disk.image() == model and disk.original == original


def test_a_volume_lays_changes_over_its_folder_and_keeps_paths_inside():
    volume = Volume("files", "key", Folder.of({"Dir/Old": b"1", "../escape": b"2"}))
    volume.write("Dir/new", b"3")
    volume.remove("Dir/Old")
    assert (volume.names(""), volume.names("Dir")) == (["Dir", "escape"], ["new"])
    assert volume.read(volume.resolve("DIR/NEW")) == b"3"
    with pytest.raises(ValueError):
        volume.write("Dir/../../outside", b"")
