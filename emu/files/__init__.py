"""From what the user names to what a machine is built from."""
