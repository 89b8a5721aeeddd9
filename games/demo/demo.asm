; The demo: a Konami-SCC cartridge. Bank 0 is this code, and the picture follows it.

        include "hardware.inc"
        include "bios.inc"
        include "work.inc"

BANK_6000       equ 7000h               ; the mapper's registers, by the window that they set
BANK_8000       equ 9000h
BANK_A000       equ 0B000h
BANK_SIZE       equ 2000h

; Variables
row             equ 0C000h
frames_left     equ row+1
frame           equ row+2
drum            equ row+3               ; 2 bytes
ship_y          equ row+5
ship_x          equ row+6
shot_y          equ row+7
shot_x          equ row+8
voices          equ row+9
VARIABLES_SIZE  equ 64

        org 4000h
        db "AB"
        dw start
        ds 12

start:
        ld hl,row
        ld de,row+1
        ld bc,VARIABLES_SIZE-1
        ld (hl),0
        ldir
        xor a
        ld (CLIKSW),a
        call take_page_2
        ld a,1
        ld (BANK_6000),a
        ld a,(MSXVER)
        or a
        jr z,music_only
        call start_scene
        call start_music
_frame: halt
        call play_music
        call move_floor
        call draw_meters
        call fly_ship
        jr _frame

music_only:
        call INIT32
        ld hl,_text
_print: ld a,(hl)
        inc hl
        call CHPUT
        or a
        jr nz,_print
        call start_music
_frame: halt
        call play_music
        jr _frame
_text:  db "RETROEMU", 13, 10, 10, "The picture needs an MSX2.", 0

; Puts this cartridge, which the BIOS has put in page 1, in page 2 as well.
take_page_2:
        call RSLREG
        rrca
        rrca
        and 3
        ld c,a
        ld b,0
        ld hl,EXPTBL
        add hl,bc
        or (hl)
        ld c,a
        ld de,SLTTBL-EXPTBL
        add hl,de
        ld a,(hl)
        and 0Ch
        or c
        ld h,80h
        call ENASLT
        ei
        ret

        include "scene.asm"
        include "music.asm"
        ds 4000h+BANK_SIZE-$, 0FFh
