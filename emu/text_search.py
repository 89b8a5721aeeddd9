"""Waiting for a text to appear on screen or in the guest's output."""

from typing import Any

from machines.core.machine import Machine

FRAMES_PER_SEARCH = 4


class TextSearch:
    def __init__(self, machine: Machine[Any], text: str) -> None:
        self.machine = machine
        self.text = text
        self.output_searched = 0

    def finds(self, thoroughly: bool) -> bool:
        """Reading the screen is slow, so that is done only every few frames."""
        output = self.machine.output
        output.seek(max(0, self.output_searched - len(self.text)))
        recent, self.output_searched = output.read(), output.tell()
        if self.text in recent:
            return True
        is_due = thoroughly or self.machine.board.frames % FRAMES_PER_SEARCH == 0
        return is_due and self.text in self.machine.text()
