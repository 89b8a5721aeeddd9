; The ASCII16 mapper. Its bank n is the 8 KB banks 2n and 2n + 1.

        include "cartridges/frame.inc"

tests:  TEST "first banks"
        EXPECT_BANKS 0,1,0,1
        PASSED

        TEST "switching"
        STORE 6000h, 2
        STORE 7000h, 7
        EXPECT_BANKS 4,5,14,15
        PASSED

        TEST "a register is 2 KB"
        STORE 67FFh, 1
        STORE 77FFh, 3
        STORE 6FFEh, 5
        STORE 7FFEh, 5
        STORE 5FFFh, 5
        STORE 8001h, 5
        EXPECT_BANKS 2,3,6,7
        PASSED

        TEST "banks wrap round"
        STORE 6000h, 8+4
        STORE 7000h, 0FFh
        EXPECT_BANKS 8,9,14,15
        PASSED

        TEST "page 0 is empty"
        call show_in_page_0
        EXPECT_MEMORY NUMBER, OPEN_BUS
        PASSED
        ret
