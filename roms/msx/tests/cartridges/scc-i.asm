; A plain cartridge that checks an SCC-I sound cartridge with 128 KB of RAM in slot 2.

        include "cartridges/frame.inc"

MODE            equ 0BFFEh
RAM_AT_4000     equ 01h
RAM_AT_6000     equ 02h
RAM_AT_8000     equ 04h
ALL_RAM         equ 10h
ENHANCED        equ 20h
WAVES           equ 9800h
ENHANCED_WAVES  equ 0B800h
SLOT_2          equ 28h                 ; in pages 1 and 2

tests:  in a,(PPI_SLOTS)
        and 0C3h
        or SLOT_2
        out (PPI_SLOTS),a

        TEST "RAM"
        STORE MODE, ALL_RAM
        STORE 4000h+NUMBER, 10
        STORE 6000h+NUMBER, 11
        STORE 8000h+NUMBER, 12
        STORE 0A000h+NUMBER, 13
        EXPECT_BANKS 10,11,12,13
        PASSED

        TEST "switching"
        STORE MODE, 0
        STORE 5000h, 3
        STORE 7000h, 16+2
        STORE 9000h, 1
        STORE 0B000h, 0
        STORE 4000h, 0
        EXPECT_BANKS 13,12,11,10
        PASSED

        TEST "RAM bank by bank"
        STORE MODE+1, RAM_AT_4000+RAM_AT_8000
        STORE 4000h+NUMBER, 23
        STORE 6000h+NUMBER, 0
        STORE 8000h+NUMBER, 3
        EXPECT_BANKS 23,10,23,10
        STORE MODE, RAM_AT_6000+RAM_AT_8000+ENHANCED
        STORE 6000h+NUMBER, 20
        STORE 8000h+NUMBER, 33
        EXPECT_BANKS 33,20,33,20
        PASSED

        TEST "as an SCC"
        STORE MODE, 0
        STORE 9000h, 3Fh
        STORE WAVES, 11h
        STORE WAVES+60h, 44h
        STORE WAVES+0A0h, 55h
        EXPECT_MEMORY WAVES, 11h
        EXPECT_MEMORY WAVES+80h, OPEN_BUS
        EXPECT_MEMORY WAVES+0A0h, 44h
        PASSED

        TEST "five waveforms"
        STORE MODE, ENHANCED
        STORE 0B000h, 80h
        EXPECT_MEMORY ENHANCED_WAVES, 11h
        STORE ENHANCED_WAVES+80h, 55h
        STORE ENHANCED_WAVES+60h, 66h
        EXPECT_MEMORY ENHANCED_WAVES+60h, 66h
        EXPECT_MEMORY ENHANCED_WAVES+80h, 55h
        EXPECT_MEMORY ENHANCED_WAVES+0A0h, OPEN_BUS
        PASSED

        TEST "one layout at a time"
        STORE MODE, ENHANCED+ALL_RAM
        STORE WAVES, 77h
        STORE ENHANCED_WAVES, 88h
        EXPECT_MEMORY WAVES, 77h
        EXPECT_MEMORY ENHANCED_WAVES, 11h
        STORE MODE, 0
        EXPECT_MEMORY WAVES, 11h
        EXPECT_MEMORY ENHANCED_WAVES, 88h
        PASSED
        ret
