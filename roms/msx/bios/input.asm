; Reading characters and lines from the keyboard buffer.

LINE_LIMIT      equ 254

; CHSNS: sets NZ if a character is waiting. Changes A.
chsns:
        ei
        push hl
        ld a,(NEWKEY+MODIFIER_ROW)
        ld hl,FNKSWI
        xor (hl)
        and 1 shl SHIFT_KEY
        jr z,_look
        push de
        push bc
        call fnksb
        pop bc
        pop de
_look:  call keys_waiting
        pop hl
        ret

; CHGET: waits for a character, and returns it in A.
chget:
        push hl
        push de
        push bc
        call H_CHGE
        call chsns
        jr nz,_take
        ld a,(CSRSW)
        or a
        call z,show_cursor
_wait:  ld hl,INTFLG
        ld a,(hl)
        cp PRESSED_CTRL_STOP
        jr nz,_keys
        ld (hl),0
        ld a,CTRL_C
        call buffer_character
_keys:  call chsns
        jr z,_wait
        ld a,(CSRSW)
        or a
        call z,hide_cursor
_take:  ld hl,(GETPNT)
        ld c,(hl)
        call next_in_buffer
        ld (GETPNT),hl
        ld a,c
        pop bc
        pop de
        pop hl
        ret

; ISCNTC, CKCNTC: after STOP, pauses until it is pressed again. CTRL-STOP would end a
; BASIC program; here it is only taken note of.
iscntc:
        ld a,(BASROM)
        or a
        ret nz
        push hl
        ld hl,INTFLG
        ld a,(hl)
        cp PRESSED_STOP
        jr nz,_done
        ld (hl),0
        ei
_pause: ld a,(hl)
        or a
        jr z,_pause
_done:  ld (hl),0
        pop hl
        ret

; QINLIN, PINLIN, INLIN: read a line into BUF, and return HL = BUF - 1, with carry if
; CTRL-STOP ended it. BS and CTRL-U edit the line.
qinlin:
        call H_QINL
        ld a,'?'
        call chput
        ld a,' '
        call chput
inlin:
        call H_INLI
        jr read_line
pinlin:
        call H_PINL
read_line:
        ld hl,BUF
        ld b,0
_key:   call chget
        cp CR
        jr z,_end
        cp CTRL_C
        jr z,_break
        cp BACKSPACE
        jr z,_back
        cp CTRL_U
        jr z,_wipe
        cp ' '
        jr c,_key
        cp DELETE
        jr z,_key
        ld (hl),a
        ld a,b
        cp LINE_LIMIT
        jr z,_key
        ld a,(hl)
        call chput
        inc hl
        inc b
        jr _key
_back:  call _erase
        jr _key
_wipe:  call _erase
        jr nz,_wipe
        jr _key
_erase: ld a,b
        or a
        ret z
        ld a,DELETE
        call chput
        dec hl
        dec b
        ret
_break: ld hl,BUF
        scf
_end:   ld (hl),0
        ld a,CR
        call chput
        ld a,LF
        call chput
        ld hl,BUFMIN
        ret

; INIFNK: gives the function keys their standard texts. Changes BC, DE, HL.
inifnk:
        push af
        ld hl,FNKSTR
        ld bc,10*FUNCTION_KEY_SIZE
        xor a
        call fill_memory
        ld de,_texts
        ld hl,FNKSTR
        ld bc,FUNCTION_KEY_SIZE
_key:   push hl
_letter:
        ld a,(de)
        inc de
        ld (hl),a
        inc hl
        or a
        jr nz,_letter
        pop hl
        add hl,bc
        ld a,(de)
        or a
        jr nz,_key
        pop af
        ret
_texts: db "color ", 0, "auto ", 0, "goto ", 0, "list ", 0, "run", CR, 0
        db "color 15,4,4", CR, 0, "cload", 22h, 0, "cont", CR, 0
        db "list.", CR, 1Eh, 1Eh, 0, 0Ch, "run", CR, 0, 0
