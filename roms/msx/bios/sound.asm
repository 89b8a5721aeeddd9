; The PSG, and the queues from which the interrupt plays music in the background.

VOICES          equ 3
ALL_VOICES      equ 07h                 ; in MUSICF
VOICE_SIZE      equ 37                  ; of VCBA, which starts with the frames left to wait
QUEUE_SIZE      equ 128
QUEUE_PUT       equ 0                   ; offsets in a queue's entry in QUETAB
QUEUE_GET       equ 1
QUEUE_MASK      equ 3
QUEUE_BUFFER    equ 4
QUEUE_ENTRY     equ 6
END_OF_MUSIC    equ 0FFh
BEEP_PERIOD     equ 85
BEEP_VOLUME     equ 7

; WRTPSG: writes E to register A.
wrtpsg:
        di
        out (PSG_ADDRESS),a
        push af
        ld a,e
        ei
        out (PSG_WRITE),a
        pop af
        ret

; RDPSG: A = register A.
rdpsg:
        out (PSG_ADDRESS),a
        in a,(PSG_READ)
        ret

; GICINI: silences the PSG and empties the music queues. Keeps every register.
gicini:
        push hl
        push de
        push bc
        push af
        ld hl,MUSICF
        ld bc,VCBA+VOICES*VOICE_SIZE-MUSICF
        xor a
        call fill_memory
        ld hl,_queues
        ld de,QUETAB
        ld c,VOICES*QUEUE_ENTRY
        ldir
_register:
        ld e,(hl)
        inc hl
        call wrtpsg
        inc a
        cp PSG_SHAPE
        jr nz,_register
        pop af
        pop bc
        pop de
        pop hl
        ret
_queues:
        db 0, 0, 0, QUEUE_SIZE-1
        dw VOICAQ
        db 0, 0, 0, QUEUE_SIZE-1
        dw VOICAQ+QUEUE_SIZE
        db 0, 0, 0, QUEUE_SIZE-1
        dw VOICAQ+2*QUEUE_SIZE
_registers:
        db BEEP_PERIOD, 0, 0, 0, 0, 0, 0, MIXER_TONES, 0, 0, 0, 11, 0

; BEEP: sounds 1.3 kHz for 40 ms. Changes AF, BC, E.
beep:
        call gicini
        ld a,PSG_VOLUME
        ld e,BEEP_VOLUME
        call wrtpsg
        ld bc,40
_wait:  djnz _wait
        dec c
        jr nz,_wait
        ld e,0
        jp wrtpsg

; GETVCP: HL = byte 2 of the block of voice A. GETVC2: byte L of the block of VOICEN.
getvc2:
        ld a,(VOICEN)
        jr voice_block
getvcp:
        ld l,2
voice_block:
        push de
        ld h,0
        ld de,VCBA
        add hl,de
        ld de,VOICE_SIZE
        inc a
_voice: dec a
        jr z,_done
        add hl,de
        jr _voice
_done:  pop de
        ret

; IX = the entry of queue A. Changes BC.
find_queue:
        ld c,a
        add a,a
        add a,c
        add a,a
        ld c,a
        ld b,0
        ld ix,(QUEUES)
        add ix,bc
        ret

; HL = byte A of the queue at IX.
queue_byte:
        ld l,(ix+QUEUE_BUFFER)
        ld h,(ix+QUEUE_BUFFER+1)
        jp add_hl_a

; LFTQ: HL = the bytes free in queue A.
lftq:
        push ix
        call find_queue
        ld a,(ix+QUEUE_GET)
        scf
        sbc a,(ix+QUEUE_PUT)
        and (ix+QUEUE_MASK)
        ld l,a
        ld h,b
        pop ix
        ret

; PUTQ: adds E to queue A, or sets Z if that is full.
putq:
        push ix
        call find_queue
        ld a,(ix+QUEUE_PUT)
        inc a
        and (ix+QUEUE_MASK)
        cp (ix+QUEUE_GET)
        jr z,_done
        ld c,a
        call queue_byte
        ld (hl),e
        ld (ix+QUEUE_PUT),c
        or 0FFh
_done:  pop ix
        ret

; A = the next byte of the queue at IX, or END_OF_MUSIC if it is empty. Changes HL.
take_from_queue:
        ld a,(ix+QUEUE_GET)
        cp (ix+QUEUE_PUT)
        jr z,_empty
        inc a
        and (ix+QUEUE_MASK)
        ld (ix+QUEUE_GET),a
        call queue_byte
        ld a,(hl)
        ret
_empty: ld a,END_OF_MUSIC
        ret

; STRTMS: starts on the next piece that PLYCNT counts, unless one is playing.
strtms:
        ld a,(MUSICF)
        or a
        ret nz
        ld hl,PLYCNT
        or (hl)
        ret z
        dec (hl)
        ld hl,1
        ld (VCBA),hl
        ld (VCBA+VOICE_SIZE),hl
        ld (VCBA+2*VOICE_SIZE),hl
        ld a,ALL_VOICES
        ld (MUSICF),a
        ret

; Called from the interrupt. D counts the voices, and B is each one's bit in MUSICF.
play_music:
        ld d,0
        ld b,1
_voice: ld a,(MUSICF)
        and b
        push bc
        call nz,play_voice
        pop bc
        sla b
        inc d
        ld a,d
        cp VOICES
        jr nz,_voice
        jr strtms

; A packet is a 3-bit count of further bytes and a 13-bit duration, high byte first, and
; then the changes to make.
play_voice:
        push bc
        ld a,d
        call find_queue
        ld a,d
        ld l,0
        call voice_block
        push hl
        pop iy
        ld c,(hl)
        inc hl
        ld b,(hl)
        dec bc
        ld (hl),b
        ld (iy+0),c
        ld a,b
        or c
        pop bc
        ret nz
        call take_from_queue
        cp END_OF_MUSIC
        jr z,_end
        ld c,a
        and 1Fh
        ld (iy+1),a
        call take_from_queue
        ld (iy+0),a
        ld a,c
        rlca
        rlca
        rlca
        and 7
        ld b,a
_change:
        dec b
        ret m
        call take_from_queue
        ld c,a
        and 0C0h
        call z,_tone
        bit 7,c
        call nz,_volume
        bit 6,c
        call nz,_envelope
        jr _change
_end:   ld a,(MUSICF)
        xor b
        ld (MUSICF),a
        ld c,0
_volume:
        ld a,c
        and 1Fh
        ld e,a
        ld a,d
        add a,PSG_VOLUME
        call wrtpsg
        bit 4,e
        ret z
        res 4,e
        ld a,PSG_SHAPE
        jp wrtpsg
_tone:  ld e,c
        ld a,d
        add a,a
        jr _period
_envelope:
        call take_from_queue
        ld e,a
        dec b
        ld a,PSG_ENVELOPE

; Writes E and the next byte as the high and low halves of the period in register A.
_period:
        inc a
        call wrtpsg
        dec a
        push af
        call take_from_queue
        ld e,a
        dec b
        pop af
        jp wrtpsg
