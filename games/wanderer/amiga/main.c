/* Wanderer on the Amiga: start-up, time and levels. */
#include "amiga.h"
#include "levels.h"
#include "tiles.h"

#define NTSC_LINES 263
#define BAUD_115200 30
#define TBE 0x2000
#define STOP_BIT 0x100

byte frame_time;
byte level_count = LEVELS;

static unsigned beam_line(void)
{
    return *(volatile unsigned *)&CUSTOM(VPOSR) >> 8 & 0x1FF;
}

void await_lines(unsigned count)
{
    unsigned line;

    while (count--)
        for (line = beam_line(); line == beam_line();)
            ;
}

static byte is_pal(void)
{
    byte start = frames;
    unsigned long_lines = 0;

    /* Several, since the two halves of one reading can straddle line 256. */
    while ((byte)(frames - start) < 2)
        long_lines += beam_line() > NTSC_LINES;
    return long_lines > 8;
}

byte frame_count(void)
{
    return frames;
}

const char *level_text(byte level)
{
    return (const char *)levels + level_starts[level];
}

void report(char character)
{
    while (!(CUSTOM(SERDATR) & TBE))
        ;
    CUSTOM(SERDAT) = STOP_BIT | character;
}

void run(const void *saved_sector)
{
    CUSTOM(SERPER) = BAUD_115200;
    start_controls();
    CUSTOM(INTENA) = SET | INTEN | VERTB | PORTS;
    frame_time = is_pal() ? SECOND / 50 : SECOND / 60;
    start_video();
    start_audio();
    load_progress(saved_sector);
    for (;;)
        play();
}
