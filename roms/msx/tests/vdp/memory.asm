; The CPU's way to VRAM.

test_access:
        SCREEN GRAPHIC_1,0

        TEST "the address counts on, and reading is one byte ahead"
        POKE 1000h,11h
        ld a,22h
        out (VDP_DATA),a
        EXPECT_AT 1000h,11h
        call read_next
        EXPECT 22h
        PASSED

        TEST "a write goes through the read buffer"
        POKE 1000h,33h
        call read_next
        EXPECT 33h
        PASSED

        TEST "reading the status forgets half an address"
        ld a,0FFh
        out (VDP_CONTROL),a
        in a,(VDP_CONTROL)
        EXPECT_AT 1001h,22h
        PASSED

        TEST "the old modes wrap at 16 KB"
        FILL 3FFFh,2,44h
        EXPECT_AT 0000h,44h
        PASSED

        TEST "fast writes all arrive while the display is off"
        call write_fast
        EXPECT_NEAR 200,0
        PASSED

        TEST "fast writes are lost while it is on"
        SCREEN GRAPHIC_1,MODE1_DISPLAY
        call write_fast
        EXPECT_NEAR 140,59
        PASSED
        ret

; Writes 200 bytes, 12 cycles apart, in the display period. HL is how many arrive.
write_fast:
        FILL 1000h,0,0
        call await_frame
        ld de,1200
        call delay
        ld hl,1000h
        call seek_write
        ld a,1
        rept 200
        out (VDP_DATA),a
        endm
        ld hl,1000h
        call peek_vram
        ld hl,0
count_arrived:
        or a
        ret z
        inc hl
        call read_next
        jr count_arrived

test_addressing:
        TEST "the new modes carry into R#14"
        SCREEN GRAPHIC_4,0
        FILL 3FFFh,2,55h
        EXPECT_AT 0000h,55h
        REGISTER R_VRAM_BANK,0
        EXPECT_AT 0000h,44h
        PASSED

        TEST "GRAPHIC 7 interleaves the two halves of VRAM"
        SCREEN GRAPHIC_7,0
        POKE 0200h,66h
        POKE 0201h,77h
        SCREEN GRAPHIC_4,0
        EXPECT_AT 0100h,66h
        REGISTER R_VRAM_BANK,4
        EXPECT_AT 0100h,77h
        PASSED

        TEST "R#17 can stay on one register"
        REGISTER R_INDIRECT,80h+R_VRAM_BANK
        ld a,7
        out (VDP_INDIRECT),a
        xor a
        out (VDP_INDIRECT),a
        EXPECT_AT 0100h,66h
        PASSED
        ret
