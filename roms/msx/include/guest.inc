; Lets a program print to the emulator's standard output and end the run with a status.
; It needs no BIOS and no RAM but a stack. Include it where code may stand.
;
; Text goes through openMSX's debug device, so `openmsx -ext debugdevice` shows it too.
; A real MSX ignores all three ports.

EXIT_PORT       equ 2Ch
DEBUG_MODE      equ 2Eh
DEBUG_DATA      equ 2Fh
DEBUG_TEXT      equ 63h                 ; a stream of ASCII, with no line break of its own

; Prints the zero-terminated text at HL. Changes AF; HL ends after the zero.
debug_print:
        ld a,(hl)
        inc hl
        or a
        ret z
        call debug_character
        jr debug_print

; Prints A as two hexadecimal digits. Changes AF.
debug_hex:
        push af
        rrca
        rrca
        rrca
        rrca
        call debug_digit
        pop af
debug_digit:
        and 0Fh
        cp 10
        jr c,debug_decimal
        add a,'A'-'0'-10
debug_decimal:
        add a,'0'

; Prints the character in A.
debug_character:
        push af
        ld a,DEBUG_TEXT
        out (DEBUG_MODE),a
        pop af
        out (DEBUG_DATA),a
        ret

; Ends the run with the code in A, where 0 is success. Does not return.
debug_exit:
        out (EXIT_PORT),a
        di
        halt
