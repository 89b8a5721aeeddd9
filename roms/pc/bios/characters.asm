; INT 10h: characters, in text and in graphics modes.

BELL            equ 7
BACKSPACE       equ 8
LINE_FEED       equ 10
RETURN          equ 13
GLYPH_SIZE      equ 8
BELL_HERTZ      equ 896
BELL_LOOPS      equ 40000
STRING_MOVES_CURSOR equ 0x01
STRING_HAS_ATTRIBUTES equ 0x02

; The address of page BH's cursor, in DI.
cursor_cell:
        call cursor_slot
        mov dx, [si]
        jmp cell

; CX times the character AL at page BH's cursor. BL is the attribute, or the colour.
write_with_attribute:
        call cursor_cell
        test_text_mode
        jnc draw_characters
        mov ah, bl
        rep stosw
        ret

write_character:
        call cursor_cell
        test_text_mode
        jnc draw_characters
        jcxz .done
.next:  stosb
        inc di
        loop .next
.done:  ret

; Points DS:SI at AL's glyph.
find_glyph:
        mov si, font
        push cs
        pop ds
        test al, al
        jns .index
        xor si, si
        mov ds, si
        lds si, [UPPER_FONT * 4]
.index: and ax, 0x7F
        add ax, ax
        add ax, ax
        add ax, ax
        add si, ax
        ret

draw_characters:
        jcxz .none
        push ds
        mov bh, [bda.video_mode]
        call find_glyph
.next:  push_all cx, si, di
        mov cx, GLYPH_SIZE
        cmp bh, TWO_COLOUR_MODE
        je .narrow
        call draw_wide_glyph
        pop di
        inc di
        jmp .drawn
.narrow:
        call draw_narrow_glyph
        pop di
.drawn: inc di
        pop_all cx, si
        loop .next
        pop ds
.none:  ret

draw_narrow_glyph:
        lodsb
        test bl, XOR_PIXELS
        jz .store
        xor al, [es:di]
.store: mov [es:di], al
        next_scan_line di
        loop draw_narrow_glyph
        ret

draw_wide_glyph:
        mov al, bl
        and al, 3
        mov ah, 0x55            ; spreads a colour over four pixels
        mul ah
        mov dl, al
        mov dh, al
.line:  lodsb
        push_all bx, cx
        mov bx, doubled_bits
        mov ah, al
        and al, 0x0F
        cs xlatb
        xchg al, ah
        mov cl, 4
        shr al, cl
        cs xlatb
        pop_all bx, cx
        and ax, dx
        test bl, XOR_PIXELS
        jz .store
        xor ax, [es:di]
.store: mov [es:di], ax
        next_scan_line di
        loop .line
        ret

doubled_bits:
%assign nibble 0
%rep 16
        db 3 * (nibble & 1 | (nibble & 2) << 1 | (nibble & 4) << 2 | (nibble & 8) << 3)
  %assign nibble nibble + 1
%endrep

read_character:
        call cursor_cell
        mov ax, [es:di]
        test_text_mode
        jc .done
        call recognise_character
.done:  mov [bp + frame.ax], ax
        ret

; The character whose glyph is drawn at DI, or 0.
recognise_character:
        push_all ds, es
        sub sp, GLYPH_SIZE
        mov bx, sp
        mov si, GLYPH_SIZE
.line:  call read_glyph_line
        mov [ss:bx], al
        inc bx
        next_scan_line di
        dec si
        jnz .line
        push ss
        pop es
        xor bx, bx
.try:   mov al, bl
        call find_glyph
        mov di, sp
        mov cx, GLYPH_SIZE
        repe cmpsb
        je .done
        inc bl
        jnz .try
.done:  mov ax, bx
        add sp, GLYPH_SIZE
        pop_all ds, es
        ret

; A bit in AL for each of the eight pixels at DI that isn't background.
read_glyph_line:
        mov ax, [es:di]
        cmp byte [bda.video_mode], TWO_COLOUR_MODE
        je .done
        xchg al, ah
        mov dx, ax
        add ax, ax
        or dx, ax
        mov cx, 8
.pixel: shl dx, 1
        rcl al, 1
        shl dx, 1
        loop .pixel
.done:  ret

; What goes through here is the guest's output, too.
teletype:
        mov bh, [bda.page]
        call cursor_slot
        mov dx, [si]
        cmp al, BELL
        je ring_bell
        out DEBUG_OUTPUT, al
        cmp al, RETURN
        je .return
        cmp al, LINE_FEED
        je .line_feed
        cmp al, BACKSPACE
        je .backspace
        push_all bx, dx
        mov cx, 1
        call write_character
        pop_all bx, dx
        inc dl
        cmp dl, [bda.columns]
        jb .move
        mov dl, 0
.line_feed:
        cmp dh, LAST_ROW
        jae .scroll
        inc dh
.move:  jmp set_cursor
.backspace:
        sub dl, 1
        jnc .move
.return:
        mov dl, 0
        jmp .move
.scroll:
        push dx
        call set_cursor
        pop dx
        call cell
        mov bh, 0
        test_text_mode
        jnc .up
        mov bh, [es:di + 1]
.up:    mov al, 1
        xor cx, cx
        mov dx, LAST_ROW << 8 | 0xFF
        jmp scroll_up

ring_bell:
        mov al, PIT_SETUP(PIT_TONE, PIT_BOTH_BYTES, 3)
        out PIT_CONTROL, al
        mov ax, PIT_HERTZ / BELL_HERTZ
        out PIT_TONE, al
        mov al, ah
        out PIT_TONE, al
        in al, PORT_B
        mov ah, al
        or al, TONE_GATE | SPEAKER_DATA
        out PORT_B, al
        mov cx, BELL_LOOPS
.wait:  loop .wait
        mov al, ah
        out PORT_B, al
        ret

; CX characters from the caller's ES:BP, at DX on the active page.
write_string:
        mov bh, [bda.page]
        call cursor_slot
        push word [si]
        push cx
        call set_cursor
        pop cx
        mov si, [bp + frame.bp]
        jcxz .done
.next:  push ds
        mov ds, [bp + frame.es]
        lodsb
        test byte [bp + frame.ax], STRING_HAS_ATTRIBUTES
        jz .write
        mov bl, [si]
        inc si
.write: pop ds
        push_all bx, cx, si
        call write_string_character
        pop_all bx, cx, si
        loop .next
.done:  pop dx
        test byte [bp + frame.ax], STRING_MOVES_CURSOR
        jnz .moved
        jmp set_cursor
.moved: ret

write_string_character:
        cmp al, RETURN
        jbe .move_on
        test_text_mode
        jnc .move_on
        call cursor_cell
        mov [es:di + 1], bl
.move_on:
        jmp teletype
