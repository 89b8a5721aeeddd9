; The Sound tool set's low-level routines, which GetTableAddress leads to.
; Each is called by JSL with an 8-bit A for the data and a 16-bit X for the address.

        .as
        .xl
sound_routines
        jml _read_register
        jml _write_register
        jml _read_ram
        jml _write_ram
        jml _read_next
        jml _write_next
        .dword _oscillators, _generators, _control_blocks
        jml _disable_increment

_read_register
        lda #SOUND_INCREMENT
        bra +
_read_ram
        lda #SOUND_RAM | SOUND_INCREMENT
+       jsr _select
        lda $e10000 + SOUNDDATA
_read_next
        lda $e10000 + SOUNDDATA
        rtl

_write_register
        pha
        lda #SOUND_INCREMENT
        bra +
_write_ram
        pha
        lda #SOUND_RAM | SOUND_INCREMENT
+       jsr _select
        pla
_write_next
        sta $e10000 + SOUNDDATA
        rtl

_disable_increment
        lda $e10000 + SOUNDCTL
        and #~SOUND_INCREMENT & $ff
        sta $e10000 + SOUNDCTL
        rtl

_select ora IRQ_VOLUME
        sta $e10000 + SOUNDCTL
        rep #$20
        txa
        sta $e10000 + SOUNDADRL
        sep #$20
        rts

_oscillators .byte range(32)            ; two for each generator
_generators .byte range(32) / 2         ; of each oscillator
_control_blocks .byte range(16) * 16    ; each generator's place in the direct page
