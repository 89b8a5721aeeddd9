import itertools
import random

import pytest

from tests.machines.amiga.firmware.bench import CHIP, CLEAR, Bench, longs, program, words

FAST, LARGEST = 4, 0x20000
VERTB = 5


def counting_task(bench, priority):
    """A task that counts for ever. Returns it and its counter."""
    counter, task, stack = bench.put(4), bench.put(92), bench.put(512)
    code = bench.put(b"\x52\xb9" + longs(counter) + b"\x60\xf8")  # addq.l #1,counter; bra back
    bench.write(task + 8, bytes([1, priority & 0xFF]))
    bench.write(task + 54, longs(stack + 512, stack, stack + 512))
    bench.exec.AddTask(task, code, 0)
    return task, counter


def test_memory_comes_back_whole(bench):
    before = [bench.exec.AvailMem(kind) for kind in (CHIP, FAST, CHIP | LARGEST)]
    choose = random.Random(7)
    sizes = [choose.randrange(1, 9000) for _ in range(40)]
    blocks = [(bench.exec.AllocMem(size, choose.choice([0, CHIP])), size) for size in sizes]
    ordered = sorted(blocks)
    assert all(a + size <= b for (a, size), (b, _) in itertools.pairwise(ordered))
    choose.shuffle(blocks)
    for block in blocks:
        bench.exec.FreeMem(*block)
    assert [bench.exec.AvailMem(kind) for kind in (CHIP, FAST, CHIP | LARGEST)] == before


def test_kinds_of_memory(bench):
    assert bench.exec.TypeOfMem(bench.exec.AllocMem(8, 0)) & FAST
    assert bench.exec.AllocMem(2 << 20, 0) == 0
    assert bench.exec.AllocAbs(16, 0x70000) == 0x70000
    assert bench.exec.AllocAbs(16, 0x70008) == 0
    bench.write(0x70000, b"old")
    bench.exec.FreeMem(0x70000, 16)
    whole = bench.exec.AvailMem(CHIP | LARGEST)
    assert bench.exec.AllocMem(whole, CHIP | CLEAR) < 0x70000
    assert bench.read(0x70000, 3) == bytes(3)


def test_lists_keep_priority_order(bench):
    head = bench.put(14)
    bench.write(head, longs(head + 4, 0, head))
    nodes = [
        bench.put(bytes(9) + bytes([priority & 0xFF]) + bytes(4)) for priority in (0, 5, -3, 5)
    ]
    for node in nodes:
        bench.exec.Enqueue(head, node)
    assert bench.exec.RemTail(head) == nodes[2]
    assert [bench.exec.RemHead(head) for _ in range(4)] == [nodes[1], nodes[3], nodes[0], 0]


def test_tasks_of_equal_priority_take_turns_and_lower_ones_starve(bench):
    (_, equal), (_, lower) = counting_task(bench, 0), counting_task(bench, -1)
    bench.wait(0.5)
    assert bench.long(equal) > 10_000
    assert bench.long(lower) == 0


def test_forbid_holds_other_tasks_off(bench):
    task, counter = counting_task(bench, 0)
    bench.exec.Forbid()
    before = bench.long(counter)
    bench.wait(0.3)
    assert bench.long(counter) == before
    bench.exec.Permit()
    bench.wait(0.3)
    bench.exec.RemTask(task)
    stopped = bench.long(counter)
    bench.wait(0.3)
    assert before < stopped == bench.long(counter)


def test_a_server_runs_each_frame_and_can_wake_a_task(bench):
    counter, task = bench.put(4), bench.exec.FindTask(0)
    # addq.l #1,(a1); move.l #task,a1; move.l #1<<20,d0; move.l 4.w,a6; jsr Signal(a6); Z; rts
    code = (
        b"\x52\x91\x22\x7c" + longs(task) + bytes.fromhex("203c00100000 2c780004 4eaefebc 70004e75")
    )
    server = bench.put(bytes(14) + longs(counter, bench.put(code)))
    bench.exec.AddIntServer(VERTB, server)
    assert bench.exec.Wait(3 << 20) == 1 << 20
    bench.write(counter, longs(0))
    bench.wait(1)
    assert bench.long(counter) in (49, 50)


def test_messages_are_replied_to(bench):
    port, replies = bench.exec.CreateMsgPort(), bench.exec.CreateMsgPort()
    message = bench.put(bytes(14) + longs(replies) + words(20))
    bench.exec.PutMsg(port, message)
    assert bench.exec.WaitPort(port) == bench.exec.GetMsg(port) == message
    assert bench.exec.GetMsg(port) == 0
    bench.exec.ReplyMsg(message)
    assert bench.exec.Wait(1 << bench.read(replies + 15, 1)[0])
    assert bench.exec.GetMsg(replies) == message


