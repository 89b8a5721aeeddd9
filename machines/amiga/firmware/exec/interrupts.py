"""Interrupt handlers and servers, and what happens when a program crashes."""

from machines.amiga.firmware.calls import A1, D0, D7, EXEC, trap
from machines.amiga.firmware.exec import allocation, tasks
from machines.amiga.firmware.exec.structures import Interrupt, NodeType, ServerList, Source
from machines.amiga.firmware.system import ADVICE, STACK, System
from machines.amiga.firmware.traps import Trap
from machines.amiga.registers import SET, Register
from machines.core.errors import Fault

SERVED = (Source.PORTS, Source.COPER, Source.VERTB, Source.EXTER, Source.NMI)
FIRST_EXCEPTION, FIRST_AUTOVECTOR, FIRST_TRAP, EXCEPTIONS_END = 2, 25, 32, 48
PRIVILEGE_VIOLATION = 8
DEAD_END = 1 << 31
LATER_PROCESSORS = (3, 4, 11)  # the exceptions that code for one raises on a 68000
EXCEPTIONS = {
    2: "a bus error",
    3: "an address error",
    4: "an illegal instruction",
    5: "a division by zero",
    6: "a failed CHK",
    7: "an overflow",
    8: "a privilege violation",
    10: "an illegal instruction",
    11: "a coprocessor instruction",
}


def install(system: System) -> None:
    rom = system.rom
    for number in range(FIRST_EXCEPTION, EXCEPTIONS_END):
        system.set_long(4 * number, rom["exceptions"] + 4 * number)
    system.set_long(4 * PRIVILEGE_VIOLATION, rom["privilege_violation"])
    for level, number in enumerate(range(FIRST_AUTOVECTOR, FIRST_TRAP), 1):
        system.set_long(4 * number, rom[f"level{level}"])
    for source in Source:
        vector = system.exec.vector(source).set(data=1 << source, code=rom["dismiss_interrupt"])
        if source in SERVED:
            servers = allocation.new(system, ServerList).set(mask=1 << source & ~SET)
            servers.clear()
            vector.set(data=servers, code=rom["run_servers"])
    system.exec.vector(Source.SOFTINT).code = rom["run_soft_interrupts"]
    system.machine.write_custom(Register.INTENA, SET | 1 << Source.INTEN | 1 << Source.SOFTINT)


def new_interrupt(system: System, code: int, data: int, priority: int = 0) -> Interrupt:
    interrupt = allocation.new(system, Interrupt)
    return interrupt.set(type=NodeType.INTERRUPT, priority=priority, code=code, data=data)


def cause(system: System, interrupt: Interrupt) -> None:
    """What the ROM's Cause does, for calls that are served here."""
    if interrupt.type != NodeType.SOFTINT:
        interrupt.type = NodeType.SOFTINT
        system.exec.soft_interrupts.enqueue(interrupt)
        tasks.request_soft_interrupt(system)


@EXEC.call(-162)
def SetIntVector(system: System, source: D0[int], interrupt: A1[Interrupt]) -> int:
    vector = system.exec.vector(source)
    old = vector.node
    if interrupt:
        vector.set(node=interrupt, data=interrupt.data, code=interrupt.code)
    else:
        vector.set(node=0, data=1 << (source & Source.NMI), code=system.rom["dismiss_interrupt"])
    return old


@EXEC.call(-168)
def AddIntServer(system: System, source: D0[int], interrupt: A1[Interrupt]) -> None:
    servers = ServerList(system, system.exec.vector(source).data)
    servers.enqueue(interrupt)
    system.machine.write_custom(Register.INTENA, SET | servers.mask)


@EXEC.call(-174)
def RemIntServer(system: System, source: D0[int], interrupt: A1[Interrupt]) -> None:
    servers = ServerList(system, system.exec.vector(source).data)
    if interrupt in servers.nodes(Interrupt):
        interrupt.remove()
    if not servers.head.successor:
        system.machine.write_custom(Register.INTENA, servers.mask)


@EXEC.call(-108)
def Alert(system: System, number: D7[int]) -> None:
    if number & DEAD_END:
        raise Fault(f"the program gave up with alert {number:08X}")
    system.machine.setup.notify(f"the program raised alert {number:08X}")


@trap(Trap.CRASH)
def crash(system: System) -> None:
    """A task's default trap handler. The exception's number is on top of its frame."""
    stack = system.registers[STACK]
    number = system.long(stack)
    has_long_frame = number < 4
    system.jump(system.long(stack + (14 if has_long_frame else 6)))
    name = f"TRAP #{number - FIRST_TRAP}" if number >= FIRST_TRAP else f"exception {number}"
    cause = EXCEPTIONS.get(number, f"{name}, which it doesn't handle")
    processor = "a 68020, " * (number in LATER_PROCESSORS)
    hint = f"it may need {processor}other memory sizes, or that you {ADVICE}"
    if missing := system.data.dos.missing_file:
        lack = f"it couldn't open {missing!r}, so check that its files are with it"
        hint = f"{lack}; or {hint}" if processor else lack
    raise Fault(f"the program crashed with {cause}; {hint}")


@EXEC.call(-636, cycles=20)
def CacheClearU(system: System) -> None:
    """A 68000 has no caches."""


EXEC.call(-642, cycles=20, name="CacheClearE")(CacheClearU)


@EXEC.call(-648, cycles=20)
def CacheControl(system: System) -> int:
    return 0
