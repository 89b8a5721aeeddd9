"""The PC beside DOSBox's interpreter, on the same programs.

DOSBox keeps no 8088 timing, so both sides' speeds are the seconds that the work takes a 4.77 MHz
PC, for each second of CPU time. Their ratio is that of instructions per second.
"""

import functools
import shutil
import struct
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import emu
from benchmarks import measure

CONFIGURATION = """
[dosbox]
machine=cga
[cpu]
core=normal
cycles=fixed 1000000
[mixer]
nosound=true
[midi]
mididevice=none
[autoexec]
mount c "{folder}"
c:
{command}
exit
"""
LOOP = bytes.fromhex(
    "b950c3 be0020"  # outer: mov cx,50000; mov si,2000h
    "01c8 31c3 891c"  # inner: add ax,cx; xor bx,ax; mov [si],bx
    "8b5402 d1e2 50 5f"  # mov dx,[si+2]; shl dx,1; push ax; pop di
    "43 39d0 e2ee"  # inc bx; cmp ax,dx; loop inner
    "4d 75e5"  # dec bp; jnz outer
    "b8004c cd21"  # mov ax,4C00h; int 21h
)
ROUTINE = """\
r{n} proc near
 mov cx,{n}
l{n}: mov ax,[bx+{n}]
 add ax,word ptr table[si]
 twice dx
 loop l{n}
 ret
r{n} endp
"""


def assembler_source(routines: int) -> bytes:
    start = "twice macro r\n shl r,1\n endm\nc segment\n assume cs:c,ds:c\ntable dw 8 dup(0)\n"
    body = "".join(ROUTINE.format(n=n) for n in range(routines))
    return f"{start}{body}c ends\n end\n".replace("\n", "\r\n").encode()


def _loop(folder: Path, amount: int) -> list[str]:
    (folder / "loop.com").write_bytes(struct.pack("<BH", 0xBD, amount) + LOOP)  # mov bp,amount
    return ["loop.com"]


def _masm(folder: Path, amount: int) -> list[str]:
    shutil.copy(measure.corpus_file("pc/msdos2-masm.exe"), folder / "masm.exe")
    (folder / "a.asm").write_bytes(assembler_source(amount))
    return ["masm.exe", "a;"]


@dataclass(frozen=True)
class Work:
    name: str
    prepare: Callable[[Path, int], list[str]]  # writes the files, and gives the command
    amount: int  # a run with an amount of 1 is subtracted


WORKS = (Work("`loop.asm`", _loop, 401), Work("MASM, 8,000 lines", _masm, 1000))


def _our_run(work: Work, amount: int) -> tuple[float, float]:
    """Emulated seconds and CPU seconds."""
    with tempfile.TemporaryDirectory() as folder:
        program, *arguments = work.prepare(Path(folder), amount)
        machine = emu.open(Path(folder, program), args=" ".join(arguments))
        started = time.process_time()
        if machine.run(seconds=100_000).exit_code != 0:
            raise SystemExit(f"{program} failed: {machine.output}")
        return machine.seconds, time.process_time() - started


@functools.cache
def _emulated_seconds(work: Work) -> float:
    return _our_run(work, work.amount)[0] - _our_run(work, 1)[0]


def ours(work: Work) -> float:
    return _emulated_seconds(work) / (_our_run(work, work.amount)[1] - _our_run(work, 1)[1])


def _peer_cost(work: Work, amount: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = " ".join(work.prepare(Path(folder), amount))
        configuration = Path(folder, "conf")
        configuration.write_text(CONFIGURATION.format(folder=folder, command=command))
        return measure.cpu_seconds(
            ["dosbox", "-conf", str(configuration)],
            {"HOME": folder, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        )


def peer(work: Work) -> float:
    return _emulated_seconds(work) / (_peer_cost(work, work.amount) - _peer_cost(work, 1))


def sopwith() -> float:
    machine = emu.open(measure.corpus_file("pc/sopwith1.zip"))
    machine.run(seconds=1)
    machine.type("c")
    machine.run(seconds=8)
    machine.type("xxxx,")
    return measure.our_speed(machine, 20, presenting=True)


def main() -> None:
    arguments = measure.argument_parser(__doc__).parse_args()
    comparisons = [
        measure.Comparison(
            work.name,
            functools.partial(ours, work),
            functools.partial(peer, work) if shutil.which("dosbox") else None,
            1.0,
        )
        for work in WORKS
    ]
    measure.report("DOSBox", comparisons, arguments)
    if arguments.only in "Sopwith":
        speeds = sorted(sopwith() for _ in range(arguments.repeats))
        print(f"\nSopwith in flight, with picture and sound: {speeds[len(speeds) // 2]:.1f} ×")


if __name__ == "__main__":
    main()
