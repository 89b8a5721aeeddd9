; Text output. A position is H = column, L = row, both from 1, as in CSRY and CSRX.

CURSOR          equ 255                 ; its pattern is redrawn for each place it stands on
COPY_SIZE       equ 40                  ; of LINWRK
FUNCTION_KEY_SIZE equ 16

; What ESCCNT says that the next character is.
ESCAPE_RESET    equ 1                   ; the option after ESC x
ESCAPE_SET      equ 2                   ; the option after ESC y
ESCAPE_COLUMN   equ 3
ESCAPE_ROW      equ 4
ESCAPE_COMMAND  equ 0FFh

; CHPUT: prints A. Keeps every register.
chput:
        push hl
        push de
        push bc
        push af
        call H_CHPU
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        jr nc,_done
        ld a,(CSRSW)
        or a
        call nz,hide_cursor
        pop af
        push af
        call interpret
        ld a,(CSRSW)
        or a
        call nz,show_cursor
        ld a,(CSRX)
        dec a
        ld (TTYPOS),a
_done:  pop af
        pop bc
        pop de
        pop hl
        ret

; CNVCHR: follows the graphic header. No carry: A was the header. Carry and Z: A followed
; it, and is now the graphic character. Carry and NZ: A is an ordinary character.
cnvchr:
        push hl
        ld hl,GRPHED
        bit 0,(hl)
        ld (hl),0
        jr nz,_second
        cp GRAPHIC_HEADER
        jr nz,_carry
        ld (hl),a
        pop hl
        ret
_second:
        cp 40h
        jr c,_carry
        cp 60h
        jr nc,_ordinary
        sub 40h
        cp a
        jr _carry
_ordinary:
        or a
_carry: scf
        pop hl
        ret

interpret:
        ld c,a
        ld hl,(CSRY)
        ld a,(ESCCNT)
        or a
        jp nz,continue_escape
        ld a,c
        call cnvchr
        ret nc
        ld c,a
        jr z,put_character
        cp DELETE
        jp z,rub_out
        cp ' '
        jr nc,put_character
        ld de,control_codes

; Runs the routine that the table at DE has for C, if there is one.
dispatch:
        ld a,(de)
        or a
        ret z
        inc de
        cp c
        jr z,_found
        inc de
        inc de
        jr dispatch
_found: ex de,hl
        xor a
        call word_at
        push hl
        ex de,hl
        ret

action  MACRO character, routine
        db character
        dw routine
        ENDM

control_codes:
        action 07h, beep
        action BACKSPACE, step_back
        action TAB, tabulate
        action LF, new_line
        action 0Bh, cursor_home
        action 0Ch, clear_text
        action CR, carriage_return
        action ESC, start_escape
        action 1Ch, step_forward
        action 1Dh, step_back
        action 1Eh, cursor_up
        action 1Fh, cursor_down
        db 0

escape_commands:
        action 'A', cursor_up
        action 'B', cursor_down
        action 'C', cursor_right
        action 'D', cursor_left
        action 'E', clear_text
        action 'H', cursor_home
        action 'J', erase_below
        action 'K', eol
        action 'L', insert_line
        action 'M', delete_line
        action 'Y', expect_row
        action 'j', clear_text
        action 'l', erase_line
        action 'x', expect_reset
        action 'y', expect_set
        db 0

put_character:
        trap TRAP_CONSOLE
        call write_cell
        ld a,(LINLEN)
        cp h
        jr z,_wrap
        jr nc,cursor_right
_wrap:  call line_end_flag
        xor a
        ld (de),a
        ld h,1
        jr line_feed

rub_out:
        call step_back
        ld c,' '
        jp write_cell

tabulate:
        ld c,' '
        call put_character
        ld hl,(CSRY)
        ld a,h
        and 7
        dec a
        jr nz,tabulate
        ret

step_forward:
        ld a,(LINLEN)
        cp h
        jr nz,cursor_right
        call last_row
        cp l
        ret z
        ld h,1
cursor_down:
        call last_row
        cp l
        ret z
        ret c
        inc l
        jr move_cursor

cursor_right:
        ld a,(LINLEN)
        cp h
        ret z
        inc h
        jr move_cursor

step_back:
        ld a,h
        dec a
        jr nz,cursor_left
        ld a,l
        dec a
        ret z
        ld a,(LINLEN)
        ld h,a
cursor_up:
        dec l
        ret z
        jr move_cursor

cursor_left:
        dec h
        ret z
        jr move_cursor

cursor_home:
        ld l,1
carriage_return:
        ld h,1
move_cursor:
        ld (CSRY),hl
        ret

new_line:
        trap TRAP_CONSOLE
line_feed:
        call last_row
        inc l
        cp l
        jr nc,move_cursor
        ld l,a
        call move_cursor
        ld l,1
        jp scroll_up

start_escape:
        ld a,ESCAPE_COMMAND
        jr expect
expect_row:
        ld a,ESCAPE_ROW
        jr expect
expect_set:
        ld a,ESCAPE_SET
        jr expect
expect_reset:
        ld a,ESCAPE_RESET
expect:
        ld (ESCCNT),a
        ret

continue_escape:
        ld b,a
        xor a
        ld (ESCCNT),a
        ld a,b
        cp ESCAPE_COMMAND
        ld de,escape_commands
        jp z,dispatch
        cp ESCAPE_COLUMN
        jr c,_option
        ld a,c
        jr z,_column
        sub ' '-1
        ld c,a
        ld a,(CRTCNT)
        cp c
        jr c,_row_done
        ld l,c
_row_done:
        call move_cursor
        ld a,ESCAPE_COLUMN
        jr expect
_column:
        sub ' '-1
        ld h,a
        ld a,(LINLEN)
        cp h
        ret c
        jr move_cursor
_option:
        dec b
        ld a,c
        cp '4'
        ld hl,CSTYLE
        jr z,_store
        cp '5'
        ret nz
        ld hl,CSRSW
_store: ld (hl),b
        ret

; POSIT: moves the cursor to HL. Changes AF.
posit:
        ld a,(CSRSW)
        or a
        jr z,move_cursor
        push hl
        push de
        push bc
        push hl
        call hide_cursor
        pop hl
        call move_cursor
        call show_cursor
        pop bc
        pop de
        pop hl
        ret

        include "cells.asm"
