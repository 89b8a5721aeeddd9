/* The keyboard, and the joystick, whose centre is wherever it is at the start. */
#include "iigs.h"

#define ACTIVE 0x80 /* a key waits, any key is down, or a button is */
#define REPEATING 0x08
#define KEYPAD 0x10
#define F8 0x64 /* on the extended keyboard, as a key of the keypad */
#define UPPER_CASE 0x5F
#define NO_STICK 2000

static const byte bindings[] = {
    0x0B, UP, 0x15, RIGHT, 0x0A, DOWN, 0x08, LEFT,
    ' ', STAY, 0x0D, STAY, 'U', UNDO, 'Z', UNDO, 0x7F, UNDO, /* with Return and Delete */
    'N', SKIP, 'R', RESTART, 'S', SOLVE, 'M', MUSIC, 0x1B, ESCAPE, 'Q', ESCAPE
};

static unsigned centre[2];
static byte last_key;

void start_controls(void)
{
    last_key = io_read(KBD) & ~ACTIVE;
    time_stick(NO_STICK);
    centre[0] = stick_counts[0];
    centre[1] = stick_counts[1];
}

static unsigned button_of(byte key, byte modifiers)
{
    byte place;

    if (modifiers & KEYPAD && key >= 'a')
        return key == F8 ? BUTTON(SKIP) : 0;
    if (key >= 'a' && key <= 'z')
        key &= UPPER_CASE;
    for (place = 0; place < sizeof bindings; place += 2)
        if (bindings[place] == key)
            return BUTTON(bindings[place + 1]);
    return 0;
}

/* The hardware tells only the last key pressed, and whether any is down. Asking that clears the
 * strobe, so a key that comes just then is known by being different. */
static unsigned key_button(void)
{
    static unsigned held;
    byte key = io_read(KBD);
    byte modifiers;
    unsigned button;

    if (key == last_key) {
        if (held && !(io_read(KBDSTRB) & ACTIVE))
            held = 0;
        return held;
    }
    modifiers = io_read(KEYMODREG);
    button = button_of(key & ~ACTIVE, modifiers);
    if (held && button == held && !(modifiers & REPEATING))
        return held = 0; /* it was let go unseen; the new press waits for the next frame */
    io_read(KBDSTRB);
    last_key = key & ~ACTIVE;
    return held = button;
}

unsigned read_buttons(void)
{
    unsigned buttons = key_button();

    if (centre[0] == 0 || centre[0] >= NO_STICK)
        return buttons;
    time_stick(centre[0] + centre[1]);
    return buttons
        | stick_directions(stick_counts, centre)
        | (io_read(BUTN0) & ACTIVE ? BUTTON(FIRE) : 0)
        | (io_read(BUTN1) & ACTIVE ? BUTTON(UNDO) : 0);
}
