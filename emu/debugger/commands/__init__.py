"""The console's commands. Importing a module declares its commands, in the order of `help`."""

from emu.debugger.commands import changing, looking, measuring, moving, searching, session, stopping
from emu.debugger.commands.shell import COMMANDS, Shell

__all__ = ["COMMANDS", "GROUPS", "Shell"]

GROUPS = (moving, stopping, looking, changing, searching, measuring, session)
