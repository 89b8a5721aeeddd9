; Printing and exiting, for programs that run headless. On a real IIGS, WDM does nothing.

; The character in A's low seven bits goes to standard output.
debug_character .macro
        wdm #$f0
        .endm

; The run ends. A's low byte is the exit code, and 0 means success.
debug_exit .macro
        wdm #$f1
        .endm

; Prints a line. A must be 8 bits wide, and is kept.
debug_print .macro text
        pha
        .for character in \text
        lda #character
        #debug_character
        .next
        lda #$0a
        #debug_character
        pla
        .endm
