; INT 10h: modes, the cursor, pages, colours, scrolling and pixels.
; A function starts with the caller's AL, BX, CX and DX, the BIOS's data in DS, video memory in
; ES, and the caller's frame at BP. It may change any register but BP, DS and ES.

TEXT_MODE       equ 3
FIRST_GRAPHICS_MODE equ 4
TWO_COLOUR_MODE equ 6
MONOCHROME_MODE equ 7
KEEP_SCREEN     equ 0x80
BLANK           equ 0x0720
LAST_ROW        equ 24
XOR_PIXELS      equ 0x80
DEFAULT_CURSOR  equ 0x0607

video:  sti
        cmp ah, (.end - .functions) / 2
        jae .unknown
        cld
        push_frame
        mov bp, sp
        use_bios_data
        mov es, [cs:video_segment]
        mov si, ax
        mov al, ah
        cbw
        add ax, ax
        xchg ax, si
        call [cs:.functions + si]
        pop_frame
.unknown:
        iret
.functions:
        dw set_mode, set_cursor_shape, set_cursor, get_cursor, get_light_pen, set_page
        dw scroll_up, scroll_down, read_character, write_with_attribute, write_character
        dw set_colours, write_pixel, read_pixel, teletype, get_mode
        dw .later_card, .later_card, .later_card, write_string
.end:
.later_card:
        ret

; Carry in a text mode.
%macro test_text_mode 0
        cmp byte [bda.video_mode], FIRST_GRAPHICS_MODE
%endmacro

set_mode:
        and al, ~KEEP_SCREEN & 0xFF
        cmp al, MONOCHROME_MODE
        jb .known
        mov al, TEXT_MODE - 1
        je .known
        trap TRAP_VIDEO_MODE
        ret
.known: mov [bda.video_mode], al
        cbw
        mov bx, ax
        mov al, 0
        mov dx, CGA_MODE
        out dx, al
        call load_crtc
        call clear_screen
        mov al, [cs:mode_columns + bx]
        cbw
        mov [bda.columns], ax
        mov si, bx
        and si, ~1
        mov ax, [cs:page_sizes + si]
        mov [bda.page_size], ax
        mov word [bda.crtc_port], CRTC_INDEX
        mov word [bda.cursor_shape], DEFAULT_CURSOR
        xor ax, ax
        mov [bda.page], al
        mov si, bda.page_start  ; and the cursors after it
.zero:  mov [si], ax
        add si, 2
        cmp si, bda.cursor_shape
        jb .zero
        mov al, [cs:mode_bytes + bx]
        mov [bda.cga_mode], al
        mov dx, CGA_MODE
        out dx, al
        mov al, CGA_BLUE_PALETTE | CGA_BRIGHT
        cmp bl, TWO_COLOUR_MODE
        jne write_colour_select
        or al, 0x0F
write_colour_select:
        mov [bda.cga_colour], al
        mov dx, CGA_COLOUR
        out dx, al
        ret

; For mode BX, from the table that a program may have replaced.
load_crtc:
        push ds
        xor ax, ax
        mov ds, ax
        lds si, [VIDEO_PARAMETERS * 4]
        cmp bl, 2
        jb .load
        add si, 16
        cmp bl, FIRST_GRAPHICS_MODE
        jb .load
        add si, 16
.load:  mov dx, CRTC_INDEX
.next:  mov ah, [si]
        inc si
        out dx, ax
        inc al
        cmp al, 16
        jb .next
        pop ds
        ret

clear_screen:
        test byte [bp + frame.ax], KEEP_SCREEN
        jnz .done
        mov ax, BLANK
        test_text_mode
        jc .fill
        xor ax, ax
.fill:  xor di, di
        mov cx, VIDEO_SIZE / 2
        rep stosw
.done:  ret

get_mode:
        mov al, [bda.video_mode]
        mov ah, [bda.columns]
        mov [bp + frame.ax], ax
        mov al, [bda.page]
        mov [bp + frame.bx + 1], al
        ret

set_cursor_shape:
        mov [bda.cursor_shape], cx
        mov al, CRTC_CURSOR_SHAPE
; CX to the 6845's registers AL and AL + 1.
write_crtc_pair:
        mov dx, CRTC_INDEX
        mov ah, ch
        out dx, ax
        inc ax
        mov ah, cl
        out dx, ax
        ret

; Where page BH's cursor is kept, in SI.
cursor_slot:
        mov si, bx
        xchg ax, si
        mov al, ah
        and ax, 7
        add ax, ax
        add ax, bda.cursors
        xchg ax, si
        ret

set_cursor:
        call cursor_slot
        mov [si], dx
        cmp bh, [bda.page]
        je show_cursor
        ret
show_cursor:
        mov al, [bda.columns]
        mul dh
        mov cx, [bda.page_start]
        shr cx, 1
        add cx, ax
        xor dh, dh
        add cx, dx
        mov al, CRTC_CURSOR
        jmp write_crtc_pair

get_cursor:
        call cursor_slot
        mov ax, [si]
        mov [bp + frame.dx], ax
        mov ax, [bda.cursor_shape]
        mov [bp + frame.cx], ax
        ret

get_light_pen:
        mov byte [bp + frame.ax + 1], 0         ; not triggered
        ret

