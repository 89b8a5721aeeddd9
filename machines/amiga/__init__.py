"""The Amiga 500."""
