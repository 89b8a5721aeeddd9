; The disk system's memory in page 3. machines/msx/firmware/ knows part of this too.

DISK_ROM        equ 4000h
BOOT_SECTOR     equ 0C000h
BOOT_ENTRY      equ BOOT_SECTOR+1Eh
PROGRAM_START   equ 0100h
BDOS_ENTRY      equ 0E406h              ; the top of a .COM program's memory
DISK_BUFFER     equ 0E500h              ; 1.5 KB, and the top of any other program's
RESIDENT        equ 0EB00h
RESIDENT_END    equ 0EF00h
BDOS_STACK      equ 0F000h
INTERRUPT_STACK equ 0F190h
DPB_A           equ 0F195h
DPB_B           equ 0F1AAh

; Documented variables and entries
DISK_WORK       equ 0F1C9h              ; starts with a jump that prints the string at DE
DISKVE          equ 0F323h
RAMAD0          equ 0F341h
RAMAD1          equ 0F342h
NMBDRV          equ 0F347h
MASTER          equ 0F348h
HIMSAV          equ 0F349h
DOSHIM          equ 0F34Bh
SECBUF          equ 0F34Dh
BUFFER          equ 0F34Fh
DIRBUF          equ 0F351h
DPBLST          equ 0F355h
SETROM          equ 0F368h
SETRAM          equ 0F36Bh
DRVTBL          equ 0FB21h

DSKIO           equ 4010h
DSKCHG          equ 4013h
GETDPB          equ 4016h
CHOICE          equ 4019h
DSKFMT          equ 401Ch
MTOFF           equ 401Fh
BASENT          equ 4022h
DISK_FORMAT     equ 4025h
ALL_MOTORS_OFF  equ 4029h
GETSLT          equ 402Dh
NEXT_PROGRAM    equ 4040h               ; not documented: where a finished program goes
