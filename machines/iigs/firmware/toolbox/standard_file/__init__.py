"""Standard File: the dialogs that open and save."""
