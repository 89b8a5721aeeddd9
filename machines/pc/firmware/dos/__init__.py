"""A DOS that answers as version 3.3 does. It has no command interpreter."""
