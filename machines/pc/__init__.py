"""An XT-class PC: an 8088, 640 KB, CGA, four floppy drives, a game port and the speaker."""
