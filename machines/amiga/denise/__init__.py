"""Denise, the original 8362: bitplanes and sprites to colours.

Words are unpacked into line buffers as they arrive, and writes that change colours or modes are
noted with their position. The line is drawn from both when it ends.
"""
