"""The text on the front screen: its consoles and requesters."""

from machines.amiga.firmware.graphics import surfaces
from machines.amiga.firmware.intuition import display
from machines.amiga.firmware.system import System
from machines.amiga.registers import Register


def _is_displayed(system: System) -> bool:
    graphics, written = surfaces.base_of(system), system.board.written
    copper_list = written[Register.COP1LCH >> 1] << 16 | written[Register.COP1LCL >> 1]
    is_ours = graphics.active_view == display.base_of(system).view
    return is_ours and copper_list == graphics.copper_start


def visible_text(system: System) -> str:
    screen, data = display.base_of(system).first_screen, system.data
    lines: list[str] = []
    for window in reversed(display.windows_of(screen)) if screen and _is_displayed(system) else ():
        if console := data.consoles.get(window):
            lines += "\n".join(row.rstrip() for row in console.rows).rstrip().splitlines()
        elif question := data.intuition.questions.get(window):
            lines += question.lines
    return "\n".join(lines)
