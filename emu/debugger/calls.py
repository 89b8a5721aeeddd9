"""Calling one of the guest's routines from Python."""

from collections.abc import Mapping
from dataclasses import dataclass

from emu.debugger.engine import Engine
from machines.core.errors import Fault

LONGEST_CALL = 60  # emulated seconds


@dataclass(frozen=True)
class Return:
    """A routine's registers as it returned, also as `result["hl"]`, and the cycles that it took."""

    registers: Mapping[str, int]
    cycles: int

    def __getitem__(self, register: str) -> int:
        return self.registers[register.lower()]


def call(engine: Engine, routine: str | int, arguments: Mapping[str, int]) -> Return:
    target, machine = engine.target, engine.session.machine
    processor, registers = target.processor, target.registers
    address, before = target.address(routine), dict(registers)
    if machine.status.fault:
        raise Fault(f"the machine has stopped {machine.status.fault}")
    exit_code, machine.status.exit_code = machine.status.exit_code, None
    try:
        name, bits, masked = processor.interrupt_mask
        registers[name] = registers[name] & ~bits | masked
        for name, value in arguments.items():
            registers[name] = value
        stack, started = processor.stack_location, machine.cpu_cycles
        back = engine.return_to(processor.call(address, target.poke), stack)
        pause = engine.resume(LONGEST_CALL, [back], only=True)
        if back not in engine.hit:
            cause = machine.status.fault or {"exit": "the guest exited"}.get(
                pause.reason, "time ran out"
            )
            raise Fault(f"{routine} didn't return: {cause}")
        return Return(dict(registers), machine.cpu_cycles - started)
    finally:
        if not machine.status.fault:
            machine.edits += 1
            machine.status.exit_code = exit_code
            for name in (*processor.widths, "pc"):
                if processor.get(name) != before[name]:
                    processor.set(name, before[name])
