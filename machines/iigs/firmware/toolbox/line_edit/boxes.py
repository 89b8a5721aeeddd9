"""LineEdit's boxes of static text."""

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import Integer, Pointer, System, Word, tool
from machines.iigs.firmware.toolbox.look import text_box
from machines.iigs.firmware.toolbox.quickdraw import RectAt


def _text_box(
    system: System, text: bytes, rect: RectAt, justification: int, has_codes: bool
) -> None:
    quickdraw.erase_rect(system, rect)
    text_box.draw(system, text, rect, justification, has_codes)


@tool(0x1814, cycles=20_000)
def le_text_box(
    system: System, text: Pointer, length: Word, rect: RectAt, justification: Integer
) -> None:
    _text_box(system, system.memory.read(text, length), rect, justification, has_codes=False)


@tool(0x2014, cycles=20_000)
def le_text_box2(
    system: System, text: Pointer, length: Word, rect: RectAt, justification: Integer
) -> None:
    _text_box(system, system.memory.read(text, length), rect, justification, has_codes=True)
