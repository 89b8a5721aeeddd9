"""Linear addresses in the BIOS's data area and ROM. roms/pc/include/bios.inc has the layout."""

DATA_SEGMENT = 0x40
KILOBYTES = 0x413
KEY_HEAD, KEY_TAIL = 0x41A, 0x41C
MOTORS, MOTOR_TICKS, DISK_STATUS, DISK_RESULT = 0x43F, 0x440, 0x441, 0x442
VIDEO_MODE, COLUMNS, PAGE_START, CURSORS, PAGE = 0x449, 0x44A, 0x44E, 0x450, 0x462
TICKS, MIDNIGHT = 0x46C, 0x470
TICKS_PER_DAY = 0x1800B0

ROM_SEGMENT = 0xF000
DISK_PARAMETERS = 0xEFC7
FONT = 0xFFA6E  # the first 128 characters
UPPER_FONT_VECTOR = 0x1F * 4

ENTRY_POINTS = {
    "reset": 0xFE05B,
    "int08_timer": 0xFFEA5,
    "int09_keyboard": 0xFE987,
    "int0e_floppy": 0xFEF57,
    "int10_video": 0xFF065,
    "int11_equipment": 0xFF84D,
    "int12_memory_size": 0xFF841,
    "int13_disk": 0xFEC59,
    "int14_serial": 0xFE739,
    "int15_cassette": 0xFF859,
    "int16_keyboard": 0xFE82E,
    "int17_printer": 0xFEFD2,
    "int19_bootstrap": 0xFE6F2,
    "int1a_clock": 0xFFE6E,
}
