"""The WDC 65C816: every opcode in native and emulation mode, with its data-sheet cycles.

Not emulated: NMI and ABORT, the reads and writes of internal cycles, and the one instruction's
delay after CLI. An instruction's cycles are charged before its data access, which is therefore
seen at the time of its last cycle.
"""
