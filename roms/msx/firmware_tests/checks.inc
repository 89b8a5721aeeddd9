; Checks that keep every register. The including file defines `failures`, a byte of RAM.

; A must be `value`.
expect  MACRO value, name
        call check_a
        db value, name, 0
        ENDM

expect_at MACRO address, value, name
        ld a,(address)
        expect value, name
        ENDM

expect_hl MACRO value, name
        ld a,h
        expect high (value), name
        ld a,l
        expect low (value), name
        ENDM

; The flags under `mask` must be `value`. Changes A.
expect_flags MACRO mask, value, name
        call flags_to_a
        and mask
        expect value, name
        ENDM

CARRY           equ 01h
ZERO            equ 40h

        include "guest.inc"

flags_to_a:
        push bc
        push af
        pop bc
        ld a,c
        pop bc
        ret

check_a:
        ex (sp),hl
        push af
        cp (hl)
        inc hl
        jr z,_skip
        push af
        call debug_print
        ld a,' '
        call debug_character
        pop af
        call debug_hex
        ld a,10
        call debug_character
        ld a,(failures)
        inc a
        ld (failures),a
        jr _done
_skip:  ld a,(hl)
        inc hl
        or a
        jr nz,_skip
_done:  pop af
        ex (sp),hl
        ret

finish:
        ld hl,_text
        call debug_print
        ld a,(failures)
        jp debug_exit
_text:  db "done", 10, 0
