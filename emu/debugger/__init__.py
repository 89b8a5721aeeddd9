"""The debugger: one engine behind the console, the gdb stub and `Machine.debugger`."""

from emu.debugger.api import Debugger, debugger_of

__all__ = ["Debugger", "debugger_of"]
