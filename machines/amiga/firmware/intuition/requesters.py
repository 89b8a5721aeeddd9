"""The system's requesters and alerts: some lines of text, and buttons. Enter chooses the first
button and Esc the last."""

from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import A0, A1, A2, A3, D0, INTUITION
from machines.amiga.firmware.dos.errors import process_of
from machines.amiga.firmware.exec import allocation, tasks
from machines.amiga.firmware.exec.formatting import formatted
from machines.amiga.firmware.exec.structures import chain
from machines.amiga.firmware.graphics.structures import Box
from machines.amiga.firmware.intuition import display, imagery, screens, windows
from machines.amiga.firmware.intuition.structures import (
    Activation,
    Gadget,
    GadgetType,
    Idcmp,
    IntuiText,
    Screen,
    Window,
    WindowFlag,
)
from machines.amiga.firmware.state import Question
from machines.amiga.firmware.system import System
from machines.core.steps import RESULT, Outcome, step

AUTO_REQUEST = -348
MARGIN, GAP = 12, 4
MOST_LINES = 16
EASY_TEXT, EASY_BUTTONS = 12, 16  # in an EasyStruct


def _ask(
    system: System, parent: Window, lines: list[str], labels: list[str], kinds: int = 0
) -> Outcome:
    """The result counts the buttons from one, but for the last, which is zero."""
    screen = (
        parent.screen if parent and windows.is_open(system, parent) else screens.workbench(system)
    )
    lines = [line.strip() for line in lines][:MOST_LINES]
    system.machine.setup.notify(f"the Amiga asks: {' '.join(lines)} [{' / '.join(labels)}]")
    front = display.base_of(system).first_screen
    screens.ScreenToFront(system, screen)
    window = _open(system, screen, lines, labels)
    wants_disk = bool(kinds & Idcmp.DISKINSERTED)
    system.data.intuition.questions[int(window)] = Question(
        [*lines, *labels], int(system.task), wants_disk
    )
    return await_answer(window, front)


def _open(system: System, screen: Screen, lines: list[str], labels: list[str]) -> Window:
    across, down = screen.port.text_width, screen.port.text_height + GAP
    widths = [across * (len(label) + 2) for label in labels]
    width = max(
        sum(widths) + MARGIN * len(labels), *(across * len(line) + MARGIN for line in lines)
    )
    box = Box(0, 0, width + MARGIN, down * (len(lines) + 3) + GAP)
    box = box.moved((screen.width - box.width) // 2, (screen.height - box.height) // 3)
    title = allocation.new_string(system, "Request")
    window = windows.open_plain(
        system, screen, box, WindowFlag.ACTIVATE | WindowFlag.DRAGBAR, title
    )
    screens.own(system, window, title)
    for row, line in enumerate(lines, 1):
        imagery.label(system, window.port, MARGIN, down * row + GAP, line, 1)
    for index, label in enumerate(labels):
        left = MARGIN * (index + 1) + sum(widths[:index])
        gadget = Gadget(system, screens.own(system, window, allocation.vector(system, Gadget.SIZE)))
        gadget.set(left=left, top=window.height - down - GAP, width=widths[index], height=down)
        gadget.set(type=GadgetType.BOOLEAN, activation=Activation.RELVERIFY)
        window.first_gadget = gadget.set(
            number=(index + 1) % len(labels), following=window.first_gadget
        )
        imagery.frame(system, window.port, gadget.box, 1)
        imagery.label(system, window.port, left + across, gadget.top + GAP // 2, label, 1)
    return window


def answer(system: System, window: Window, number: int) -> None:
    if question := system.data.intuition.questions.get(window):
        question.answer = number
        tasks.rouse(system, question.task)


def press_key(system: System, window: Window, typed: str) -> bool:
    if window not in system.data.intuition.questions:
        return False
    if typed in ("\r", "\x1b"):
        answer(system, window, int(typed == "\r" and bool(window.first_gadget.following)))
    return True


def note_disk(system: System, window: Window) -> None:
    if (question := system.data.intuition.questions.get(window)) and question.wants_disk:
        answer(system, window, 1)


@step
def await_answer(system: System, window: Window, front: Screen) -> Outcome:
    number = system.data.intuition.questions[window].answer
    if number is None:
        return [flow.doze(), await_answer(window, front)]
    del system.data.intuition.questions[window]
    windows.CloseWindow(system, window)
    screens.ScreenToFront(system, front)
    return number


def _lines(system: System, first: IntuiText) -> list[str]:
    parts = sorted(chain(first, "following"), key=lambda part: (part.top, part.left))
    return [system.string(part.text) for part in parts]


@INTUITION.call(AUTO_REQUEST, cycles=10_000, blits=True)
def AutoRequest(
    system: System,
    window: A0[Window],
    body: A1[IntuiText],
    positive: A2[IntuiText],
    negative: A3[IntuiText],
    positive_kinds: D0[int],
) -> Outcome:
    labels = [" ".join(_lines(system, text)).strip() for text in (positive, negative) if text]
    return _ask(system, window, _lines(system, body) or [""], labels or ["OK"], positive_kinds)


@INTUITION.call(-588, cycles=10_000, blits=True)
def EasyRequestArgs(system: System, window: A0[Window], easy: A1[int], values: A3[int]) -> Outcome:
    body, values = formatted(system, system.string(system.long(easy + EASY_TEXT)), values)
    labels, _ = formatted(system, system.string(system.long(easy + EASY_BUTTONS)), values)
    return _ask(system, window, body.split("\n"), labels.split("|"))


@INTUITION.call(-90, cycles=10_000, blits=True)
def DisplayAlert(system: System, strings: A0[int]) -> Outcome:
    """Each string has three bytes of position before it, and after it whether another follows."""
    lines = []
    for _ in range(MOST_LINES):
        lines.append(system.string(strings + 3))
        strings += len(lines[-1]) + 5
        if not system.byte(strings - 1):
            break
    return _ask(system, Window(system, 0), lines, ["Left button", "Right button"])


@step
def ask_for_disk(system: System, name: str) -> Outcome:
    """Through the vector, since programs that hide the system's display patch it."""
    words = ("Please insert the disk", name, "Retry", "Cancel")
    block = allocation.vector(system, IntuiText.SIZE * len(words))
    texts = [IntuiText(system, block + IntuiText.SIZE * index) for index in range(len(words))]
    for index, text in enumerate(texts):
        text.set(
            text=allocation.new_string(system, words[index]), left=6, top=3 + 10 * (index == 1)
        )
    base = display.base_of(system)
    registers: dict[str, int] = {
        "a1": texts[0].set(following=texts[1]),
        "a2": texts[2],
        "a3": texts[3],
        "a6": base,
    }
    registers |= {"a0": process_of(system).window, "d0": Idcmp.DISKINSERTED, "d1": 0}
    vectors = (block, *(text.text for text in texts))
    return [flow.call(base + AUTO_REQUEST, d2=320, d3=72, **registers), free_texts(RESULT, vectors)]


@step
def free_texts(system: System, result: int, vectors: tuple[int, ...]) -> int:
    for vector in vectors:
        allocation.FreeVec(system, vector)
    return result
