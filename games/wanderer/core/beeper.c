/* Effects for a square wave: pairs of a note and a volume, a frame each, until volume 0. */
#include "machine.h"
#include "beeps.h"

byte beep_note, beep_volume;
static const byte *beep;

void play_effect(byte event)
{
    beep = beeps + beep_starts[event];
}

void advance_beep(void)
{
    if (!beep)
        return;
    beep_note = *beep++;
    beep_volume = *beep++;
    if (beep_volume == 0)
        beep = 0;
}
