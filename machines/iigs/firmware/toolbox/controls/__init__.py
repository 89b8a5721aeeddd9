"""The Control Manager. kinds.py says how another tool set supplies a kind of control."""
