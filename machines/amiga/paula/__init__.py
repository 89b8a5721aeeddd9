"""Paula: interrupts, sound, the disk controller and the serial port.

Not emulated: serial input, the counters of analogue controllers, and GCR disks.
"""
