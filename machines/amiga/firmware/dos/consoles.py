"""CON: and RAW:, the console windows of AmigaDOS. Each is known by its Window."""

from machines.amiga.firmware.devices import console
from machines.amiga.firmware.exec import allocation
from machines.amiga.firmware.graphics.structures import Box
from machines.amiga.firmware.intuition import screens, windows
from machines.amiga.firmware.intuition.structures import Window, WindowFlag
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System

FLAGS = WindowFlag.DRAGBAR | WindowFlag.DEPTHGADGET | WindowFlag.SIZEGADGET | WindowFlag.ACTIVATE
SMALLEST = 64


def new(system: System, specification: str, is_cooked: bool) -> int:
    """From "left/top/width/height/title"."""
    screen, parts = screens.workbench(system), [*specification.split("/"), *[""] * 5]
    defaults = 0, 0, screen.width, screen.height
    numbers = (
        int(part) if part.isdecimal() else own for part, own in zip(parts, defaults, strict=False)
    )
    left, top, width, height = numbers
    box = Box.sized(left, top, max(width, SMALLEST), max(height, SMALLEST // 2))
    title = allocation.new_string(system, parts[4])
    window = windows.open_plain(system, screen, box, FLAGS, title)
    system.data.intuition.owned[int(window)] = [title]
    state = console.attach(system, window)
    state.is_cooked, state.owner = is_cooked, int(system.task)
    return int(window)


def release(system: System, window: int) -> None:
    if state := system.data.consoles.get(window):
        state.users -= 1
        if not state.users:
            windows.CloseWindow(system, Window(system, window))


def write(system: System, window: int, data: bytes) -> None:
    if window in system.data.consoles:
        console.write(system, Window(system, window), data.decode("latin-1"))


def has_input(system: System, window: int) -> bool:
    """If not, the running task is roused by the next key."""
    state = system.data.consoles.get(window)
    if state and not state.typed and system.task not in state.waiters:
        state.waiters.append(int(system.task))
    return state is None or bool(state.typed)


def take(system: System, window: int, count: int) -> bytes | None:
    if not has_input(system, window):
        return None
    if (state := system.data.consoles.get(window)) is None:
        return b""
    if state.is_cooked:
        count = min(count, state.typed.find("\n") + 1 or count)
    text, state.typed = state.typed[:count], state.typed[count:]
    return encoded(text.partition(console.END_OF_FILE)[0] if state.is_cooked else text)
