"""The CPUs. Each executes and disassembles, and knows no machine."""
