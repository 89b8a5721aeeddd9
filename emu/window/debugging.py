"""The window while the debugger has the machine."""

from emu.debugger.commands import Shell
from emu.window.app import App
from machines.core.probe import Halt


class Attachment:
    """The machine runs only while a command runs it, and then at the window's pace."""

    def __init__(self, app: App, shell: Shell) -> None:
        self._app, self._shell, self._engine = app, shell, shell.engine
        self._player = app.player
        self._engine.pace = self._run_until
        self._hold(True)
        if self._player:
            self._player.let_go()  # the hands, and the mouse, are wanted at the terminal

    def close(self) -> None:
        self._engine.detach()
        self._app.wants_debugger = False
        self._hold(False)
        if self._player:
            self._player.game.state_was_loaded()

    def _hold(self, is_held: bool) -> None:
        if self._player:
            self._player.game.is_held = is_held

    def idle(self) -> bool:
        """One turn of the window. False once it is closed, or has left this game."""
        self._app.step()
        if not self._app.is_open or self._app.player is not self._player:
            self._shell.has_quit = True
        return not self._shell.has_quit

    def _run_until(self, cycles: int) -> None:
        engine, session = self._engine, self._engine.session
        self._app.wants_debugger = False
        self._hold(False)
        while not (engine.probe.halt or session.machine.ended or session.board.cycles >= cycles):
            if not self.idle() or self._app.wants_debugger or engine.is_interrupted:
                engine.is_interrupted, engine.probe.halt = True, Halt.REQUEST
        self._hold(True)
        if self._player and engine.probe.halt:
            self._player.free_mouse()
        session.redraw(frozen=True)
