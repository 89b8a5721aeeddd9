; Start-up, interrupt handlers, and what C can't say. bcc passes words on the stack, returns AX,
; and expects SI, DI and BP to be kept.
        cpu 8086

DOS             equ 21h
DOS_EXIT        equ 4C00h
VIDEO           equ 10h
PIC             equ 20h
END_OF_INTERRUPT equ 20h
KEYBOARD_DATA   equ 60h
SYSTEM_CONTROL  equ 61h
KEYBOARD_CLEAR  equ 80h
GAME_PORT       equ 201h
TIMER_VECTOR    equ 8 * 4
KEYBOARD_VECTOR equ 9 * 4
TIMER_DIVISOR   equ 19886               ; as in main.c
CGA_SEGMENT     equ 0B800h
ODD_LINES       equ 2000h
LINE_BYTES      equ 80

%define FIRST  [bp + 4]
%define SECOND [bp + 6]
%define THIRD  [bp + 8]
%define FOURTH [bp + 10]

%macro public 1
        global %1
%1:
%endmacro

%macro function 1
        public %1
        push bp
        mov bp, sp
%endmacro

%macro return 0
        pop bp
        ret
%endmacro

        extern _main, __edata, __end, _key_buttons
        global _frames, _keys_held, _keys_pressed, _program_prefix

        section .text
        mov dx, ds
        mov ax, ss                      ; the header puts the stack in the data's segment
        mov ds, ax
        mov es, ax
        mov [cs:data_segment], ax
        mov di, __edata
        mov cx, __end
        sub cx, di
        xor al, al
        cld
        rep stosb
        mov [_program_prefix], dx
        call _main
        mov ax, DOS_EXIT
        int DOS

data_segment:   dw 0
timer_handler:  dw on_timer, 0          ; whichever isn't installed: ours or the BIOS's
key_handler:    dw on_key, 0
bios_phase:     dw 0

; The BIOS still gets its 18.2 ticks a second, for the time of day and the drive's motor.
on_timer:
        push ds
        mov ds, [cs:data_segment]
        inc byte [_frames]
        pop ds
        add word [cs:bios_phase], TIMER_DIVISOR
        jnc .done
        jmp far [cs:timer_handler]
.done:  push ax
        mov al, END_OF_INTERRUPT
        out PIC, al
        pop ax
        iret

on_key: push ax
        push bx
        push ds
        mov ds, [cs:data_segment]
        in al, KEYBOARD_DATA
        mov bl, al
        xor bh, bh
        shl bl, 1                       ; the carry is set for a release
        mov ax, [_key_buttons + bx]
        jc .up
        or [_keys_held], ax
        or [_keys_pressed], ax
        jmp .acknowledge
.up:    not ax
        and [_keys_held], ax
.acknowledge:
        in al, SYSTEM_CONTROL
        or al, KEYBOARD_CLEAR
        out SYSTEM_CONTROL, al
        xor al, KEYBOARD_CLEAR
        out SYSTEM_CONTROL, al
        mov al, END_OF_INTERRUPT
        out PIC, al
        pop ds
        pop bx
        pop ax
        iret

; The first call installs the handlers, and the second puts the old ones back.
public _swap_handlers
        xor bx, bx
        mov es, bx
        cmp [cs:key_handler + 2], bx
        jne .swap
        mov [cs:timer_handler + 2], cs
        mov [cs:key_handler + 2], cs
.swap:  cli
.word:  mov ax, [cs:timer_handler + bx]
        xchg ax, [es:TIMER_VECTOR + bx]
        mov [cs:timer_handler + bx], ax
        add bx, 2
        cmp bx, KEYBOARD_VECTOR + 4 - TIMER_VECTOR
        jne .word
        sti
        ret

public _await_interrupt
        hlt
        ret

function _port_in
        mov dx, FIRST
        in al, dx
        xor ah, ah
        return

function _port_out
        mov dx, FIRST
        mov al, SECOND
        out dx, al
        return

function _peek
        mov es, FIRST
        mov bx, SECOND
        mov ax, [es:bx]
        return

function _video
        push si
        push di
        mov ax, FIRST
        mov bx, SECOND
        int VIDEO
        pop di
        pop si
        return

function _dos
        mov ax, FIRST
        mov bx, SECOND
        mov cx, THIRD
        mov dx, FOURTH
        int DOS
        jnc .done
        mov ax, -1
.done:  return

; copy_to_screen(offset, pixels, words in a line, lines)
function _copy_to_screen
        push si
        push di
        mov ax, CGA_SEGMENT
        mov es, ax
        mov bx, FIRST
        mov si, SECOND
        mov ax, THIRD
        mov dx, FOURTH
.line:  mov di, bx
        mov cx, ax
        rep movsw
        xor bh, ODD_LINES >> 8
        test bh, ODD_LINES >> 8
        jnz .next
        add bx, LINE_BYTES
.next:  dec dx
        jnz .line
        pop di
        pop si
        return

; time_stick(unsigned counts[2], limit): how long each axis's one-shot lasts.
function _time_stick
        push si
        push di
        xor si, si
        xor di, di
        mov cx, SECOND
        mov dx, GAME_PORT
        cli
        out dx, al
.count: in al, dx
        and al, 3
        jz .done
        shr al, 1
        adc si, 0
        shr al, 1
        adc di, 0
        loop .count
.done:  sti
        mov bx, FIRST
        mov [bx], si
        mov [bx + 2], di
        pop di
        pop si
        return

; bcc's arithmetic: AX with BX.
public imul_
public imul_u
        mul bx
        ret

public idiv_
        cwd
        idiv bx
        ret

public idiv_u
        xor dx, dx
        div bx
        ret

public isl
public islu
        mov cl, bl
        shl ax, cl
        ret

        section .data
                dw 0                    ; so that nothing has the null pointer's address
_program_prefix: dw 0
_keys_held:     dw 0
_keys_pressed:  dw 0
_frames:        db 0, 0
