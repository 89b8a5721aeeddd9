; The text screen as a grid of cells: rows, scrolling, the cursor and the function keys.

; A = the lowest row that text may use.
last_row:
        ld a,(CNSDFG)
        add a,0FFh
        ld a,(CRTCNT)
        sbc a,0
        ret

; A = the cells in a row of the name table.
row_size:
        ld a,(SCRMOD)
        or a
        ld a,32
        ret nz
        ld a,(RG0SAV)
        and MODE0_SCREEN
        ld a,40
        ret z
        add a,a
        ret

; HL = the address of row L, and BC = its size.
row_address:
        call row_size
        ld c,a
        ld b,0
        push de
        ld a,l
        dec a
        ld d,b
        ld e,c
        ld hl,(NAMBAS)
_bit:   srl a
        jr nc,_double
        add hl,de
_double:
        ex de,hl
        add hl,hl
        ex de,hl
        or a
        jr nz,_bit
        pop de
        ret

; HL = the address of position HL. A narrow screen stands in the middle. Changes BC.
cell_address:
        push hl
        call row_address
        ld a,(LINLEN)
        ld b,a
        ld a,c
        sub b
        jr nc,_margin
        xor a
_margin:
        inc a
        srl a
        pop bc
        add a,b
        dec a
        jp add_hl_a

; Writes C to position HL.
write_cell:
        push hl
        push bc
        call cell_address
        pop bc
        ld a,c
        call wrtvrm
        pop hl
        ret

; DE = the byte of LINTTB that is zero when row L runs on into the next.
line_end_flag:
        ld a,l
        dec a
        cp 24
        jr c,_row
        ld a,23
_row:   add a,low LINTTB
        ld e,a
        ld d,high LINTTB
        ret

clear_text:
        ld hl,(NAMBAS)
        push hl
        ld a,(CRTCNT)
        inc a
        ld l,a
        call row_address
        pop de
        or a
        sbc hl,de
        ld b,h
        ld c,l
        ex de,hl
        ld a,' '
        call filvrm
        ld hl,LINTTB
        ld bc,24
        call fill_memory
        call cursor_home
        jp fnksb

erase_line:
        ld h,1

; EOL: erases from position HL to the end of its row. Keeps HL.
eol:
        push hl
        call line_end_flag
        ld a,1
        ld (de),a
        ld a,(LINLEN)
        sub h
        jr c,_done
        inc a
        push af
        call cell_address
        pop af
        ld c,a
        ld b,0
        ld a,' '
        call filvrm
_done:  pop hl
        ret

erase_below:
        call eol
        ld h,1
        call last_row
        inc l
        cp l
        jr nc,erase_below
        ret

insert_line:
        call carriage_return
        call last_row
        ld h,a
_row:   ld a,l
        cp h
        jr nc,erase_line
        ld e,h
        dec h
        ld d,h
        call copy_row
        jr _row

delete_line:
        call carriage_return

; Moves the rows below row L up by one.
scroll_up:
        call last_row
        cp l
        jr z,erase_line
        jr c,erase_line
        ld e,l
        inc l
        ld d,l
        call copy_row
        jr scroll_up

; Copies row D to row E. Keeps HL.
copy_row:
        push hl
        push de
        ld l,d
        call line_end_flag
        ld a,(de)
        ld c,a
        pop hl
        push hl
        call line_end_flag
        ld a,c
        ld (de),a
        pop de
        ld l,e
        call row_address
        ex de,hl
        ld l,h
        call row_address
        ld a,c
        cp COPY_SIZE+1
        jr c,_rest
        ld c,COPY_SIZE
        call _copy
        add hl,bc
        ex de,hl
        add hl,bc
        ex de,hl
_rest:  call _copy
        pop hl
        ret
_copy:  push hl
        push de
        push bc
        push de
        push bc
        ld de,LINWRK
        call ldirmv
        pop bc
        pop de
        ld hl,LINWRK
        call ldirvm
        pop bc
        pop de
        pop hl
        ret

; The cursor is the character under it inverted, whole or in its last three lines.
show_cursor:
        call H_DSPC
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        ret nc
        ld hl,(CSRY)
        call cell_address
        call rdvrm
        ld (CODSAV),a
        call _pattern
        ld de,LINWRK
        call ldirmv
        ld a,(CSTYLE)
        or a
        ld b,8
        jr z,_invert
        ld b,3
_invert:
        dec de
        ld a,(de)
        cpl
        ld (de),a
        djnz _invert
        ld a,CURSOR
        call _pattern
        ld de,LINWRK
        ex de,hl
        call ldirvm
        ld c,CURSOR
        jr write_at_cursor
_pattern:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld bc,(CGPBAS)
        add hl,bc
        ld bc,8
        ret

hide_cursor:
        call H_ERAC
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        ret nc
        ld a,(CODSAV)
        ld c,a
write_at_cursor:
        ld hl,(CSRY)
        jp write_cell

; ERAFNK: takes the function keys off the last row.
erafnk:
        call H_ERAF
        xor a
        ld (CNSDFG),a
erase_function_keys:
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        ret nc
        push hl
        push bc
        ld a,(CRTCNT)
        ld l,a
        call erase_line
        pop bc
        pop hl
        ret

; FNKSB: shows the function keys if they are switched on.
fnksb:
        ld a,(CNSDFG)
        or a
        ret z

; DSPFNK: shows five function keys on the last row: F6 to F10 while SHIFT is down.
dspfnk:
        call H_DSPF
        ld a,0FFh
        ld (CNSDFG),a
        ld a,(SCRMOD)
        cp TEXT_SCREENS
        ret nc
        push hl
        ld hl,(CSRY)
        ld a,(CRTCNT)
        cp l
        jr nz,_draw
        dec l
        call move_cursor
        ld l,1
        xor a
        ld (CNSDFG),a
        call scroll_up
        ld a,0FFh
        ld (CNSDFG),a
_draw:  call erase_function_keys
        ld de,FNKSTR
        ld a,(NEWKEY+MODIFIER_ROW)
        and 1 shl SHIFT_KEY
        ld (FNKSWI),a
        jr nz,_measure
        ld de,FNKSTR+5*FUNCTION_KEY_SIZE
_measure:
        ld a,(LINLEN)
        inc a
        ld b,-1
_divide:
        inc b
        sub 5
        jr nc,_divide
        ld a,(CRTCNT)
        ld l,a
        ld h,1
        ld c,5
        ld a,b
        cp 2
        call nc,_labels
        pop hl
        ret

; Writes C labels from DE, each in B columns of which the last stays blank.
_labels:
        push bc
        push de
        dec b
_letter:
        ld a,(de)
        or a
        jr z,_blank
        inc de
        ld c,a
        cp ' '
        call nc,write_cell
_blank: inc h
        djnz _letter
        inc h
        pop de
        ex de,hl
        ld c,FUNCTION_KEY_SIZE
        add hl,bc
        ex de,hl
        pop bc
        dec c
        jr nz,_labels
        ret
