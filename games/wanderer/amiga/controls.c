/* The keyboard, from CIA A's serial port, and the joystick in port 2. */
#include "amiga.h"

#define ALL_INTERRUPTS 0x7F
#define ENABLE 0x80
#define SERIAL 0x08
#define SERIAL_OUTPUT 0x40
#define HANDSHAKE_LINES 3
#define KEY_UP 0x80

#define FIRE_2 0x80
#define SECOND_BUTTON 0x4000
#define PULL_UP_POTS 0xFF00
#define STICK_RIGHT 0x0002
#define STICK_LEFT 0x0200
#define STICK_DOWN 0x0001 /* these two are Gray-coded with the others */
#define STICK_UP 0x0100

static const word key_buttons[KEY_UP] = {
    [0x4C] = BUTTON(UP), [0x4E] = BUTTON(RIGHT), [0x4D] = BUTTON(DOWN), [0x4F] = BUTTON(LEFT),
    [0x40] = BUTTON(STAY), [0x44] = BUTTON(STAY), /* Space, Return */
    [0x16] = BUTTON(UNDO), [0x31] = BUTTON(UNDO), [0x41] = BUTTON(UNDO), /* U, Z, Backspace */
    [0x57] = BUTTON(SKIP), [0x36] = BUTTON(SKIP), /* F8, N */
    [0x13] = BUTTON(RESTART), [0x21] = BUTTON(SOLVE), [0x37] = BUTTON(MUSIC), /* R, S, M */
    [0x45] = BUTTON(ESCAPE)
};

static volatile word keys_held, keys_pressed;

/* A code arrives inverted, and with its top bit last. */
void on_key(void)
{
    byte code;

    if (CIA_A(ICR) & SERIAL) {
        code = ~CIA_A(SDR);
        code = code >> 1 | code << 7;
        CIA_A(CRA) = SERIAL_OUTPUT;
        if (code & KEY_UP) {
            keys_held &= ~key_buttons[code - KEY_UP];
        } else {
            keys_held |= key_buttons[code];
            keys_pressed |= key_buttons[code];
        }
        await_lines(HANDSHAKE_LINES);
    }
    CUSTOM(INTREQ) = PORTS;
    CIA_A(CRA) = 0;
}

void start_controls(void)
{
    CIA_A(ICR) = ALL_INTERRUPTS;
    CIA_A(ICR) = ENABLE | SERIAL;
    CUSTOM(POTGO) = PULL_UP_POTS;
}

unsigned read_buttons(void)
{
    word stick = CUSTOM(JOY1DAT);
    word decoded = stick ^ stick >> 1;
    word pressed = keys_pressed;

    keys_pressed = 0;
    return pressed | keys_held
        | (stick & STICK_RIGHT ? BUTTON(RIGHT) : 0)
        | (stick & STICK_LEFT ? BUTTON(LEFT) : 0)
        | (decoded & STICK_DOWN ? BUTTON(DOWN) : 0)
        | (decoded & STICK_UP ? BUTTON(UP) : 0)
        | (CIA_A(PRA) & FIRE_2 ? 0 : BUTTON(FIRE))
        | (CUSTOM(POTGOR) & SECOND_BUTTON ? 0 : BUTTON(UNDO));
}
