; The keyboard's interrupt, which turns scan codes into characters, and INT 16h.

RELEASED        equ 0x80
RIGHT_SHIFT     equ 0x01        ; bda.shifts; the locks' bits in bda.held_keys are the same
LEFT_SHIFT      equ 0x02
SHIFTS          equ LEFT_SHIFT | RIGHT_SHIFT
CTRL            equ 0x04
ALT             equ 0x08
SCROLL_LOCK     equ 0x10
NUM_LOCK        equ 0x20
CAPS_LOCK       equ 0x40
INSERT          equ 0x80
PAUSED          equ 0x08        ; bda.held_keys
BREAK_PRESSED   equ 0x80        ; bda.break
WARM_START      equ 0x1234

KEY_1           equ 0x02
KEY_EQUALS      equ 0x0D
KEY_PRINT       equ 0x37
KEY_SPACE       equ 0x39
KEY_F1          equ 0x3B
KEY_NUM_LOCK    equ 0x45
KEY_BREAK       equ 0x46
KEY_HOME        equ 0x47
KEY_INSERT      equ 0x52
KEY_DELETE      equ 0x53
; What programs get in place of a scan code.
SHIFT_F1        equ 0x54
CTRL_F1         equ 0x5E
ALT_F1          equ 0x68
CTRL_PRINT      equ 0x72
ALT_1           equ 0x78
NOTHING         equ 0xFF

keyboard:
        push_all ds, bx
        use_bios_data
        cmp ah, 0x05
        je .stuff
        test ah, 0xEC           ; 10h to 12h, for the enhanced keyboard, are 0 to 2 here
        jnz .done
        test ah, 2
        jnz .shifts
        test ah, PEEK_KEY
        jnz .peek
.read:  cli
        mov bx, [bda.key_head]
        cmp bx, [bda.key_tail]
        jne .take
        sti
        hlt
        jmp .read
.take:  mov ax, [bx]
        call next_key_slot
        mov [bda.key_head], bx
        jmp .done
.peek:  mov bx, [bda.key_head]
        cmp bx, [bda.key_tail]
        mov ax, [bx]
        pop_all ds, bx
        sti
        retf 2
.stuff: mov ax, cx
        call buffer_key
        mov al, 0
        adc al, 0
        jmp .done
.shifts:
        mov al, [bda.shifts]
.done:  pop_all ds, bx
        iret

next_key_slot:
        inc bx
        inc bx
        cmp bx, [bda.keys_end]
        jb .done
        mov bx, [bda.keys_start]
.done:  ret

; Adds AX to the buffer. Carry if that is full.
buffer_key:
        push si
        mov bx, [bda.key_tail]
        mov si, bx
        call next_key_slot
        cmp bx, [bda.key_head]
        stc
        je .done
        mov [si], ax
        mov [bda.key_tail], bx
        clc
.done:  pop si
        ret

key_irq:
        push_all ax, bx, cx, ds
        use_bios_data
        in al, KEYBOARD_DATA
        mov ah, al
        in al, PORT_B
        or al, KEYBOARD_CLEAR
        out PORT_B, al
        and al, ~KEYBOARD_CLEAR & 0xFF
        out PORT_B, al
        sti
        mov cl, [bda.shifts]
        mov ch, [bda.held_keys]
        push cx
        call handle_code
        pop cx
        cli
        mov al, END_OF_INTERRUPT
        out PIC_COMMAND, al
        test ch, PAUSED         ; if so, an earlier call is waiting already
        jnz .done
.pause: test byte [bda.held_keys], PAUSED
        jz .done
        sti
        hlt
        cli
        jmp .pause
.done:  pop_all ax, bx, cx, ds
        iret

; From here on AH is the scan code and CL is bda.shifts.
handle_code:
        mov al, ah
        and al, ~RELEASED & 0xFF
        mov bx, modifier_keys
        mov ch, RIGHT_SHIFT
.find:  cmp al, [cs:bx]
        je modifier
        inc bx
        shl ch, 1
        jnz .find
ordinary_key:
        cmp ah, KEY_DELETE
        ja .ignore
        test ah, ah
        jz .ignore
        test byte [bda.held_keys], PAUSED
        jnz .resume
        call translate
        cmp al, NOTHING
        jne buffer_key
.ignore:
        ret
.resume:
        and byte [bda.held_keys], ~PAUSED & 0xFF
        ret

modifier_keys:                  ; in the order of their bits
        db 0x36, 0x2A, 0x1D, 0x38, KEY_BREAK, KEY_NUM_LOCK, 0x3A, KEY_INSERT

; CH is its bit.
modifier:
        cmp ch, SCROLL_LOCK
        jae lock_key
        or [bda.shifts], ch
        test ah, RELEASED
        jz .done
        xor [bda.shifts], ch
        cmp ch, ALT
        jne .done
        xor ax, ax
        xchg al, [bda.alt_number]
        test al, al
        jnz buffer_key
.done:  ret

lock_key:
        test ah, RELEASED
        jz .pressed
        not ch
        and [bda.held_keys], ch
        ret
.pressed:
        test cl, CTRL
        jnz .with_ctrl
        cmp ah, KEY_INSERT
        jne .toggle
        test cl, ALT
        jnz ordinary_key
        call keypad_types_digits
        jnz ordinary_key
