; Ports, registers and bits of the MSX board.

PRINTER_STATUS  equ 90h                 ; writing drives the strobe
PRINTER_DATA    equ 91h
PRINTER_BUSY    equ 02h

VDP_DATA        equ 98h
VDP_CONTROL     equ 99h
VDP_PALETTE     equ 9Ah
VDP_INDIRECT    equ 9Bh
VDP_WRITE       equ 40h                 ; second control byte: an address to write to
VDP_REGISTER    equ 80h                 ; second control byte: a register number

R_MODE0         equ 0
R_MODE1         equ 1
R_NAME          equ 2
R_COLOUR        equ 3
R_PATTERN       equ 4
R_ATTRIBUTE     equ 5
R_SPRITES       equ 6
R_BACKDROP      equ 7
R_MODE2         equ 8
R_MODE3         equ 9
R_COLOUR_HIGH   equ 10
R_ATTRIBUTE_HIGH equ 11
R_VRAM_BANK     equ 14
R_STATUS        equ 15
R_PALETTE       equ 16
R_INDIRECT      equ 17
R_LINE          equ 19
R_SCROLL        equ 23
R_SX            equ 32
R_DX            equ 36
R_CLR           equ 44

MODE0_SCREEN    equ 0Eh                 ; M5, M4, M3
MODE1_16K       equ 80h
MODE1_DISPLAY   equ 40h
MODE1_INTERRUPT equ 20h
MODE1_SCREEN    equ 18h                 ; M1, M2
MODE1_SIZE      equ 02h
MODE2_64K_CHIPS equ 08h
MODE3_212_LINES equ 80h
MODE3_PAL       equ 02h

S_COMMAND       equ 2
S_COLOUR        equ 7
COMMAND_READY   equ 80h                 ; TR
COMMAND_BUSY    equ 01h                 ; CE

POINT           equ 40h
PSET            equ 50h
LINE            equ 70h
LMMV            equ 80h
LMMM            equ 90h
LMCM            equ 0A0h
LMMC            equ 0B0h
HMMV            equ 0C0h
ARG_MAJ         equ 01h
ARG_DIX         equ 04h
ARG_DIY         equ 08h

PSG_ADDRESS     equ 0A0h
PSG_WRITE       equ 0A1h
PSG_READ        equ 0A2h
PSG_TONE        equ 0                   ; two registers a channel
PSG_NOISE       equ 6
PSG_MIXER       equ 7
PSG_VOLUME      equ 8                   ; one a channel
PSG_ENVELOPE    equ 11
PSG_SHAPE       equ 13
PSG_JOYSTICK    equ 14
PSG_CONTROL     equ 15
MIXER_TONES     equ 0B8h                ; tones on, noise off, port A in, port B out
CONTROL_PORT_2  equ 40h
CONTROL_PULSE_1 equ 10h                 ; pin 8 of each joystick port
CONTROL_PULSE_2 equ 20h

PPI_SLOTS       equ 0A8h
PPI_KEYS        equ 0A9h
PPI_ROW         equ 0AAh
PPI_CONTROL     equ 0ABh
PPI_MODE        equ 82h                 ; A and C out, B in
PPI_MOTOR       equ 08h                 ; control words that clear a bit of port C; +1 sets it
PPI_CAPS_LAMP   equ 0Ch
PPI_CLICK       equ 0Eh

CLOCK_ADDRESS   equ 0B4h
CLOCK_DATA      equ 0B5h
CLOCK_MODE      equ 13
CLOCK_RUNNING   equ 08h

MAPPER          equ 0FCh                ; one port a page
SECONDARY_SLOTS equ 0FFFFh              ; reads back inverted
SLOT_EXPANDED   equ 80h
