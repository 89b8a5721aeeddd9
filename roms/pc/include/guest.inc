; How a program talks to the emulator, with or without a BIOS or DOS.
;
;       print "checking", 10    ; to the emulator's standard output
;       print_hex ax
;       exit 0                  ; a register or a number; any but 0 is a failure
;
; Printing changes no register and no flag.

DEBUG_OUTPUT    equ 0xE9        ; takes a character; reads as E9h under the emulator
DEBUG_EXIT      equ 0xF4        ; takes the exit code

%macro print 1+
        pushf
        push ax
        push si
        call %%after
        db %1, 0
%%after:
        pop si
        cld
%%next: cs lodsb
        test al, al
        jz %%done
        out DEBUG_OUTPUT, al
        jmp %%next
%%done: pop si
        pop ax
        popf
%endmacro

%macro print_hex 1
        pushf
        push ax
        push cx
        push dx
        mov dx, %1
        mov cx, 0x0404          ; four digits of four bits
%%next: rol dx, cl
        mov al, dl
        and al, 0x0F
        add al, '0'
        cmp al, '9'
        jbe %%digit
        add al, 'A' - '9' - 1
%%digit:
        out DEBUG_OUTPUT, al
        dec ch
        jnz %%next
        pop dx
        pop cx
        pop ax
        popf
%endmacro

%macro exit 1
        mov al, %1
        out DEBUG_EXIT, al
%%stop: hlt
        jmp %%stop
%endmacro
