"""From reset to a disk's boot block, or to AmigaDOS."""

from machines.amiga.cia_wiring import E_CLOCK
from machines.amiga.firmware import catalogue, flow
from machines.amiga.firmware.calls import trap
from machines.amiga.firmware.devices.structures import Command
from machines.amiga.firmware.dos.structures import Process
from machines.amiga.firmware.exec import allocation, interrupts, libraries, ports, tasks
from machines.amiga.firmware.exec.structures import (
    ABS_EXEC_BASE,
    ExecBase,
    IOStdReq,
    List,
    Memf,
    MemHeader,
    NodeType,
)
from machines.amiga.firmware.memory import SLOW_START
from machines.amiga.firmware.state import Data
from machines.amiga.firmware.system import STACK, System
from machines.amiga.firmware.traps import Trap
from machines.core.errors import Fault
from machines.core.steps import Outcome, step
from machines.formats import adf

VECTORS_END = 0x400
SYSTEM_STACK, BOOT_STACK = 0x1800, 0x1000
# Where Kickstart 1.3 reads the boot block to on an expanded machine. Loaders count on being
# able to use what lies below.
BOOT_BLOCK_ADDRESS = 0x1558
CHIP_PRIORITY, SLOW_PRIORITY, FAST_PRIORITY = -10, 0, 5
QUANTUM = 4  # frames
SYSTEM_SIGNALS, SYSTEM_TRAPS = 0xFFFF, 0x8000
LISTS = (
    "memory", "resources", "devices", "interrupts", "libraries", "ports", "ready", "waiting",
    "soft_interrupts", "semaphores",
)  # fmt: skip
STARTED = (
    "ciaa.resource", "ciab.resource", "graphics.library", "timer.device", "input.device",
    "keyboard.device", "gameport.device", "trackdisk.device", "potgo.resource", "disk.resource",
    "misc.resource",
)  # fmt: skip


@trap(Trap.COLD_START)
def cold_start(system: System) -> None:
    old = ExecBase(system, system.long(ABS_EXEC_BASE))
    cool_capture = old.cool_capture if old.complement == old ^ 0xFFFFFFFF else 0
    vars(system.data).update(vars(Data()))
    system.caches.clear()
    _make_exec(system)
    system.exec.cool_capture = cool_capture
    interrupts.install(system)
    process = tasks.prepare(system, Process, "Initial CLI", 0, BOOT_STACK)
    system.exec.this_task = process
    for name in STARTED:
        system.base(name)
    tasks.AddTask(system, process, system.rom.gate(Trap.BOOT), 0)
    system.registers[STACK] = system.exec.system_stack_upper
    system.jump(system.rom["dispatch"])


def _make_exec(system: System) -> None:
    """As with Kickstart, exec takes the bottom and top of slow memory, or else of chip memory."""
    regions = {start: (start or VECTORS_END, start + len(view)) for start, view in system.ram}
    chip_end, home = regions[0][1], SLOW_START if SLOW_START in regions else 0
    bottom, top = regions[home]
    below = catalogue.BY_NAME["exec.library"].vectors * catalogue.VECTOR
    base = ExecBase(system, bottom + below).erase()
    regions[home] = base + ExecBase.SIZE, top - SYSTEM_STACK
    system.data.bases["exec.library"] = int(base)
    system.write(0, bytes(VECTORS_END))
    system.set_long(ABS_EXEC_BASE, base)
    for name in LISTS:
        List(system, base.address_of(name)).clear()
    for start, (lower, upper) in regions.items():
        kind, name = (Memf.FAST, "fast_name") if start else (Memf.CHIP, "chip_name")
        priority = {0: CHIP_PRIORITY, SLOW_START: SLOW_PRIORITY}.get(start, FAST_PRIORITY)
        header, size = MemHeader(system, lower), upper - lower
        allocation.AddMemList(system, size, Memf.PUBLIC | kind, priority, header, system.rom[name])
    libraries.build(system, "exec.library", at=base)
    base.name = base.id_string = system.rom["exec_name"]  # programs find the ROM by these
    rate = 50 if system.is_pal else 60
    base.set(soft_version=base.version, complement=~base, chip_end=chip_end, slow_end=home and top)
    base.set(system_stack_upper=top, system_stack_lower=top - SYSTEM_STACK, quantum=QUANTUM)
    base.set(
        task_signals=SYSTEM_SIGNALS, task_traps=SYSTEM_TRAPS, residents=system.rom["residents"]
    )
    base.task_trap_code = system.rom.gate(Trap.CRASH)
    base.task_exit_code = system.rom.gate(Trap.TASK_ENDED)
    base.set(frame_rate=rate, mains_frequency=rate)
    base.e_clock_rate = system.machine.clock_rate // E_CLOCK
    summed = range(base.address_of("soft_version"), base.address_of("vector_checksum"), 2)
    base.vector_checksum = ~sum(map(system.word, summed))


@trap(Trap.BOOT)
def boot(system: System) -> Outcome:
    capture = system.exec.cool_capture
    return [flow.call(capture, a6=system.exec), strap()] if capture else strap()


@step
def strap(system: System) -> Outcome:
    if not system.plan.runs_boot_block:
        return start_dos(system)
    disk = system.machine.floppies.disks[0]
    if disk is None or not adf.is_bootable(code := disk.read(0, adf.BOOT_BLOCK)):
        raise Fault("the Amiga restarted with no bootable disk in df0; insert the first disk")
    buffer = allocation.AllocAbs(system, adf.BOOT_BLOCK, BOOT_BLOCK_ADDRESS)
    buffer = buffer or allocation.allocate(system, adf.BOOT_BLOCK, Memf.CHIP)
    system.write(buffer, code)
    system.data.boot_memory.append((buffer, adf.BOOT_BLOCK))
    request = allocation.new(system, IOStdReq).set(type=NodeType.REPLYMSG, length=IOStdReq.SIZE)
    request.set(reply_port=ports.CreateMsgPort(system), count=adf.BOOT_BLOCK, data=buffer)
    request.command = Command.READ
    return [
        *libraries.OpenDevice(system, "trackdisk.device", 0, request, 0),
        flow.call_exec(system, "DoIO", a1=request),
        flow.call(system.rom["run_boot_block"], a1=request, a4=buffer, a6=system.exec),
    ]


@trap(Trap.BOOT_FAILED)
def boot_failed(system: System) -> None:
    raise Fault("the disk's boot block reported a failure; it may need other memory sizes")


@trap(Trap.START_DOS)
def start_dos(system: System) -> Outcome:
    for address, size in system.data.boot_memory:
        allocation.FreeMem(system, address, size)
    system.data.boot_memory.clear()
    system.base("dos.library")
    from machines.amiga.firmware.dos import startup

    return startup.start(system)
