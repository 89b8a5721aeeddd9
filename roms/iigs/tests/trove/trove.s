; Trove: a small desktop game that is built as PLUNDER! is. Players take turns at three chests.
; Its pictures and sounds are resources of its own four types, which pack.py makes.

        .cpu "65816"
        .include "guest.inc"
        .include "toolbox.inc"

BITMAP       = $0BA6                    ; packed with PackBytes
BITMAP_INFO  = $0BA7                    ; a LocInfo
WAVE         = $2BA6
WAVE_INFO    = $3BA6                    ; size in pages, speed, volume

PICTURES     = 3                        ; and their resource IDs:
SHUT = 1
GOLD = 2
CRAB = 3
COINS_SOUND  = 1
PINCH_SOUND  = 2
CHESTS       = 3
NAME_ROOM    = 16
LOC_INFO     = 16
LEFT_SIDE    = $1101                    ; output channel, generator, free-form mode
RIGHT_SIDE   = $0101
GENERATOR    = %10
IN_MENU_BAR  = $11
IN_CONTENT   = $13
WHOLE_COLORS = 4
PASCAL_STRINGS = 1

pointer = $00                           ; on the direct page
handle  = $04

        * = BANK << 16
        .databank BANK
        .al
        .xl

        phk
        plb
        #tool TLStartUp
        #room 1
        #tool MMStartUp
        pla
        sta user_id
        #room 2
        #push_word_at user_id
        pea #0
        #push_address tool_list
        #tool StartUpTools
        #pull started_tools
        jsr make_menus
        jsr unpack_pictures
        #room 2
        #push_address window_template
        #tool NewWindow
        #pull window
        #tool InitCursor

next_event
        #room 1
        pea #$FFFF
        #push_address task
        #tool TaskMaster
        pla
        cmp #IN_CONTENT
        bne _not_a_click
        jsr click
        bra next_event
_not_a_click
        cmp #IN_MENU_BAR
        bne next_event
        lda task_data
        sec
        sbc #FIRST_ITEM
        asl a
        tax
        jsr (commands,x)
        pea #0
        #push_word_at task_data + 2
        #tool HiliteMenu
        bra next_event

quit    ldx #<>quit_alert
        jsr alert
        beq leave
        rts
leave   pea #0
        #push_long_at started_tools
        #tool ShutDownTools
        #push_word_at user_id
        #tool MMShutDown
        #tool TLShutDown
        jsl $E100A8
        .word $2029                     ; Quit
        .dword no_parameters
fail    #debug_exit

; Shows the alert at X. A and the flags have the button, from 0.
alert   #room 1
        pea #PASCAL_STRINGS
        #push_address substitutions
        pea #`alert
        phx
        #tool AlertWindow
        pla
        rts

about   ldx #<>about_alert
        bra alert

make_menus
        .for menu in (goal_menu, game_menu, edit_menu, apple_menu)
        #room 2
        #push_address menu
        #tool NewMenu
        pea #0
        #tool InsertMenu
        .next
        pea #1
        #tool FixAppleMenu
        #room 1
        #tool FixMenuBar
        pla
        #tool DrawMenuBar
        rts

toggle_sound
        lda has_sound
        eor #1
        sta has_sound
        pha
        pea #SOUND_ITEM
        #tool CheckMItem
        rts

set_goal
        pea #0
        #push_word_at goal_item
        #tool CheckMItem
        pea #1
        lda task_data
        sta goal_item
        pha
        #tool CheckMItem
        rts

; Loads resource A of type X. `handle` has it, locked, and `pointer` its data.
load    #room 2
        phx
        pea #0
        pha
        #tool LoadResource
        #pull handle
        #push_long_at handle
        #tool HLock
dereference
        ldy #2
        lda [handle],y
        sta pointer + 2
        lda [handle]
        sta pointer
        rts

unpack_pictures
        lda #PICTURES
        sta index
_next   lda index
        ldx #BITMAP_INFO
        jsr load
        jsr info_offset
        ldy #0
_copy   lda [pointer],y
        sta loc_infos,x
        inx
        inx
        iny
        iny
        cpy #LOC_INFO
        bne _copy
        jsr unpack_picture
        dec index
        bne _next
        rts

; X is where picture `index` is in loc_infos.
info_offset
        lda index
        dec a
        .rept 4
        asl a
        .next
        tax
        rts

unpack_picture
        jsr info_offset
        lda #0
        ldy loc_infos + 12,x            ; rows
        clc
_add    adc loc_infos + 6,x             ; bytes in each
        dey
        bne _add
        sta unpacked_size
        #room 2
        pea #0
        pha
        #push_word_at user_id
        pea #$C010                      ; locked, fixed, within a bank
        #push_long 0
        #tool NewHandle
        #pull handle
        jsr dereference
        jsr info_offset
        lda pointer
        sta loc_infos + 2,x
        sta unpacked
        lda pointer + 2
        sta loc_infos + 4,x
        sta unpacked + 2
        lda index
        ldx #BITMAP
        jsr load
        #room 1
        #push_long_at pointer
        #room 2
        #push_long_at handle
        #tool GetHandleSize
        pla
        sta 1,s
        #push_address unpacked
        #push_address unpacked_size
        #tool UnPackBytes
        pla
        rts

; Plays sound A as Y says.
play    ldx has_sound
        bne _on
        rts
_on     sta index
        phy
        pea #GENERATOR
        #tool FFStopSound
        lda index
        ldx #WAVE_INFO
        jsr load
        lda [pointer]
        sta wave_pages
        lda [pointer],y
        sta wave_speed
        ldy #4
        lda [pointer],y
        sta wave_volume
        lda index
        ldx #WAVE
        jsr load
        #push_long_at pointer
        #pull wave
        #push_address wave
        #tool FFStartSound
        rts

        .include "game.s"
        .include "set-up.s"
        .include "templates.s"
