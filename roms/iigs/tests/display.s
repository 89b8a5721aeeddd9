; Super Hi-Res in four bands of 50 lines: 320 mode, 640 mode, fill mode, and 320 mode again after
; a scan-line interrupt has turned colour 1 from red to green. The border changes with it.

        .include "hardware.inc"
        .include "monitor.inc"

BAND = 50
ROW = 160
RED = $f00
GREEN = $0f0
MODE_640 = $80
SCAN_INTERRUPT = $40
FILL = $20

vector  .macro address, handler
        lda #(<\handler) << 8 | $5c
        sta \address
        lda #>\handler
        sta \address + 2
        .endm

        * = $2000
        sei
        clc
        xce
        lda #$c1
        sta NEWVIDEO
        rep #$30
        .al
        .xl
        ldx #200 * ROW - 2
-       lda #$1b10              ; colours 1, 0, 1, 11; in 640 mode 8, 13, 0, 4, 8, 13, 2, 7
        sta SHR_PIXELS,x
        dex
        dex
        bpl -
        ldx #size(control_bytes) - 2
-       lda control_bytes,x
        sta SHR_CONTROL_BYTES,x
        dex
        dex
        bpl -
        ldx #30
-       lda palette,x
        sta SHR_PALETTES,x
        dex
        dex
        bpl -
        #vector IRQ_SCAN, on_scan_line
        #vector IRQ_VBL, on_blanking
        sep #$30
        .as
        .xs
        lda #VGC_SCAN_ENABLE
        sta VGCINT
        lda #INT_VBL
        sta INTEN
        cli
-       wai
        bra -

on_scan_line
        ldx #12
        rep #$20
        .al
        lda #GREEN
        bra +
on_blanking
        ldx #1
        rep #$20
        lda #RED
+       sta SHR_PALETTES + 2
        sep #$20
        stx CLOCKCTL
        clc
        rtl

palette .word 0, RED, range(2, 16) * $111
control_bytes .byte (0,) x BAND, (MODE_640,) x BAND, (FILL,) x BAND, SCAN_INTERRUPT, (0,) x (BAND - 1)
