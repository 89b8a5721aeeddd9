"""LineEdit: fields of one line, by themselves and as controls."""
