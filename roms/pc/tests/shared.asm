; For linked PCs: each waits for a key, adds it to the log in a sector of drive A, and prints the log.

        cpu 8086
        org 0x100
%include "bios.inc"
%include "checks.inc"

LOG_CYLINDER    equ 30

again:  mov ah, READ_KEY
        int KEYBOARD
        cmp al, 27
        je finish
        push ax
        mov ax, 0x0201
        call transfer
        pop ax
        inc byte [log]
        mov bl, [log]
        mov bh, 0
        mov [log + bx], al
        mov ax, 0x0301
        call transfer
        mov cl, [log]
        mov ch, 0
        mov dx, log + 1
        mov bx, 1
        dos 0x4000
        print 10
        jmp again
finish: exit 0

transfer:
        mov bx, log
        mov cx, LOG_CYLINDER << 8 | 1
        xor dx, dx
        int DISK
        expect nc, "the shared disk"
        ret

log:
