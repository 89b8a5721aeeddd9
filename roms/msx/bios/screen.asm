; Screen modes.

; Offsets in a screen's description.
SCREEN_MODE0    equ 0
SCREEN_MODE1    equ 1
SCREEN_ONES     equ 2                   ; bits that must be set in registers 2 to 6
SCREEN_TABLES   equ 7
SCREEN_SIZE     equ 9
TEXT_80         equ 9                   ; the description of screen 0 at more than 40 columns

; Offsets in a list of table addresses.
NAME_TABLE      equ 0
COLOUR_TABLE    equ 2
PATTERN_TABLE   equ 4
ATTRIBUTE_TABLE equ 6
SPRITE_TABLE    equ 8

BLINK_TABLE     equ 0800h
BLINK_SIZE      equ 270

screen  MACRO mode0, mode1, name, colour, pattern, attribute, tables
        db mode0, mode1, name, colour, pattern, attribute, 0
        dw tables
        ENDM

screens:
        screen 00h, 10h, 00h, 00h, 0, 0, TXTNAM
        screen 00h, 00h, 00h, 00h, 0, 0, T32NAM
        screen 02h, 00h, 00h, 7Fh, 3, 0, GRPNAM
        screen 00h, 08h, 00h, 00h, 0, 0, MLTNAM
        screen 04h, 00h, 00h, 7Fh, 3, 3, graphic_3_tables
        screen 06h, 00h, 1Fh, 00h, 0, 3, narrow_tables
        screen 08h, 00h, 1Fh, 00h, 0, 3, narrow_tables
        screen 0Ah, 00h, 1Fh, 00h, 0, 3, wide_tables
        screen 0Eh, 00h, 1Fh, 00h, 0, 3, wide_tables
        screen 04h, 10h, 03h, 07h, 0, 0, text_80_tables

graphic_3_tables:
        dw 1800h, 2000h, 0000h, 1E00h, 3800h
narrow_tables:
        dw 0000h, 0000h, 0000h, 7600h, 7800h
wide_tables:
        dw 0000h, 0000h, 0000h, 0FA00h, 0F000h
text_80_tables:
        dw 0000h, BLINK_TABLE, 1000h, 0000h, 0000h

; A register holds its table's address divided by 2 to this power.
table_shifts:
        db 10, 6, 11, 7, 11

; ENASCR, DISSCR: show or blank the picture. Change AF, BC.
enascr:
        ld a,(RG1SAV)
        or MODE1_DISPLAY
        jr write_mode1
disscr:
        ld a,(RG1SAV)
        and not MODE1_DISPLAY
write_mode1:
        ld b,a
        ld c,R_MODE1
        jp wrtvdp

; SETTXT, SETT32, SETGRP, SETMLT: set the VDP's registers for a screen, and nothing else.
settxt:
        xor a
        jr set_screen
sett32:
        ld a,1
        jr set_screen
setgrp:
        ld a,2
        jr set_screen
setmlt:
        ld a,MULTICOLOUR
set_screen:
        push ix
        call describe_screen
        call set_mode_registers
        call set_table_registers
        pop ix
        ei
        ret

; IX = the description of screen A. Keeps A.
describe_screen:
        push af
        or a
        jr nz,_known
        ld a,(MSXVER)
        or a
        jr z,_known
        ld a,(LINL40)
        cp 41
        sbc a,a
        cpl
        and TEXT_80
_known: ld ix,screens-SCREEN_SIZE
        ld de,SCREEN_SIZE
        ld b,a
        inc b
_skip:  add ix,de
        djnz _skip
        pop af
        ret

; HL = the address of table A of the screen that IX describes.
table_address:
        ld l,(ix+SCREEN_TABLES)
        ld h,(ix+SCREEN_TABLES+1)
        jp word_at

set_mode_registers:
        ld e,a
        ld a,(RG0SAV)
        and not MODE0_SCREEN
        or (ix+SCREEN_MODE0)
        ld b,a
        ld c,R_MODE0
        call write_register
        ld a,(RG1SAV)
        and not MODE1_SCREEN
        or (ix+SCREEN_MODE1)
        ld b,a
        inc c
        call write_register
        ld a,(MSXVER)
        or a
        ret z
        ld a,(RG9SAV)
        and not MODE3_212_LINES
        ld b,a
        ld a,e
        cp BITMAP_SCREENS
        jr c,_lines
        set 7,b
_lines: ld c,R_MODE3
        call write_register
        ld bc,R_VRAM_BANK
        jp write_register

set_table_registers:
        push ix
        pop de
        inc de
        inc de                          ; SCREEN_ONES
        ld c,R_NAME
