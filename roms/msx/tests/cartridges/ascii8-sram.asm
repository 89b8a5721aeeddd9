; The ASCII8 mapper with 8 KB of SRAM. Each run adds one to the SRAM's first byte.

        include "cartridges/frame.inc"

SRAM            equ 10h                 ; the first bank past the ROM

tests:  TEST "SRAM at 8000h and A000h"
        STORE 7000h, SRAM
        ld hl,8000h
        inc (hl)
        STORE 8000h+NUMBER, 77h
        STORE 7800h, SRAM+1
        EXPECT_BANKS 0,0,77h,77h
        STORE 0A000h+NUMBER, 78h
        EXPECT_BANKS 0,0,78h,78h
        PASSED

        TEST "read-only at 4000h"
        STORE 6000h, SRAM
        STORE 4000h+NUMBER, 0
        EXPECT_BANKS 78h,0,78h,78h
        PASSED

        TEST "ROM again"
        STORE 6800h, 3
        STORE 7000h, 5
        STORE 8000h+NUMBER, 0
        EXPECT_BANKS 78h,3,5,78h
        PASSED
        ret
