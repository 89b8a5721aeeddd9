/* Between the parts of the game that every machine shares. */
#ifndef GAME_H
#define GAME_H

#include "machine.h"

/* input.c */
byte next_command(void);
void drop_commands(void);
byte rest(unsigned time);

/* sound.c */
void start_tune(byte number);
void toggle_music(void);
void sound_effect(byte event);
void advance_sound(byte time);

/* view.c */
#define HEADER 0
#define FOOTER (SCREEN_ROWS - 1)
extern byte facing;
void put_tile(byte column, byte row, byte tile);
void put_text(byte column, byte row, byte width, const char *text, byte ink);
void put_centred(byte row, const char *text, byte ink);
const char *digits(unsigned number, byte width, char padding);
void show_title(void);
void show_cave(void);
void animate(void);

#endif
