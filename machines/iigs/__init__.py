"""The Apple IIGS."""
