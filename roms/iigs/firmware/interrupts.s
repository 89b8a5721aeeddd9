; The interrupt manager. It is entered through INTMGRV in either mode, with V set after a native
; BRK. It serves one source and returns; another that waits then interrupts again.
; Handlers run with 8-bit registers, D and DBR zero and main memory switched in.
; They set the carry to pass an interrupt on.

BREAK_FLAG = $10
LEAST_STACK = $40               ; a saved stack pointer below this was never set
SERVICE_REQUEST = $08           ; in the ADB's data register
MOUSE_WANTS_INTERRUPTS = $e1019f

interrupt_manager
        clc
        xce
        php
        rep #$30
        .al
        .xl
        phb
        phd
        pha
        phx
        phy
        pea #0
        pld
        sep #$30
        .as
        .xs
        lda #0
        pha
        plb
        bvs break
        bcc +
        lda 11,s                ; emulation mode tells BRK by the flags that it pushed
        and #BREAK_FLAG
        bne break
+       lda CYAREG
        pha
        ora #FAST_SPEED
        sta CYAREG
        lda STATEREG
        and #STATE_AUXILIARY
        bne +
        jsr serve_interrupt
        bra ++
+       jsr serve_in_main_memory
+       pla
        sta CYAREG
end_interrupt
        rep #$30
        ply
        plx
        pla
        pld
        plb
        plp
        xce
        jml leave_interrupt

        .as
        .xs
break   jsl BREAKVECTOR
        bcc end_interrupt
        rep #$30
        ply
        plx
        pla
        pld
        plb
        plp
        bcc report_exception
        xce
        jml NEWBRK

report_exception
        wdm #TRAP_BREAK

; Returns with the carry set if the interrupt is still unclaimed.
dispatch
        lda VGCINT
        bpl +
        and #VGC_SCAN | VGC_SCAN_ENABLE
        cmp #VGC_SCAN | VGC_SCAN_ENABLE
        bne +
        lda #~VGC_SCAN & $ff
        sta SCANINT
        jsl IRQ_SCAN
        rts
+       jsr read_doc_interrupt
        bmi +
        sta IRQ_SOUNDDATA
        jsl IRQ_SOUND
        rts
+       lda INTFLAG
        and INTEN
        and #INT_VBL | INT_QUARTER
        bne frame_interrupt
        lda VGCINT
        bpl adb_interrupt
        lda #~VGC_SECOND & $ff
        sta SCANINT
        jsl IRQ_1SEC
        rts

; One switch clears both of these, so both are served at once.
frame_interrupt
        sta CLRVBLINT
        pha
        clc
        and #INT_QUARTER
        beq +
        jsl IRQ_QTR
        sep #$30
+       pla
        and #INT_VBL
        beq +
        jsl IRQ_VBL
        sep #$30
        lda MOUSE_WANTS_INTERRUPTS
        beq +
        sec
+       rts

adb_interrupt
        lda KMSTATUS
        lsr a
        and KMSTATUS
        bit #ADB_MOUSE_ENABLE
        bne _mouse
        bit #ADB_DATA_ENABLE
        bne _data
        sec
        bit #ADB_KEY_ENABLE
        beq _done
        lda KBD
        jsl IRQ_KBD
_done   rts
_mouse  jsl IRQ_MOUSE
        bcc _done
        lda MOUSEDATA
        lda MOUSEDATA
        rts
_data   lda DATAREG
        bpl +
        jsl IRQ_RESPONSE
        clc
        rts
+       and #SERVICE_REQUEST
        beq +
        jsl IRQ_SRQ
+       clc
        rts

; Reading the register acknowledges the interrupt. The interrupted program may be using the GLU.
read_doc_interrupt
        ldy SOUNDADRL
        lda SOUNDCTL
        pha
        and #~(SOUND_RAM | SOUND_INCREMENT) & $ff
        sta SOUNDCTL
        lda #DOC_INTERRUPT
        sta SOUNDADRL
        lda SOUNDDATA
        stz SOUNDADRL
        ldx SOUNDDATA
        pla
        sta SOUNDCTL
        sty SOUNDADRL
        txa
        rts

; Makes a call with main memory switched in, on a stack in its page 1. That begins below both the
; present stack pointer and the one saved by convention, since programs follow either.
in_main_memory .macro
        lda #$01
        xba
        lda EMULATION_STACK
        cmp #LEAST_STACK
        bcs +
        lda #$80
+       rep #$30
        tsx
        txy
        phx
        cmp 1,s
        plx
        bcs +
        tax
+       sep #$20
        lda STATEREG
        xba
        lda STATEREG
        and #~STATE_AUXILIARY & $ff
        sta STATEREG
        txs
        phy
        xba
        pha
        sep #$10
        \1
        rep #$10
        pla
        plx
        sta STATEREG
        txs
        sep #$10
        .endm

serve_in_main_memory
        #in_main_memory jsr serve_interrupt
        rts

serve_interrupt
        jsr dispatch
        bcc _done
        jsl IRQ_OTHER
        bcc _done
        #in_main_memory jsl enter_user_handler
_done   rts
