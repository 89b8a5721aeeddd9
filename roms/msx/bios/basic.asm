; What stands in for BASIC: its text scanner, and the end of the road for a program that
; needs the rest.

; SYNCHR: checks that the character at HL is the byte after the RST, and goes on as
; CHRGTR. The RSTs that fill BASIC's place arrive here too; another one follows those.
synchr:
        ex (sp),hl
        push af
        ld a,(hl)
        cp OPCODE_RST_8
        jr z,_stray
        pop af
        ld a,(hl)
        inc hl
        ex (sp),hl
        cp (hl)
        jr z,chrgtr
        ld hl,SYNCHR                    ; BASIC would report a syntax error
        jr basic_called
_stray: pop af
        dec hl
        ex (sp),hl
        push af
        trap TRAP_MATH                  ; returns to the caller if this is an entry of the Math-Pack
        pop af
        pop hl
basic_called:
        ld a,TRAP_BASIC_CALL
        jr give_up

; CALBAS: calls IX in the main ROM.
calbas:
        ld iy,(EXPTBL-1)
        jp calslt

; CHRGTR: A = the next character after HL that is no blank. Carry for a digit, Z at the
; end of a statement.
chrgtr:
        call H_CHRG
_next:  inc hl
        ld a,(hl)
        cp ' '
        jr z,_next
        cp TAB
        jr z,_next
        cp ':'
        ret nc
        cp '0'
        ccf
        inc a
        dec a
        ret

; GETYPR: VALTYP as flags. M: integer. Z: string. PO: single. No carry: double.
getypr:
        ld a,(VALTYP)
        cp 8
        jr nc,_double
        sub 3
        or a
        scf
        ret
_double:
        sub 3
        or a
        ret

; Says on the screen why the program can't go on, and raises trap A with HL.
give_up:
        di
        ld sp,BOOT_STACK
        push af
        push hl
        ld hl,H_KEYI                    ; the program's hooks must not run any more
        ld bc,HOOKS_END-H_KEYI
        ld a,OPCODE_RET
        call fill_memory
        im 1
        call _text_screen
        pop de
        pop af
        push af
        push de
        ld hl,_reasons-2*TRAP_BASIC_CALL
        add a,a
        call word_at
        call _explain
        ld b,3                          ; let the message be seen before the emulator stops
_frame: ei
        halt
        djnz _frame
        pop hl
        pop af
        out (TRAP_PORT),a
_rest:  halt
        jr _rest

; Keeps what the program has printed, if it can still be read.
_text_screen:
        ld a,(RG1SAV)
        cpl
        and MODE1_DISPLAY+MODE1_INTERRUPT
        jr nz,_reset
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        ret c
_reset: call load_defaults
        call init_vdp
        jp init32

; Prints the text at HL, with DE in place of a '#'.
_explain:
        ld a,(hl)
        inc hl
        or a
        ret z
        cp '#'
        jr z,_address
        cp LF
        jr nz,_show
        ld a,CR
        call chput
        ld a,LF
_show:  call chput
        jr _explain
_address:
        ld a,d
        call _byte
        ld a,e
        call _byte
        jr _explain
_byte:  push af
        rrca
        rrca
        rrca
        rrca
        call _digit
        pop af
_digit: and 0Fh
        add a,90h
        daa
        adc a,40h
        daa
        jp chput

_reasons:
        dw _basic_call, _subrom_call, _basic_cartridge, _nothing_started
_basic_call:
        db LF, "The program called #h in", LF, "BASIC, which the built-in", LF
        db "firmware does not have.", LF, 0
_subrom_call:
        db LF, "The program called #h in", LF, "the sub-ROM, which is not", LF
        db "implemented.", LF, 0
_basic_cartridge:
        db LF, "This cartridge needs BASIC,", LF, "which the built-in firmware", LF
        db "does not have.", LF, 0
_nothing_started:
        db LF, "No program has taken over,", LF, "and the built-in firmware", LF
        db "has no BASIC to start.", LF, 0
