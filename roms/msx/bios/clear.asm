; Colours, and clearing the screen.

PATTERNS_SIZE   equ 1800h
MULTICOLOUR_SIZE equ 0600h

; CHGCLR: applies FORCLR, BAKCLR and BDRCLR. Changes AF, BC, HL.
chgclr:
        ld a,(FORCLR)
        ld hl,BAKCLR
        call join_colours
        ld b,a
        ld a,(SCRMOD)
        or a
        jr z,write_backdrop
        dec a
        jr nz,set_border
        ld a,b
        ld hl,(T32COL)
        ld bc,32
        call filvrm
set_border:
        ld a,(BDRCLR)
        ld b,a
        ld a,(SCRMOD)
        cp 6
        jr nz,write_backdrop
        ld a,b                          ; screen 6 has a colour each for odd and even pixels
        call repeat_colour
        and 0Fh
        ld b,a
write_backdrop:
        ld c,R_BACKDROP
        jp wrtvdp

; A = the colour A in the high half and the colour at HL in the low.
join_colours:
        rlca
        rlca
        rlca
        rlca
        xor (hl)
        and 0F0h
        xor (hl)
        ret

; A = a byte of this screen in which every pixel has the colour A. Changes BC.
repeat_colour:
        ld b,a
        ld a,(SCRMOD)
        ld c,a
        cp 8
        ld a,b
        ret z
        ld a,c
        cp 6
        ld a,b
        jr nz,_nibble
        and 3
        ld b,a
        rlca
        rlca
        or b
_nibble:
        and 0Fh
        ld b,a
        rlca
        rlca
        rlca
        rlca
        or b
        ret

; CLS: clears the screen if Z is set. Changes AF, BC, DE.
cls:
        ret nz
        push hl
        call clear_screen
        pop hl
        ret

clear_screen:
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        jp c,clear_text
        call set_border
        ld a,(BAKCLR)
        call repeat_colour
        ld e,a
        ld a,(SCRMOD)
        cp BITMAP_SCREENS
        jr nc,_bitmap
        cp MULTICOLOUR
        ld a,e
        ld hl,(MLTCGP)
        ld bc,MULTICOLOUR_SIZE
        jp z,filvrm
        ld a,(BAKCLR)
        ld hl,(GRPCOL)
        ld bc,PATTERNS_SIZE
        call filvrm
        xor a
        ld hl,(GRPCGP)
        ld bc,PATTERNS_SIZE
        jp filvrm

_bitmap:
        ld a,R_DX
        call open_command
        ld hl,0
        call send_word
        ld a,(ACPAGE)
        ld h,a
        call send_word
        call screen_width
        call send_word
        ld hl,212
        call send_word
        ld l,e
        call send_word                  ; the colour, and no argument bits
        ld a,HMMV
        out (VDP_INDIRECT),a
        jp wait_for_command
