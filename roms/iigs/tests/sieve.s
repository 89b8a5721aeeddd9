; The benchmark, as a ROM: a 16-bit sieve over 8,191 flags in bank 2, for ever.
; After the number of passes at $F000 it executes a WDM, at which KEGS stops and says so.

        .include "hardware.inc"

FLAGS = $020000
SIZE = 8191
primes = $10
step = $12
passes = $14

        * = $f000
pass_limit .word 0
reset   sei
        clc
        xce
        lda #FAST_SPEED
        sta CYAREG
        rep #$30
        .al
        .xl
        stz passes
top     ldx #SIZE - 1
        lda #$0101
fill    sta FLAGS,x
        dex
        dex
        bpl fill
        stz primes
        ldx #0
next    lda FLAGS,x
        and #$ff
        beq skip
        phx
        txa
        asl a
        adc #3
        sta step
        txa
strike  clc
        adc step
        cmp #SIZE
        bcs done
        tax
        sep #$20
        .as
        lda #0
        sta FLAGS,x
        rep #$20
        .al
        txa
        bra strike
done    plx
        inc primes
skip    inx
        cpx #SIZE
        bcc next
        inc passes
        lda passes
        cmp pass_limit
        bne top
        wdm #$10
        bra top

        * = $fffc
        .word reset, reset
