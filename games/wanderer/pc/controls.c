/* The keyboard by scan code, and the joystick, whose centre is wherever it is at the start. */
#include "pc.h"

#define SCAN_CODES 128
#define GAME_PORT 0x201
#define BUTTON_1 0x10
#define BUTTON_2 0x20
#define NO_STICK 20000

static const byte bindings[] = {
    0x48, UP, 0x4D, RIGHT, 0x50, DOWN, 0x4B, LEFT,
    0x39, STAY, 0x1C, STAY, /* Space, Enter */
    0x16, UNDO, 0x2C, UNDO, 0x0E, UNDO, /* U, Z, Backspace */
    0x42, SKIP, 0x31, SKIP, /* F8, N */
    0x13, RESTART, 0x1F, SOLVE, 0x32, MUSIC, 0x01, ESCAPE /* R, S, M, Esc */
};

unsigned key_buttons[SCAN_CODES];
static unsigned centre[2];

void start_controls(void)
{
    const byte *binding;

    for (binding = bindings; binding != bindings + sizeof bindings; binding += 2)
        key_buttons[binding[0]] = BUTTON(binding[1]);
    time_stick(centre, NO_STICK);
}

static unsigned stick_buttons(void)
{
    unsigned counts[2];
    unsigned released;

    if (centre[0] == 0 || centre[0] == NO_STICK)
        return 0;
    time_stick(counts, centre[0] + centre[1]);
    released = port_in(GAME_PORT);
    return stick_directions(counts, centre)
        | (released & BUTTON_1 ? 0 : BUTTON(FIRE))
        | (released & BUTTON_2 ? 0 : BUTTON(UNDO));
}

unsigned read_buttons(void)
{
    unsigned pressed = keys_pressed;

    keys_pressed = 0;
    return pressed | keys_held | stick_buttons();
}
