"""The parameter blocks of GS/OS, ProDOS 16 and ProDOS 8.

The three have the same calls in different layouts, so one function serves a call of each: it takes
the fields that it names, and returns those that it sets. A field is "name:kind", or a word.
parameters.py defines the kinds.
"""

from typing import NamedTuple


class Layout(NamedTuple):
    name: str
    fields: str = ""
    least: int | None = None  # how few fields the block's count may give; None without a count


_INFO = "access file_type aux_type:long storage created:time modified:time options:options"
_SIZES = "size:long blocks:long resource_size:long resource_blocks:long"
_TRANSFER = "reference buffer:pointer request:long transferred:long"
_DRIVER = "device code buffer:pointer request:long transferred:long"
_BLOCKS = "device buffer:pointer request:long block:long block_size transferred:long"
_FORMAT = "path:string name:string file_system wanted flags real_name:result"
_ENTRY = (
    "reference flags base displacement name:result number file_type size:long blocks:long "
    "created:time modified:time access aux_type:long file_system"
)
_OLD_INFO = "path:pascal access file_type aux_type:long storage created:date"

GSOS = {
    0x0001: Layout("Create", _OLD_INFO),
    0x0002: Layout("Destroy", "path:pascal"),
    0x0004: Layout("ChangePath", "path:pascal new_path:pascal"),
    0x0005: Layout("SetFileInfo", f"{_OLD_INFO} modified:date"),
    0x0006: Layout("GetFileInfo", f"{_OLD_INFO} modified:date blocks:long"),
    0x0008: Layout("Volume", "path:pascal name:pascal total:long free:long file_system"),
    0x0009: Layout("SetPrefix", "number path:pascal"),
    0x000A: Layout("GetPrefix", "number path:pascal"),
    0x000B: Layout("ClearBackupBit", "path:pascal"),
    0x0010: Layout("Open", "reference path:pascal handle:long"),
    0x0011: Layout("NewLine", "reference mask character"),
    0x0012: Layout("Read", _TRANSFER),
    0x0013: Layout("Write", _TRANSFER),
    0x0014: Layout("Close", "reference"),
    0x0015: Layout("Flush", "reference"),
    0x0016: Layout("SetMark", "reference position:long"),
    0x0017: Layout("GetMark", "reference position:long"),
    0x0018: Layout("SetEOF", "reference position:long"),
    0x0019: Layout("GetEOF", "reference position:long"),
    0x001A: Layout("SetLevel", "level"),
    0x001B: Layout("GetLevel", "level"),
    0x001C: Layout("GetDirEntry", _ENTRY),
    0x0020: Layout("GetDevNumber", "path:pascal device"),
    0x0021: Layout("GetLastDev", "device"),
    0x0022: Layout("DRead", "device buffer:pointer block:long"),
    0x0023: Layout("DWrite", "device buffer:pointer block:long"),
    0x0024: Layout("Format", "path:pascal name:pascal file_system"),
    0x0025: Layout("EraseDisk", "path:pascal name:pascal file_system"),
    0x0027: Layout("GetName", "name:pascal"),
    0x0028: Layout("GetBootVol", "path:pascal"),
    0x0029: Layout("Quit", "path:pascal flags"),
    0x002A: Layout("GetVersion", "version"),
    0x002C: Layout("DInfo", "device name:pascal"),
    0x0031: Layout("BindInt", "number handler:pointer"),
    0x0032: Layout("UnbindInt", "number"),
    0x2001: Layout("Create", "path:string access file_type aux_type:long storage _:long _:long", 1),
    0x2002: Layout("Destroy", "path:string", 1),
    0x2003: Layout("OSShutdown", "flags", 1),
    0x2004: Layout("ChangePath", "path:string new_path:string flags", 2),
    0x2005: Layout("SetFileInfo", f"path:string {_INFO} {_SIZES}", 2),
    0x2006: Layout("GetFileInfo", f"path:string {_INFO} {_SIZES}", 2),
    0x2007: Layout("JudgeName", "file_system kind rules:pointer longest name:result flags", 3),
    0x2008: Layout(
        "Volume",
        "path:string name:result total:long free:long file_system block_size characteristics id",
        2,
    ),
    0x2009: Layout("SetPrefix", "number path:string", 1),
    0x200A: Layout("GetPrefix", "number path:result", 2),
    0x200B: Layout("ClearBackupBit", "path:string", 1),
    0x200C: Layout("SetSysPrefs", "preferences", 1),
    0x200D: Layout("Null", "", 0),
    0x200E: Layout("ExpandPath", "path:string expanded:result flags", 2),
    0x200F: Layout("GetSysPrefs", "preferences", 1),
    0x2010: Layout("Open", f"reference path:string wanted fork {_INFO} {_SIZES}", 2),
    0x2011: Layout("NewLine", "reference mask count table:pointer", 4),
    0x2012: Layout("Read", f"{_TRANSFER} cache", 4),
    0x2013: Layout("Write", f"{_TRANSFER} cache", 4),
    0x2014: Layout("Close", "reference", 1),
    0x2015: Layout("Flush", "reference flags", 1),
    0x2016: Layout("SetMark", "reference base position:long", 3),
    0x2017: Layout("GetMark", "reference position:long", 2),
    0x2018: Layout("SetEOF", "reference base position:long", 3),
    0x2019: Layout("GetEOF", "reference position:long", 2),
    0x201A: Layout("SetLevel", "level mode", 1),
    0x201B: Layout("GetLevel", "level mode", 1),
    0x201C: Layout(
        "GetDirEntry", f"{_ENTRY} options:options resource_size:long resource_blocks:long", 5
    ),
    0x201D: Layout("BeginSession", "", 0),
    0x201E: Layout("EndSession", "", 0),
    0x201F: Layout("SessionStatus", "status", 1),
    0x2020: Layout("GetDevNumber", "path:string device", 2),
    0x2024: Layout("Format", _FORMAT, 1),
    0x2025: Layout("EraseDisk", _FORMAT, 1),
    0x2026: Layout("ResetCache", "", 0),
    0x2027: Layout("GetName", "name:result user_id", 1),
    0x2028: Layout("GetBootVol", "path:result", 1),
    0x2029: Layout("Quit", "path:string flags", 0),
    0x202A: Layout("GetVersion", "version", 1),
    0x202B: Layout(
        "GetFSTInfo",
        "number file_system name:result version attributes block_size blocks:long size:long",
        2,
    ),
    0x202C: Layout(
        "DInfo",
        "device name:result characteristics total:long slot unit version id head next _:pointer",
        2,
    ),
    0x202D: Layout("DStatus", _DRIVER, 5),
    0x202E: Layout("DControl", _DRIVER, 5),
    0x202F: Layout("DRead", _BLOCKS, 6),
    0x2030: Layout("DWrite", _BLOCKS, 6),
    0x2031: Layout("BindInt", "number vector handler:pointer", 3),
    0x2032: Layout("UnbindInt", "number", 1),
    0x2033: Layout("FSTSpecific", "file_system command _ _ _", 2),
    0x2034: Layout("AddNotifyProc", "procedure:pointer", 1),
    0x2035: Layout("DelNotifyProc", "procedure:pointer", 1),
    0x2036: Layout("DRename", "device name:string", 2),
    0x2037: Layout("GetStdRefNum", "number reference", 2),
    0x2038: Layout("GetRefNum", "path:string reference access fork case displacement", 2),
    0x2039: Layout("GetRefInfo", "reference access path:result fork level", 2),
    0x203A: Layout("SetStdRefNum", "number reference", 2),
}

