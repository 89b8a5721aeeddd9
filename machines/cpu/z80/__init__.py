"""The NMOS Zilog Z80: every opcode, the undocumented ones and their flags included.

A machine's record extends `state.Z80Board`, wires the pins in `bus`, and calls `execute.run`.

Not emulated: /NMI and /BUSREQ, the refresh address on the bus, and any instruction other than
RST on the bus in interrupt mode 0.
"""
