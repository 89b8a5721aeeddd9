; The PC's ports, and their bits.

DMA_ADDRESS_0   equ 0x00
DMA_COUNT_0     equ 0x01
DMA_ADDRESS_2   equ 0x04
DMA_COUNT_2     equ 0x05
DMA_COMMAND     equ 0x08
DMA_MASK        equ 0x0A
DMA_MODE        equ 0x0B
DMA_FLIP_FLOP   equ 0x0C
DMA_CLEAR       equ 0x0D
DMA_PAGE_2      equ 0x81
DMA_SINGLE      equ 0x40
DMA_AUTO        equ 0x10
DMA_FROM_MEMORY equ 0x08
DMA_TO_MEMORY   equ 0x04

PIC_COMMAND     equ 0x20
PIC_MASK        equ 0x21
END_OF_INTERRUPT equ 0x20
IRQ_VECTORS     equ 0x08
IRQ_TIMER       equ 0
IRQ_KEYBOARD    equ 1
IRQ_FLOPPY      equ 6

PIT_SYSTEM      equ 0x40
PIT_REFRESH     equ 0x41
PIT_TONE        equ 0x42
PIT_CONTROL     equ 0x43
PIT_HERTZ       equ 1193182
PIT_LOW_BYTE    equ 0x10
PIT_BOTH_BYTES  equ 0x30
%define PIT_SETUP(port, access, mode) (((port) & 3) << 6 | (access) | (mode) << 1)

KEYBOARD_DATA   equ 0x60
PORT_B          equ 0x61
PORT_C          equ 0x62
PPI_CONTROL     equ 0x63
TONE_GATE       equ 0x01
SPEAKER_DATA    equ 0x02
HIGH_SWITCHES   equ 0x08
KEYBOARD_CLOCK  equ 0x40
KEYBOARD_CLEAR  equ 0x80

GAME_PORT       equ 0x201

CRTC_INDEX      equ 0x3D4
CGA_MODE        equ 0x3D8
CGA_COLOUR      equ 0x3D9
CGA_STATUS      equ 0x3DA
CRTC_CURSOR_SHAPE equ 10
CRTC_START      equ 12
CRTC_CURSOR     equ 14
CGA_NOT_DISPLAYING equ 0x01
CGA_VERTICAL_SYNC equ 0x08
CGA_BRIGHT      equ 0x10
CGA_BLUE_PALETTE equ 0x20
VIDEO_SEGMENT   equ 0xB800
VIDEO_SIZE      equ 0x4000
ODD_LINES       equ 0x2000
LINE_BYTES      equ 80

FLOPPY_OUTPUT   equ 0x3F2
FLOPPY_STATUS   equ 0x3F4
FLOPPY_DATA     equ 0x3F5
FLOPPY_ENABLED  equ 0x0C

CARRY_FLAG      equ 0x0001
ZERO_FLAG       equ 0x0040