set_page:
        and ax, 7
        mov [bda.page], al
        mov bh, al
        mul word [bda.page_size]
        mov [bda.page_start], ax
        shr ax, 1
        mov cx, ax
        mov al, CRTC_START
        call write_crtc_pair
        call cursor_slot
        mov dx, [si]
        jmp show_cursor

; BH = 0: BL is the background, with the palette's brightness. Otherwise BL is the palette.
set_colours:
        mov al, [bda.cga_colour]
        test bh, bh
        jnz .palette
        and al, CGA_BLUE_PALETTE
        and bl, CGA_BLUE_PALETTE - 1
        or al, bl
        jmp write_colour_select
.palette:
        and al, ~CGA_BLUE_PALETTE & 0xFF
        shr bl, 1
        jnc .write
        or al, CGA_BLUE_PALETTE
.write: jmp write_colour_select

; Moves the window from CX to DX by AL rows, or clears it if that is 0. BH fills.
scroll_up:
        mov bl, 1
        jmp scroll
scroll_down:
        mov bl, -1
scroll: cmp dl, [bda.columns]
        jb .rows
        mov dl, [bda.columns]
        dec dl
.rows:  cmp dh, LAST_ROW
        jbe .size
        mov dh, LAST_ROW
.size:  mov ah, dh
        sub ah, ch
        jb .done
        inc ah                  ; AH counts the rows that are left
        sub dl, cl
        jb .done
        inc dl
        xchg cl, dl             ; CX is the width, and DX the row in hand
        test bl, bl
        js .distance
        mov dh, ch
.distance:
        xor ch, ch
        test al, al
        jnz .row
        mov al, ah
.row:   push ax
        cmp ah, al
        jbe .fill
        imul bl
        push dx
        add dh, al
        call active_cell
        mov si, di
        pop dx
        call active_cell
        call copy_row
        jmp .next
.fill:  call active_cell
        call fill_row
.next:  pop ax
        add dh, bl
        dec ah
        jnz .row
.done:  ret

active_cell:
        push bx
        mov bh, [bda.page]
        call cell
        pop bx
        ret

; The address of page BH's cell DX, in DI. In graphics that is its top line.
cell:   push ax
        test_text_mode
        jnc .graphics
        push dx
        mov al, bh
        and ax, 7
        jz .page
        mul word [bda.page_size]
.page:  mov di, ax
        pop dx
        mov al, [bda.columns]
        mul dh
        add al, dl
        adc ah, 0
        add ax, ax
        jmp .done
.graphics:
        mov al, 2 * LINE_BYTES
        mul dh
        add ax, ax
        mov di, ax
        mov al, dl
        mov ah, 0
        cmp byte [bda.video_mode], TWO_COLOUR_MODE
        je .done
        add ax, ax
.done:  add di, ax
        pop ax
        ret

%macro next_scan_line 1
        xor %1, ODD_LINES
        test %1, ODD_LINES
        jnz %%done
        add %1, LINE_BYTES
%%done:
%endmacro

; From cells to the bytes of one of their scan lines, in CX.
graphics_width:
        cmp byte [bda.video_mode], TWO_COLOUR_MODE
        je .done
        add cx, cx
.done:  ret

; CX cells from SI to DI.
copy_row:
        push cx
        test_text_mode
        jnc .graphics
        push ds
        mov ds, [cs:video_segment]
        rep movsw
        jmp .done
.graphics:
        call graphics_width
        push ds
        mov ds, [cs:video_segment]
        mov al, 8
.line:  push_all cx, si, di
        rep movsb
        pop_all cx, si, di
        next_scan_line si
        next_scan_line di
        dec al
        jnz .line
.done:  pop ds
        pop cx
        ret

; CX cells at DI, with the attribute or pixels BH.
fill_row:
        push cx
        test_text_mode
        jnc .graphics
        mov al, ' '
        mov ah, bh
        rep stosw
        jmp .done
.graphics:
        call graphics_width
        mov al, bh
        mov ah, 8
.line:  push_all cx, di
        rep stosb
        pop_all cx, di
        next_scan_line di
        dec ah
        jnz .line
.done:  pop cx
        ret

; Pixel CX, DX: its byte in DI, its distance from that byte's low end in CL, and its mask in CH.
locate_pixel:
        mov di, ax
        mov al, dl
        shr al, 1
        mov ah, LINE_BYTES
        mul ah
        xchg ax, di
        test dl, 1
        jz .column
        add di, ODD_LINES
.column:
        mov dx, cx
        mov ch, 1
        cmp byte [bda.video_mode], TWO_COLOUR_MODE
        je .bits
        mov ch, 3
        add dx, dx
.bits:  mov cl, 3
        mov bl, dl
        shr dx, cl
        add di, dx
        not bl
        and bl, 7
        mov cl, bl
        cmp ch, 1
        je .done
        dec cl
.done:  ret

write_pixel:
        call locate_pixel
        mov ah, al
        and al, ch
        shl al, cl
        test ah, XOR_PIXELS
        jnz .xor
        shl ch, cl
        not ch
        and ch, [es:di]
        or al, ch
        stosb
        ret
.xor:   xor [es:di], al
        ret

read_pixel:
        call locate_pixel
        mov al, [es:di]
        shr al, cl
        and al, ch
        mov [bp + frame.ax], al
        ret
