/* Sixteen colours in interleaved planes. The blitter cuts each tile into half of a word, and the
 * Copper shades the background and lays bars behind the two lines of text. */
#include "amiga.h"
#include "amiga/palettes.h"

#define PLANES 4
#define COLOURS 16
#define SPRITES 8
#define TILES 256
#define TILE_HEIGHT 11
#define TILE_WORDS (TILE_HEIGHT * PLANES)
#define LINES (SCREEN_ROWS * TILE_HEIGHT)
#define PAL_TOP 73
#define NTSC_TOP 45
#define WINDOW_LEFT 0x81
#define WINDOW_RIGHT 0xC1
#define FETCH_START 0x38
#define FETCH_STOP 0xD0
#define COLOUR_ON 0x200

#define USE_B_C_D 0x700
#define B_THROUGH_A 0xCA /* D = AB + aC */
#define LEFT_HALF 0xFF00
#define RIGHT_HALF 0x00FF

#define WAIT_FOR(line) ((line) << 8 | 0x07)
#define END_OF_LINE_255 0xFFDF
#define WHOLE_POSITION 0xFFFE
#define NEVER 0xFFFF
#define BAND_LINES 22

extern const byte tile_bytes[TILES * TILE_WORDS];
extern const word title_picture[];

static const word depths[LINES / BAND_LINES] = {
    0x013, 0x012, 0x002, 0x001, 0x001, 0x101, 0x101, 0x102, 0x202
};
static const word bar[TILE_HEIGHT] = {
    0x58F, 0x24C, 0x13A, 0x128, 0x127, 0x016, 0x015, 0x014, 0x014, 0x013, 0x002
};

static word screen[SCREEN_ROWS][TILE_WORDS * COLUMNS / 2];
static word tiles[TILES][TILE_WORDS];
static word lists[2][4 * LINES + 128];
static word *list_end;
static byte top, current_list, current_theme;

static void instruct(word first, word second)
{
    *list_end++ = first;
    *list_end++ = second;
}

static word background(word line, byte has_bars)
{
    if (line == LINES)
        return 0;
    if (has_bars && line < TILE_HEIGHT)
        return bar[line];
    if (has_bars && line >= LINES - TILE_HEIGHT)
        return bar[LINES - 1 - line];
    return depths[line / BAND_LINES];
}

/* It takes over at the next frame. */
static void build_list(byte has_bars)
{
    unsigned plane = (unsigned)screen;
    word number, line;

    current_list ^= 1;
    list_end = lists[current_list];
    for (number = 0; number < PLANES; ++number, plane += COLUMNS) {
        instruct(BPL1PT + 4 * number, plane >> 16);
        instruct(BPL1PT + 4 * number + 2, plane);
    }
    for (number = 0; number < COLOURS; ++number)
        instruct(COLOR00 + 2 * number, palettes[current_theme * COLOURS + number]);
    for (line = 0; line <= LINES; ++line) {
        if (top + line == 256)
            instruct(END_OF_LINE_255, WHOLE_POSITION);
        instruct(WAIT_FOR(top + line), WHOLE_POSITION);
        instruct(COLOR00, background(line, has_bars));
    }
    instruct(NEVER, WHOLE_POSITION);
    POINTER(COP1LC) = lists[current_list];
}

void set_theme(byte theme)
{
    current_theme = theme;
    build_list(1);
}

static void blit(word *to, const word *from, word mask, word words, word lines)
{
    (void)CUSTOM(DMACONR); /* an early Agnus is late to say that it is busy */
    while (CUSTOM(DMACONR) & BBUSY)
        ;
    CUSTOM(BLTADAT) = mask;
    CUSTOM(BLTCMOD) = COLUMNS - 2 * words;
    CUSTOM(BLTDMOD) = COLUMNS - 2 * words;
    POINTER(BLTBPT) = from;
    POINTER(BLTCPT) = to;
    POINTER(BLTDPT) = to;
    CUSTOM(BLTSIZE) = lines << 6 | words;
}

void draw_tile(byte column, byte row, byte tile)
{
    blit(screen[row] + column / 2, tiles[tile], column & 1 ? RIGHT_HALF : LEFT_HALF, 1, TILE_WORDS);
}

void draw_title(void)
{
    blit(screen[0], title_picture, LEFT_HALF | RIGHT_HALF, COLUMNS / 2, TITLE_ROWS * TILE_WORDS);
    build_list(0);
}

void start_video(void)
{
    const byte *pixels = tile_bytes;
    word *both_halves = (word *)tiles;
    unsigned sprite;

    for (; pixels != tile_bytes + sizeof tile_bytes; ++pixels)
        *both_halves++ = *pixels << 8 | *pixels;
    /* Kickstart's pointer may have been cut off in mid-line. */
    for (sprite = 0; sprite < SPRITES; ++sprite)
        CUSTOM(SPR0CTL + 8 * sprite) = 0;
    top = frame_time == SECOND / 50 ? PAL_TOP : NTSC_TOP;
    CUSTOM(FMODE) = 0;
    CUSTOM(DIWSTRT) = top << 8 | WINDOW_LEFT;
    CUSTOM(DIWSTOP) = (top + LINES) << 8 | WINDOW_RIGHT;
    CUSTOM(DDFSTRT) = FETCH_START;
    CUSTOM(DDFSTOP) = FETCH_STOP;
    CUSTOM(BPLCON0) = PLANES << 12 | COLOUR_ON;
    CUSTOM(BPLCON1) = 0;
    CUSTOM(BPL1MOD) = (PLANES - 1) * COLUMNS;
    CUSTOM(BPL2MOD) = (PLANES - 1) * COLUMNS;
    CUSTOM(BLTCON0) = USE_B_C_D | B_THROUGH_A;
    CUSTOM(BLTCON1) = 0;
    CUSTOM(BLTAFWM) = LEFT_HALF | RIGHT_HALF;
    CUSTOM(BLTALWM) = LEFT_HALF | RIGHT_HALF;
    CUSTOM(BLTBMOD) = 0;
    build_list(0);
    CUSTOM(COPJMP1) = 0;
    CUSTOM(DMACON) = SET | DMAEN | BPLEN | COPEN | BLTEN;
}
