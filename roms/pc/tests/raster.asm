; For ever: a background colour for each line, a pattern that scrolls by the start address, and a
; tone that changes with each frame. It asks DOS for the time as it goes.

        cpu 8086
        org 0x100
%include "hardware.inc"
%include "bios.inc"
%include "checks.inc"

LINES           equ 200

%macro wait_for 2               ; a status bit, and z or nz
%%poll: in al, dx
        test al, %1
        j%-2 %%poll
%endmacro

        mov ax, 4
        int VIDEO
        mov ax, VIDEO_SEGMENT
        mov es, ax
        outb PIT_CONTROL, PIT_SETUP(PIT_TONE, PIT_BOTH_BYTES, 3)
        outb PORT_B, KEYBOARD_CLOCK | TONE_GATE | SPEAKER_DATA
        xor bp, bp

frame:  mov dx, CGA_STATUS
        wait_for CGA_VERTICAL_SYNC, nz
        sti
        inc bp
        mov di, bp
        add di, di
        mov word [es:di], 0xE41B
        mov dx, CRTC_INDEX
        mov ax, bp
        mov ah, al
        mov al, CRTC_START + 1
        out dx, ax
        mov al, ah
        out PIT_TONE, al
        mov al, 8
        out PIT_TONE, al
        dos 0x2C00
        cli
        mov cx, LINES
        xor bx, bx
        mov dx, CGA_STATUS
.line:  wait_for CGA_NOT_DISPLAYING, z
        inc bx
        and bl, 0x0F
        wait_for CGA_NOT_DISPLAYING, nz
        mov al, bl
        dec dx
        out dx, al
        inc dx
        loop .line
        jmp frame
