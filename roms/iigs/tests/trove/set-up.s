; The dialog that starts a game.

new_game
        #room 2
        #push_address dialog_template
        #tool GetNewModalDialog
        #pull dialog
_ask    #room 1
        #push_long 0
        #tool ModalDialog
        pla
        cmp #SAIL_BUTTON
        beq _accept
        cmp #FIRST_CREW_BUTTON
        bcc _ask
        sta index
        cmp #TAME_BOX
        lda #1
        bcc _set
        lda index
        jsr item_value
        eor #1
_set    pha
        #push_long_at dialog
        #push_word_at index
        #tool SetDItemValue
        bra _ask

_accept
        .for n in range(4)
        #push_long_at dialog
        pea #FIRST_NAME_FIELD + n
        #push_address name_texts + n * NAME_ROOM
        #tool GetIText
        .next
        lda #FIRST_CREW_BUTTON - 1
        sta index
_crew   inc index
        lda index
        jsr item_value
        beq _crew
        lda index
        sec
        sbc #FIRST_CREW_BUTTON - 2
        asl a
        sta players
        lda #RICH_BUTTON
        jsr item_value
        sta bonus
        lda #TAME_BOX
        jsr item_value
        sta is_tame
        #push_long_at dialog
        #tool CloseDialog
        pea #PASS_ITEM
        #tool EnableMItem
        jmp restart

; Of item A, in A and the flags.
item_value
        tay
        #room 1
        #push_long_at dialog
        phy
        #tool GetDItemValue
        pla
        rts
