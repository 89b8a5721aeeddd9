/* The cave's state, and reading it from a level file. */
#include "cave.h"

#define MONSTER_POINTS 100
#define MOST_MOVES 9999
#define LINE_GOES_ON(character) ((character) != '\0' && (character) != '\n')

struct cave cave;
byte board[CELLS];
int arrival;
const int steps[STAY + 1] = {-STRIDE, 1, STRIDE, -1, 0};

void put(int cell, byte thing)
{
    remember_cell(cell);
    board[cell] = thing;
    on_change(cell);
}

void die(byte fate)
{
    if (cave.fate == PLAYING)
        cave.fate = fate;
}

void slay_monster(void)
{
    cave.monster = NOWHERE;
    cave.score += MONSTER_POINTS;
    on_event(SLEW);
}

const char *next_line(const char *text)
{
    while (LINE_GOES_ON(*text))
        ++text;
    return *text ? text + 1 : text;
}

/* Short rows and missing ones are blank, and the margin is never written.
 * Returns the line after the last row. */
static const char *read_rows(const char *text)
{
    byte *place;
    byte row, column, thing;

    for (row = 0; row < ROWS; ++row) {
        place = board + CELL(0, row);
        for (column = 0; column < COLUMNS; ++column) {
            thing = LINE_GOES_ON(*text) ? *text++ : BLANK;
            *place++ = thing < BLANK || thing > CRATE ? BLANK : thing;
        }
        text = next_line(text);
        poll();
    }
    return text;
}

static unsigned read_move_limit(const char *text)
{
    unsigned moves = 0;

    while (*text == ' ')
        ++text;
    for (; *text >= '0' && *text <= '9'; ++text)
        moves = moves > MOST_MOVES / 10 ? MOST_MOVES : moves * 10 + (*text - '0');
    return moves;
}

static void enrol(int cell)
{
    switch (board[cell]) {
    case TREASURE:
    case CAGE:
        ++cave.treasures;
        break;
    case HERO:
        cave.hero = cell;
        break;
    case MONSTER:
        cave.monster = cell;
        break;
    case SPRITE:
        add_sprite(cell);
        break;
    case ARRIVAL:
        arrival = cell;
        board[cell] = BLANK;
        break;
    case ALSO_BLANK:
        board[cell] = BLANK;
        break;
    }
}

/* Returns whether the level has a start. */
int load_cave(const char *text)
{
    int top, cell;

    cave.hero = cave.monster = arrival = NOWHERE;
    cave.score = cave.treasures = 0;
    cave.sprite_count = 0;
    cave.fate = PLAYING;
    cave.moves = read_move_limit(next_line(read_rows(text)));
    /* By columns, which is the order that sprites move in. */
    for (top = CELL(0, 0); top != CELL(COLUMNS, 0); ++top) {
        for (cell = top; cell < CELL(0, ROWS); cell += STRIDE)
            enrol(cell);
        poll();
    }
    forget_turns();
    return cave.hero != NOWHERE;
}
