; The ASCII16 mapper with 2 KB of SRAM. Each run adds one to the SRAM's first byte.

        include "cartridges/frame.inc"

SRAM            equ 10h

tests:  TEST "SRAM fills page 2"
        STORE 7000h, SRAM
        ld hl,8000h
        inc (hl)
        STORE 87FFh, 77h
        EXPECT_BANKS 0,1,77h,77h
        STORE 0BFFFh, 78h
        EXPECT_BANKS 0,1,78h,78h
        PASSED

        TEST "read-only at 4000h"
        STORE 6000h, SRAM
        STORE 4000h+NUMBER, 0
        EXPECT_BANKS 78h,78h,78h,78h
        PASSED

        TEST "ROM again"
        STORE 7000h, 5
        STORE 8000h+NUMBER, 0
        EXPECT_BANKS 78h,78h,10,11
        PASSED
        ret
