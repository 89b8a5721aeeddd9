; Reading, writing, calling and selecting other slots. Every ROM has a copy of this file.
; A slot ID is E000SSPP: expanded, secondary slot, primary slot.

        ds (0-$) and 7                  ; the two tables are indexed with OR
page_masks:
        db 03h, 0Ch, 30h, 0C0h
slot_fields:
        db 00h, 55h, 0AAh, 0FFh

; RDSLT: A = the byte at HL in slot A. Changes F, BC, DE; disables interrupts.
rdslt:
        call open_slot
        push bc
        in a,(PPI_SLOTS)
        ld b,d
        ld d,a
        ld a,b
        call RDPRIM
        pop bc
        call close_slot
        ld a,e
        ret

; WRSLT: writes E to HL in slot A. Changes AF, BC, D; disables interrupts.
wrslt:
        call open_slot
        push bc
        in a,(PPI_SLOTS)
        ld b,d
        ld d,a
        ld a,b
        call WRPRIM
        pop bc
        jr close_slot

; ENASLT: selects slot A for the page of HL. Changes AF, BC, D; disables interrupts.
enaslt:
        call open_slot
        ld a,d
        out (PPI_SLOTS),a
        ret

; CALLF: CALSLT with the slot and the address in the three bytes after the call.
callf:
        ex (sp),hl
        push af
        push de
        ld a,(hl)
        push af
        pop iy
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push de
        pop ix
        pop de
        pop af
        ex (sp),hl

; CALSLT: calls IX in slot IYH with interrupts disabled. AF, BC, DE and HL pass both
; ways; their alternates change.
calslt:
        exx
        ex af,af'
        push iy
        pop af
        push ix
        pop hl
        call open_slot
        push bc
        ld hl,_return
        push hl
        in a,(PPI_SLOTS)
        push af
        ld a,d
        exx
        jp CLPRIM
_return:
        exx
        ex af,af'
        pop bc
        call interrupts_enabled
        di
        push af
        call close_slot
        pop af
        jp po,_done
        ei
_done:  ex af,af'
        exx
        ret

; Sets P/V if interrupts are enabled. An NMOS Z80 clears the flag when it takes an
; interrupt during the instruction, hence the second look.
interrupts_enabled:
        ld a,i
        ret pe
        ld a,i
        ret

; Selects the secondary slot of ID A for the page of H. Returns the ID in C, the value
; for the primary slot register in D, and in B what close_slot needs.
open_slot:
        di
        push hl
        ld c,a
        ld a,h
        rlca
        rlca
        and 3
        or low page_masks
        ld l,a
        ld h,high page_masks
        ld b,(hl)
        ld a,c
        and 3
        or low slot_fields
        ld l,a
        in a,(PPI_SLOTS)
        ld d,a
        xor (hl)
        and b
        xor d
        ld d,a
        ld a,c
        rrca
        rrca
        and 3
        or low slot_fields
        ld l,a
        ld a,(hl)
        pop hl
        jr change_secondary

close_slot:
        ld a,b
        ld b,0FFh

; If slot C is expanded, gives its register the bits of A under the mask B, and returns
; the old value in B. The register shows only in page 3, so the stack is away meanwhile.
change_secondary:
        bit 7,c
        ret z
        push de
        push hl
        ld e,a
        in a,(PPI_SLOTS)
        ld d,a
        ld a,c
        rrca
        rrca
        xor d
        and 0C0h
        xor d
        out (PPI_SLOTS),a
        ld a,(SECONDARY_SLOTS)
        cpl
        ld h,a
        xor e
        and b
        xor h
        ld (SECONDARY_SLOTS),a
        ld e,a
        ld b,h
        ld a,d
        out (PPI_SLOTS),a
        ld a,c
        and 3
        add a,low SLTTBL
        ld l,a
        ld h,high SLTTBL
        ld (hl),e
        pop hl
        pop de
        ret
