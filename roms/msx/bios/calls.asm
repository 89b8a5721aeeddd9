; Calls to the sub-ROM, and the small entries that belong to no device.

        include "far_call.inc"

; SUBROM: EXTROM for a caller that has pushed IX and jumped here.
subrom:
        call extrom
        pop ix
        ret

; EXTROM: calls IX in the sub-ROM.
extrom:
        push af
        ld a,(EXBRSA)
        or a
        jr z,_missing
        pop af
        far_call EXBRSA
_missing:
        push ix
        pop hl
        ld a,TRAP_SUBROM_CALL
        jp give_up

; RSLREG, WSLREG: the primary slot register.
rslreg:
        in a,(PPI_SLOTS)
        ret

wslreg:
        out (PPI_SLOTS),a
        ret

; DCOMPR: the flags of HL - DE.
dcompr:
        ld a,h
        sub d
        ret nz
        ld a,l
        sub e
        ret

; HL += A.
add_hl_a:
        add a,l
        ld l,a
        ret nc
        inc h
        ret

; HL = the word at HL + A.
word_at:
        call add_hl_a
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret
