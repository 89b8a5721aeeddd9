; The words in which the tests are written. Each is a call, followed by its arguments.

TEST macro name
        call begin_test
        db name,0
        endm

PASSED macro
        call end_test
        endm

; Of A.
EXPECT macro value
        call expect_byte
        db value
        endm

; Of HL.
EXPECT_NEAR macro value, margin
        call expect_range
        dw value-margin, 2*margin+1
        endm

REGISTER macro number, value
        ld bc,256*(value)+number
        call write_register
        endm

; Puts the masked status register in A.
STATUS macro number, mask
        ld a,number
        call read_status
        and mask
        endm

SCREEN macro mode0, mode1
        ld de,256*(mode1)+mode0
        call set_screen
        endm

POKE macro address, value
        ld hl,address
        ld a,value
        call poke_vram
        endm

EXPECT_AT macro address, value
        ld hl,address
        call peek_vram
        EXPECT value
        endm

FILL macro address, count, value
        ld hl,address
        ld b,count
        ld a,value
        call fill_vram
        endm

COMMAND macro code, sx, sy, dx, dy, nx, ny, colour, argument
        call start_command
        dw sx, sy, dx, dy, nx, ny
        db colour, argument, code
        endm

; R#0 for each mode
GRAPHIC_1       equ 00h
GRAPHIC_4       equ 06h
GRAPHIC_5       equ 08h
GRAPHIC_7       equ 0Eh
MODE0_LINE_INTERRUPT equ 10h
MODE1_MAGNIFY   equ 01h
MODE2_NO_SPRITES equ 02h
MODE2_SOLID     equ 20h
S0_FRAME        equ 80h
S0_OVERFLOW     equ 40h
S0_COLLISION    equ 20h
S0_NUMBER       equ 1Fh
S1_LINE         equ 01h
S2_VERTICAL     equ 40h
S2_HORIZONTAL   equ 20h
S2_FOUND        equ 10h
S2_FIELD        equ 02h
