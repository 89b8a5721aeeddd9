"""Agnus: the beam, and the DMA that shares chip memory with the CPU a colour clock at a time.

With 1 MB of chip RAM it is the 8372A, which adds big blits and switches between PAL and NTSC.
Not emulated: programmable beam timing, VHPOSW, the light pen and genlock.
"""
