; How the firmware calls its Python half. The numbers are those of machines/pc/firmware/traps.py.

TRAP_DISK       equ 1
TRAP_NO_BASIC   equ 2
TRAP_VIDEO_MODE equ 3
TRAP_DOS_BOOT   equ 16
TRAP_DOS        equ 17
TRAP_RESUME     equ 18
TRAP_FINISHED   equ 19
TRAP_BREAK_RETURNED equ 20
TRAP_READ_SECTORS equ 21
TRAP_WRITE_SECTORS equ 22
TRAP_STAY_RESIDENT equ 23
TRAP_MOUSE      equ 24
TRAP_MOUSE_EVENT equ 25
TRAP_DIVIDE_OVERFLOW equ 26

; An ESC instruction, which hands nine bits to a coprocessor.
%macro trap 1
        db 0xD8 | (%1) >> 6, 0xC0 | (%1) & 0x3F
%endmacro

; The caller's registers, on its stack in the order that MS-DOS keeps them.
struc frame
.ax     resw 1
.bx     resw 1
.cx     resw 1
.dx     resw 1
.si     resw 1
.di     resw 1
.bp     resw 1
.ds     resw 1
.es     resw 1
.ip     resw 1
.cs     resw 1
.flags  resw 1
endstruc

%macro push_all 1-*
  %rep %0
        push %1
    %rotate 1
  %endrep
%endmacro

%macro pop_all 1-*
  %rep %0
    %rotate -1
        pop %1
  %endrep
%endmacro

%define push_frame push_all es, ds, bp, di, si, dx, cx, bx, ax
%define pop_frame pop_all es, ds, bp, di, si, dx, cx, bx, ax
