/* The music player, and which effect is heard. */
#include "game.h"
#include "sounds.h"

#define ENVELOPE_STEPS 16
#define ENVELOPE_SHIFT 4

/* In a tune, each row has a byte for each voice: a note or one of these. */
enum { HOLD, REST, TUNE_END };

static const byte envelopes[VOICES][ENVELOPE_STEPS] = {
    {13, 15, 14, 13, 12, 12, 11, 11, 10, 9, 8, 7, 6, 5, 3, 0},
    {9, 7, 5, 4, 3, 2, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0},
    {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}
};
#define SILENT_AGE ((byte)((ENVELOPE_STEPS - 1) << ENVELOPE_SHIFT))

byte tune;
static byte is_muted;
static const byte *row;
static int row_left;
static byte notes[VOICES], ages[VOICES];
static byte effect;
static int effect_left;

void start_tune(byte number)
{
    tune = number;
    row = tunes + tune_starts[number];
    row_left = 0;
}

void toggle_music(void)
{
    is_muted = !is_muted;
}

void sound_effect(byte event)
{
    if (effect_left > 0 && event < effect)
        return;
    effect = event;
    effect_left = effect_times[event];
    play_effect(event);
}

static void read_row(void)
{
    byte voice;

    if (*row == TUNE_END)
        row = tunes + tune_starts[tune];
    for (voice = 0; voice < VOICES; ++voice, ++row) {
        if (*row == REST) {
            ages[voice] = SILENT_AGE;
        } else if (*row != HOLD) {
            notes[voice] = *row;
            ages[voice] = 0;
        }
    }
    row_left += tune_paces[tune];
}

void advance_sound(byte time)
{
    byte voice, age;

    if (effect_left > 0)
        effect_left -= time;
    row_left -= time;
    if (row_left < 0)
        read_row();
    for (voice = 0; voice < VOICES; ++voice) {
        age = ages[voice];
        set_voice(voice, notes[voice], is_muted ? 0 : envelopes[voice][age >> ENVELOPE_SHIFT]);
        if (age + time < SILENT_AGE)
            ages[voice] += time;
        else
            ages[voice] = SILENT_AGE;
    }
}
