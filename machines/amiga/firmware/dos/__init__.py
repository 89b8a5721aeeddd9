"""dos.library and the shell."""
