; An MSX-DOS program.

BDOS    equ 5
CONOUT  equ 02h
DIRIO   equ 06h
STROUT  equ 09h
FOPEN   equ 0Fh
FCLOSE  equ 10h
FMAKE   equ 16h
SETDTA  equ 1Ah
WRBLK   equ 26h
GTIME   equ 2Ch

        org 100h
start:  ld de,ready
        ld c,STROUT
        call BDOS
main:   call count
after:  ld a,(counter)
        or a
        call z,chores
        jr main

count:  ld hl,(counter)
        inc hl
store:  ld (counter),hl
        ret

; HL = DE + 1
successor:
        ld h,d
        ld l,e
        inc hl
        ret

chores: ld c,GTIME
        call BDOS
        ei
        ld e,0FFh
        ld c,DIRIO
        call BDOS
        or a
        jr z,obey
        ld (order),a
obey:   ld a,(order)
        sub '1'
        cp 2
        jp c,debug_exit
        jr z,stop
        cp 3
        ret nz

save:   ld hl,buffer
        inc (hl)
        ld de,buffer+1
        ld bc,1023
        ldir
        ld de,buffer
        ld c,SETDTA
        call BDOS
        ld c,FOPEN
        call with_file
        or a
        ld c,FMAKE
        call nz,with_file
        ld hl,0
        ld (file+33),hl                 ; the first record
        ld (file+35),hl
        inc hl
        ld (file+14),hl                 ; of one byte
        ld hl,1024
        ld c,WRBLK
        call with_file
        ld c,FCLOSE
        call with_file
        ld e,'.'
        ld c,CONOUT
        jp BDOS

stop:   rst 30h                         ; into BASIC, which the firmware lacks
        db 0
        dw 409Bh

with_file:
        ld de,file
        jp BDOS

        include "../msx/include/guest.inc"

ready:  db "READY",13,10,"$"
counter:
        dw 0
order:  db 0
file:   db 0,"SAVE       "
        ds 25
buffer: db 0
