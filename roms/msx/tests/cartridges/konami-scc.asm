; Konami's mapper with an SCC, and all of the SCC that a program can see.

        include "cartridges/frame.inc"

WAVES           equ 9800h
PERIODS         equ 9880h
SCC_TEST        equ 98E0h
ROTATE_ALL      equ 40h
ROTATE_SHARED   equ 80h

tests:  TEST "first banks"
        EXPECT_BANKS 0,1,2,3
        PASSED

        TEST "switching"
        STORE 5000h, 4
        STORE 7000h, 5
        STORE 9000h, 9
        STORE 0B000h, 15
        EXPECT_BANKS 4,5,9,15
        PASSED

        TEST "a register is 2 KB"
        STORE 57FFh, 1
        STORE 77FFh, 16+2
        STORE 4FFFh, 7
        STORE 5800h, 7
        STORE 8800h, 7
        STORE 0B800h, 7
        EXPECT_BANKS 1,2,9,15
        PASSED

        TEST "the SCC is hidden"
        STORE WAVES, 55h
        EXPECT_MEMORY WAVES, 9
        PASSED

        TEST "bank 3Fh shows the SCC"
        STORE 9000h, 3Fh
        STORE WAVES, 55h
        EXPECT_MEMORY WAVES, 55h
        EXPECT_BANKS 1,2,15,15
        STORE 9000h, 3Eh
        EXPECT_MEMORY WAVES, 14
        STORE 9000h, 0FFh
        EXPECT_MEMORY WAVES, 55h
        PASSED

        TEST "four waveforms"
        ld hl,WAVES
fill:   ld (hl),l
        inc l
        jp p,fill
        EXPECT_MEMORY WAVES+1Fh, 1Fh
        EXPECT_MEMORY WAVES+20h, 20h
        EXPECT_MEMORY WAVES+7Fh, 7Fh
        PASSED

        TEST "the registers repeat"
        EXPECT_MEMORY WAVES+141h, 41h
        STORE WAVES+741h, 0C1h
        EXPECT_MEMORY WAVES+41h, 0C1h
        PASSED

        TEST "only waveforms read back"
        STORE PERIODS, 12h
        STORE WAVES+0A0h, 12h
        EXPECT_MEMORY PERIODS, OPEN_BUS
        EXPECT_MEMORY WAVES+0C0h, OPEN_BUS
        EXPECT_MEMORY WAVES+60h, 60h
        PASSED

        TEST "rotation protects waveforms"
        STORE SCC_TEST, ROTATE_ALL
        STORE WAVES+2, 0AAh
        STORE SCC_TEST, ROTATE_SHARED
        STORE WAVES+3, 0AAh
        STORE WAVES+62h, 0AAh
        STORE SCC_TEST, 0
        EXPECT_MEMORY WAVES+2, 2
        EXPECT_MEMORY WAVES+3, 0AAh
        EXPECT_MEMORY WAVES+62h, 62h
        PASSED

        TEST "a read sets the test register"
        EXPECT_MEMORY SCC_TEST, OPEN_BUS
        STORE WAVES+4, 0AAh
        STORE SCC_TEST, 0
        EXPECT_MEMORY WAVES+4, 4
        PASSED

        TEST "a sample lasts period + 1"
        ld hl,99
        ld (PERIODS+2),hl
        STORE SCC_TEST, ROTATE_ALL
        ld b,73                         ; 14 cycles a turn: the read comes 1,039 after the write
wait:   djnz wait
        EXPECT_MEMORY WAVES+20h, 20h+10
        STORE SCC_TEST, 0
        PASSED
        ret
