; The clock chip. An address is 00BBRRRR: block and register.

; REDCLK: A = the four bits at address C.
redclk:
        call select_clock_register
        in a,(CLOCK_DATA)
        and 0Fh
        ret

; WRTCLK: writes A to address C.
wrtclk:
        push af
        call select_clock_register
        pop af
        out (CLOCK_DATA),a
        ret

select_clock_register:
        push bc
        ld a,CLOCK_MODE
        out (CLOCK_ADDRESS),a
        ld a,c
        rrca
        rrca
        rrca
        rrca
        ld b,a
        in a,(CLOCK_DATA)
        xor b
        and 0Ch                         ; the timer and alarm bits stay
        xor b
        and 0Fh
        out (CLOCK_DATA),a
        ld a,c
        and 0Fh
        out (CLOCK_ADDRESS),a
        pop bc
        ret
