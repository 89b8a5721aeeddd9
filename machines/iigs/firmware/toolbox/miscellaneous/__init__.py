"""The Miscellaneous tool set."""
