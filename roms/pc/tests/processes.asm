; EXEC, resident programs and hooks. It runs itself twice: as a child that exits, and as one that
; stays resident. Then it waits for Ctrl-Break, which must reach both of its handlers.

        cpu 8086
        org 0x100
%include "hardware.inc"
%include "bios.inc"
%include "checks.inc"

TAIL            equ 0x80
ENVIRONMENT     equ 0x2C
USER_VECTOR     equ 0x60
CTRL_C_HOOK     equ 0x23
SIZE            equ 0x100       ; paragraphs

        mov sp, SIZE * 16
        cmp byte [TAIL], 0
        je parent
        cmp byte [TAIL + 1], 'r'
        je stay
        dos 0x4C00 | 42
stay:   mov dx, resident
        dos 0x2500 | USER_VECTOR
        mov dx, SIZE
        dos 0x3100 | 7

resident:
        mov ax, 0x1234
        iret

parent: mov bx, SIZE
        dos 0x4A00
        expect nc, "shrinking"
        call free_memory
        mov [was_free], bx
        mov al, 'x'
        call run_child
        expect_equal ax, 42, "the child's code"
        call free_memory
        expect_equal bx, [was_free], "the child's memory is freed"
        mov al, 'r'
        call run_child
        expect_equal ax, 0x0307, "the resident child's code"
        call free_memory
        add bx, SIZE
        cmp bx, [was_free]
        expect b, "the resident child keeps its memory"
        int USER_VECTOR
        expect_equal ax, 0x1234, "the resident handler"

        mov dx, on_tick
        dos 0x2500 | TICK_HOOK
        dos 0x3500 | BREAK_HOOK
        mov [old_break], bx
        mov [old_break + 2], es
        mov dx, on_break
        dos 0x2500 | BREAK_HOOK
        mov dx, on_ctrl_c
        dos 0x2500 | CTRL_C_HOOK
        print "waiting", 10
        dos 0x0800
        expect_equal al, 'k', "the broken call starts again"
        expect_equal word [breaks], 0x0101, "both handlers ran once"
        cmp word [ticks], 0
        expect ne, "the tick hook"
        passed

free_memory:
        mov bx, 0xFFFF
        dos 0x4800
        ret

; With the argument AL. Returns how it ended in AX. The program's own path follows its variables.
run_child:
        mov [tail + 1], al
        mov [parameters + 4], cs
        mov ds, [ENVIRONMENT]
        xor si, si
.find:  inc si
        cmp word [si], 0
        jne .find
        lea dx, [si + 4]
        push cs
        pop es
        mov bx, parameters
        dos 0x4B00
        push cs
        pop ds
        expect nc, "EXEC"
        dos 0x4D00
        ret

on_tick:
        inc word [cs:ticks]
        iret

on_break:
        inc byte [cs:breaks]
        jmp far [cs:old_break]

on_ctrl_c:
        inc byte [cs:breaks + 1]
        iret

parameters:     dw 0, tail, 0, 0, 0, 0, 0
tail:           db 1, "?", 13
was_free:       dw 0
old_break:      dd 0
ticks:          dw 0
breaks:         db 0, 0
