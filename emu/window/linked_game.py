"""Several linked machines in one window, each with its own keys and gamepad."""

from emu.linking import Lockstep
from emu.session import Samples, Session
from emu.window.controls import Controls
from emu.window.game import Game
from emu.window.gamepads import Press
from emu.window.monitor import Monitor
from emu.window.speaker import Speaker
from machines.core.errors import BadUsage
from machines.core.keys import JOYSTICK_CONTROLS


class LinkedGame(Game):
    def __init__(self, link: Lockstep, speaker: Speaker) -> None:
        super().__init__(link.sessions[0], speaker)
        self._link = self.filmed = link
        self._rewind = None
        self._typist = 0  # who gets the keys that are nobody's own
        self.controls = [Controls(session, self.settings) for session in link.sessions]
        self.monitors = [Monitor(session) for session in link.sessions]
        self.apply_volumes()
        link.join()

    def require_one_machine(self) -> None:
        raise BadUsage("That works only with one machine")

    def _emulate_frame(self) -> Samples:
        return self._link.run_frame()

    @property
    def _is_stopped(self) -> bool:
        return self._link.ended or any(
            s.board.probe.halt or s.machine.status.fault for s in self._link.sessions
        )

    @property
    def is_loading(self) -> bool:
        return self._link.seconds < self._link.joined_at

    @property
    def banner(self) -> str:
        return "Joining the players" if self.is_loading else ""

    @property
    def status_session(self) -> Session:
        return self._link.telling_session

    @property
    def typist(self) -> Controls:
        return self.controls[self._typist]

    def pass_keyboard(self) -> str:
        self._typist = (self._typist + 1) % len(self.controls)
        return f"Player {self._typist + 1} has the keyboard"

    def key_help(self) -> list[tuple[str, str]]:
        lines = [("F12 + Tab", "Pass the keyboard to the next player")]
        for player in range(len(self.controls)):
            own = self._link.key_map(player).items()
            lines += [
                (host.replace("-", " ").title(), f"Player {player + 1}'s {key} key")
                for host, key in own
            ]
        return lines

    def key_down(self, name: str, character: str, has_gamepad: bool) -> None:
        if self.is_loading:
            return  # a key would spoil what is being typed for the players
        for player, controls in enumerate(self.controls):
            if key := self._link.key_map(player).get(name):
                controls.hold(name, key)
                return
        self.typist.key_down(name, character, has_gamepad)

    def button_down(self, press: Press, job: str) -> None:
        if press.pad < len(self.controls) and not self.is_loading:
            usual = f"{self.session.machine.game_port}.{job}" if job in JOYSTICK_CONTROLS else job
            self.controls[press.pad].hold(
                press.source, self._link.gamepad_map.get(press.button, usual)
            )
