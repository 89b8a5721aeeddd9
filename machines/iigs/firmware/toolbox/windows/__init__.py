"""The Window Manager, with TaskMaster and the alert and modal windows."""
