; Bank $FF. Its top 16 KB also show in bank 0, and are assembled for there.
; All that is unused is BRK, so that a call to a missing routine is reported by its address.

        .include "hardware.inc"
        .include "monitor.inc"
        .include "traps.inc"

; The next byte is a documented entry point.
at      .macro address
        .fill \address - *, 0
        .endm

; A routine that Python performs.
served  .macro trap
        wdm #\trap
        rts
        .endm

        * = $ffb000
        .include "start.s"
        .include "interrupts.s"
        .include "disk.s"
        .include "sound.s"

        #at $ffc000
        .logical $c000
        .as
        .xs
        .include "slots.s"
        #at $c800
        .include "text.s"
        .include "graphics.s"
        .include "utilities.s"
        .include "hires.s"
        .include "entries.s"
        .here
