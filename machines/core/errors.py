"""The errors that users see. Each message is one line that names the cause and the remedy."""


class Error(Exception):
    """The base of everything that the emulators raise."""

    def __reduce__(self) -> tuple[object, ...]:
        """So that one can leave a worker process, whatever its class is constructed from."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class BadFile(Error):
    """A file is missing, damaged, too large, or not something that can run."""


class BadUsage(Error):
    """An option, key, name or value isn't valid."""


class Fault(Error):
    """Emulation can't go on: an unimplemented firmware call or a dead CPU."""


class Unimplemented(Fault):
    """The guest called something that the built-in firmware lacks."""

    def __init__(self, call: str, advice: str = "") -> None:
        super().__init__(f"{call} isn't implemented" + (f"; {advice}" if advice else ""))
        self.call = call


class ChoiceNeeded(BadUsage):
    """Several things could be started. `option` is "program" or "machine"."""

    def __init__(self, problem: str, option: str, choices: list[str]) -> None:
        super().__init__(f"{problem}; choose with --{option}: {', '.join(choices)}")
        self.option = option
        self.choices = choices
