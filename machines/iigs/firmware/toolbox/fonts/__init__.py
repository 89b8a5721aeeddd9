"""The Font Manager."""
