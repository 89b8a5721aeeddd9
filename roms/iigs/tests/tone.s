; Sine waves from the DOC: 440 Hz on the right and 660 Hz on the left.

        .include "hardware.inc"

SCAN_RATE = 894886.0 / (32 + 2)

set     .macro register, value
        lda #\register
        sta SOUNDADRL
        lda #\value
        sta SOUNDDATA
        .endm

; A table of 256 bytes at the lowest resolution repeats when 17 bits overflow.
play    .macro oscillator, hertz, control
        #set DOC_FREQUENCY_LOW + \oscillator, <int(round(\hertz * (1 << 17) / SCAN_RATE))
        #set DOC_FREQUENCY_HIGH + \oscillator, >int(round(\hertz * (1 << 17) / SCAN_RATE))
        #set DOC_VOLUME + \oscillator, 255
        #set DOC_POINTER + \oscillator, 0
        #set DOC_SIZE + \oscillator, 0
        #set DOC_CONTROL + \oscillator, \control
        .endm

        * = $2000
        lda #SOUND_RAM | SOUND_INCREMENT
        sta SOUNDCTL
        stz SOUNDADRL
        stz SOUNDADRH
        ldx #0
-       lda sine,x
        sta SOUNDDATA
        inx
        bne -
        stz SOUNDCTL
        #set DOC_ENABLE, 2 * 31
        #play 0, 440, 0
        #play 1, 660, DOC_LEFT
        bra *

sine    .byte round(128 + 127 * sin(range(256) * pi / 128))
