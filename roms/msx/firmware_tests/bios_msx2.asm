; The checks for the MSX2's screens and its sub-ROM.

sub_rom MACRO entry
        ld ix,entry
        call EXTROM
        ENDM

expect_far MACRO address, value, name
        ld hl,address
        call NRDVRM
        expect value, name
        ENDM

check_msx2:
        expect_at EXBRSA, 83h, "EXBRSA"
        ld a,80
        ld (LINL40),a
        call INITXT
        expect_at RG0SAV, 04h, "80 columns R0"
        expect_at RG0SAV+R_PATTERN, 02h, "80 columns R4"
        call print_inline
        db 27, "Y", 32+23, 32+79, "w", 0
        expect_vram 22*80+79, 'w', "80 columns scroll"
        ld a,8
        call CHGMOD
        expect_at RG0SAV, 0Eh, "screen 8 R0"
        expect_at RG0SAV+R_ATTRIBUTE, 0F7h, "screen 8 R5"
        expect_at RG8SAV+R_ATTRIBUTE_HIGH-R_MODE2, 1, "screen 8 R11"
        expect_far 211*256+255, 4, "screen 8 cleared"
        ld a,5
        sub_rom SUB_CHGMDP
        expect_at RG0SAV+R_NAME, 1Fh, "screen 5 R2"
        expect_at RG0SAV+R_ATTRIBUTE, 0EFh, "screen 5 R5"
        expect_at RG0SAV+R_SPRITES, 0Fh, "screen 5 R6"
        expect_far 7600h, 217, "screen 5 sprites"
        expect_far 211*128+127, 44h, "screen 5 cleared"
        call check_pages
        call check_palette
        call check_drawing
        call check_copying
        ld c,26h
        ld a,9
        sub_rom SUB_WRTCLK
        xor a
        sub_rom SUB_REDCLK
        expect 9, "WRTCLK and REDCLK"
        exx
        ld hl,4321h
        exx
        ld iy,8765h
        ld a,S_COMMAND
        sub_rom SUB_VDPSTA
        and 0Ch
        expect 0Ch, "VDPSTA"
        exx
        expect_hl 4321h, "EXTROM keeps HL'"
        push iy
        pop hl
        expect_hl 8765h, "EXTROM keeps IY"
        ret

check_pages:
        ld a,1
        ld (ACPAGE),a
        ld (DPPAGE),a
        sub_rom SUB_SETPAG
        expect_at RG0SAV+R_NAME, 3Fh, "SETPAG"
        ld hl,3FFFh
        ld bc,2
        ld a,0A5h
        call BIGFIL
        ld hl,0
        ld (DPPAGE),hl
        sub_rom SUB_SETPAG
        expect_far 0C000h, 0A5h, "BIGFIL on the active page"
        ret

check_palette:
        ld a,13
        sub_rom SUB_GETPLT
        ld h,b
        ld l,c
        expect_hl 6502h, "the standard palette"
        ld de,3*256+5
        ld a,61h
        sub_rom SUB_SETPLT
        expect_far 7686h, 61h, "SETPLT red and blue"
        expect_far 7687h, 5, "SETPLT green"
        ret

check_drawing:
        xor a
        ld (LOGOPR),a
        ld hl,8
        ld (GRPACX),hl
        ld (GRPACY),hl
        ld a,0DDh                       ; the left half of a block
        call GRPPRT
        expect_far 8*128+5, 0FFh, "GRPPRT foreground"
        expect_far 8*128+6, 44h, "GRPPRT background"
        ld a,7
        ld (ATRBYT),a
        ld hl,20
        ld (GXPOS),hl
        ld (GYPOS),hl
        ld bc,31
        ld de,30
        sub_rom SUB_NVBXLN
        call wait
        expect_far 25*128+10, 74h, "NVBXLN left"
        expect_far 25*128+15, 47h, "NVBXLN right"
        expect_far 20*128+12, 77h, "NVBXLN top"
        expect_far 30*128+12, 77h, "NVBXLN bottom"
        ld hl,43
        ld (GXPOS),hl
        ld (GYPOS),hl
        ld bc,41
        ld de,40
        sub_rom SUB_NVBXFL
        call wait
        expect_far 43*128+20, 47h, "NVBXFL"
        expect_far 44*128+21, 44h, "NVBXFL below"
        ld bc,50
        ld de,50
        sub_rom SUB_MAPXYC
        ld a,11
        sub_rom SUB_SETATR
        sub_rom SUB_SETC
        sub_rom SUB_READC
        expect 11, "SETC and READC"
        expect_far 50*128+25, 0B4h, "SETC"
        ret

check_copying:
        ld hl,_from_memory
        call _prepare
        sub_rom SUB_BLTVM
        expect_far 61*128+5, 45h, "BLTVM"
        ld hl,_in_vram
        call _prepare
        sub_rom SUB_BLTVV
        call wait
        expect_far 70*128+10, 12h, "BLTVV"
        ld hl,_to_memory
        call _prepare
        sub_rom SUB_BLTMV
        expect_at buffer, 3, "BLTMV width"
        expect_at buffer+4, 12h, "BLTMV first"
        expect_at buffer+6, 56h, "BLTMV last"
        ret
_prepare:
        ld de,SX
        ld bc,12
        ldir
        ld hl,0
        ld (ARGT),hl
        ld hl,SX
        ret
_from_memory:
        dw _pixels, 0, 10, 60, 0, 0
_in_vram:
        dw 10, 60, 20, 70, 3, 2
_to_memory:
        dw 20, 70, buffer, 0, 3, 2
_pixels:
        dw 3, 2
        db 12h, 34h, 56h

wait:
        ei
        halt
        halt
        ret
