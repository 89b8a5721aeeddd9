; A DOS program.

        cpu 8086
        org 0x100
        [map symbols pc.map]

WRITE_CHARACTER equ 0x02
CONSOLE         equ 0x06
WRITE_STRING    equ 0x09
GET_TIME        equ 0x2C
CREATE          equ 0x3C
OPEN_TO_WRITE   equ 0x3D01
CLOSE           equ 0x3E
WRITE           equ 0x40
EXIT            equ 0x4C

%macro dos 1
        mov ah, %1
        int 0x21
%endmacro

start:  mov dx, ready
        dos WRITE_STRING
main:   call count
after:  cmp byte [counter], 0
        jne main
        call chores
        jmp main

count:  mov ax, [counter]
        inc ax
store:  mov [counter], ax
        ret

; AX = BX + 1
successor:
        lea ax, [bx + 1]
        ret

chores: dos GET_TIME
        mov dl, 0xFF
        dos CONSOLE
        jz .obey
        mov [order], al
.obey:  mov al, [order]
        sub al, '1'
        cmp al, 2
        je .stop
        ja .other
        dos EXIT
.stop:  int 0x18                ; BASIC, which the firmware lacks
.other: cmp al, 3
        je save
        ret

save:   mov di, buffer
        mov al, [di]
        inc al
        mov cx, 1024
        rep stosb
        mov dx, name
        mov ax, OPEN_TO_WRITE
        int 0x21
        jnc .open
        dos CREATE
.open:  mov bx, ax
        mov dx, buffer
        mov cx, 1024
        dos WRITE
        dos CLOSE
        mov dl, '.'
        dos WRITE_CHARACTER
        ret

ready:  db "READY", 13, 10, "$"
name:   db "SAVE", 0
counter:
        dw 0
order:  db 0
buffer: db 0
