"""A CPU as the debugger and scripts see it. Each CPU package has a subclass."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

Peek = Callable[[int], int]  # the byte at a linear address, without side effects


class Flow(enum.Enum):
    ONWARD = enum.auto()
    JUMP = enum.auto()
    CALL = enum.auto()  # software interrupts too
    RETURN = enum.auto()


@dataclass(frozen=True)
class Instruction:
    text: str  # lower case, as the CPU's usual assembler reads it
    length: int
    flow: Flow = Flow.ONWARD
    target: int | None = None  # the linear address that the operand names, where it is plain
    target_text: str = ""  # how `text` spells that address, so a symbol can take its place


@dataclass(frozen=True)
class GdbTarget:
    architecture: str
    feature: str
    # In gdb's order: its name, ours ("" for one that this CPU lacks), and the bits it expects.
    registers: tuple[tuple[str, str, int], ...]


class Processor(ABC):
    name: ClassVar[str]
    byte_order: ClassVar[Literal["little", "big"]]
    address_bits: ClassVar[int]
    # Every register's width in bits by lower-case name, with "pc" and "sp", halves and pairs.
    widths: ClassVar[Mapping[str, int]]
    # Those that a register dump shows, in order.
    shown: ClassVar[tuple[str, ...]]
    arguments: ClassVar[tuple[str, ...]]  # those in which firmware calls take theirs
    flags_register: ClassVar[str]
    flag_masks: ClassVar[Mapping[str, int]]
    gdb: ClassVar[GdbTarget]
    # The register, the bits in it, and the value that keeps interrupts out.
    interrupt_mask: ClassVar[tuple[str, int, int]]
    # Where an address is written in two parts: the sign between them, and the first one's shift.
    address_parts: ClassVar[tuple[str, int] | None] = None
    # The first part of an address that begins with one of these registers.
    usual_segments: ClassVar[Mapping[str, str]] = {}
    stack_alignment: ClassVar[int] = 2

    @abstractmethod
    def get(self, register: str) -> int: ...

    @abstractmethod
    def set(self, register: str, value: int) -> None:
        """`value` fits the register. Setting "pc" also wakes a halted CPU."""

    @abstractmethod
    def disassemble(self, peek: Peek, address: int) -> Instruction:
        """In the CPU's present mode, where instructions depend on one."""

    @abstractmethod
    def call(self, address: int, poke: Callable[[int, int], None]) -> int:
        """Enter a subroutine as if called from here. Returns the linear address it returns to."""

    @property
    def location(self) -> int:
        """The linear address of the next instruction."""
        return self.get("pc")

    @property
    def stack_location(self) -> int:
        return self.get("sp")

    def return_addresses(self, stacked: bytes) -> tuple[int, ...]:
        """Where a return could lead, with these four bytes on top of the stack."""
        size = 2 if self.address_bits == 16 else 4
        return (int.from_bytes(stacked[:size], self.byte_order),)

    def format_address(self, address: int) -> str:
        return f"{address:0{self.address_bits // 4}x}"

    def format_data_address(self, address: int) -> str:
        return self.format_address(address)
