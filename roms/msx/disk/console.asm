; The MSX-DOS functions that wait for keys or print. Each gets E in A too, and returns A.

console_functions:
        dw warm_boot                    ; 00h
        dw console_input
        dw write_character
        dw aux_input
        dw aux_output
        dw printer_output
        dw direct_console
        dw read_key
        dw read_checked_key             ; 08h
        dw print_string
        dw read_line
        dw console_status
CONSOLE_FUNCTIONS equ ($-console_functions)/2

bios    MACRO address
        push ix
        ld ix,address
        jr finish_in_bios
        ENDM

console_input:
        call read_checked_key
write_character:
        bios CHPUT
read_key:
        bios CHGET
printer_output:
        bios LPTOUT
key_waiting:
        push ix
        ld ix,CHSNS
finish_in_bios:
        call call_bios
        pop ix
        ret

; There is no auxiliary device.
aux_input:
        ld a,END_OF_FILE
aux_output:
        ret

console_status:
        call key_waiting
        ld a,0
        ret z
        dec a
        ret

direct_console:
        cp 0FFh
        jr nz,write_character
        call console_status
        ret z
        jr read_key

read_checked_key:
        call read_key
        cp CTRL_C
        ret nz
        jp warm_boot

print_string:
        ld a,(de)
        inc de
        cp '$'
        ret z
        call write_character
        jr print_string

; The buffer at DE is its size, the length of the line, and the line.
read_line:
        ex de,hl
        ld c,(hl)
        inc hl
        push hl
        ld b,0
_key:   call read_checked_key
        cp CR
        jr z,_end
        cp BACKSPACE
        jr z,_back
        cp DELETE
        jr z,_back
        cp ' '
        jr c,_key
        ld e,a
        ld a,b
        cp c
        jr z,_key
        inc b
        inc hl
        ld a,e
        ld (hl),a
_echo:  call write_character
        jr _key
_back:  ld a,b
        or a
        jr z,_key
        dec b
        dec hl
        ld a,DELETE
        jr _echo
_end:   call write_character
        ld a,b
        cp c
        jr z,_full
        inc hl
        ld (hl),CR
_full:  pop hl
        ld (hl),b
        ret
