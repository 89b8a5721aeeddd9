; Runs cc65's 6502 code on the 65816: in native mode with 8-bit registers, in a bank of its own, so
; that nothing needs relocating. The loader clears the variables.
        .p816
        .smart

        .import _main, popa
        .importzp sp, ptr1, ptr2
        .export __STARTUP__ : absolute = 1 ; in place of the library's
        .export _program_bank, _direct_page, _frames, _heartbeat
        .export _arguments, _argument_size, _results, _call_tool
        .export _io_read, _io_write, _await_interrupt, _report, _time_stick, _stick_counts
        .export _video_offset, _video_source, _copy_to_video, _copy_tile

TOOLBOX         = $E10000
GS_OS           = $E100A8
QUIT            = $2029
IO              = $E0C000
VIDEO           = $E10000
PADDLE_0        = $E0C064
PADDLE_1        = $E0C065
PADDLE_TRIGGER  = $E0C070
DEBUG_CHARACTER = $F0
HEARTBEAT_MARK  = $A55A
LINE_BYTES      = 160
TILE_BYTES      = 4
TILE_HEIGHT     = 11
STACK_SIZE      = 512
MOST_WORDS      = 12

        .segment "STARTUP"
        .a16
        .i16
        phk
        plb
        tdc
        sta _direct_page
        lda #stack + STACK_SIZE
        sta sp
        sep #$30
        phk
        pla
        sta _program_bank
        sta quit_bank
        jsr _main
        rep #$30
        jsl GS_OS
        .word QUIT, quit_parameters
quit_bank:
        .word 0
quit_parameters:
        .word 0

; The Miscellaneous tools call this at each vertical blank.
_heartbeat:
        .dword 0
countdown:
        .word 1, HEARTBEAT_MARK
        sep #$30
        phb
        phk
        plb
        inc _frames
        inc countdown
        plb
        rtl

; unsigned call_tool(unsigned number, byte result_words) pushes `arguments`, pulls `results`, and
; returns the error.
_call_tool:
        sta result_words
        rep #$30
        lda (sp)
        inc sp
        inc sp
        tax
        ldy result_words
        beq @push
@room:  pea 0
        dey
        bne @room
@push:  cpy _argument_size
        beq @call
        lda _arguments,y
        pha
        iny
        iny
        bra @push
@call:  stz _argument_size
        jsl TOOLBOX
        bcs @failed
        lda #0
@failed:
        sta ptr1
        ldy #0
        ldx result_words
        beq @done
@pull:  pla
        sta _results,y
        iny
        iny
        dex
        bne @pull
@done:  sep #$30
        lda ptr1
        ldx ptr1 + 1
        rts

_io_read:
        tax
        lda f:IO,x
        ldx #0
        rts

_io_write:
        pha
        jsr popa
        tax
        pla
        sta f:IO,x
        rts

_await_interrupt:
        wai
        rts

_report:
        .byte $42, DEBUG_CHARACTER      ; WDM, which a real IIGS ignores
        rts

; void time_stick(unsigned limit) counts how long each paddle's timer runs.
_time_stick:
        sta ptr2
        stx ptr2 + 1
        php
        sei
        rep #$10
        ldx #0
        txy
        lda f:PADDLE_TRIGGER
@count: lda f:PADDLE_0
        sta ptr1
        bpl @second
        inx
@second:
        lda f:PADDLE_1
        bpl @either
        iny
@either:
        ora ptr1
        bpl @done
        cpx ptr2
        bcs @done
        cpy ptr2
        bcc @count
@done:  stx _stick_counts
        sty _stick_counts + 2
        sep #$10
        plp
        rts

; void copy_to_video(unsigned words)
_copy_to_video:
        sta ptr1
        stx ptr1 + 1
        rep #$30
        ldx _video_offset
        ldy _video_source
@word:  lda a:0,y
        sta f:VIDEO,x
        inx
        inx
        iny
        iny
        dec ptr1
        bne @word
        sep #$30
        rts

_copy_tile:
        rep #$30
        ldx _video_offset
        ldy _video_source
        .repeat TILE_HEIGHT, line
        .repeat TILE_BYTES / 2, half
        lda a:line * TILE_BYTES + 2 * half,y
        sta f:VIDEO + line * LINE_BYTES + 2 * half,x
        .endrepeat
        .endrepeat
        sep #$30
        rts

        .bss
_program_bank:  .res 1
_direct_page:   .res 2
_frames:        .res 1
_argument_size: .res 2
result_words:   .res 2
_arguments:     .res 2 * MOST_WORDS
_results:       .res 2 * MOST_WORDS
_stick_counts:  .res 4
_video_offset:  .res 2
_video_source:  .res 2
stack:          .res STACK_SIZE
