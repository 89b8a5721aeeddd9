"""The Ensoniq DOC, its GLU, and the one-bit speaker."""
