; An MSX cartridge that shows the seven times table. `make` builds it with pasmo.

INITXT  equ 006Ch
CHPUT   equ 00A2h
total   equ 0C000h

        org 4000h
        db "AB"
        dw start
        ds 12

start:  call INITXT
        ld hl,0
        ld (total),hl
        ld c,1
row:    ld a,c
        add a,'0'
        call CHPUT
        ld hl,times
        call print
        ld de,7
        ld a,c
        call multiply
        ld de,(total)
        ex de,hl
        add hl,de
        ld (total),hl
        ld a,e
        call print_number
        inc c
        ld a,c
        cp 10
        jr c,row

        ld hl,done
        call debug_print
        xor a
        jp debug_exit

; HL = DE * A. Changes A and B.
multiply:
        ld hl,0
        ld b,8
digit:  add hl,hl
        add a,a
        jr nc,skip
        add hl,de
skip:   djnz digit
        ret

; Prints A, which is below 100, and ends the line.
print_number:
        ld b,'0'-1
tens:   inc b
        sub 10
        jr nc,tens
        push af
        ld a,b
        call CHPUT
        pop af
        add a,'0'+10
        call CHPUT
        ld hl,newline
print:  ld a,(hl)
        inc hl
        or a
        ret z
        call CHPUT
        jr print

times:  db " x 7 = ",0
newline:
        db 13,10,0
done:   db "done",10,0

        include "guest.inc"
        ds 8000h-$,0FFh
