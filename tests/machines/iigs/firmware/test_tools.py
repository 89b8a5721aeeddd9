import itertools
import struct

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import emu
from machines.formats.apple import resources
from machines.formats.apple.resources import Resource
from machines.iigs.firmware.system import heap
from tests.machines.formats.apple import samples
from tests.machines.iigs.firmware.guest import USER_ID, Guest, error_of


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.integers(1, 0x18000),
            st.sampled_from([0, 0x14, 0x4010, 0x4004]),
            st.integers(1, 0x9000),
        ),
        max_size=9,
    )
)
def test_blocks_keep_their_attributes_and_content_and_never_overlap(guest, requests):
    system = guest.system
    gaps, handles = list(system.data(heap.Heap).gaps), []
    for size, attributes, later in requests:
        handles.append(heap.new_handle(system, size, USER_ID, attributes))
        address = system.pointer(handles[-1])
        assert not attributes & 4 or address % 256 == 0
        assert not attributes & 0x10 or size > 0x10000 or address >> 16 == address + size - 1 >> 16
        system.memory.set_byte(address, len(handles))
        heap.resize(system, handles[0], later, despite_lock=True)
    blocks = sorted(system.data(heap.Heap).blocks.values())
    assert all(sum(low) <= high[0] for low, high in itertools.pairwise(blocks))
    assert [heap.content_of(system, handle)[0] for handle in handles] == [
        *range(1, len(handles) + 1)
    ]
    for handle in handles:
        heap.dispose(system, handle)
    assert system.data(heap.Heap).gaps == gaps


def test_the_memory_managers_errors(guest):
    assert error_of(guest.call, "DisposeHandle", 0x123456) == 0x0206
    assert error_of(guest.call, "NewHandle", 1 << 24, USER_ID, 0, 0) == 0x0201
    screen = guest.call("NewHandle", 0x8000, USER_ID | 0x100, 0xC003, 0xE12000)
    assert guest.call("FindHandle", 0xE19FFF) == screen
    assert error_of(guest.call, "NewHandle", 1, USER_ID, 0xC003, 0xE12000) == 0x0201
    assert error_of(guest.call, "SetHandleSize", 0x20000, screen) == 0x0204
    guest.call("DisposeAll", USER_ID | 0x100)
    assert error_of(guest.call, "CheckHandle", screen) == 0x0206


def test_purgeable_blocks_give_way(guest):
    size = guest.call("MaxBlock")
    spare = guest.call("NewHandle", size, USER_ID, 0x0300, 0)
    guest.call("NewHandle", size, USER_ID, 0, 0)
    assert guest.memory.long(spare) == 0
    assert error_of(guest.call, "RestoreHandle", spare) == 0x0201


def test_integer_math(guest):
    assert guest.call("SDivide", -7, 2) == (-1, -3)
    assert guest.call("LongMul", 0x80000000, 6) == (3, 0)
    assert guest.call("FixRatio", 3, 2) == 0x18000
    assert guest.call("FixMul", -0x18000, 0x14CCD) == -0x1F334
    assert guest.call("FracSqrt", 0x10000000) == 0x20000000
    assert abs(guest.call("FracSin", round(0.5235987756 * 0x10000)) - 0x20000000) < 0x2000
    buffer = guest.put(6)
    guest.call("Int2Dec", 0xFF85, buffer, 6, 1)
    assert guest.memory.read(buffer, 6) == b"  -123"
    assert guest.call("Dec2Int", buffer, 6, 1) == 0xFF85
    assert error_of(guest.call, "Int2Hex", 0x1234, buffer, 3) == 0x0B04
    assert error_of(guest.call, "Dec2Int", b"65536", 5, 0) == 0x0B03


def test_unpacking_moves_the_pointer_and_the_size(guest):
    target = guest.put(8)
    start, size = guest.put(struct.pack("<I", target)), guest.put(b"\x08\0")
    assert guest.call("UnPackBytes", b"\x44A\xc0B", 4, start, size) == 2
    assert guest.memory.read(target, 6) == b"AAAAA\0"
    assert (guest.memory.long(start), guest.memory.word(size)) == (target + 5, 3)


def test_seconds_count_from_1904(guest):
    assert guest.call("ConvSeconds", 1, 0, bytes([0, 0, 0, 70, 0, 0, 0, 0])) == 2_082_844_800


def counting_task(guest, period, counter, again=True):
    # LDA #period, STA count, INC counter, RTL
    task = guest.put(30)
    code = bytes(
        [0xA9, period * again, 0x8F, *(task + 4).to_bytes(3, "little"), 0xE6, counter, 0x6B]
    )
    guest.memory.write(task, b"junk" + bytes([period, 0]) + b"\x5a\xa5" + code)
    guest.call("SetHeartBeat", task)
    return task


def runs_in_a_second(guest):
    guest.memory.write(0x10, bytes(3))
    guest.machine.run(frames=60)
    return list(guest.memory.read(0x10, 3))


