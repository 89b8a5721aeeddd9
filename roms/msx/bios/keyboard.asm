; The keyboard: its matrix, the international layout and the buffer.

KEY_ROWS        equ 11
KEYBUF_SIZE     equ 40
REPEAT_DELAY    equ 20                  ; in scans
REPEAT_INTERVAL equ 2

MODIFIER_ROW    equ 6
SHIFT_KEY       equ 0                   ; bits of that row
CTRL_KEY        equ 1
GRAPH_KEY       equ 2
CODE_KEY        equ 4
STOP_ROW        equ 7
STOP_KEY        equ 4
CURSOR_ROW      equ 8

; A key's number is 8 * row + bit.
KEY_SHIFT       equ 48
KEY_CAPS        equ 51
KEY_F1          equ 53
KEY_ESC         equ 58
KEY_STOP        equ 60
KEY_HOME        equ 65

PRESSED_CTRL_STOP equ 3                 ; in INTFLG
PRESSED_STOP    equ 4

; SNSMAT: A = row A of the matrix, with a 0 for each key that is down. Changes C.
snsmat:
        ld c,a
        di
        in a,(PPI_ROW)
        and 0F0h
        add a,c
        out (PPI_ROW),a
        ei
        in a,(PPI_KEYS)
        ret

; BREAKX: sets carry if CTRL and STOP are down. Works with interrupts disabled.
breakx:
        in a,(PPI_ROW)
        and 0F0h
        or STOP_ROW
        out (PPI_ROW),a
        in a,(PPI_KEYS)
        and 1 shl STOP_KEY
        ret nz
        in a,(PPI_ROW)
        dec a
        out (PPI_ROW),a
        in a,(PPI_KEYS)
        and 1 shl CTRL_KEY
        ret nz
        push hl
        call kilbuf
        pop hl
        scf
        ret

; KILBUF: empties the buffer. Changes HL.
kilbuf:
        ld hl,(PUTPNT)
        ld (GETPNT),hl
        ret

; Called from the interrupt: reads the matrix, and buffers the keys that went down.
scan_keyboard:
        in a,(PPI_ROW)
        and 0F0h
        ld c,a
        ld hl,NEWKEY
        ld b,KEY_ROWS
_read:  ld a,c
        out (PPI_ROW),a
        in a,(PPI_KEYS)
        ld (hl),a
        inc l
        inc c
        djnz _read
        call repeat_keys
        ld hl,OLDKEY
        ld de,NEWKEY
        ld b,KEY_ROWS
_row:   ld a,(de)
        cp (hl)
        call nz,row_changed
        inc e
        inc l
        djnz _row
        ret

; When nothing has changed for a while and the buffer is empty, types the held keys again.
repeat_keys:
        call keys_waiting
        ret nz
        ld hl,REPCNT
        dec (hl)
        ret nz
        push hl
        ld de,NEWKEY
        ld b,KEY_ROWS
_row:   ld a,b
        cp KEY_ROWS-MODIFIER_ROW
        jr z,_next                      ; CAPS must not repeat
        ld a,(de)
        cpl
        or a
        call nz,press_keys
_next:  inc e
        djnz _row
        pop hl
        ld (hl),REPEAT_INTERVAL
        ret

row_changed:
        ld c,a
        cpl
        and (hl)
        ld (hl),c
        ld c,a
        ld a,REPEAT_DELAY
        ld (REPCNT),a
        ld a,c

; Presses the keys whose bits are set in A, in row KEY_ROWS - B. Keeps B, DE, HL.
press_keys:
        ld c,a
        ld a,KEY_ROWS
        sub b
        add a,a
        add a,a
        add a,a
_key:   srl c
        push af
        push bc
        push de
        push hl
        call c,press_key
        pop hl
        pop de
        pop bc
        pop af
        ret z
        inc a
        jr _key

press_key:
        ld c,a
        call H_KEYC
        ld a,(NEWKEY+MODIFIER_ROW)
        ld b,a
        ld a,c
        cp KEY_SHIFT
        jr c,character_key
        cp KEY_CAPS
        jr z,caps_key
        cp KEY_F1
        ret c
        cp KEY_ESC
        jr c,function_key
        cp KEY_STOP
        jr z,stop_key
        call H_KYEA
        ld hl,other_keys-KEY_ESC
        call add_hl_a
        ld a,c
        cp KEY_HOME
        ld a,(hl)
        jp nz,type_character
        bit SHIFT_KEY,b
        jp nz,type_character
        inc a                           ; CLS
        jp type_character

caps_key:
        ld a,(CAPST)
        cpl
        ld (CAPST),a
        cpl
        jp chgcap

stop_key:
        ld a,PRESSED_STOP
        bit CTRL_KEY,b
        jr nz,_note
        call kilbuf
        ld a,PRESSED_CTRL_STOP
_note:  ld (INTFLG),a
        ret

function_key:
        sub KEY_F1
        bit SHIFT_KEY,b
        jr nz,_text
        add a,5
_text:  add a,a
        add a,a
        add a,a
        add a,a
        ld hl,FNKSTR
        call add_hl_a
_next:  ld a,(hl)
        or a
        jr z,click
        push hl
        call buffer_character
        pop hl
        inc hl
        jr _next

