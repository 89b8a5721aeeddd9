"""intuition.library."""
