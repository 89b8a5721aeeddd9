; Menus, windows, alerts and variables.

FIRST_ITEM      = 256
PASS_ITEM       = 258
SOUND_ITEM      = 259
FIRST_GOAL_ITEM = 261

SAIL_BUTTON       = 1
FIRST_NAME_FIELD  = 10
FIRST_CREW_BUTTON = 20
POOR_BUTTON       = 23
RICH_BUTTON       = 24
TAME_BOX          = 25

BUTTON       = $0A
CHECK_BOX    = $0B
RADIO_BUTTON = $0C
LABEL        = $800F
EDIT_LINE    = $11
CHECK_MARK   = $12

tool_list
        .word 0, $80, 0                 ; 640 mode
        .dword 0
        .word len(_sets)
_sets = (3, 4, 5, 6, 8, 11, 14, 15, 16, 18, 20, 21, 22, 27, 28, 30)
        .for set in _sets
        .word set, $0100
        .next

apple_menu
        .text ">>@\XN1", 13, "--About Trove...\N256", 13, ".", 13
edit_menu
        .text ">> Edit \N2", 13, "--Undo\DV*ZzN250", 13, "--Cut\D*XxN251", 13
        .text "--Copy\D*CcN252", 13, "--Paste\D*VvN253", 13, "--Clear\DN254", 13, ".", 13
game_menu
        .text ">> Game \N3", 13, "--New Game...\*NnN257", 13, "--Pass\DV*PpN258", 13
        .text "--Sound\C", CHECK_MARK, "*SsN259", 13, "--Quit\*QqN260", 13, ".", 13
goal_menu
        .text ">> Goal \N4", 13, "--20 coins\C", CHECK_MARK, "N261", 13, "--50 coins\N262", 13
        .text "--100 coins\N263", 13, ".", 13
commands
        .addr about, new_game, pass, toggle_sound, quit, set_goal, set_goal, set_goal
goals   .word 20, 50, 100

about_alert
        .null "43/Trove is a test of the Toolbox./^#0"
quit_alert
        .null "34/Really abandon ship?/^#2/#3"
won_alert
        .null "43/*0 wins! Play again?/^#2/#3"

window_template
        .word _end - window_template
        .word $80A0                     ; a title bar, movable, visible
        .dword _title, 0
        .fill 8, 0                      ; zoomed
        .dword 0                        ; colours
        .fill 22, 0                     ; origin, data size, largest size, scrolling, info bar
        .fill 4, 0
        .dword 0, 0, draw
        .word 40, 40, 190, 600
        .dword -1 & $FFFFFFFF, 0
_end
_title  .ptext " Trove "

whole_board
        .word 0, 0, 150, 560
score_area
        .word 84, 0, 150, 560
chest_rects
        .for n in range(CHESTS)
        .word 20, 48 + 168 * n, 68, 176 + 168 * n
        .next
chest_values   .word 5, 0, 10
chest_pictures .word GOLD, CRAB, GOLD
chest_sides    .word LEFT_SIDE, RIGHT_SIDE, RIGHT_SIDE
colors         .word $4444, $1111, $8888, $5555
score_lines    .word 98, 112, 126, 140
turn_mark      .ptext $13, " "

item    .segment id, top, left, height, width, kind, text, value, flags
        .word \id, \top, \left, \top + \height, \left + \width, \kind
        .dword * + 12
        .word \value, \flags
        .dword 0
        .ptext \text
        .endm

dialog_template
        .word 36, 100, 176, 540, $FFFF
        .dword 0
        .dword _heading, _name1, _name2, _name3, _name4, _two, _three, _four
        .dword _poor, _rich, _tame, _sail, 0
_heading #item 2, 6, 20, 10, 300, LABEL, "Who sails with us?", 0, 0
_name1  #item FIRST_NAME_FIELD, 22, 20, 13, 180, EDIT_LINE, "Anne", NAME_ROOM - 1, 0
_name2  #item FIRST_NAME_FIELD + 1, 40, 20, 13, 180, EDIT_LINE, "Mary", NAME_ROOM - 1, 0
_name3  #item FIRST_NAME_FIELD + 2, 58, 20, 13, 180, EDIT_LINE, "Jack", NAME_ROOM - 1, 0
_name4  #item FIRST_NAME_FIELD + 3, 76, 20, 13, 180, EDIT_LINE, "Bart", NAME_ROOM - 1, 0
_two    #item FIRST_CREW_BUTTON, 22, 240, 10, 170, RADIO_BUTTON, "Two players", 1, 1
_three  #item FIRST_CREW_BUTTON + 1, 34, 240, 10, 170, RADIO_BUTTON, "Three players", 0, 1
_four   #item FIRST_CREW_BUTTON + 2, 46, 240, 10, 170, RADIO_BUTTON, "Four players", 0, 1
_poor   #item POOR_BUTTON, 66, 240, 10, 170, RADIO_BUTTON, "Poor seas", 1, 2
_rich   #item RICH_BUTTON, 78, 240, 10, 170, RADIO_BUTTON, "Rich seas", 0, 2
_tame   #item TAME_BOX, 100, 20, 10, 170, CHECK_BOX, "Tame crabs", 0, 0
_sail   #item SAIL_BUTTON, 116, 300, 13, 110, BUTTON, "Set sail", 0, 0

task    .fill 10, 0
task_where .fill 6, 0                   ; and the modifiers
task_data  .dword 0, $1FFF              ; and the mask
        .fill 22, 0

wave        .dword 0
wave_pages  .word 0
wave_speed  .word 0, $0000, 1           ; and the place and size of its buffers in the DOC
        .dword 0
wave_volume .word 0

names   .addr name_texts + NAME_ROOM * range(4)
substitutions .dword name_texts
has_sound     .word 1
goal_item     .word FIRST_GOAL_ITEM
opened        .sint -1
no_parameters .word 0
name_texts    .fill 4 * NAME_ROOM, 0
loc_infos     .fill PICTURES * LOC_INFO, 0
scores        .fill 8, 0
digits        .fill 3, 0
started_tools .dword 0
window        .dword 0
dialog        .dword 0
unpacked      .dword 0
unpacked_size .word 0
user_id       .word 0
players       .word 0
player        .word 0
drawn         .word 0
chest         .word 0
index         .word 0
bonus         .word 0
is_tame       .word 0
