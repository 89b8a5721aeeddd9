; Copying rectangles, as the block at SX describes them. In memory a rectangle is its
; width and height as words, and then its pixels packed from the high bits down.

; Gives command A with the logical operation in L_OP.
copy:
        ld hl,L_OP
        xor (hl)
        and 0F0h
        xor (hl)
        ld (hl),a
        ld hl,SX
        jp give_command

; B = the bits in a pixel, and C = the pixels in a byte.
pixel_format:
        ld a,(SCRMOD)
        ld bc,8*256+1
        cp 8
        ret z
        ld bc,2*256+4
        cp 6
        ret z
        ld bc,4*256+2
        ret

; BLTVV: from VRAM to VRAM.
bltvv:
        ld a,LMMM
        call copy
        or a
        ret

; BLTVM: from the memory that SX points to.
bltvm:
        ld hl,(SX)
        ld de,NX
        ld bc,4
        ldir
        ld e,0                          ; pixels left in D
        call _next_pixel
        ld (CDUMMY),a
        push hl
        ld a,LMMC
        call copy
        pop hl
_wait:  ld a,S_COMMAND
        call read_status
        bit 0,a
        jr z,_done
        and COMMAND_READY
        jr z,_wait
        call _next_pixel
        call send_pixel
        jr _wait
_done:  or a
        ret
_next_pixel:
        call pixel_format
        dec e
        jp p,_unpack
        ld d,(hl)
        inc hl
        ld e,c
        dec e
_unpack:
        xor a
_bit:   sla d
        rla
        djnz _bit
        ret

; BLTMV: to the memory that DX points to.
bltmv:
        ld de,(DX)
        ld hl,NX
        ld bc,4
        ldir
        call wait_for_command
        ld a,S_COLOUR                   ; clears a TR left by an earlier command
        call read_status
        ld a,LMCM
        call copy
        ex de,hl
_byte:  call pixel_format
        ld e,c
        ld d,0
        call _fetch
        ret nc
_pixel: push af
        call pixel_format
_shift: sla d
        djnz _shift
        pop af
        or d
        ld d,a
        dec e
        jr z,_store
        call _fetch
        jr _pixel
_store: ld (hl),d
        inc hl
        jr _byte

; A = the next pixel, with carry; or 0 and no carry after the last.
_fetch: ld a,S_COMMAND
        call read_status
        and COMMAND_READY+COMMAND_BUSY
        ret z
        jp p,_fetch
        ld a,S_COLOUR
        call read_status
        scf
        ret