def test_heartbeat_tasks_run_by_their_counts_until_they_are_removed(guest):
    counting_task(guest, 2, 0x10)
    middle = counting_task(guest, 3, 0x11)
    counting_task(guest, 30, 0x12, again=False)
    assert runs_in_a_second(guest) == [30, 20, 1]
    guest.call("DelHeartBeat", middle)
    counting_task(guest, 5, 0x12)
    assert runs_in_a_second(guest) == [30, 0, 12]
    guest.call("ClrHeartBeat")
    assert runs_in_a_second(guest) == [0, 0, 0]


def test_the_heartbeat_queue_refuses_mistakes(guest):
    first, second = counting_task(guest, 2, 0x10), counting_task(guest, 2, 0x11)
    assert error_of(guest.call, "SetHeartBeat", second) == 0x0303
    assert error_of(guest.call, "SetHeartBeat", guest.put(8)) == 0x0304
    assert error_of(guest.call, "DelHeartBeat", guest.put(8)) == 0x0306
    guest.memory.set_word(first + 6, 0)
    assert error_of(guest.call, "DelHeartBeat", second) == 0x0305
    assert runs_in_a_second(guest) == [0, 0, 0]


def test_fw_entry_runs_6502_code(guest):
    guest.memory.write(0x300, b"\xe8\x88\x0a\x60")  # INX, DEY, ASL, RTS
    status, *registers = guest.call("FWEntry", 0x81, 1, 0, 0x300)
    assert (status & 1, registers) == (1, [2, 2, 0xFF])


def test_a_patched_function_is_called_and_the_rest_are_kept(guest):
    patch = guest.put(bytes.fromhex("a93412 8307 a90000 18 6b"))  # the result is $1234
    table = struct.pack("<5I", 0x2B, 0, 0, 0, patch - 1).ljust(4 * 0x2B, b"\0")
    guest.call("SetTSPtr", 0, 11, table)
    assert (guest.call("IMVersion"), guest.call("Multiply", 6, 7)) == (0x1234, 42)


def test_tool_sets_load_from_disk_or_fail_by_name(tmp_path):
    code = struct.pack("<5I", 5, 0, 0, 0, 0) + bytes.fromhex("a90301 8307 a90000 18 6b")
    records = b"".join(samples.reloc(4 * n, 19 if n == 4 else 24) for n in range(1, 5))
    guest = Guest.start(
        tmp_path, {"System/Tools/Tool099": (0xBA, 0, samples.segment(code, records))}
    )
    assert error_of(guest.call, "LoadOneTool", 99, 0x0200) == 0x0110
    assert guest.tool(0x0463, result="H") == 0x0103
    assert error_of(guest.call, "LoadOneTool", 35, 0) == 0x46
    assert guest.core.status.unimplemented == ["the tool set MIDI Synth"]


def test_a_missing_call_is_named(guest):
    guest.begin(bytes.fromhex("220000e1"), x=0x3503)
    assert guest.machine.run(seconds=0.1).stop == "fault"
    assert guest.core.status.fault.endswith("GetROMResource isn't implemented")


def test_a_state_saved_while_a_call_waits_resumes(guest, tmp_path):
    guest.begin_call("ReadChar", 0)
    guest.machine.run(seconds=0.2)
    state, guest.machine = guest.machine.save_state(), emu.open(tmp_path / "test.po", program="App")
    guest.machine.load_state(state)
    guest.__init__(guest.machine)
    guest.machine.type("k")
    assert guest.results() == ord("k")


def test_resources_are_loaded_changed_named_and_written(tmp_path):
    guest = Guest.start(tmp_path, resource=resources.build([Resource(0x0BA6, 1, 0x8000, b"first")]))
    guest.call("ResourceStartUp", USER_ID)
    file = guest.call("OpenResourceFile", 3, 0, guest.path("App"))
    handle = guest.call("LoadResource", 0x0BA6, 1)
    assert heap.content_of(guest.system, handle) == b"first"
    assert guest.memory.word(handle + 4) == 0x8000
    assert error_of(guest.call, "LoadResource", 0x0BA6, 2) == 0x1E06
    number = guest.call("UniqueResourceID", 0xFFFF, 0x0BA6)
    guest.call("AddResource", heap.store(guest.system, b"second"), 0, 0x0BA6, number)
    guest.call("RMSetResourceName", 0x0BA6, number, "Named")
    guest.call("RemoveResource", 0x0BA6, 1)
    guest.call("CloseResourceFile", file)
    guest.call("OpenResourceFile", 1, 0, guest.path("App"))
    assert guest.call("CountResources", 0x0BA6) == 1
    assert (
        heap.content_of(guest.system, guest.call("RMLoadNamedResource", 0x0BA6, "Named"))
        == b"second"
    )


def test_the_systems_version_is_a_resource(guest):
    guest.call("ResourceStartUp", USER_ID)
    version = heap.content_of(guest.system, guest.call("LoadResource", 0x8029, 1))
    assert (version[:4], guest.call("HomeResourceFile", 0x8029, 1)) == (b"\0\xa0\1\6", 1)
    assert error_of(guest.call, "CloseResourceFile", 1) == 0x1E07
