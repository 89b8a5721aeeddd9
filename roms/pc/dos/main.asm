; The guest half of DOS: an option ROM that takes over the boot, so it works under any BIOS.
; The services are in Python. They find the caller's registers on the stack, and come back
; here for whatever must go through the BIOS, since a program may have hooked that.

        cpu 8086
        org 0
%include "hardware.inc"
%include "bios.inc"
%include "firmware.inc"

SIZE            equ 512
IDLE_HOOK       equ 0x28
CTRL_C_HOOK     equ 0x23
FAST_CONSOLE    equ 0x29
DOS_DATA        equ 0x70
BREAK_FLAG      equ 0           ; in DOS_DATA
FAIL            equ 3
NO_KEY          equ 0xFFFF

        dw 0xAA55
        db SIZE / 512
        jmp near install
        db 0                    ; makes the bytes sum to zero; filled in as the ROM is fitted

; In the order of Routine in machines/pc/firmware/dos/guest.py. Only ever add to the end.
%macro routines 1-*
  %rep %0
        jmp near %1
    %rotate 1
  %endrep
%endmacro
        times 0x10 - ($ - $$) db 0
        routines leave_call, finished, write_console, read_key, peek_key, call_video, raise_break
        routines ignore, terminate, dos, abort, critical_error, read_sectors, write_sectors
        routines stay_resident, fast_console, note_break, mouse, mouse_irq, cpm_call, far_return
        routines divide_overflow

install:
        push_all ds, ax
        xor ax, ax
        mov ds, ax
        mov word [BOOTSTRAP * 4], boot
        mov [BOOTSTRAP * 4 + 2], cs
        pop_all ds, ax
far_return:
        retf

boot:   trap TRAP_DOS_BOOT
finished:
        trap TRAP_FINISHED
        hlt
        jmp finished

; Interrupts

%macro service 1
        sti
        push_frame
        trap %1
%endmacro

terminate:
        mov ah, 0
dos:    service TRAP_DOS
leave_call:
        pop_frame
ignore: iret

stay_resident:
        service TRAP_STAY_RESIDENT

divide_overflow:
        service TRAP_DIVIDE_OVERFLOW

mouse:  service TRAP_MOUSE

; Python may call the program's handler from here.
mouse_irq:
        push_frame
        trap TRAP_MOUSE_EVENT
        cli
        mov al, END_OF_INTERRUPT
        out PIC_COMMAND, al
        jmp leave_call

; These two leave the caller's flags on its stack.
read_sectors:
        pushf
        push cs
        call .serve
        sti
        retf
.serve: service TRAP_READ_SECTORS

write_sectors:
        pushf
        push cs
        call .serve
        sti
        retf
.serve: service TRAP_WRITE_SECTORS

; CP/M's CALL 5, by way of a far call in the PSP. The function is in CL.
cpm_call:
        push bp
        mov bp, sp              ; above lie the PSP's offset and segment, and the caller's offset
        mov ax, [bp + 6]
        mov [bp + 2], ax
        pushf
        pop word [bp + 6]
        pop bp
        mov ah, cl
        jmp dos

abort:  stc
        retf

critical_error:
        mov al, FAIL
        iret

fast_console:
        push_all ax, bx, si, di, bp
        mov ah, TELETYPE
        mov bx, 7
        int VIDEO
        pop_all ax, bx, si, di, bp
        iret

note_break:
        push_all ds, ax
        mov ax, DOS_DATA
        mov ds, ax
        mov byte [BREAK_FLAG], 1
        pop_all ds, ax
        iret

; Routines that a service calls. Each ends by handing AX back to it.

; CX characters at DS:SI.
write_console:
        cld
        lodsb
        int FAST_CONSOLE
        loop write_console
resume: trap TRAP_RESUME

read_key:
        int IDLE_HOOK
        mov ah, PEEK_KEY
        int KEYBOARD
        jnz .read
        hlt
        jmp read_key
.read:  mov ah, READ_KEY
        int KEYBOARD
        jmp resume

peek_key:
        mov ah, PEEK_KEY
        int KEYBOARD
        jnz resume
        mov ax, NO_KEY
        jmp resume

call_video:
        int VIDEO
        jmp resume

; The program's handler sees the registers of the call that was broken into, which then restarts.
raise_break:
        pop_frame
        clc
        int CTRL_C_HOOK
        trap TRAP_BREAK_RETURNED
        jmp dos

        times SIZE - ($ - $$) db 0
