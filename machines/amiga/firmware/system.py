"""The firmware as the machine sees it, and the dispatch of its traps."""

import importlib
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from machines.amiga.firmware import calls, catalogue, plan, rom
from machines.amiga.firmware.exec.structures import ABS_EXEC_BASE, ExecBase, Task
from machines.amiga.firmware.memory import FAST_START, LONG_MASK, ROM_START, SLOW_START, Memory
from machines.amiga.firmware.state import Data, Suspended
from machines.amiga.firmware.traps import Trap
from machines.amiga.registers import Register
from machines.core import steps
from machines.core.errors import Fault, Unimplemented

if TYPE_CHECKING:
    from machines.amiga.machine import AmigaMachine

STACK = 15
ADVICE = "supply a Kickstart with --set firmware=ROM"
# A longer charge would hold interrupts up, so the ROM counts it down instead.
LONGEST_PAUSE = 1500
DELAY_LOOP_CYCLES = 34
BLITTING = 0x4240  # in DMACONR: busy, and able to finish


class System(Memory):
    def __init__(self, machine: "AmigaMachine") -> None:
        self.machine = machine
        self.board = board = machine.board
        self.cpu = board.cpu
        self.registers = board.cpu.r
        ram = [
            (0, board.chip[: board.chip_size]),
            (FAST_START, board.fast[: board.fast_size]),
            (SLOW_START, board.slow[: board.slow_size]),
        ]
        super().__init__(ram, (ROM_START, board.rom))
        self.image = rom.image()
        self.data = machine.keep("firmware", Data())
        self.plan = plan.make(machine)
        self.rom = rom.Directory(Memory([], (rom.START, memoryview(self.image))))
        self.caches: dict[Any, Any] = {}  # never more than a faster way to the same answer
        self.trap = 0  # the one being served
        self._agenda: steps.Agenda = []
        self._debt = 0

    # What the machine calls

    def serve(self, trap: int) -> None:
        if trap == Trap.RESUME:
            self._resume()
            return
        call = calls.CALLS.get(trap) or self._find(trap)
        self.trap, self._agenda, self._debt = trap, [], call.cycles
        if call.blits and self.machine.read_custom(Register.DMACONR) & BLITTING == BLITTING:
            self.push(self.rom.gate(trap))
            self.jump(self.rom["graphics.library/WaitBlit"])
            return
        self._advance(None)

    def reset(self) -> None:
        self.set_long(ABS_EXEC_BASE, 0)  # so that nothing survives in the reset vectors

    def disk_changed(self) -> None:
        if "input.device" in self.data.bases:
            from machines.amiga.firmware.devices.input import notice_disk_change

            notice_disk_change(self)

    def restored(self) -> None:
        self.rom = rom.Directory(self)
        self.caches.clear()
        for name in ("rom", *self.data.bases):  # their steps may be on an agenda
            calls.load(catalogue.BY_NAME[name])

    def text(self) -> str:
        if "intuition.library" not in self.data.bases:
            return ""
        from machines.amiga.firmware.intuition.reading import visible_text

        return visible_text(self)

    def symbols(self) -> Mapping[str, int]:
        for part in catalogue.PARTS:
            calls.load(part)
        gates = {call.name: self.rom.gate(trap) for trap, call in sorted(calls.CALLS.items())}
        routines = {name.rpartition("/")[2]: address for name, address in self.rom.items()}
        return gates | routines | self.data.symbols

    def call_names(self) -> Iterator[str]:
        for part in catalogue.PARTS:
            calls.load(part)
        yield from (call.name for call in calls.CALLS.values())
        for device, commands in calls.COMMANDS.items():
            yield from (f"{device}/{call.name}" for call in commands.values())

    # Dispatch

    def _find(self, trap: int) -> calls.LibraryCall:
        if trap >= catalogue.TRAPS:
            raise Fault(f"the program jumped into the firmware's data; {ADVICE}")
        part, _ = catalogue.vector_of(trap)
        calls.load(part)
        if trap == Trap.PACKET:
            calls.load(catalogue.BY_NAME["dos.library"])
        if trap not in calls.CALLS:
            raise Unimplemented(catalogue.name_of(trap), ADVICE)
        return calls.CALLS[trap]

    def invoke(self) -> steps.Outcome:
        """Begin the call being served, with the registers as they are."""
        call, registers = calls.CALLS[self.trap], self.registers
        arguments = [read(self, registers[number]) for number, read in call.readers]
        if self.machine.on_call and self.trap >= catalogue.PARTS[0].vectors:
            self.machine.announce(call.name, dict(zip(call.parameters, arguments, strict=True)))
        return call.function(self, *arguments)

    def _resume(self) -> None:
        waiting = self.data.suspended.pop(self.registers[STACK], None)
        if waiting is None:
            raise Fault("the program returned to the firmware with its stack out of place")
        result = self.registers[0]
        for number, value in enumerate(waiting.registers):
            self.registers[number] = value
        self.trap, self._agenda, self._debt = waiting.trap, waiting.agenda, 0
        self._advance(result)

    def _advance(self, awaited: int | None) -> None:
        try:
            result = self.invoke() if awaited is None else awaited
            if self._agenda or isinstance(result, steps.Step | list):
                result = steps.advance(self, self._agenda, result)
        except calls.OutOfMemory:
            result = 0
        if result is not None and result is not steps.SUSPEND:
            self._answer(result & LONG_MASK)
        if self._debt > LONGEST_PAUSE:
            self.push(self.cpu.pc)
            self.push(self._debt // DELAY_LOOP_CYCLES)
            self.jump(self.rom["delay"])
        else:
            self.board.cycles += self._debt

    def _answer(self, result: int) -> None:
        cpu = self.cpu
        self.registers[0] = result
        cpu.z, cpu.n, cpu.v, cpu.c = result == 0, result >= 1 << 31, False, False
        if self.trap in _DOS_TRAPS:
            self.registers[1] = result  # programs rely on BCPL's result register

    # What calls use

    def suspend(self, address: int) -> None:
        """Enter a guest subroutine, whose return resumes the agenda."""
        saved = self.registers[:STACK].tolist()
        self.data.suspended[self.registers[STACK]] = Suspended(self._agenda, saved, self.trap)
        self.push(self.rom.gate(Trap.RESUME))
        self.jump(address)

    def jump(self, address: int) -> None:
        self.cpu.pc = address

    def push(self, value: int) -> None:
        self.registers[STACK] = self.registers[STACK] - 4 & LONG_MASK
        self.set_long(self.registers[STACK], value)

    def spend(self, cycles: int) -> None:
        self._debt += cycles

    def lacks(self, what: str) -> None:
        """Name something that the guest is told it can't have, and may do without."""
        if what not in self.machine.status.unimplemented:
            self.machine.status.unimplemented.append(what)
            self.machine.setup.notify(f"{what} isn't built in; if the program needs it, {ADVICE}")

    def base(self, name: str) -> int:
        """The base of a built-in part, which is made when it is first wanted."""
        if name not in self.data.bases:
            importlib.import_module(f"{__package__}.exec.libraries").build(self, name)
        return self.data.bases[name]

    @property
    def memory(self) -> Memory:
        return self

    @property
    def exec(self) -> ExecBase:
        return ExecBase(self, self.data.bases["exec.library"])

    @property
    def task(self) -> Task:
        return self.exec.this_task

    @property
    def is_pal(self) -> bool:
        return self.machine.setup.options.get("video") != "ntsc"


_DOS_TRAPS = range(catalogue.trap_of("dos.library", -6), catalogue.trap_of("diskfont.library", -6))
