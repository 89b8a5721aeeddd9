import re
import shutil
import socket
import subprocess
import sys
from threading import Thread
from xml.etree import ElementTree

import pytest

from emu.debugger import gdb
from tests.emu.helpers import ROOT
from tests.emu.scenario import FOLDER, SYMBOLS, every_machine, program, started


class Client:
    def __init__(self, shell):
        self.socket, far_end = socket.socketpair()
        self.socket.settimeout(60)
        self.stub = Thread(target=gdb.converse, args=(shell, far_end), daemon=True)
        self.stub.start()

    def send(self, packet):
        self.socket.sendall(f"${packet}#{sum(packet.encode()) % 256:02x}".encode())

    def reply(self):
        received = b""
        while not (found := re.fullmatch(rb"\+?\$(.*)#(..)", received)):
            received += self.socket.recv(65536)
        assert int(found[2], 16) == sum(found[1]) % 256
        return found[1].decode()

    def ask(self, packet):
        self.send(packet)
        return self.reply()


@every_machine
def test_the_protocol(name):
    machine = started(name)
    client, symbols = Client(machine.debugger._shell), machine.debugger.symbols
    order = machine._session.machine.processor.byte_order
    description = ElementTree.fromstring(client.ask("qXfer:features:read:target.xml:0,3fff")[1:])
    registers = list(description.iter("reg"))
    number = [register.get("type") for register in registers].index("code_ptr")

    def pc():
        return int.from_bytes(bytes.fromhex(client.ask(f"p{number:x}")), order)

    assert 4 * len(client.ask("g")) == sum(int(register.get("bitsize")) for register in registers)
    assert client.ask(f"Z0,{symbols['store']:x},1") == "OK"
    assert client.ask("c") == "T05swbreak:;" and pc() == symbols["store"]
    assert client.ask("s") == "S05" and pc() > symbols["store"]
    assert client.ask("bs") == "S05" and pc() == symbols["store"]
    assert (
        client.ask(f"z0,{symbols['store']:x},1")
        == client.ask(f"Z2,{symbols['counter']:x},2")
        == "OK"
    )
    assert client.ask("c") == f"T05watch:{symbols['counter']:x};"
    assert client.ask(f"M{symbols['counter']:x},2:beef") == "OK"
    assert client.ask(f"m{symbols['counter']:x},2") == "beef"
    assert bytes.fromhex(client.ask("qRcmd," + b"print 6*7".hex())) == b"42 ($2a)\n"
    assert (client.ask("p99"), client.ask("mfffffffff,1"), client.ask("vUnknown")) == (
        "E01",
        "E01",
        "",
    )
    client.ask(f"z2,{symbols['counter']:x},2")
    client.send("c")
    client.socket.sendall(b"\x03")
    assert client.reply() == "S02"
    client.socket.sendall(b"$g#00")
    assert client.socket.recv(1) == b"-"
    assert client.ask("D") == "OK"
    client.stub.join(60)
    assert not client.stub.is_alive()


@pytest.mark.skipif(not shutil.which("gdb-multiarch"), reason="needs gdb-multiarch")
@pytest.mark.parametrize(
    ("name", "order", "store"), [("pc", "little", "mov"), ("amiga", "big", "movew")]
)
def test_with_gdb_itself(name, order, store, tmp_path):
    symbols = started(name).debugger.symbols
    (tmp_path / "script").write_text("continue 2")
    words = ["debug", program(name), "--symbols", FOLDER / SYMBOLS[name], "--gdb", "0"]
    command = [sys.executable, "-m", "emu", *words, "--script", tmp_path / "script"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=-1, text=True
    ) as stub:
        try:
            address = next(line for line in stub.stderr if "waiting for gdb" in line).split()[-1]
            assert address.startswith("127.0.0.1:")
            lines = [
                f"set endian {order}",
                f"target remote {address}",
                f"break *{symbols['count']}",
            ]
            lines += [
                "continue",
                f"set *(short *){symbols['counter']} = 0x1233",
                "stepi 2",
                "x/i $pc",
            ]
            lines += [
                "stepi",
                f"x/hx {symbols['counter']}",
                "reverse-stepi",
                "print/d $pc",
                "detach",
            ]
            options = [word for line in lines for word in ("-ex", line)]
            done = subprocess.run(
                ["gdb-multiarch", "-nx", "-batch", *options],
                capture_output=True,
                text=True,
                timeout=120,
            )
            assert stub.wait(60) == 0
        finally:
            stub.kill()
    assert "Breakpoint 1, " in done.stdout, done.stderr
    assert re.search(rf"=> {symbols['store']:#x}:\s+{store}\s", done.stdout)
    assert "0x1234" in done.stdout and f"$1 = {symbols['store']}" in done.stdout
