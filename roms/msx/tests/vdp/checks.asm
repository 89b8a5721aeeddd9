; Comparing and reporting. A check that fails prints what it found, in hexadecimal.

failures        equ 0E000h
test_failed     equ 0E001h

begin_test:
        pop hl
        call debug_print
        xor a
        ld (test_failed),a
        jp (hl)

end_test:
        ld hl,ok_text
        ld a,(test_failed)
        or a
        jp z,debug_print
        ld hl,wrong_text
        jp debug_print

ok_text:    db ": ok",10,0
wrong_text: db ": FAILED",10,0

expect_byte:
        pop hl
        cp (hl)
        inc hl
        push hl
        ret z
        ld l,a
        ld h,0
        jr fail

; The arguments are the lowest value allowed, and how many are.
expect_range:
        ex (sp),hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex (sp),hl
        push hl
        or a
        sbc hl,de
        or a
        sbc hl,bc
        pop hl
        ret c
fail:   ld a,' '
        ld (test_failed),a
        call debug_character
        ld a,h
        call debug_hex
        ld a,l
        call debug_hex
        ld hl,failures
        inc (hl)
        ret
