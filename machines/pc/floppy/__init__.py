"""Floppy disks: their images, the four drives, and the µPD765 controller."""
