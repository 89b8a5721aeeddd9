"""StartUpTools and ShutDownTools."""

from machines.formats.apple.resources import ResourceType
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import Record, pointer, word
from machines.iigs.firmware.toolbox import dispatcher, resources, sets
from machines.iigs.firmware.toolbox.calls import (
    Later,
    Long,
    Outcome,
    Step,
    System,
    Word,
    call_guest,
    give,
    step,
    tool,
)
from machines.iigs.firmware.toolbox.dispatcher import call_tool
from machines.iigs.firmware.toolbox.locator.tables import load
from machines.iigs.firmware.toolbox.resources import Reference
from machines.iigs.firmware.toolbox.sets import Standard, ToolSet
from machines.iigs.video.super_hires import MODE_640
from machines.iigs.video.vgc import SCREEN_HEIGHT

EVENT_QUEUE = 20
KEEP_RESOURCES = 0x0010
OPEN_FOR_WRITING = 0x0008
_REFERENCE_KIND = 0x0003
_WAIT_CURSOR, _REFRESH_DESKTOP = 0x0A12, 0x390E

# In the order of starting: the pages of direct page that each needs, and what its StartUp takes.
_NEEDS: dict[int, tuple[int, str]] = {
    ToolSet.MISCELLANEOUS: (0, ""),
    ToolSet.QUICKDRAW: (3, "page mode zero id"),
    ToolSet.QUICKDRAW_AUXILIARY: (0, ""),
    ToolSet.EVENT_MANAGER: (1, "page queue zero width zero height id"),
    ToolSet.SCHEDULER: (0, ""),
    ToolSet.SOUND: (1, "page"),
    ToolSet.DESKTOP_BUS: (0, ""),
    ToolSet.SANE: (1, "page"),
    ToolSet.INTEGER_MATH: (0, ""),
    ToolSet.TEXT: (0, ""),
    ToolSet.WINDOW_MANAGER: (0, "id"),
    ToolSet.CONTROL_MANAGER: (1, "id page"),
    ToolSet.MENU_MANAGER: (1, "id page"),
    ToolSet.LINE_EDIT: (1, "id page"),
    ToolSet.DIALOG_MANAGER: (0, "id"),
    ToolSet.SCRAP_MANAGER: (0, ""),
    ToolSet.DESK_MANAGER: (0, ""),
    ToolSet.LIST_MANAGER: (0, ""),
    ToolSet.FONT_MANAGER: (1, "id page"),
    ToolSet.PRINT_MANAGER: (2, "id page"),
    ToolSet.STANDARD_FILE: (1, "id page"),
    ToolSet.TEXT_EDIT: (1, "id page"),
    ToolSet.NOTE_SYNTHESIZER: (0, "zero zero zero"),
    ToolSet.NOTE_SEQUENCER: (3, "page zero zero zero"),
    ToolSet.AUDIO_COMPRESSION: (1, "page"),
    ToolSet.MIDI: (3, "id page"),
    ToolSet.MIDI_SYNTH: (0, ""),
}


class StartStop(Record):
    flags = word()
    video_mode = word()
    resource_file = word()
    direct_pages = pointer()
    count = word()


def _listed(system: System, record: StartStop) -> dict[int, int]:
    """Each set's least version."""
    places = range(record + record.SIZE, record + record.SIZE + 4 * min(record.count, 0x100), 4)
    return {system.memory.word(place): system.memory.word(place + 2) for place in places}


@tool(0x1801, cycles=50_000)
def start_up_tools(system: System, user_id: Word, kind: Word, reference: Long) -> Later[Long]:
    file = resources.start_for_application(system, user_id, bool(kind & OPEN_FOR_WRITING))
    if kind & _REFERENCE_KIND == Reference.RESOURCE:
        reference = resources.load_copy(system, ResourceType.TOOL_STARTUP, reference, user_id)
    address = system.pointer(reference) if kind & _REFERENCE_KIND else reference
    record = system.view(StartStop, address)
    listed = _listed(system, record)
    pages = sum(_NEEDS[tool_set][0] for tool_set in listed if tool_set in _NEEDS)
    record.resource_file = file
    record.direct_pages = heap.new_handle(system, pages * heap.PAGE, user_id, heap.DIRECT_PAGE)
    # Apple's gives up at a set that isn't there; without music, most programs still work.
    steps = [load(tool_set, version, False) for tool_set, version in listed.items()]
    page = system.pointer(record.direct_pages)
    for tool_set in (tool_set for tool_set in _NEEDS if tool_set in listed):
        steps.append(_start(tool_set, user_id, page, record.video_mode))
        page += _NEEDS[tool_set][0] * heap.PAGE
    return [*steps, _show_desktop(), give(reference)]


def _call(system: System, tool_set: int, function: int, words: list[int]) -> Step | None:
    number = function << 8 | tool_set
    if tool_set in system.data(dispatcher.Tools).tables:
        return call_guest(dispatcher.TOOL_VECTOR, "w" * len(words), *words, x=number)
    call = dispatcher.built_in(number)
    return call_tool(number, *words[: len(call.signature.parameters)]) if call else None


@step
def _start(system: System, tool_set: int, user_id: int, page: int, mode: int) -> Outcome:
    if dispatcher.is_started(system, tool_set):
        return None
    values = {"id": user_id, "page": page, "mode": mode, "zero": 0, "queue": EVENT_QUEUE}
    values |= {"width": 640 if mode & MODE_640 else 320, "height": SCREEN_HEIGHT}
    return _call(
        system, tool_set, Standard.START_UP, [values[n] for n in _NEEDS[tool_set][1].split()]
    )


@step
def _show_desktop(system: System) -> Outcome:
    wanted = ((_REFRESH_DESKTOP, 0), (_WAIT_CURSOR,))
    return [call_tool(*call) for call in wanted if dispatcher.is_started(system, call[0] & 0xFF)]


@tool(0x1901, cycles=20_000)
def shut_down_tools(system: System, kind: Word, reference: Long) -> Later[None]:
    address = system.pointer(reference) if kind & _REFERENCE_KIND else reference
    record = system.view(StartStop, address)
    listed = _listed(system, record)
    steps = [_stop(tool_set) for tool_set in reversed(_NEEDS) if tool_set in listed]
    return [*steps, _release(record.direct_pages, bool(kind & KEEP_RESOURCES))]


@step
def _stop(system: System, tool_set: int) -> Outcome:
    is_idle = sets.is_built_in(tool_set) and not dispatcher.is_started(system, tool_set)
    return None if is_idle else _call(system, tool_set, Standard.SHUT_DOWN, [])


@step
def _release(system: System, direct_pages: int, keeps_resources: bool) -> Outcome:
    if heap.is_handle(system, direct_pages):
        heap.dispose(system, direct_pages)
    return None if keeps_resources else _stop(ToolSet.RESOURCE_MANAGER)
