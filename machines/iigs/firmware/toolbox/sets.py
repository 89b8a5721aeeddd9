"""Which tool sets there are, which of them are built in, and the names of all their calls."""

import enum
import functools
import importlib
import pkgutil
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class ToolSet(enum.IntEnum):
    TOOL_LOCATOR = 1
    MEMORY_MANAGER = 2
    MISCELLANEOUS = 3
    QUICKDRAW = 4
    DESK_MANAGER = 5
    EVENT_MANAGER = 6
    SCHEDULER = 7
    SOUND = 8
    DESKTOP_BUS = 9
    SANE = 10
    INTEGER_MATH = 11
    TEXT = 12
    WINDOW_MANAGER = 14
    MENU_MANAGER = 15
    CONTROL_MANAGER = 16
    LOADER = 17
    QUICKDRAW_AUXILIARY = 18
    PRINT_MANAGER = 19
    LINE_EDIT = 20
    DIALOG_MANAGER = 21
    SCRAP_MANAGER = 22
    STANDARD_FILE = 23
    NOTE_SYNTHESIZER = 25
    NOTE_SEQUENCER = 26
    FONT_MANAGER = 27
    LIST_MANAGER = 28
    AUDIO_COMPRESSION = 29
    RESOURCE_MANAGER = 30
    MIDI = 32
    VIDEO_OVERLAY = 33
    TEXT_EDIT = 34
    MIDI_SYNTH = 35
    MEDIA_CONTROL = 38
    MALE_VOICE = 50
    FEMALE_VOICE = 51
    SPEECH_PARSER = 52


class Standard(enum.IntEnum):
    """The functions that every set has."""

    BOOT_INIT = 1
    START_UP = 2
    SHUT_DOWN = 3
    VERSION = 4
    RESET = 5
    STATUS = 6


@dataclass(frozen=True)
class About:
    title: str
    version: int = 0  # as in System 6.0.1
    module: str = ""  # in this package, where it is built in; a package is imported whole
    always_active: bool = False


SETS = {
    ToolSet.TOOL_LOCATOR: About("Tool Locator", 0x0301, "locator", always_active=True),
    ToolSet.MEMORY_MANAGER: About("Memory Manager", 0x0302, "memory", always_active=True),
    ToolSet.MISCELLANEOUS: About("Miscellaneous", 0x0302, "miscellaneous", always_active=True),
    ToolSet.QUICKDRAW: About("QuickDraw II", 0x0307, "quickdraw"),
    ToolSet.DESK_MANAGER: About("Desk Manager", 0x0304, "desk"),
    ToolSet.EVENT_MANAGER: About("Event Manager", 0x0301, "events"),
    ToolSet.SCHEDULER: About("Scheduler", 0x0300, "scheduler", always_active=True),
    ToolSet.SOUND: About("Sound", 0x0303, "sound"),
    ToolSet.DESKTOP_BUS: About("Apple Desktop Bus", 0x0300, "adb", always_active=True),
    ToolSet.SANE: About("SANE", 0x0300, "sane"),
    ToolSet.INTEGER_MATH: About("Integer Math", 0x0300, "integer_math", always_active=True),
    ToolSet.TEXT: About("Text", 0x0300, "text", always_active=True),
    ToolSet.WINDOW_MANAGER: About("Window Manager", 0x0303, "windows"),
    ToolSet.MENU_MANAGER: About("Menu Manager", 0x0303, "menus"),
    ToolSet.CONTROL_MANAGER: About("Control Manager", 0x0303, "controls"),
    ToolSet.LOADER: About("System Loader", 0x0400, "loading", always_active=True),
    ToolSet.QUICKDRAW_AUXILIARY: About("QuickDraw II Auxiliary", 0x0304, "quickdraw"),
    ToolSet.PRINT_MANAGER: About("Print Manager", 0x0301, "printing"),
    ToolSet.LINE_EDIT: About("LineEdit", 0x0303, "line_edit"),
    ToolSet.DIALOG_MANAGER: About("Dialog Manager", 0x0304, "dialogs"),
    ToolSet.SCRAP_MANAGER: About("Scrap Manager", 0x0301, "scrap"),
    ToolSet.STANDARD_FILE: About("Standard File", 0x0303, "standard_file"),
    ToolSet.NOTE_SYNTHESIZER: About("Note Synthesizer", 0x0104, "note_synthesizer"),
    ToolSet.NOTE_SEQUENCER: About("Note Sequencer"),
    ToolSet.FONT_MANAGER: About("Font Manager", 0x0303, "fonts"),
    ToolSet.LIST_MANAGER: About("List Manager", 0x0303, "lists"),
    ToolSet.AUDIO_COMPRESSION: About("Audio Compression and Expansion"),
    ToolSet.RESOURCE_MANAGER: About("Resource Manager", 0x0102, "resources"),
    ToolSet.MIDI: About("MIDI"),
    ToolSet.VIDEO_OVERLAY: About("Video Overlay"),
    ToolSet.TEXT_EDIT: About("TextEdit", 0x0103, "text_edit"),
    ToolSet.MIDI_SYNTH: About("MIDI Synth"),
    ToolSet.MEDIA_CONTROL: About("Media Control"),
    ToolSet.MALE_VOICE: About("Male Voice"),
    ToolSet.FEMALE_VOICE: About("Female Voice"),
    ToolSet.SPEECH_PARSER: About("Speech Parser"),
}


class Documented(NamedTuple):
    """The sizes are None where they vary."""

    name: str
    argument_size: int | None
    result_size: int | None


@functools.cache
def catalog() -> dict[int, Documented]:
    """Every call of Apple's sets, built in or not."""
    rows = Path(__file__).with_name("calls.tsv").read_text("ascii").splitlines()[1:]
    return {
        int(number, 16): Documented(name, *(int(n) if n.isdigit() else None for n in sizes))
        for number, name, *sizes in map(str.split, rows)
    }


@functools.cache
def number_of(name: str) -> int:
    return next(number for number, call in catalog().items() if call.name == name)


def about(tool_set: int) -> About:
    return SETS[ToolSet(tool_set)] if tool_set in SETS else About(f"Tool {tool_set:03}")


def name_of(number: int) -> str:
    documented = catalog().get(number)
    return documented.name if documented else f"{about(number & 0xFF).title} call ${number:04X}"


@functools.cache
def is_built_in(tool_set: int) -> bool:
    """Imports the set, which declares its calls."""
    name = about(tool_set).module
    if name not in {module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])}:
        return False
    module = importlib.import_module(f"{__package__}.{name}")
    for inner in pkgutil.iter_modules(getattr(module, "__path__", [])):
        importlib.import_module(f"{module.__name__}.{inner.name}")
    return True


def import_all() -> None:
    for tool_set in SETS:
        is_built_in(tool_set)
