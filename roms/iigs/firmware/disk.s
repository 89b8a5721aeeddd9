; What programs use of the 3.5-inch driver besides its block calls. Fast loaders put themselves in
; its format hook, and so are called with the drive ready and the driver's tables in bank $E1.

DISK_CYLINDERS = $e10f22        ; each drive's; negative until the head has been to track 0
DISK_SPIN_UP = $e10f26
DISK_DRIVE = $e10f28
DISK_MARKS = $e10f57
DISK_HOOKS = $e10f6f            ; eight pairs of JML: the one in use, and the default
FORMAT_HOOK = DISK_HOOKS + 4 * 8
IWM_MODE_35 = $0f
IO_ERROR = $27

        .as
        .xs
start_disk_driver
        ldx #size(_marks) - 1
-       lda @l _marks,x
        sta DISK_MARKS,x
        dex
        bpl -
        ldx #size(_hooks) - 1
-       lda @l _hooks,x
        sta DISK_HOOKS,x
        dex
        bpl -
        lda #$ff
        sta DISK_CYLINDERS
        sta DISK_CYLINDERS + 1
        lda #1
        sta DISK_SPIN_UP
        sta DISK_SPIN_UP + 1
        rts

; Last byte first: the sector, the data mark, sync bytes, the end mark, a gap, the address mark.
_marks  .text x"ff adaad5 fffcf3cf3fff ffaade ffffffffff 96aad5"
_hooks  .byte ($5c, <default_hook, >default_hook, `default_hook) x 16

default_hook
        clc
        rts

; Returns the error in A. The hook ends by jumping to any RTS in this bank.
run_format_hook
        phb
        lda #$e1
        pha
        plb
        ldy #IWM_MODE_35
        jsr _set_mode
        lda #$40
        sta DISKREG
        ldx <>DISK_DRIVE
        lda IWM + $a,x
        lda IWM + 9
        jsr _hook
        sep #$30
        lda IWM + 8
        stz DISKREG
        ldy #0
        jsr _set_mode
        plb
        tya
        bcc +
        lda #IO_ERROR
+       rtl
_hook   jml FORMAT_HOOK
_set_mode
        lda IWM + 8
        lda IWM + $d
        sty IWM + $f
        lda IWM + $e
        rts
