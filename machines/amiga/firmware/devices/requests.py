"""How devices are declared: a function for each command, which returns an error code."""

from collections.abc import Callable

from machines.amiga.firmware.calls import A1, COMMANDS, Interface
from machines.amiga.firmware.devices.structures import IOError_
from machines.amiga.firmware.exec import ports
from machines.amiga.firmware.exec.structures import IOF_QUICK, IORequest, NodeType
from machines.amiga.firmware.system import System
from machines.core.calls import Call, Calls, F
from machines.core.steps import Outcome, step

OPEN, CLOSE, BEGIN_IO, ABORT_IO = -6, -12, -30, -36
OK = 0
PENDING = "pending"  # the device has kept the request, and will `complete` it


class Device(Interface):
    def __init__(self, name: str, command_mask: int = 0xFFFF) -> None:
        super().__init__(name)
        self._commands = COMMANDS[name] = Calls[int, Call]()
        self._command_mask = command_mask
        self._withdraw: Callable[[System, int], bool] = lambda system, request: False

        @self.call(BEGIN_IO, cycles=400)
        def BeginIO(system: System, request: A1[IORequest]) -> Outcome:
            return self._begin(system, request)

        @self.call(ABORT_IO)
        def AbortIO(system: System, request: A1[IORequest]) -> int:
            if not self._withdraw(system, request):
                return -1
            complete(system, request, IOError_.ABORTED)
            return OK

    def command(self, *numbers: int) -> Callable[[F], F]:
        """The function returns an error code, PENDING, or a list of steps that must succeed."""
        return self._commands.declare(numbers, Call)

    def withdrawal(self, function: F) -> F:
        """Declares how a pending request is taken back. It returns whether it was pending."""
        self._withdraw = function
        return function

    def _begin(self, system: System, request: IORequest) -> Outcome:
        request.set(type=NodeType.MESSAGE, error=OK)
        call = self._commands.get(request.command & self._command_mask)
        if call is None:
            system.lacks(f"{self.name} command {request.command}")
            outcome: Outcome = IOError_.NOCMD
        else:
            system.machine.announce(f"{self.name}/{call.name}", {"request": int(request)})
            outcome = call.function(system, call.parameters["request"](system, request))
        if isinstance(outcome, list):
            return [*outcome, succeed(request)]
        if outcome == PENDING:
            request.flags &= ~IOF_QUICK
        else:
            complete(system, request, outcome)
        return None


def complete(system: System, address: int, error: int = OK) -> None:
    request = IORequest(system, address).set(error=error)
    if not request.flags & IOF_QUICK:
        ports.reply(system, request)


@step
def succeed(system: System, request: int) -> None:
    complete(system, request)


def taken_from(queue: list[int], request: int) -> bool:
    was_there = request in queue
    if was_there:
        queue.remove(request)
    return was_there
