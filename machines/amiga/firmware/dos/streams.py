"""Character and formatted I/O, which came with release 2."""

from machines.amiga.firmware.calls import D1, D2, D3, D4, DOS, Long, UByte
from machines.amiga.firmware.dos import files
from machines.amiga.firmware.dos.errors import END, QUICK_CYCLES, call, process_of
from machines.amiga.firmware.dos.structures import TRUE
from machines.amiga.firmware.exec.formatting import formatted
from machines.amiga.firmware.memory import encoded
from machines.amiga.firmware.system import System
from machines.core.steps import Outcome


@call(-306, END, QUICK_CYCLES)
def FGetC(system: System, handle: D1[int]) -> Outcome:
    data = files.take(system, files.file_of(system, handle), 1)
    if data is None:
        return files.await_typing()
    return data[0] if data else END


@call(-318, cycles=QUICK_CYCLES)
def UnGetC(system: System, handle: D1[int], character: D2[Long]) -> int:
    file = files.file_of(system, handle)
    if (console := system.data.consoles.get(file.console)) and character >= 0:
        console.typed = chr(character & 0xFF) + console.typed
    file.position = max(0, file.position - 1)
    return TRUE


@call(-336, cycles=QUICK_CYCLES)
def FGets(system: System, handle: D1[int], buffer: D2[int], room: D3[Long]) -> Outcome:
    file = files.file_of(system, handle)
    data = files.take(system, file, room - 1)
    if data is None:
        return files.await_typing()
    line = data[: data.find(b"\n") + 1 or None]
    file.position -= len(data) - len(line)
    system.write(buffer, line + b"\0")
    return buffer if line else 0


@call(-324, cycles=QUICK_CYCLES)
def FRead(
    system: System, handle: D1[int], buffer: D2[int], size: D3[int], count: D4[int]
) -> Outcome:
    read = files.Read(system, handle, buffer, size * count)
    return read // max(size, 1) if isinstance(read, int) else read


@call(-330, cycles=QUICK_CYCLES)
def FWrite(system: System, handle: D1[int], buffer: D2[int], size: D3[int], count: D4[int]) -> int:
    return files.Write(system, handle, buffer, size * count) // max(size, 1)


@call(-312, END, QUICK_CYCLES)
def FPutC(system: System, handle: D1[int], character: D2[UByte]) -> int:
    files.give(system, files.file_of(system, handle), bytes([character]))
    return character


@call(-342, END, QUICK_CYCLES)
def FPuts(system: System, handle: D1[int], text: D2[str]) -> int:
    files.give(system, files.file_of(system, handle), encoded(text))
    return 0


@call(-948, END, QUICK_CYCLES)
def PutStr(system: System, text: D1[str]) -> int:
    return FPuts(system, process_of(system).output, text)


@call(-942, END, QUICK_CYCLES)
def WriteChars(system: System, buffer: D1[int], count: D2[Long]) -> int:
    return files.Write(system, process_of(system).output, buffer, count)


@call(-354, END)
def VFPrintf(system: System, handle: D1[int], template: D2[str], values: D3[int]) -> int:
    text, _ = formatted(system, template, values)
    return files.give(system, files.file_of(system, handle), encoded(text))


@call(-954, END)
def VPrintf(system: System, template: D1[str], values: D2[int]) -> int:
    return VFPrintf(system, process_of(system).output, template, values)


@DOS.call(-360)
def Flush(system: System) -> int:
    """Nothing is buffered."""
    return TRUE


@DOS.call(-366)
def SetVBuf(system: System) -> int:
    return 0
