; A plain cartridge that checks an MSX2 with 512 KB of RAM in slot 3-2 and nothing in slot 2.

        include "cartridges/frame.inc"

SLOTS_0_1_3_3   equ 0F4h
SLOTS_0_1_2_3   equ 0E4h

EXPECT_INPUT macro port, value
        in a,(port)
        EXPECT value
        endm

SET_CLOCK macro register, value
        OUTPUT CLOCK_ADDRESS, register
        OUTPUT CLOCK_DATA, value
        endm

EXPECT_CLOCK macro register, value
        OUTPUT CLOCK_ADDRESS, register
        EXPECT_INPUT CLOCK_DATA, 0F0h+value
        endm

tests:  TEST "a plain ROM repeats"
        STORE 4000h+NUMBER, 9
        EXPECT_BANKS 0,1,0,1
        PASSED

        TEST "an empty slot"
        OUTPUT PPI_SLOTS, SLOTS_0_1_2_3
        STORE 8000h, 0
        EXPECT_MEMORY 8000h, OPEN_BUS
        EXPECT_INPUT PPI_SLOTS, SLOTS_0_1_2_3
        PASSED

        TEST "subslots"
        OUTPUT PPI_SLOTS, SLOTS_0_1_3_3
        STORE SECONDARY_SLOTS, 0A0h
        EXPECT_MEMORY SECONDARY_SLOTS, 5Fh
        STORE 8000h, 12h
        STORE SECONDARY_SLOTS, 0B0h
        EXPECT_MEMORY 8000h, OPEN_BUS
        STORE SECONDARY_SLOTS, 0A0h
        EXPECT_MEMORY 8000h, 12h
        PASSED

        TEST "RAM mapper"
        OUTPUT MAPPER+2, 31
        STORE 8000h, 34h
        OUTPUT MAPPER+2, 0
        EXPECT_MEMORY 8000h, 'A'
        OUTPUT MAPPER+2, 32+1
        EXPECT_MEMORY 8000h, 12h
        EXPECT_INPUT MAPPER+2, 0E1h
        OUTPUT MAPPER+2, 31
        EXPECT_MEMORY 8000h, 34h
        OUTPUT MAPPER+2, 1
        PASSED

        TEST "PPI"
        OUTPUT PPI_ROW, 58h
        OUTPUT PPI_CONTROL, PPI_CLICK+1
        OUTPUT PPI_CONTROL, PPI_CAPS_LAMP
        EXPECT_INPUT PPI_ROW, 98h
        EXPECT_INPUT PPI_KEYS, 0FFh
        EXPECT_INPUT PPI_CONTROL, PPI_MODE
        OUTPUT PPI_ROW, 58h
        PASSED

        TEST "PSG"
        OUTPUT PSG_ADDRESS, 16+PSG_TONE+1
        OUTPUT PSG_WRITE, 0A5h
        OUTPUT PSG_ADDRESS, PSG_TONE+1
        EXPECT_INPUT PSG_READ, 0A5h
        OUTPUT PSG_ADDRESS, PSG_JOYSTICK
        OUTPUT PSG_WRITE, 0
        EXPECT_INPUT PSG_READ, 0BFh
        PASSED

        TEST "the clock's RAM"
        SET_CLOCK CLOCK_MODE, 2
        SET_CLOCK 12, 5
        SET_CLOCK CLOCK_MODE, 3
        SET_CLOCK 12, 0FAh
        EXPECT_CLOCK 12, 0Ah
        SET_CLOCK CLOCK_MODE, 2
        EXPECT_CLOCK 12, 5
        EXPECT_CLOCK CLOCK_MODE, 2
        PASSED

        TEST "a leap day ends"
        SET_CLOCK CLOCK_MODE, 1
        SET_CLOCK 10, 1                 ; 24 hours
        SET_CLOCK 11, 0                 ; a leap year
        SET_CLOCK CLOCK_MODE, 0
        ld hl,last_second
        ld bc,13*256
digit:  OUTPUT CLOCK_ADDRESS, c
        OUTPUT CLOCK_DATA, (hl)
        inc hl
        inc c
        djnz digit
        SET_CLOCK 15, 2                 ; the second starts now
        SET_CLOCK CLOCK_MODE, CLOCK_RUNNING
        call pause
        EXPECT_CLOCK 0, 9
        call pause
        EXPECT_CLOCK 0, 0
        EXPECT_CLOCK 5, 0
        EXPECT_CLOCK 6, 4
        EXPECT_CLOCK 7, 1
        EXPECT_CLOCK 9, 3
        PASSED
        ret

; 23:59:59 on Wednesday, 29 February 1984, units first.
last_second: db 9,5, 9,5, 3,2, 3, 9,2, 2,0, 4,0

; 0.55 s
pause:  ld bc,0
again:  dec bc
        ld a,b
        or c
        jr nz,again
        ret
