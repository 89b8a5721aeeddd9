"""MSX-DOS 1's functions for drives, dates and files. The console's are in the disk ROM."""
