"""GS/OS's calls about the system itself."""

from dataclasses import dataclass

from machines.formats.apple import prodos
from machines.formats.apple.files import BLOCK, LARGEST_FORK
from machines.iigs.firmware.system import System, SystemData
from machines.iigs.firmware.system.calling import CallError
from machines.iigs.firmware.system.errors import Error
from machines.iigs.firmware.system.gsos import Results, call
from machines.iigs.firmware.system.open_files import PRODOS_FILE_SYSTEM

VERSION = 0x0402  # System 6.0.1's
SHOW_VOLUME_DIALOG = 0x8000
CHARACTER_FILE_SYSTEM = 9


@dataclass
class Settings(SystemData):
    preferences: int = SHOW_VOLUME_DIALOG
    sessions: int = 0


@call("GetFSTInfo")
def get_fst_info(system: System, number: int) -> Results:
    translators = {1: (PRODOS_FILE_SYSTEM, "ProDOS"), 2: (CHARACTER_FILE_SYSTEM, "Character")}
    if number not in translators:
        raise CallError(Error.BAD_PARAMETER)
    file_system, name = translators[number]
    sizes = {"block_size": BLOCK, "blocks": prodos.MOST_BLOCKS, "size": LARGEST_FORK}
    return sizes | {"file_system": file_system, "name": name, "version": VERSION, "attributes": 0}


@call("FSTSpecific")
def fst_specific(system: System, file_system: int) -> None:
    is_there = file_system == PRODOS_FILE_SYSTEM
    raise CallError(Error.BAD_FST_OPERATION if is_there else Error.BAD_FILE_SYSTEM)


@call("GetVersion")
def get_version(system: System) -> Results:
    return {"version": VERSION}


@call("GetSysPrefs")
def get_sys_prefs(system: System) -> Results:
    return {"preferences": system.data(Settings).preferences}


@call("SetSysPrefs")
def set_sys_prefs(system: System, preferences: int) -> None:
    system.data(Settings).preferences = preferences


@call("BeginSession")
def begin_session(system: System) -> None:
    system.data(Settings).sessions += 1


@call("EndSession")
def end_session(system: System) -> None:
    settings = system.data(Settings)
    settings.sessions = max(settings.sessions - 1, 0)


@call("SessionStatus")
def session_status(system: System) -> Results:
    return {"status": int(system.data(Settings).sessions > 0)}


@call("Null", "ResetCache")
def null(system: System) -> None:
    """There is no cache, and no event waits to be delivered."""