character_key:
        ld hl,plain_keys
        ld de,KEY_SHIFT                 ; the size of each table
        bit SHIFT_KEY,b
        jr nz,_graph
        add hl,de
_graph: ld e,2*KEY_SHIFT
        bit CTRL_KEY,b
        jr z,_look
        bit GRAPH_KEY,b
        jr z,_once
        bit CODE_KEY,b
        jr nz,_look
        add hl,de
_once:  add hl,de
_look:  call add_hl_a
        ld a,(hl)
        or a
        ret z
        bit CTRL_KEY,b
        jr z,_control
        cp ' '
        jr c,_graphic
        cp 'a'
        jr c,type_character
        cp 'z'+1
        jr nc,type_character
        ld hl,CAPST
        bit 0,(hl)
        jr z,type_character
        sub 'a'-'A'
        jr type_character
_control:
        cp '@'
        ret c
        and 1Fh
        jr type_character
_graphic:
        push af
        ld a,GRAPHIC_HEADER
        call buffer_character
        pop af
        add a,40h

type_character:
        call buffer_character
click:
        ld a,(CLIKSW)
        or a
        ret z
        call chgsnd
        ld b,12
_wait:  djnz _wait
        xor a
        jp chgsnd

; Adds A to the buffer, unless that is full.
buffer_character:
        ld hl,(PUTPNT)
        ld (hl),a
        call next_in_buffer
        ld a,(GETPNT)
        cp l
        ret z
        ld (PUTPNT),hl
        ret

next_in_buffer:
        inc hl
        ld a,l
        cp low (KEYBUF+KEYBUF_SIZE)
        ret nz
        ld hl,KEYBUF
        ret

; Sets NZ if the buffer holds anything. Changes A, HL.
keys_waiting:
        ld hl,(GETPNT)
        ld a,(PUTPNT)
        sub l
        ret

; Rows 0 to 5, alone and with SHIFT; then likewise with GRAPH, and with CODE.
plain_keys:
        db "0123456789-=", 5Ch, "[];", 27h, "`,./", 0, "abcdefghijklmnopqrstuvwxyz"
        db ")!@#$%^&*(_+|{}:", 22h, "~<>?", 0, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        db 009h, 0ACh, 0ABh, 0BAh, 0EFh, 0BDh, 0F4h, 0FBh   ; GRAPH
        db 0ECh, 007h, 017h, 0F1h, 01Eh, 001h, 00Dh, 006h
        db 005h, 0BBh, 0F3h, 0F2h, 01Dh, 000h, 0C4h, 011h
        db 0BCh, 0C7h, 0CDh, 014h, 015h, 013h, 0DCh, 0C6h
        db 0DDh, 0C8h, 00Bh, 01Bh, 0C2h, 0DBh, 0CCh, 018h
        db 0D2h, 012h, 0C0h, 01Ah, 0CFh, 01Ch, 019h, 00Fh
        db 00Ah, 000h, 0FDh, 0FCh, 000h, 000h, 0F5h, 000h   ; SHIFT and GRAPH
        db 000h, 008h, 01Fh, 0F0h, 016h, 002h, 00Eh, 004h
        db 003h, 0F7h, 0AEh, 0AFh, 0F6h, 000h, 0FEh, 000h
        db 0FAh, 0C1h, 0CEh, 0D4h, 010h, 0D6h, 0DFh, 0CAh
        db 0DEh, 0C9h, 00Ch, 0D3h, 0C3h, 0D7h, 0CBh, 0A9h
        db 0D1h, 000h, 0C5h, 0D5h, 0D0h, 0F9h, 0AAh, 0F8h
        db 0EBh, 09Fh, 0D9h, 0BFh, 09Bh, 098h, 0E0h, 0E1h   ; CODE
        db 0E7h, 087h, 0EEh, 0E9h, 09Ch, 0EDh, 0DAh, 0B7h
        db 0B9h, 0E5h, 086h, 0A6h, 0A7h, 000h, 084h, 097h
        db 08Dh, 08Bh, 08Ch, 094h, 081h, 0B1h, 0A1h, 091h
        db 0B3h, 0B5h, 0E6h, 0A4h, 0A2h, 0A3h, 083h, 093h
        db 089h, 096h, 082h, 095h, 088h, 08Ah, 0A0h, 085h
        db 0D8h, 0ADh, 09Eh, 0BEh, 09Ch, 09Dh, 000h, 000h   ; SHIFT and CODE
        db 0E2h, 080h, 000h, 000h, 000h, 0E8h, 0EAh, 0B6h
        db 0B8h, 0E4h, 08Fh, 000h, 0A8h, 000h, 08Eh, 000h
        db 000h, 000h, 000h, 099h, 09Ah, 0B0h, 000h, 092h
        db 0B2h, 0B4h, 000h, 0A5h, 000h, 0E3h, 000h, 000h
        db 000h, 000h, 090h, 000h, 000h, 000h, 000h, 000h

; From ESC in row 7 to the end of the keypad.
other_keys:
        db ESC, TAB, 0, BACKSPACE, 18h, CR
        db ' ', 0Bh, 12h, DELETE, 1Dh, 1Eh, 1Fh, 1Ch
        db "*+/0123456789-,."
