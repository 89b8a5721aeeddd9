; The board: turns, clicks and drawing. `player` counts in twos, as an index of words.

click   lda players
        bne _playing
        rts
_playing
        #push_long_at window
        #tool SetPort
        #push_address task_where
        #tool GlobalToLocal
        stz chest
_next   #room 1
        #push_address task_where
        pea #`chest_rects
        jsr chest_rect
        pha
        #tool PtInRect
        pla
        bne open_chest
        jsr next_chest
        bne _next
        rts

; The address of the rectangle of `chest`, which also counts in twos.
chest_rect
        lda chest
        asl a
        asl a
        adc #<>chest_rects
        rts

; Zero after the last.
next_chest
        inc chest
        inc chest
        lda chest
        cmp #2 * CHESTS
        rts

; A crab takes all that the player has, unless the set-up says that they are tame.
open_chest
        lda chest
        sta opened
        tax
        ldy player
        lda chest_values,x
        beq _crab
        clc
        adc scores,y
        adc bonus
        sta scores,y
        lda #COINS_SOUND
        bra _sound
_crab   ldx is_tame
        bne _spared
        sta scores,y
_spared lda #PINCH_SOUND
_sound  ldx chest
        ldy chest_sides,x
        jsr play
        lda goal_item
        sec
        sbc #FIRST_GOAL_ITEM
        asl a
        tax
        ldy player
        lda scores,y
        cmp goals,x
        bcc pass
        lda names,y
        sta substitutions
        ldx #<>won_alert
        jsr alert
        beq restart
        jmp leave

pass    lda player
        inc a
        inc a
        cmp players
        bcc _set
        lda #0
_set    sta player
        bra redraw

restart stz player
        .for n in range(4)
        stz scores + 2 * n
        .next
        lda #-1
        sta opened
redraw  #push_long_at window
        #tool SetPort
        #push_address whole_board
        #tool InvalRect
        rts

; The window's content routine.
draw    phb
        phk
        plb
        stz drawn
        #push_word_at chest
        stz chest
_chest  jsr draw_chest
        jsr next_chest
        bne _chest
        pla
        sta chest
        pea #WHOLE_COLORS
        #tool SetFontFlags
        #push_address score_area
        #tool EraseRect
_player lda drawn
        cmp players
        bcs _done
        jsr draw_score
        inc drawn
        inc drawn
        bra _player
_done   plb
        rtl

draw_chest
        lda #SHUT
        ldx chest
        cpx opened
        bne _chosen
        lda chest_pictures,x
_chosen sta index
        jsr info_offset
        txa
        adc #<>loc_infos
        pea #`loc_infos
        pha
        adc #8                          ; its bounds
        pea #`loc_infos
        pha
        jsr chest_rect
        tax
        lda 2,b,x
        pha
        lda 0,b,x
        pha
        pea #0
        #tool PPToPort
        rts

; The name of the player whose turn it is stands in bold, after a diamond.
draw_score
        ldx drawn
        lda colors,x
        pha
        lda scores,x
        pha
        pea #40
        lda score_lines,x
        pha
        #tool MoveTo
        #push_address digits
        pea #3
        pea #0
        #tool Int2Dec
        #tool SetForeColor
        pea #0
        lda drawn
        cmp player
        bne _style
        #push_address turn_mark
        #tool DrawString
        lda #1
        sta 1,s
_style  #tool SetTextFace
        pea #`names
        ldx drawn
        lda names,x
        pha
        #tool DrawString
        #push_address digits
        pea #3
        #tool DrawText
        rts
