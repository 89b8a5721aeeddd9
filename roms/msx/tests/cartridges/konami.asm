; Konami's mapper without an SCC.

        include "cartridges/frame.inc"

tests:  TEST "first banks"
        EXPECT_MEMORY 4000h+NUMBER, 0   ; a BIOS's search for RAM may have switched the other two
        EXPECT_MEMORY 6000h+NUMBER, 1
        PASSED

        TEST "switching"
        STORE 6000h, 5
        STORE 8000h, 9
        STORE 0A000h, 15
        EXPECT_BANKS 0,5,9,15
        PASSED

        TEST "a register fills its bank"
        STORE 7FFFh, 6
        STORE 9123h, 7
        STORE 0BFFFh, 8
        EXPECT_BANKS 0,6,7,8
        PASSED

        TEST "4000h is fixed"
        STORE 4000h, 3
        STORE 5800h, 3
        EXPECT_BANKS 0,6,7,8
        PASSED

        TEST "banks wrap round"
        STORE 6000h, 32+2
        STORE 8000h, 0EFh
        EXPECT_BANKS 0,2,15,8
        PASSED
        ret
