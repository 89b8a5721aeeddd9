"""The MSX2, and the MSX1 as a variant of it. docs/msx.md describes the board."""
