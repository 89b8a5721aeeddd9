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

BUSY_FLAG   = $E100FF
TOOL_TABLES = $E01000                   ; a long word for each system tool set
WORK_AREAS  = $E01400

HEARTBEAT_QUEUE = $E11B04               ; the link to the first task
TICKS_WANTED    = $E11B08               ; by the tool sets

TASK_COUNT     = 4                      ; a task's header starts with its link
TASK_SIGNATURE = 6
TASK_CODE      = 8
SIGNATURE      = $A55A

FUNCTION_NOT_FOUND = $0002

service .macro
        .byte $42, \1                   ; WDM
        .endm

        .cpu "65816"
        * = $FE0000
        .al
        .xl

; Clears Z if the set that X names has a function table. Y keeps the call, and X indexes the set.
find_table .macro
        txy
        txa
        and #$00FF
        asl a
        asl a
        tax
        lda TOOL_TABLES + 1,x
        .endm

; A set that the program loaded or patched is entered from here, without leaving the CPU.
tool    #find_table
        bne +
        tyx
        #service TRAP_TOOL
        rtl
+       jsl enter_function              ; a function expects two return addresses
        rtl

tool_from_glue
        #find_table
        bne enter_function
        tyx
        #service TRAP_TOOL_FROM_GLUE
        rtl

; A function gets its call's number in X, and its set's work area in Y and A.
enter_function
_table  = 1
_entry  = 7
        phb                             ; room for the entry, which RTL jumps to
        pha
        phd
        lda TOOL_TABLES + 2,x
        pha
        lda TOOL_TABLES,x
        pha
        tsc
        tcd
        phy
        tya
        xba
        and #$00FF
        beq _no_function
        cmp [_table]
        bcs _no_function
        asl a
        asl a
        tay
        lda [_table],y
        sta _entry
        iny
        lda [_table],y
        sta _entry + 1
        ply
        pla
        pla
        pld
        phy
        lda WORK_AREAS + 2,x
        tay
        lda WORK_AREAS,x
        plx
        rtl
_no_function
        plx
        pla
        pla
        pld
        pla
        plb
        lda #FUNCTION_NOT_FOUND
        sec
        rtl

        .as
        .xs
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

; A task runs when its count falls to zero, and stays idle unless it sets that again.
heartbeat
_task   = 3
        lda TICKS_WANTED
        beq +
        #service TRAP_TICK
+       pea HEARTBEAT_QUEUE >> 16
        pea HEARTBEAT_QUEUE & $FFFF
_resume rep #$30
        .al
        .xl
        phd
        tsc
        tcd
_next   ldy #2
        lda [_task],y
        tax
        lda [_task]
        sta _task
        stx _task + 2
        ora _task + 2
        beq _end
        ldy #TASK_SIGNATURE
        lda [_task],y
        cmp #SIGNATURE
        bne _end                        ; it has been overwritten, and so has its link
        ldy #TASK_COUNT
        lda [_task],y
        beq _next
        dec a
        sta [_task],y
        bne _next
        lda _task
        clc
        adc #TASK_CODE - 1
        pld
        jsl _enter
        bra _resume
_end    pld
        pla
        pla
        sep #$30
        clc
        rtl
_enter  sep #$10                        ; X has the task's bank
        phx
        pha
        sep #$20
        .as
        .xs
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