.toggle:
        test [bda.held_keys], ch
        jnz .done
        or [bda.held_keys], ch
        xor [bda.shifts], ch
        cmp ah, KEY_INSERT
        je ordinary_key
.done:  ret
.with_ctrl:
        cmp ah, KEY_BREAK
        je .break
        cmp ah, KEY_NUM_LOCK
        jne .done
        or byte [bda.held_keys], PAUSED
        ret
.break: mov ax, [bda.keys_start]
        mov [bda.key_head], ax
        mov [bda.key_tail], ax
        mov byte [bda.break], BREAK_PRESSED
        int BREAK_HOOK
        use_bios_data
        xor ax, ax
        jmp buffer_key

; Not zero if either Num Lock or a shift key is on, but not both.
keypad_types_digits:
        mov al, cl
        test cl, SHIFTS
        jz .test
        not al
.test:  test al, NUM_LOCK
        ret

; Returns the buffer's word in AX, or NOTHING in AL.
translate:
        cmp ah, KEY_HOME
        jae keypad_key
        cmp ah, KEY_F1
        jae function_key
        test cl, ALT
        jnz alt_key
        mov al, ah
        mov bx, ctrl_characters - 1
        test cl, CTRL
        jnz .ctrl
        mov bx, plain_characters - 1
        test cl, SHIFTS
        jz .look_up
        mov bx, shifted_characters - 1
        cmp ah, KEY_PRINT
        jne .look_up
        int PRINT_SCREEN
        mov al, NOTHING
        ret
.look_up:
        cs xlatb
        test cl, CAPS_LOCK
        jz .done
        call is_letter
        jnc .done
        xor al, 'a' - 'A'
.done:  ret
.ctrl:  cs xlatb
        cmp ah, KEY_PRINT
        jne .done
        mov ax, CTRL_PRINT << 8
        ret

; Carry if AL is one.
is_letter:
        mov bl, al
        or bl, 'a' - 'A'
        sub bl, 'a'
        cmp bl, 26
        ret

alt_key:
        mov byte [bda.alt_number], 0
        mov al, ah
        mov bx, plain_characters - 1
        cs xlatb
        cmp ah, KEY_SPACE
        je .done
        call is_letter
        mov al, 0
        jc .done
        add ah, ALT_1 - KEY_1
        cmp ah, ALT_1
        jb .nothing
        cmp ah, ALT_1 + KEY_EQUALS - KEY_1
        jbe .done
.nothing:
        mov al, NOTHING
.done:  ret

function_key:
        mov al, ALT_F1 - KEY_F1
        test cl, ALT
        jnz .add
        mov al, CTRL_F1 - KEY_F1
        test cl, CTRL
        jnz .add
        mov al, SHIFT_F1 - KEY_F1
        test cl, SHIFTS
        jz .done
.add:   add ah, al
.done:  mov al, 0
        ret

keypad_key:
        mov bl, ah
        xor bh, bh
        mov ch, [cs:keypad_characters - KEY_HOME + bx]
        test cl, ALT
        jnz .alt
        test cl, CTRL
        jnz .ctrl
        cmp ch, '.'             ; plus and minus come before it, and always type
        jb .character
        call keypad_types_digits
        mov al, 0
        jz .cursor
.character:
        mov al, ch
        ret
.cursor:
        cmp ch, '5'
        je .nothing
        ret
.ctrl:  mov ah, [cs:ctrl_keypad_codes - KEY_HOME + bx]
        mov al, 0
        test ah, ah
        jz .nothing
        ret
.alt:   cmp ah, KEY_DELETE
        je .reboot
        sub ch, '0'
        jb .nothing
        mov al, 10
        mul byte [bda.alt_number]
        add al, ch
        mov [bda.alt_number], al
.nothing:
        mov al, NOTHING
        ret
.reboot:
        test cl, CTRL
        jz .nothing
        mov word [bda.reset_flag], WARM_START
        jmp reset_entry

plain_characters:
        db 27, "1234567890-=", 8, 9, "qwertyuiop[]", 13, NOTHING
        db "asdfghjkl;'`", NOTHING, "\zxcvbnm,./", NOTHING, "*", NOTHING, " "
shifted_characters:
        db 27, "!@#$%^&*()_+", 8, 0, "QWERTYUIOP{}", 13, NOTHING
        db 'ASDFGHJKL:"~', NOTHING, "|ZXCVBNM<>?", NOTHING, NOTHING, NOTHING, " "

%macro controls 1               ; "." is a key that gives nothing
  %strlen %%length %1
  %assign %%at 1
  %rep %%length
    %substr %%key %1 %%at
    %if %%key == '.'
        db NOTHING
    %else
        db %%key & 0x1F
    %endif
    %assign %%at %%at + 1
  %endrep
%endmacro

ctrl_characters:
        controls "[.@...^...._."
        db 127
        controls ".QWERTYUIOP[]J.ASDFGHJKL....\ZXCVBNM......"
        db " "
keypad_characters:
        db "789-456+1230."
ctrl_keypad_codes:
        db 0x77, 0, 0x84, 0, 0x73, 0, 0x74, 0, 0x75, 0, 0x76, 0, 0
