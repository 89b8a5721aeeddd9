/* Wanderer on the PC: CGA's four colours, the speaker and the timer. */
#include "pc.h"
#include "pc/data.h"

#define TIMER_0 0x40
#define TIMER_2 0x42
#define TIMER_CONTROL 0x43
#define SQUARE_WAVE 0x36 /* on timer 0, low byte first */
#define TIMER_DIVISOR 19886 /* 60 Hz; as in start.asm */
#define SYSTEM_CONTROL 0x61
#define SPEAKER_ON 0x03
#define DEBUG_PORT 0xE9
#define FAINTEST 6

#define SET_MODE 0x0000
#define GET_MODE 0x0F00
#define MODE_BITS 0x7F
#define FOUR_COLOURS 4
#define SET_PALETTE 0x0B00
#define BRIGHT_ON_BLACK 0x0010
#define GREEN_RED_YELLOW 0x0100
#define CYAN_MAGENTA_WHITE 0x0101
#define CGA_MODE 0x3D8
#define GRAPHICS_ON 0x0A
#define NO_BURST 0x04 /* which on an RGB monitor turns magenta to red */

#define TILE_HEIGHT 11
#define TILE_SIZE (2 * TILE_HEIGHT)
#define ODD_LINES 0x2000
#define LINE_BYTES 80

byte frame_time = SECOND / 60;
static unsigned row_offsets[SCREEN_ROWS];
static byte lead_note;

void draw_tile(byte column, byte row, byte tile)
{
    copy_to_screen(row_offsets[row] + 2 * column, tiles + tile * TILE_SIZE, 1, TILE_HEIGHT);
}

void draw_title(void)
{
    copy_to_screen(row_offsets[0], title, COLUMNS, TITLE_ROWS * TILE_HEIGHT);
}

void set_theme(byte theme)
{
    video(SET_PALETTE, BRIGHT_ON_BLACK);
    video(SET_PALETTE, theme == 1 ? GREEN_RED_YELLOW : CYAN_MAGENTA_WHITE);
    port_out(CGA_MODE, theme == 1 || theme == 2 ? GRAPHICS_ON : GRAPHICS_ON | NO_BURST);
}

static void start_video(void)
{
    unsigned row, line;

    video(SET_MODE | FOUR_COLOURS, 0);
    for (row = 0; row < SCREEN_ROWS; ++row) {
        line = 1 + row * TILE_HEIGHT;
        row_offsets[row] = (line & 1) * ODD_LINES + (line >> 1) * LINE_BYTES;
    }
}

static void set_count(unsigned timer, unsigned divisor)
{
    port_out(timer, divisor);
    port_out(timer, divisor >> 8);
}

static void start_timer(unsigned timer, unsigned divisor)
{
    port_out(TIMER_CONTROL, (timer - TIMER_0) << 6 | SQUARE_WAVE);
    set_count(timer, divisor);
}

/* Note 0 is silence. */
static void sound_note(byte note)
{
    static byte sounding;
    unsigned control;

    if (note == sounding)
        return;
    sounding = note;
    set_count(TIMER_2, divisors[note]);
    control = port_in(SYSTEM_CONTROL);
    port_out(SYSTEM_CONTROL, note ? control | SPEAKER_ON : control & ~SPEAKER_ON);
}

/* One voice at one loudness would be tiresome to think by, so only the title has its melody. */
void set_voice(byte voice, byte note, byte volume)
{
    if (voice == LEAD)
        lead_note = tune == TITLE_TUNE && volume > LOUDEST * 2 / 3 ? note : 0;
}

/* Noise is a low note that wanders. */
void on_frame(void)
{
    advance_beep();
    if ((beep_volume & LOUDEST) < FAINTEST)
        sound_note(lead_note);
    else if (beep_volume & NOISY)
        sound_note((beep_note >> 1) + 8 + (frames * 5 & 7));
    else
        sound_note(beep_note);
}

byte frame_count(void)
{
    return frames;
}

void report(char character)
{
    port_out(DEBUG_PORT, character);
}

void main(void)
{
    unsigned old_mode = video(GET_MODE, 0) & MODE_BITS;

    find_levels();
    start_controls();
    start_video();
    swap_handlers();
    start_timer(TIMER_0, TIMER_DIVISOR);
    start_timer(TIMER_2, 0);
    play();
    sound_note(0);
    start_timer(TIMER_0, 0);
    swap_handlers();
    video(SET_MODE | old_mode, 0);
}
