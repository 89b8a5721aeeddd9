"""The Sound tool set. All of its sound comes from the emulated DOC."""
