; The MSX cartridge of the debugger's walk-through. Its bug is deliberate.

INITXT  equ 006Ch
CHPUT   equ 00A2h
player  equ 0C000h                      ; eight letters
lives   equ 0C008h

        org 4000h
        db "AB"
        dw start
        ds 12

start:  call INITXT
        ld a,3
        ld (lives),a
        ld hl,usual_name
        call set_name
        ld hl,caption
        call print
        ld a,(lives)
        add a,'0'
        call CHPUT
idle:   halt
        jr idle

; Copies the eight letters at HL.
set_name:
        ld de,player
        ld bc,9
        ldir
        ret

print:  ld a,(hl)
        inc hl
        or a
        ret z
        call CHPUT
        jr print

usual_name:
        db "PLAYER 1",0
caption:
        db "LIVES: ",0

        ds 6000h-$,0FFh
