; The lamp, the click, the cassette, the printer and the disk hooks.

; CHGCAP: lights the CAPS lamp if A is 0, and else puts it out. Changes AF.
chgcap:
        add a,0FFh
        ld a,PPI_CAPS_LAMP
        jr write_ppi_bit

; CHGSND: drives the click output high unless A is 0. Changes AF.
chgsnd:
        add a,0FFh
        ld a,PPI_CLICK
write_ppi_bit:
        adc a,0
        out (PPI_CONTROL),a
        ret

; STMOTR: stops the cassette motor if A is 0, starts it if 1, and toggles it if FFh.
stmotr:
        or a
        jp p,_set
        in a,(PPI_ROW)
        and 10h
_set:   cp 1
        ld a,PPI_MOTOR
        jr write_ppi_bit

; TAPIOF, TAPOOF
stop_cassette:
        push af
        xor a
        call stmotr
        pop af
        ei
        ret

; TAPION, TAPIN, TAPOON and TAPOUT call this from the jump table, and fail with carry.
no_cassette:
        ex (sp),hl
        dec hl
        dec hl
        dec hl
fail_without_device:
        push af
        trap TRAP_NO_DEVICE
        pop af
        pop hl
        scf
        ret

; LPTSTT: A = FFh and NZ if the printer is ready.
lptstt:
        call H_LPTS
        in a,(PRINTER_STATUS)
        and PRINTER_BUSY
        sub 1
        sbc a,a
        ret

; LPTOUT: prints A, or fails with carry if no printer is ready.
lptout:
        call H_LPTO
        push hl
        ld h,a
        call lptstt
        ld a,h
        ld hl,LPTOUT
        jr z,fail_without_device
        out (PRINTER_DATA),a
        ld h,a
        xor a
        out (PRINTER_STATUS),a
        cpl
        out (PRINTER_STATUS),a
        ld a,h
        pop hl
        or a
        ret

; OUTDO: prints A on the printer if PRTFLG is set, and else on the screen.
outdo:
        push af
        call H_OUTD
        ld a,(PRTFLG)
        or a
        jr nz,_printer
        pop af
        jp chput
_printer:
        pop af

; OUTDLP: LPTOUT that turns a tab into spaces.
outdlp:
        push af
        push hl
        ld hl,LPTPOS
        cp TAB
        jr z,_tab
        call _put
        jr _done
_tab:   ld a,' '
        call _put
        ld a,(hl)
        and 7
        jr nz,_tab
_done:  pop hl
        pop af
        ret
_put:   call lptout
        cp CR
        jr nz,_count
        ld (hl),0
_count: cp ' '
        ret c
        inc (hl)
        ret

; ISFLIO: sets NZ if input and output go to a file.
isflio:
        call H_ISFL
        push hl
        ld hl,(PTRFIL)
        ld a,h
        or l
        pop hl
        ret

; PHYDIO, FORMAT: the disk ROM does these, through their hooks.
phydio:
        push hl
        push af
        ld hl,H_PHYD
        call hook_taken
        ld hl,PHYDIO
        jr z,no_disk
        pop af
        pop hl
        jp H_PHYD

format:
        push hl
        push af
        ld hl,H_FORM
        call hook_taken
        ld hl,FORMAT
        jr z,no_disk
        pop af
        pop hl
        jp H_FORM

hook_taken:
        ld a,(hl)
        cp OPCODE_RET
        ret

no_disk:
        pop af
        ld a,2                          ; not ready
        jp fail_without_device
