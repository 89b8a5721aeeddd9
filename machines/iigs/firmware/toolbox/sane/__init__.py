"""SANE, the Standard Apple Numerics Environment: IEEE arithmetic in 80 bits."""
