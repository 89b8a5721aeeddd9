"""The tool sets. calls.py says how a call is declared, and sets.py where each set is."""