_table: ld hl,table_shifts-R_NAME
        ld a,c
        call add_hl_a
        ld b,(hl)
        ld a,c
        sub R_NAME
        add a,a
        call table_address
_shift: srl h
        rr l
        djnz _shift
        ld a,(de)
        inc de
        or l
        ld b,a
        call _write
        inc c
        ld a,c
        cp R_SPRITES+1
        jr nz,_table
        ret

; Text screens leave the sprite registers alone, and a V9938 has two more address bytes.
_write: bit 4,(ix+SCREEN_MODE1)
        ld a,c
        jr z,_low
        cp R_ATTRIBUTE
        ret nc
_low:   call write_register
        ld a,(MSXVER)
        or a
        ret z
        ld a,c
        cp R_COLOUR
        ld l,R_COLOUR_HIGH
        jr z,_high
        cp R_ATTRIBUTE
        ret nz
        ld l,R_ATTRIBUTE_HIGH
_high:  push bc
        ld b,h
        ld c,l
        call write_register
        pop bc
        ret

; TOTEXT: goes back to the last text screen, unless one is showing.
totext:
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        ret c
        ld a,(OLDSCR)
        call H_TOTE
        jr chgmod

; INITXT, INIT32, INIGRP, INIMLT, CHGMOD: change to a screen and clear it.
initxt:
        xor a
        jr chgmod
init32:
        ld a,1
        jr chgmod
inigrp:
        ld a,2
        jr chgmod
inimlt:
        ld a,MULTICOLOUR
chgmod:
        cp SCREEN_COUNT
        ret nc
        ld e,a
        ld a,(MSXVER)
        or a
        ld a,e
        jr nz,_exists
        cp MSX2_SCREENS
        ret nc
_exists:
        ld (SCRMOD),a
        call disscr
        ld hl,0
        ld (DPPAGE),hl                  ; and ACPAGE
        ld a,e
        call set_screen
        push ix
        ld a,(SCRMOD)
        call describe_screen
        call note_tables
        call fill_tables
        pop ix
        call chgclr
        call clear_screen
        ld a,(SCRMOD)
        or a
        call nz,hide_sprites
        ld a,(SCRMOD)
        cp MSX2_SCREENS
        ld hl,0                         ; SETWRT is used next, and wants the first 16 KB
        call nc,select_bank
        jp enascr

note_tables:
        ld a,NAME_TABLE
        call table_address
        ld (NAMBAS),hl
        ld a,PATTERN_TABLE
        call table_address
        ld (CGPBAS),hl
        ld a,(SCRMOD)
        or a
        ret z
        ld a,ATTRIBUTE_TABLE
        call table_address
        ld (ATRBAS),hl
        ld a,SPRITE_TABLE
        call table_address
        ld (PATBAS),hl
        ret

; Writes what clearing the screen never touches: the font, or a name table that gives
; every cell its own pattern.
fill_tables:
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        jr c,start_text
        cp BITMAP_SCREENS
        ret nc
        ld hl,(NAMBAS)
        ld e,a
        call setwrt
        ld bc,0
_cell:  ld a,e
        cp MULTICOLOUR
        ld a,c
        jr nz,_name
        rlca                            ; four rows share 32 patterns
        ld a,b
        rla
        rrca
        rrca
        rrca
        xor c
        and 0E0h
        xor c
_name:  out (VDP_DATA),a
        inc bc
        ld a,b
        cp 3
        jr nz,_cell
        ret

start_text:
        ld (OLDSCR),a
        or a
        ld a,(LINL32)
        jr nz,_width
        ld a,(LINL40)
_width: ld (LINLEN),a
        ld hl,BLINK_TABLE
        ld bc,BLINK_SIZE
        xor a
        cp (ix+SCREEN_MODE0)
        call nz,filvrm

; Copies the font that CGPNT names to the pattern table.
        call H_INIP
        ld de,(CGPBAS)
        ld hl,(CGPNT+1)
        ld bc,256*8
        ld a,(CGPNT)
        or a
        jr nz,_far
        ld a,h
        cp high (4000h-256*8)
        jp c,ldirvm
_far:   ex de,hl
        call setwrt
        ex de,hl
_byte:  push bc
        ld a,(CGPNT)
        call rdslt
        out (VDP_DATA),a
        pop bc
        cpi
        jp pe,_byte
        ei
        ret

; CHKNEW: sets carry below screen 5.
chknew:
        push bc
        ld b,a
        ld a,(SCRMOD)
        cp BITMAP_SCREENS
        ld a,b
        pop bc
        ret
