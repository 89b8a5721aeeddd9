; Bank $FE: where programs enter the built-in system and Toolbox, and where they return to it.
; WDM hands over to machines/iigs/firmware/system, whose Trap has the same numbers.

TRAP_RESUME              = $A1
TRAP_TOOL                = $A2
TRAP_TOOL_FROM_GLUE      = $A3
TRAP_USER_TOOL           = $A4
TRAP_USER_TOOL_FROM_GLUE = $A5
TRAP_TICK                = $A7
TRAP_GSOS_INLINE         = $A8
TRAP_GSOS_STACK          = $A9
TRAP_PRODOS8             = $AA
TRAP_PROGRAM_RETURNED    = $AB
TRAP_LOAD_SEGMENT        = $AC

BUSY_FLAG = $E100FF

service .macro
        .byte $42, \1                   ; WDM
        .endm

        .cpu "65816"
        * = $FE0000
        .as
        .xs

tool    #service TRAP_TOOL
        rtl
tool_from_glue
        #service TRAP_TOOL_FROM_GLUE
        rtl
user_tool
        #service TRAP_USER_TOOL
        rtl
user_tool_from_glue
        #service TRAP_USER_TOOL_FROM_GLUE
        rtl
gsos_inline
        #service TRAP_GSOS_INLINE
        rtl
gsos_stack
        #service TRAP_GSOS_STACK
        rtl

; An unfinished call goes on from here. The NOP lets a pending interrupt in first.
wait    nop
resume  #service TRAP_RESUME

program_returned
        #service TRAP_PROGRAM_RETURNED
load_segment
        #service TRAP_LOAD_SEGMENT

heartbeat
        #service TRAP_TICK
        clc
        rtl

increment_busy
        php
        sep #$20
        pha
        lda BUSY_FLAG
        inc a
        bra set_busy
decrement_busy
        php
        sep #$20
        pha
        lda BUSY_FLAG
        dec a
set_busy
        sta BUSY_FLAG
        pla
        plp
        rtl

; BindInt copies this and fills in both addresses. A handler clears carry if the interrupt was its.
bound_interrupt
        rep #$30
bound_handler
        jsl 0
        sep #$30
        bcs bound_earlier
        rtl
bound_earlier
        jml 0
bound_end

        .include "prodos8.s"
