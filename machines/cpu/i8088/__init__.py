"""The Intel 8088, with its undocumented opcodes and aliases.

Time is modelled as the chip spends it: the execution unit's cycles, and an 8-bit bus that data
transfers share with the four-byte prefetch queue and with DRAM refresh.

Not emulated: the queue's contents (code that overwrites its next few bytes runs the new ones),
NMI, an 8087, and the flags that the data sheet leaves undefined.
"""
