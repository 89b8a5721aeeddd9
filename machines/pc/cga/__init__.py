"""The Color/Graphics Adapter, driven by its 6845, and the monitor that it feeds.

The picture follows the beam to the character, so registers and memory can change within a line.
Not emulated: snow, interlace, a light pen (its latch works), and the true length of sync pulses.
"""
