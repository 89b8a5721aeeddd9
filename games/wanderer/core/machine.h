/* What each machine's layer supplies, and the little that it calls or reads. */
#ifndef MACHINE_H
#define MACHINE_H

#include "cave.h"

/* The screen is the cave between two lines of text. Letters are tiles too. */
#define SCREEN_ROWS (ROWS + 2)
#define TITLE_ROWS 11
#define THEMES 4
void draw_tile(byte column, byte row, byte tile);
void draw_title(void);
void set_theme(byte theme);

/* Time is in 300ths of a second, so that a frame is a whole number at 50 Hz and at 60. */
#define SECOND 300
extern byte frame_time;
byte frame_count(void);
void await_interrupt(void);
void on_frame(void);

/* The first five are the directions. */
enum { UNDO = STAY + 1, RESTART, SKIP, SOLVE, MUSIC, ESCAPE, FIRE, NO_COMMAND };
#define BUTTON(command) (1 << (command))
unsigned read_buttons(void); /* those held, on the keyboard or a joystick; once a frame */

enum { LEAD, HARP, BASS, VOICES };
#define LOUDEST 15
void set_voice(byte voice, byte note, byte volume);
void play_effect(byte event);

#define MOST_LEVELS 99
extern byte level_count;
const char *level_text(byte level); /* good until the next call */
byte save_progress(void); /* 0 for a failure */
void report(char character); /* to the debug port */

/* game.c */
extern struct progress {
    unsigned short level;
    unsigned short best[MOST_LEVELS];
} progress;
void play(void); /* until Esc on the title screen */

/* sound.c */
enum { TITLE_TUNE, CAVE_TUNE };
extern byte tune;

/* paddles.c */
unsigned stick_directions(const unsigned *counts, const unsigned *centres);

/* beeper.c: effects as a note for each frame, for machines that don't play samples */
#define NOISY 0x80
extern byte beep_note, beep_volume;
void advance_beep(void);

#endif
