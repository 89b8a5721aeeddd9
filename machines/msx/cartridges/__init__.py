"""What goes into the two cartridge slots: its circuit, and telling which an image needs."""
