"""Looking at the machine: names, memory, instructions and the stack. No side effects."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from emu.debugger import expressions
from emu.debugger.expressions import SIZES, Value
from emu.debugger.symbols import Symbols
from emu.inspection import Memory, Registers, Spaces
from machines.core.errors import BadUsage
from machines.core.machine import Machine
from machines.core.processor import Flow, Instruction

SPACE_SPELLINGS = {"port": "ports", "io": "ports"}
STACK_DEPTH = 512  # bytes that are searched for return addresses
LONGEST_CALL = 8
BLANKS = (0x00, 0xFF)


@dataclass(frozen=True)
class Frame:
    address: int  # where it goes on
    slot: int  # where on the stack that was found


class Target:
    def __init__(self, machine: Machine[Any]) -> None:
        self.machine = machine
        self.processor = machine.processor
        self.address_parts = machine.processor.address_parts
        self.usual_segments = machine.processor.usual_segments
        self.registers = Registers(machine)
        self.symbols = Symbols(machine)
        self.spaces = Spaces(machine)
        spaces = machine.spaces()
        self._cpu = spaces["cpu"]
        self._bases = {name: space.base for name, space in spaces.items() if space.base is not None}
        board, processor = machine.board, machine.processor
        self.variables: dict[str, Value] = {
            "cycles": lambda: machine.cpu_cycles,
            "frame": lambda: board.frames,
            "line": lambda: machine.beam()[0],
            "column": lambda: machine.beam()[1],
            "slot": lambda: machine.bank_at(processor.location).get("slot", -1),
            "bank": lambda: machine.bank_at(processor.location).get("bank", -1),
            "value": lambda: board.probe.value,
            "address": lambda: board.probe.address,
        }

    def peek(self, address: int) -> int:
        return self._cpu.peek(address % self._cpu.size)

    def poke(self, address: int, value: int) -> None:
        self.spaces["cpu"][address % self._cpu.size] = value

    def as_the_cpu_sees(self, space: str, address: int) -> tuple[str, int]:
        return ("cpu", self._bases[space] + address) if space in self._bases else (space, address)

    def regions(self, space: str) -> list[tuple[int, bytes]]:
        """What is worth searching, each with its address: of a vast address space, the RAM."""
        bases = self._bases if space == "cpu" and self._bases else {space: 0}
        return sorted((base, self.spaces[name][:]) for name, base in bases.items())

    def read(self, space: str, address: int, length: int, most_peeked: int) -> bytes:
        """Quickly: a range of the CPU's that isn't within plain RAM is cut short."""
        for name, base in self._bases.items() if space == "cpu" else ():
            if base <= address <= base + len(self.spaces[name]) - length:
                return self.spaces[name][address - base : address - base + length]
        length = min(length, most_peeked) if space == "cpu" else length
        return self.spaces[space][address : address + length]

    # Expressions

    def flag_mask(self, name: str) -> int | None:
        """For "flags.z", and "zf" too."""
        masks = {key.removesuffix("f"): mask for key, mask in self.processor.flag_masks.items()}
        found = re.fullmatch(r"flags\.(\w)f?|(\w)f", name.lower())
        return masks.get(found[1] or found[2]) if found else None

    def variable(self, name: str) -> Value | None:
        """A register goes before a symbol, and a symbol before anything else."""
        lower, get = name.lower(), self.processor.get
        if lower in self.processor.widths:
            return lambda: get(lower)
        if self.symbols.awaits_program(name):
            return lambda: self.symbols[name]
        if name in self.symbols:
            address = self.symbols[name]
            return lambda: address
        if mask := self.flag_mask(name):
            return lambda: int(get(self.processor.flags_register) & mask != 0)
        return self.variables.get(lower)

    def memory(self, name: str) -> tuple[Memory, int]:
        """The memory and the width that `name[...]` reads."""
        space = "cpu" if name in SIZES else SPACE_SPELLINGS.get(name, name)
        return self.spaces[space], SIZES.get(name, 1)

    def reader(self, name: str) -> Callable[[int], int]:
        memory, size = self.memory(name)
        order = self.processor.byte_order
        return lambda at: int.from_bytes(
            [memory[(at + n) % len(memory)] for n in range(size)], order
        )

    def evaluate(self, text: str | int, is_pointer: bool = False) -> int:
        return text if isinstance(text, int) else expressions.parse(text, self, is_pointer)()

    def place(self, text: str | int) -> tuple[str, int]:
        """The space and the address of "vram:$1800", or of a plain expression."""
        prefix, _, rest = str(text).partition(":")
        space = SPACE_SPELLINGS.get(prefix.strip().lower(), prefix.strip().lower())
        if not rest or space not in (*self.spaces, "ports", "vram"):
            space, rest = "cpu", str(text).strip().removeprefix("*")
        address, size = self.evaluate(rest, space == "cpu"), len(self.spaces[space])
        if not 0 <= address < size:
            raise BadUsage(f"{address:#x} is outside {space} memory, which ends at {size - 1:#x}")
        return space, address

    def address(self, text: str | int) -> int:
        space, address = self.place(text)
        if space != "cpu":
            raise BadUsage(f"code runs in the CPU's memory, not in {space}")
        return address

    # Code

    def name(self, address: int) -> str:
        """Such as "4010 <main+3>"."""
        symbol = self.symbols.describe(address)
        return self.processor.format_address(address) + (f" <{symbol}>" if symbol else "")

    def data_name(self, space: str, address: int) -> str:
        if space != "cpu":
            return f"{space}:${address:x}"
        symbol = self.symbols.describe(address)
        return self.processor.format_data_address(address) + (f" <{symbol}>" if symbol else "")

    def call_names(self) -> Iterator[str]:
        """Of the firmware, whether it serves them in Python or as guest code."""
        yield from self.machine.entry_points().values()
        yield from self.machine.call_names()

    def instruction(self, address: int) -> Instruction:
        """With a symbol in place of the address that it names."""
        found = self.processor.disassemble(self.peek, address % self._cpu.size)
        if found.target is not None and found.target_text:
            name, distance = self.symbols.nearest(found.target) or ("", 1)
            if distance == 0:
                before, _, after = found.text.rpartition(found.target_text)
                return replace(found, text=before + name + after)
        return found

    def _follows_a_call(self, address: int) -> bool:
        if self.peek(address - 1) == self.peek(address) in BLANKS:
            return False  # unused memory reads as RST on a Z80, and as BRK on a 65816
        before = (
            (length, self.processor.disassemble(self.peek, address - length))
            for length in range(1, min(LONGEST_CALL, address) + 1)
        )
        return any(found.flow is Flow.CALL and found.length == length for length, found in before)

    def stacked(self) -> Iterator[Frame]:
        """Everything on the stack that a return could lead to, from the top."""
        top, step = self.processor.stack_location, self.processor.stack_alignment
        stack = bytes(self.peek(top + n) for n in range(STACK_DEPTH + 4))
        for depth in range(0, min(STACK_DEPTH, self._cpu.size - top), step):
            for address in self.processor.return_addresses(stack[depth : depth + 4]):
                if address < self._cpu.size:
                    yield Frame(address, top + depth)

    def backtrace(self) -> list[Frame]:
        """Those entries that lead to just after a call. Some may be stale."""
        frames: dict[int, Frame] = {}
        for frame in self.stacked():
            if frame.slot not in frames and self._follows_a_call(frame.address):
                frames[frame.slot] = frame
        return list(frames.values())
