"""The IWM, its 3.5-inch drives, and the disks in the machine."""
