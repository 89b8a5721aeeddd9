"""Processes, and the time."""

from machines.amiga.firmware import flow
from machines.amiga.firmware.calls import D1, D2, D3, D4, DOS, Byte, Long, trap
from machines.amiga.firmware.devices import timer
from machines.amiga.firmware.dos import locks, names
from machines.amiga.firmware.dos.errors import fail, process_of
from machines.amiga.firmware.dos.structures import BCPL, Cli, DateStamp, Process, ReturnCode
from machines.amiga.firmware.exec import allocation, tasks
from machines.amiga.firmware.exec.structures import NodeType
from machines.amiga.firmware.system import System
from machines.amiga.firmware.traps import Trap
from machines.amiga.firmware.utility import tags_at
from machines.core.integers import signed
from machines.core.steps import RESULT, Outcome, step

SIGB_DOS = 8
SEGMENT_SLOTS, OWN_SEGMENTS = 4, 3
SMALLEST_STACK, USUAL_STACK = 4000, 16384
NAME_ROOM = 104
NP_SEGLIST, NP_ENTRY, NP_INPUT, NP_OUTPUT = 0x800003E9, 0x800003EB, 0x800003EC, 0x800003ED
NP_CURRENT_DIR, NP_STACK_SIZE, NP_NAME, NP_PRIORITY = range(0x800003F2, 0x800003F6)


def adopt(system: System, process: Process, segments: int = 0) -> Process:
    """Make a process of a task that has room to be one."""
    parent = process_of(system)
    process.set(type=NodeType.PROCESS, stack_size=process.stack_upper - process.stack_lower)
    process.set(stack_base=process.stack_lower >> BCPL, return_address=process.stack_upper)
    process.port.set(type=NodeType.MSGPORT, signal_bit=SIGB_DOS, task=process).messages.clear()
    process.own_segments[0], process.own_segments[OWN_SEGMENTS] = SEGMENT_SLOTS, segments
    process.segment_array = process.address_of("own_segments") >> BCPL
    process.global_vector = system.rom["bcpl_vector"]
    if parent:
        process.set(console_port=parent.console_port, file_system_port=parent.file_system_port)
        process.home = parent.home
    system.data.dos.processes.append(int(process))
    return process


def new_process(system: System, name: str, priority: int, stack: int, segments: int = 0) -> Process:
    task = tasks.prepare(system, Process, name, priority, max(stack, SMALLEST_STACK))
    return adopt(system, Process(system, task), segments)


def give_cli(system: System, process: Process) -> None:
    parent = process_of(system).cli
    cli = Cli(system, allocation.allocate(system, Cli.SIZE + 2 * NAME_ROOM))
    cli.set(command_name=cli + Cli.SIZE >> BCPL, folder_name=cli + Cli.SIZE + NAME_ROOM >> BCPL)
    cli.set(prompt=cli.folder_name, command_file=cli.folder_name, fail_level=ReturnCode.ERROR)
    cli.stack_longs = parent.stack_longs if parent else USUAL_STACK // 4
    cli.standard_input = cli.current_input = process.input
    cli.standard_output = cli.current_output = process.output
    process.set(cli=cli, number=len(system.data.dos.processes))


@DOS.call(-138, cycles=3000)
def CreateProc(
    system: System, name: D1[str], priority: D2[Byte], segments: D3[int], stack: D4[int]
) -> int:
    process = new_process(system, name, priority, stack, segments)
    _start(system, process, (segments << BCPL) + 4)
    return process.port


@DOS.call(-498, cycles=3000)
def CreateNewProc(system: System, tag_list: D1[int]) -> int:
    tags, parent = tags_at(system, tag_list), process_of(system)
    name, segments = system.string(tags.get(NP_NAME, 0)) or "New Process", tags.get(NP_SEGLIST, 0)
    priority = signed(tags.get(NP_PRIORITY, system.task.priority), 8)
    process = new_process(system, name, priority, tags.get(NP_STACK_SIZE, 0), segments)
    process.set(input=tags.get(NP_INPUT, 0), output=tags.get(NP_OUTPUT, 0))
    process.folder = tags.get(NP_CURRENT_DIR) or locks.DupLock(system, parent and parent.folder)
    _start(system, process, tags.get(NP_ENTRY) or (segments << BCPL) + 4)
    return process


def _start(system: System, process: Process, entry: int) -> None:
    process.stack_pointer = process.return_address = process.stack_upper - 4
    system.set_long(process.stack_pointer, process.stack_size)
    tasks.AddTask(system, process, entry, 0)


@DOS.call(-504)
def RunCommand(
    system: System, segments: D1[int], stack: D2[int], arguments: D3[int], length: D4[int]
) -> Outcome:
    process, stack = process_of(system), max(stack, SMALLEST_STACK) + 3 & ~3
    lower = allocation.vector(system, stack)
    kept = process.stack_lower, process.stack_upper, process.arguments
    process.set(stack_lower=lower, stack_upper=lower + stack, arguments=arguments)
    registers = {"a0": arguments, "d0": length, "d2": stack, "a4": lower + stack}
    run = flow.call(system.rom["run_command"], a3=(segments << BCPL) + 4, **registers)
    return [run, command_ended(RESULT, lower, *kept)]


@step
def command_ended(
    system: System, code: int, stack: int, lower: int, upper: int, arguments: int
) -> int:
    allocation.FreeVec(system, stack)
    process_of(system).set(stack_lower=lower, stack_upper=upper, arguments=arguments)
    return signed(code, 32)


@trap(Trap.BCPL_CALL)
def bcpl_call(system: System) -> None:
    """Commodore's commands of 1.3 and before need its BCPL run-time. The command ends here."""
    name = system.counted_string(process_of(system).cli.command_name << BCPL)
    system.lacks(f"the BCPL run-time, which the command {name!r} needs,")
    system.registers[1] = ReturnCode.WARN
    system.jump(system.rom["dos.library/Exit"])


@DOS.call(-132)
def IoErr(system: System) -> int:
    return process_of(system).error


@DOS.call(-462)
def SetIoErr(system: System, problem: D1[Long]) -> int:
    return fail(system, problem, IoErr(system))


@DOS.call(-198)
def Delay(system: System, ticks: D1[Long]) -> Outcome:
    return timer.sleep(system, ticks) if ticks > 0 else None


@DOS.call(-192, cycles=1000, name="DateStamp")
def date_stamp(system: System, stamp: D1[DateStamp]) -> int:
    stamp.days, stamp.minutes, stamp.ticks = names.today(system)
    return stamp


@DOS.call(-492, name="Cli")
def cli_of_process(system: System) -> int:
    return process_of(system).cli


@DOS.call(-534)
def GetArgStr(system: System) -> int:
    return process_of(system).arguments


@DOS.call(-600)
def GetProgramDir(system: System) -> int:
    return process_of(system).home


@DOS.call(-576)
def GetProgramName(system: System, buffer: D1[int], room: D2[Long]) -> bool:
    cli = process_of(system).cli
    system.set_string(buffer, system.counted_string(cli and cli.command_name << BCPL), room)
    return bool(cli)


@DOS.call(-510)
def GetConsoleTask(system: System) -> int:
    return process_of(system).console_port


@DOS.call(-792)
def CheckSignal(system: System, mask: D1[int]) -> int:
    received = system.task.signals_received & mask
    system.task.signals_received &= ~received
    return received