_INFO8 = "path:pascal8 access:byte file_type:byte aux_type storage:byte"
_TRANSFER8 = "reference:byte buffer request transferred"
_POSITION8 = "reference:byte position:triple"

# These blocks start with a count in one byte, which must be `least`.
PRODOS8 = {
    0x40: Layout("AllocInterrupt", "number:byte handler", 2),
    0x41: Layout("DeallocInterrupt", "number:byte", 1),
    0x65: Layout("Quit8", "kind:byte path:pascal8", 4),
    0x80: Layout("ReadBlock", "unit:byte buffer block", 3),
    0x81: Layout("WriteBlock", "unit:byte buffer block", 3),
    0x82: Layout("GetTime"),
    0xC0: Layout("Create", f"{_INFO8} created:date", 7),
    0xC1: Layout("Destroy", "path:pascal8", 1),
    0xC2: Layout("ChangePath", "path:pascal8 new_path:pascal8", 2),
    0xC3: Layout("SetFileInfo", f"{_INFO8} blocks modified:date", 7),
    0xC4: Layout("GetFileInfo", f"{_INFO8} blocks modified:date created:date", 10),
    0xC5: Layout("OnLine", "unit:byte buffer", 2),
    0xC6: Layout("SetPrefix8", "path:pascal8", 1),
    0xC7: Layout("GetPrefix", "path:pascal8", 1),
    0xC8: Layout("Open", "path:pascal8 buffer reference:byte", 3),
    0xC9: Layout("NewLine", "reference:byte mask:byte character:byte", 3),
    0xCA: Layout("Read", _TRANSFER8, 4),
    0xCB: Layout("Write", _TRANSFER8, 4),
    0xCC: Layout("Close", "reference:byte", 1),
    0xCD: Layout("Flush", "reference:byte", 1),
    0xCE: Layout("SetMark", _POSITION8, 2),
    0xCF: Layout("GetMark", _POSITION8, 2),
    0xD0: Layout("SetEOF", _POSITION8, 2),
    0xD1: Layout("GetEOF", _POSITION8, 2),
    0xD2: Layout("SetBuf", "reference:byte buffer", 2),
    0xD3: Layout("GetBuf", "reference:byte buffer", 2),
}
