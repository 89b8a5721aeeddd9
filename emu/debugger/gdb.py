"""A stub for gdb's remote protocol, on loopback only."""

import re
import select
import socket
from collections.abc import Callable
from xml.sax.saxutils import quoteattr

from emu import messages
from emu.debugger.commands import Shell
from emu.debugger.engine import Pause
from emu.debugger.stops import WATCHES, Kind, Stop
from machines.core.errors import BadUsage, Error

LARGEST_PACKET = 0x4000
INTERRUPT = b"\x03"
FEATURES = (
    f"PacketSize={LARGEST_PACKET:x};qXfer:features:read+;swbreak+;ReverseStep+;ReverseContinue+"
)
STOP_KINDS = {"0": Kind.BREAK, "1": Kind.BREAK, "2": Kind.WRITE, "3": Kind.READ, "4": Kind.ACCESS}
WATCH_NAMES = {Kind.WRITE: "watch", Kind.READ: "rwatch", Kind.ACCESS: "awatch"}
SIGINT, SIGILL, SIGTRAP = 2, 4, 5
POINTER_TYPES = {"pc": "code_ptr", "sp": "data_ptr"}
HEX = "([0-9a-fA-F]+)"


class Stub:
    """Answers packets. It knows no socket."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._engine = shell, shell.engine
        self._target, self._processor = shell.engine.target, shell.engine.target.processor
        self._stops: dict[tuple[str, str, str], int] = {}
        self.is_done = False
        self._answers: dict[str, Callable[..., str]] = {
            r"\?": lambda: f"S{SIGTRAP:02x}",
            r"qSupported.*": lambda: FEATURES,
            r"qAttached.*": lambda: "1",
            r"H.*": lambda: "OK",
            rf"qXfer:features:read:target\.xml:{HEX},{HEX}": self._description,
            r"qRcmd,(\w*)": self._monitor,
            r"g": lambda: "".join(map(self._register, range(len(self._processor.gdb.registers)))),
            rf"G{HEX}": self._set_registers,
            rf"p{HEX}": lambda number: self._register(int(number, 16)),
            rf"P{HEX}={HEX}": lambda number, value: self._set_register(int(number, 16), value),
            rf"m{HEX},{HEX}": self._read,
            rf"M{HEX},{HEX}:(\w*)": self._write,
            rf"([Zz])([0-4]),{HEX},{HEX}.*": self._change_stop,
            r"c|C\w\w": self._continue,
            r"s|S\w\w": lambda: self._reply(self._engine.step()),
            r"bs": lambda: self._reply(self._engine.reverse_step()),
            r"bc": lambda: self._reply(self._engine.reverse_resume()),
            r"D.*|k|vKill.*": self._leave,
        }

    def answer(self, packet: str) -> str:
        """Empty for what isn't supported, as the protocol asks."""
        for pattern, answer in self._answers.items():
            if found := re.fullmatch(pattern, packet):
                try:
                    return answer(*found.groups())
                except (Error, ValueError, IndexError):
                    return "E01"
        return ""

    def _leave(self) -> str:
        self.is_done = True
        return "OK"

    def _description(self, offset: str, length: str) -> str:
        gdb = self._processor.gdb
        registers = "".join(
            f'<reg name={quoteattr(name)} bitsize="{bits}" '
            f'type="{"i387_ext" if bits == 80 else POINTER_TYPES.get(own, "int")}"/>'
            for name, own, bits in gdb.registers
        )
        whole = (
            f'<?xml version="1.0"?><target version="1.0"><architecture>{gdb.architecture}'
            f'</architecture><feature name="{gdb.feature}">{registers}</feature></target>'
        )
        rest = whole[int(offset, 16) :]
        return ("m" if len(rest) > int(length, 16) else "l") + rest[: int(length, 16)]

    def _monitor(self, digits: str) -> str:
        lines: list[str] = []
        try:
            self._shell.execute(bytes.fromhex(digits).decode(), lines.append)
        except Error as error:
            lines.append(str(error))
        text = "".join(messages.printable(line) + "\n" for line in lines)
        return text.encode()[: LARGEST_PACKET // 2].hex() or "OK"

    def _register(self, number: int) -> str:
        _, own, bits = self._processor.gdb.registers[number]
        value = self._processor.get(own) if own else 0
        return value.to_bytes(bits // 8, self._processor.byte_order).hex()

    def _set_register(self, number: int, digits: str) -> str:
        own = self._processor.gdb.registers[number][1]
        if own and digits.lower() != self._register(number):
            self._target.registers[own] = int.from_bytes(
                bytes.fromhex(digits), self._processor.byte_order
            )
        return "OK"

    def _set_registers(self, digits: str) -> str:
        for number, (_, _, bits) in enumerate(self._processor.gdb.registers):
            value, digits = digits[: bits // 4], digits[bits // 4 :]
            if len(value) == bits // 4:
                self._set_register(number, value)
        return "OK"

    def _read(self, address: str, length: str) -> str:
        start, count = int(address, 16), min(int(length, 16), LARGEST_PACKET // 2)
        return self._target.spaces["cpu"][start : start + count].hex() or "E01"

    def _write(self, address: str, length: str, digits: str) -> str:
        start = int(address, 16)
        self._target.spaces["cpu"][start : start + int(length, 16)] = bytes.fromhex(digits)
        return "OK"

    def _change_stop(self, change: str, kind: str, address: str, length: str) -> str:
        stops, key = self._engine.stops, (kind, address, length)
        stops.listed.pop(self._stops.pop(key, 0), None)
        if change == "Z":
            first = self._target.address(int(address, 16))
            stop = Stop(
                STOP_KINDS[kind], self._target.name(first), first, min(int(length, 16), 1 << 24)
            )
            self._stops[key] = stops.add(stop).number
        return "OK"

    def _continue(self) -> str:
        while (pause := self._engine.resume()).reason == "time":
            pass
        return self._reply(pause)

    def _reply(self, pause: Pause) -> str:
        if pause.reason == "exit":
            return f"W{(self._engine.session.machine.status.exit_code or 0) & 0xFF:02x}"
        if pause.reason == "start":
            return f"T{SIGTRAP:02x}replaylog:begin;"
        for stop in self._engine.hit:
            if stop.kind in WATCHES:
                return f"T{SIGTRAP:02x}{WATCH_NAMES[stop.kind]}:{stop.first:x};"
            if stop.kind is Kind.BREAK:
                return f"T{SIGTRAP:02x}swbreak:;"
        return f"S{ {'interrupt': SIGINT, 'fault': SIGILL}.get(pause.reason, SIGTRAP):02x}"


def _checksum(payload: bytes) -> bytes:
    return b"%02x" % (sum(payload) & 0xFF)


def converse(
    shell: Shell, connection: socket.socket, idle: Callable[[], bool] | None = None
) -> None:
    """Until gdb detaches or hangs up. `idle` is called meanwhile; False from it ends this."""
    stub, received = Stub(shell), bytearray()

    def receive(timeout: float | None) -> None:
        if select.select([connection], [], [], timeout)[0]:
            data = connection.recv(LARGEST_PACKET)
            received.extend(data)
            stub.is_done = not data or len(received) > 4 * LARGEST_PACKET
            shell.engine.is_interrupted = stub.is_done or data.endswith(INTERRUPT)

    shell.engine.session.on_slice.append(lambda: receive(0))
    while not stub.is_done and (idle is None or idle()):
        receive(0 if idle else None)
        while found := re.search(rb"\$([^$#]*)#(..)", received, re.DOTALL):
            payload, checksum, end = found[1], found[2].lower(), found.end()
            shell.engine.is_interrupted = INTERRUPT in received[end:]
            del received[:end]
            connection.sendall(b"+" if checksum == _checksum(payload) else b"-")
            if checksum == _checksum(payload):
                reply = stub.answer(payload.decode("latin-1")).encode()
                connection.sendall(b"$" + reply + b"#" + _checksum(reply))


def serve(shell: Shell, port: int, idle: Callable[[], bool] | None = None) -> None:
    try:
        server = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise BadUsage(f"port {port} can't be used ({error}); choose another") from None
    with server:
        messages.notify(f"waiting for gdb: target remote 127.0.0.1:{server.getsockname()[1]}")
        while idle and not select.select([server], [], [], 0)[0]:
            if not idle():
                return
        connection, _ = server.accept()
    with connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            converse(shell, connection, idle)
        except ConnectionError:
            messages.notify("gdb hung up")
