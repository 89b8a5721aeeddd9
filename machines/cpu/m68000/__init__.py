"""The Motorola 68000, with its prefetch queue and each bus cycle in its true order.

Not emulated: bus errors, vectored interrupts, and the edge that makes level 7 unmaskable.
"""
