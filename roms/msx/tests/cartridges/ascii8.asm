; The ASCII8 mapper.

        include "cartridges/frame.inc"

tests:  TEST "first banks"
        EXPECT_BANKS 0,0,0,0
        PASSED

        TEST "switching"
        STORE 6000h, 4
        STORE 6800h, 5
        STORE 7000h, 9
        STORE 7800h, 15
        EXPECT_BANKS 4,5,9,15
        PASSED

        TEST "a register is 2 KB"
        STORE 67FFh, 1
        STORE 6FFFh, 2
        STORE 77FFh, 3
        STORE 7FFFh, 4
        STORE 5FFFh, 7
        STORE 8000h, 7
        STORE 0B000h, 7
        EXPECT_BANKS 1,2,3,4
        PASSED

        TEST "banks wrap round"
        STORE 6000h, 16+6
        STORE 7800h, 0FFh
        EXPECT_BANKS 6,2,3,15
        PASSED

        TEST "page 0 is empty"
        call show_in_page_0
        EXPECT_MEMORY NUMBER, OPEN_BUS
        PASSED
        ret
