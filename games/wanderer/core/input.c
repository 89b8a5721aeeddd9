/* Frames and buttons. No interrupt runs game code: poll() does each frame's work. */
#include "game.h"

#define QUEUE_SIZE 64
#define FIRST_REPEAT (SECOND / 4)
#define NEXT_REPEAT (SECOND / 10)
#define MOST_FRAMES 8

/* One button is enough: with it held, the joystick's directions give these. */
static const byte with_fire[STAY] = {SOLVE, SKIP, RESTART, UNDO};

static byte queue[QUEUE_SIZE];
static byte first, last;
static byte frames_seen;
static unsigned now;
static unsigned held;
static byte is_fire_alone;
static unsigned repeating_button, repeat_time;
static byte repeating_command;

static void enqueue(byte command)
{
    if (command == MUSIC)
        toggle_music();
    else if ((byte)(last - first) < QUEUE_SIZE)
        queue[last++ & (QUEUE_SIZE - 1)] = command;
}

static void press(byte button)
{
    byte command = button;

    is_fire_alone = button == FIRE;
    if (button == FIRE)
        return;
    if (button < STAY && held & BUTTON(FIRE))
        command = with_fire[button];
    enqueue(command);
    repeating_button = command <= UNDO ? BUTTON(button) : 0;
    repeating_command = command;
    repeat_time = now + FIRST_REPEAT;
}

static void notice_buttons(void)
{
    unsigned before = held;
    unsigned pressed;
    byte button;

    held = read_buttons();
    pressed = held & ~before;
    if (pressed & BUTTON(FIRE))
        press(FIRE);
    for (button = 0; pressed != 0 && button != FIRE; ++button, pressed >>= 1)
        if (pressed & 1)
            press(button);
    if (is_fire_alone && !(held & BUTTON(FIRE))) {
        is_fire_alone = 0;
        enqueue(STAY);
    }
}

void poll(void)
{
    byte frames = frame_count() - frames_seen;
    byte time;

    if (frames == 0)
        return;
    frames_seen += frames;
    time = (frames < MOST_FRAMES ? frames : MOST_FRAMES) * frame_time;
    now += time;
    notice_buttons();
    advance_sound(time);
    on_frame();
}

static void await_frame(void)
{
    while (frame_count() == frames_seen)
        await_interrupt();
    poll();
}

/* NO_COMMAND if a frame goes by without one. */
byte next_command(void)
{
    poll();
    if (first == last)
        await_frame();
    if (first != last)
        return queue[first++ & (QUEUE_SIZE - 1)];
    if (!(held & repeating_button) || (int)(now - repeat_time) < 0)
        return NO_COMMAND;
    repeat_time = now + NEXT_REPEAT;
    return repeating_command;
}

void drop_commands(void)
{
    first = last;
    repeating_button = 0;
}

/* Returns whether a command cut it short. Rests in a row keep their pace, even though each ends
 * on a frame. */
byte rest(unsigned time)
{
    static unsigned end;

    if (now - end >= time)
        end = now;
    end += time;
    poll();
    while (first == last) {
        if ((int)(now - end) >= 0)
            return 0;
        await_frame();
    }
    end = now;
    return 1;
}
