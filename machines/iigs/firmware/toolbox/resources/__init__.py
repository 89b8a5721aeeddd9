"""The Resource Manager. What other tool sets need of it is here."""

from machines.iigs.firmware.toolbox.resources.forks import start_for_application
from machines.iigs.firmware.toolbox.resources.lookup import (
    Reference,
    content,
    find,
    load,
    load_copy,
    resolve,
)

__all__ = ["Reference", "content", "find", "load", "load_copy", "resolve", "start_for_application"]
