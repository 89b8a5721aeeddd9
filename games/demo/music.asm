; The player: five SCC voices from score.txt, and drums and the shot on the PSG.

SCC_BANK        equ 3Fh
SCC_WAVES       equ 9800h
SCC_PERIODS     equ 9880h
SCC_VOLUMES     equ 988Ah
SCC_ENABLE      equ 988Fh

VOICES          equ 5
VOICE_NOTE      equ 0                   ; offsets in a voice's variables
VOICE_AGE       equ 1
VOICE_VOLUME    equ 2
VOICE_SIZE      equ 3
SINGING_VOICES  equ 2                   ; the first two have vibrato,
VIBRATO_AGE     equ 14                  ; once a note is this many frames old
ENVELOPE_SIZE   equ 16                  ; a step lasts two frames

start_music:
        ld a,SCC_BANK
        ld (BANK_8000),a
        ld hl,waves
        ld de,SCC_WAVES
        ld bc,4*32
        ldir
        ld a,1Fh
        ld (SCC_ENABLE),a
        ld a,255
        ld (row),a
        ld a,1
        ld (frames_left),a
        ret

play_music:
        ld hl,frame
        inc (hl)
        ld hl,frames_left
        dec (hl)
        call z,next_row
        ld ix,voices
        ld bc,0
_voice: call sound_voice
        ld de,VOICE_SIZE
        add ix,de
        inc c
        ld a,c
        cp VOICES
        jr nz,_voice
        jp sound_drum

next_row:
        ld a,(RG9SAV)                   ; much the same tempo at 50 Hz as at 60
        and MODE3_PAL
        ld (hl),7
        jr z,_notes
        dec (hl)
_notes: ld hl,row
        inc (hl)
        ld e,(hl)
        ld d,high tracks
        ld hl,voices
        ld b,VOICES
_voice: ld a,(de)
        or a
        jr z,_next
        ld (hl),a
        inc hl
        ld (hl),0
        dec hl
_next:  inc hl
        inc hl
        inc hl
        inc d
        djnz _voice
        ld hl,kick
        ld a,e
        and 7
        jr z,_hit
        ld hl,snare
        cp 4
        jr z,_hit
        rrca
        ret c
        ld hl,hat
_hit:   ld (drum),hl
        ret

; Sets the volume and the pitch of voice BC, whose variables are at IX.
sound_voice:
        ld a,(ix+VOICE_NOTE)
        or a
        ret z
        ld a,(ix+VOICE_AGE)
        cp 2*ENVELOPE_SIZE-1
        adc a,0
        ld (ix+VOICE_AGE),a
        ld h,b
        ld l,c
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        srl a
        or l
        ld l,a
        ld de,envelopes
        add hl,de
        ld a,(hl)
        ld (ix+VOICE_VOLUME),a
        ld hl,SCC_VOLUMES
        add hl,bc
        ld (hl),a
        ld l,(ix+VOICE_NOTE)
        sla l
        ld h,high periods
        ld e,(hl)
        inc l
        ld d,(hl)
        ld a,c
        cp SINGING_VOICES
        call c,add_vibrato
        ld hl,SCC_PERIODS
        add hl,bc
        add hl,bc
        ld (hl),e
        inc hl
        ld (hl),d
        ret

add_vibrato:
        ld a,(ix+VOICE_AGE)
        cp VIBRATO_AGE
        ret c
        ld a,(frame)
        and 0Ah
        ret z
        cp 8
        ret z
        inc de
        ret c
        dec de
        dec de
        ret

; A drum is a frame after a frame of mixer, tone period / 16, noise period and volume.
sound_drum:
        ld hl,(drum)
        ld e,(hl)
        ld a,e
        or a
        ret z
        ld a,PSG_MIXER
        call WRTPSG
        inc hl
        ld a,(hl)
        rlca
        rlca
        rlca
        rlca
        ld e,a
        ld a,PSG_TONE
        call WRTPSG
        inc a
        call WRTPSG
        ld a,PSG_NOISE
        call _next
        ld a,PSG_VOLUME
        call _next
        inc hl
        ld (drum),hl
        ret
_next:  inc hl
        ld e,(hl)
        jp WRTPSG

TONE            equ MIXER_TONES
BOTH            equ MIXER_TONES-8
NOISE           equ BOTH+1

kick:   db BOTH, 24, 8, 14,  TONE, 48, 0, 14,  TONE, 72, 0, 13,  TONE, 96, 0, 12
        db TONE, 120, 0, 9,  TONE, 120, 0, 0,  0
snare:  db BOTH, 26, 4, 14,  BOTH, 34, 6, 13,  NOISE, 0, 7, 11,  NOISE, 0, 6, 10
        db NOISE, 0, 5, 9,  NOISE, 0, 5, 7,  NOISE, 0, 4, 5,  NOISE, 0, 4, 0,  0
hat:    db NOISE, 0, 1, 9,  NOISE, 0, 1, 6,  NOISE, 0, 1, 0,  0

envelopes:
        db 13, 14, 13, 12, 12, 11, 11, 11, 10, 10, 10, 10, 9, 9, 9, 8   ; lead
        db 4, 5, 5, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 2               ; its echo
        db 15, 14, 12, 10, 8, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0, 0           ; bass
        db 8, 6, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0               ; arpeggio
        db 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5               ; pad

; The fifth voice shares the fourth's wave.
waves:
        db 0, 70, 112, 124, 112, 96, 88, 86, 80, 68, 56, 48, 42, 34, 22, 10
        db 0, -10, -22, -34, -42, -48, -56, -68, -80, -86, -88, -96, -112, -124, -112, -70
        db 0, 25, 49, 71, 90, 106, 117, 125, 127, 125, 117, 106, 90, 71, 49, 25
        db 0, -25, -49, -71, -90, -106, -117, -125, -127, -125, -117, -106, -90, -71, -49, -25
        db 0, 120, 127, 110, 96, 100, 92, 78, 72, 66, 54, 44, 38, 28, 18, 8
        db 0, -8, -18, -28, -38, -44, -54, -66, -72, -78, -92, -100, -96, -110, -127, -120
        db 0, 64, 100, 104, 84, 64, 60, 72, 84, 72, 60, 64, 84, 104, 100, 64
        db 0, -64, -100, -104, -84, -64, -60, -72, -84, -72, -60, -64, -84, -104, -100, -64

        ds (0-$) and 255
periods:
        incbin "score.bin"
tracks  equ periods+256
