/* Wanderer on the MSX2: keys, the joystick, time and levels. */
#include "msx.h"
#include "msx/layout.h"
#include "tiles.h"

__sfr __at(0x2E) debug_mode;
__sfr __at(0x2F) debug_data;
__sfr __at(0xA9) ppi_columns;
__sfr __at(0xAA) ppi_row;

#define DEBUG_TEXT 0x63
#define CLIKSW MEMORY(0xF3DB)
#define JIFFY MEMORY(0xFC9E)
#define ROW_BITS 0x0F
#define PSG_JOYSTICK 14
#define PSG_PORT_SELECT 15
#define FIRST_PORT 0x8F
#define JOYSTICK_LINES 0x3F

#define MODIFIER_ROW 6
#define SHIFT 0x01
#define F1 0x20

/* For each row of the keyboard from the fourth, and then the joystick, the bits from 0 up. */
#define FIRST_ROW 4
#define NONE NO_COMMAND
static const byte commands[][8] = {
    {NONE, NONE, MUSIC, SKIP, NONE, NONE, NONE, RESTART}, /* K L M N O P Q R */
    {SOLVE, NONE, UNDO, NONE, NONE, NONE, NONE, UNDO}, /* S T U V W X Y Z */
    {NONE, NONE, NONE, NONE, NONE, NONE, NONE, SKIP}, /* F3, which with SHIFT is F8 */
    {NONE, NONE, ESCAPE, NONE, SKIP, UNDO, NONE, STAY}, /* F4 F5 ESC TAB STOP BS SELECT RETURN */
    {STAY, NONE, NONE, NONE, LEFT, UP, DOWN, RIGHT}, /* SPACE HOME INS DEL and the cursor */
    {UP, DOWN, LEFT, RIGHT, FIRE, UNDO, NONE, NONE}
};
#define KEY_ROWS 5

byte frame_time;
byte level_count = LEVELS;

static byte keys_in(byte row)
{
    byte columns;

    DISABLE();
    ppi_row = ppi_row & ~ROW_BITS | row;
    columns = ppi_columns;
    ENABLE();
    return ~columns;
}

static byte joystick(void)
{
    byte lines;

    set_psg(PSG_PORT_SELECT, FIRST_PORT);
    DISABLE();
    psg_address = PSG_JOYSTICK;
    lines = psg_read;
    ENABLE();
    return ~lines & JOYSTICK_LINES;
}

unsigned read_buttons(void)
{
    unsigned buttons = 0;
    const byte *command;
    byte row, held;

    for (row = 0; row <= KEY_ROWS; ++row) {
        held = row == KEY_ROWS ? joystick() : keys_in(FIRST_ROW + row);
        if (FIRST_ROW + row == MODIFIER_ROW && !(held & SHIFT))
            continue;
        for (command = commands[row]; held != 0; held >>= 1, ++command)
            if (held & 1)
                buttons |= BUTTON(*command);
    }
    return buttons & ~BUTTON(NONE);
}

byte frame_count(void)
{
    return JIFFY;
}

void await_interrupt(void)
{
    __asm__("halt");
}

const char *level_text(byte level)
{
    select_a000(LEVEL_BANK + level / LEVELS_PER_BANK);
    return (const char *)WINDOW + level % LEVELS_PER_BANK * (BANK_SIZE / LEVELS_PER_BANK);
}

/* The cartridge has no battery. */
byte save_progress(void)
{
    return 1;
}

void report(char character)
{
    debug_mode = DEBUG_TEXT;
    debug_data = character;
}

void main(void)
{
    CLIKSW = 0;
    start_video();
    start_audio(!(keys_in(MODIFIER_ROW) & F1));
    for (;;)
        play();
}