def test_a_reply_to_a_port_of_zeros_leaves_the_system_alive(bench):
    port, request = bench.put(34), bench.request("trackdisk.device")
    bench.exec.ReplyMsg(bench.put(bytes(14) + longs(port) + words(20)))
    bench.write(port, bytes(34))
    bench.write(request + 14, longs(port))
    bench.exec.SendIO(bench.prepare(request, 4))
    assert bench.long(4) == bench.exec.base


def test_a_semaphore_passes_to_the_task_that_waits(bench):
    semaphore, task, stack = bench.put(46), bench.put(92), bench.put(512)
    bench.exec.InitSemaphore(semaphore)
    bench.exec.ObtainSemaphore(semaphore)
    # move.l #semaphore,a0; move.l 4.w,a6; jsr ObtainSemaphore(a6); moveq #0,d0; jmp Wait(a6)
    code = b"\x20\x7c" + longs(semaphore) + bytes.fromhex("2c780004 4eaefdcc 7000 4eeefec2")
    bench.write(task + 8, bytes([1, 5]))
    bench.write(task + 54, longs(stack + 512, stack, stack + 512))
    bench.exec.AddTask(task, bench.put(code), 0)
    assert bench.long(semaphore + 40) == bench.exec.FindTask(0)
    bench.exec.ReleaseSemaphore(semaphore)
    assert bench.long(semaphore + 40) == task
    assert bench.exec.AttemptSemaphore(semaphore) == 0


def test_set_function_patches_a_call_that_python_serves(bench):
    old = bench.exec.SetFunction(bench.exec.base, -216, bench.put(b"\x70\x2a\x4e\x75"))
    assert bench.exec.AvailMem(0) == 42
    bench.exec.SetFunction(bench.exec.base, -216, old)
    assert bench.exec.AvailMem(0) > 1_000_000


def test_raw_do_fmt(bench):
    buffer, store = bench.put(64), bench.put(b"\x16\xc0\x4e\x75")  # move.b d0,(a3)+; rts
    values = words(-5) + longs(0xBEEF, bench.put(b"text\0")) + words(65)
    bench.exec.RawDoFmt("%d|%08lx|%-6.3s|%c%%", values, store, buffer)
    assert bench.string(buffer) == "-5|0000BEEF|tex   |A%"


def test_a_library_is_loaded_from_the_disk(tmp_path):
    resident = words(0x4AFC) + longs(4, 30) + bytes([0x80, 3, 9, 0]) + longs(76, 76, 30)
    table = longs(34, 46, 0, 0) + words(-1, 18, 22, 22, 22, 26, -1, 0, 0)
    code = bytes.fromhex("200e4e75 70004e75 70074e75")  # Open; the others; a call that gives 7
    content = b"\x70\xff\x4e\x75" + resident + table + code + b"own.library\0"
    bench = Bench(tmp_path, {"libs/own.library": program(content, (6, 10, 18, 22, 26, 34))})
    assert bench.exec.OpenLibrary("own.library", 4) == 0
    base = bench.exec.OpenLibrary("own.library", 3)
    bench.begin(base - 30)
    assert bench.finish() == 7
    assert bench.exec.FindName(bench.exec.base + 378, "own.library") == base


def test_a_missing_library_is_named(bench, capsys):
    assert bench.exec.OpenLibrary("gadtools.library", 0) == 0
    assert bench.core.status.unimplemented == ["gadtools.library"]
    assert "supply a Kickstart" in capsys.readouterr().err


def test_a_missing_call_is_named(bench):
    bench.library("graphics").begin("Animate", 0, 0)
    assert bench.machine.run(seconds=0.1).stop == "fault"
    assert "graphics.library/Animate" in bench.core.status.fault
    assert "supply a Kickstart" in bench.core.status.fault


def test_a_crash_is_named_with_its_address(bench):
    bench.begin(address := bench.put(b"\x4a\xfc"))
    assert bench.machine.run(seconds=0.1).stop == "fault"
    assert f"{address:06x}: the program crashed with an illegal" in bench.core.status.fault
    assert "68020" in bench.core.status.fault


def test_a_jump_into_data_that_looks_like_a_call(bench):
    bench.machine.memory["rom"][0x7FF00:0x7FF02] = b"\xaf\xff"
    bench.begin(0xFFFF00)
    assert "jumped into the firmware's data" in bench.machine.run(seconds=0.1).fault


def test_a_crash_after_a_failed_open_names_the_file(bench):
    assert not bench.library("dos").Open("title.iff", 1005)
    bench.begin(bench.put(b"\x4e\x40"))
    fault = bench.machine.run(seconds=0.1).fault
    assert "TRAP #0" in fault and "couldn't open 'title.iff'" in fault and "68020" not in fault


@pytest.mark.parametrize("is_asleep", [False, True])
def test_an_idle_frame_costs_no_python(bench, is_asleep):
    if is_asleep:
        bench.exec.begin("Wait", 0)
    served = []
    bench.core.serve = served.append
    bench.wait(2)
    assert served == []
