/* The screen as a grid of tiles. Only a tile that changes is drawn. */
#include "game.h"
#include "plain_tiles.h"
#include "tiles.h"

#define MOST_DIGITS 5
#define GLINT_SPACING 7

byte facing;
static byte shown[SCREEN_ROWS][STRIDE];
static byte sweep, sweep_row;

void put_tile(byte column, byte row, byte tile)
{
    byte *place = shown[row] + column;

    if (*place == tile)
        return;
    *place = tile;
    draw_tile(column, row, tile);
    poll();
}

/* Up to the end of the text's line, and then blanks. */
void put_text(byte column, byte row, byte width, const char *text, byte ink)
{
    byte character;

    for (; width != 0; --width) {
        character = *text;
        if (character != '\0' && character != '\n')
            ++text;
        put_tile(column++, row, character > ' ' && character <= '~' ? ink + character - ' ' : 0);
    }
}

void put_centred(byte row, const char *text, byte ink)
{
    byte length = 0;
    byte indent;

    while (length < COLUMNS && text[length] >= ' ')
        ++length;
    indent = (COLUMNS - length) >> 1;
    put_text(0, row, indent, "", ink);
    put_text(indent, row, COLUMNS - indent, text, ink);
}

/* By subtraction, since these processors divide slowly or not at all. */
const char *digits(unsigned number, byte width, char padding)
{
    static const unsigned powers[MOST_DIGITS] = {10000, 1000, 100, 10, 1};
    static char text[MOST_DIGITS + 1];
    byte place;
    char digit;

    for (place = 0; place < MOST_DIGITS; ++place) {
        for (digit = '0'; number >= powers[place]; ++digit)
            number -= powers[place];
        if (digit != '0' || place == MOST_DIGITS - 1)
            padding = '0';
        text[place] = digit == '0' ? padding : digit;
    }
    return text + MOST_DIGITS - width;
}

static byte hero_tile(byte column, byte row)
{
    if (cave.fate != PLAYING)
        return cave.fate == WON ? TILE_HERO_WON : TILE_HERO_DEAD;
    return (facing == LEFT ? TILE_HERO_LEFT : TILE_HERO) + ((column ^ row) & 1);
}

/* A tile with two looks is followed by its second. */
static byte tile_at(int cell, byte column, byte row)
{
    byte thing = board[cell];
    byte variant = (column ^ row ^ column >> 2) & 1;
    byte pulse = sweep & 1;

    switch (thing) {
    case ROCK:
        return (row && board[cell - STRIDE] != ROCK ? TILE_LEDGE : TILE_ROCK) + variant;
    case BLANK:
        return cell == arrival ? TILE_ARRIVAL : TILE_BLANK;
    case EARTH:
        return TILE_EARTH + variant;
    case HERO:
        return hero_tile(column, row);
    case TREASURE:
        return TILE_GEM + (((column + row + sweep) & GLINT_SPACING) == 0);
    case EXIT:
        return cave.treasures ? TILE_DOOR : TILE_OPEN_DOOR + pulse;
    case TELEPORT:
        return TILE_TELEPORT + pulse;
    case MONSTER:
        return TILE_MONSTER + pulse;
    case SPRITE:
        return TILE_SPRITE + pulse;
    case BLAST:
        return TILE_BLAST;
    }
    return plain_tiles[thing - ' '];
}

void on_change(int cell)
{
    byte column = COLUMN_OF(cell);
    byte row = ROW_OF(cell);

    put_tile(column, row + 1, tile_at(cell, column, row));
}

void show_cave(void)
{
    byte column, row;
    int cell;

    for (row = 0; row < ROWS; ++row) {
        cell = CELL(0, row);
        for (column = 0; column < COLUMNS; ++column)
            put_tile(column, row + 1, tile_at(cell++, column, row));
        poll();
    }
}

/* One row a frame, so that the cost is small and even. */
void animate(void)
{
    const byte *place = shown[sweep_row + 1];
    byte column;

    for (column = 0; column < COLUMNS; ++column)
        if ((byte)(*place++ - TILE_GEM) < TILE_HERO - TILE_GEM)
            on_change(CELL(column, sweep_row));
    sweep_row = (sweep_row + 1) & (ROWS - 1);
    if (sweep_row == 0)
        ++sweep;
}

void show_title(void)
{
    byte column, row;

    for (row = SCREEN_ROWS - 1; row >= TITLE_ROWS; --row)
        put_text(0, row, COLUMNS, "", WHITE);
    set_theme(0);
    draw_title();
    for (row = 0; row < TITLE_ROWS; ++row)
        for (column = 0; column < COLUMNS; ++column)
            shown[row][column] = NO_TILE;
}
