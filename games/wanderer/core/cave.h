/* The rules. They know no screen, clock or key: whoever shows the cave supplies the hooks.
 * All of core/ is C89 that fits 16-bit ints, and has no function pointers, longs or library calls.
 */
#ifndef CAVE_H
#define CAVE_H

typedef unsigned char byte;

#define COLUMNS 40
#define ROWS 16

/* A cell is an index into the board, where a margin of EDGE spares every bounds check. */
#define STRIDE 64
#define MARGIN 2
#define CELLS (STRIDE * (ROWS + 2 * MARGIN))
#define CELL(column, row) (((row) + MARGIN) * STRIDE + (column) + MARGIN)
#define COLUMN_OF(cell) (((byte)(cell) & (STRIDE - 1)) - MARGIN)
#define ROW_OF(cell) (((unsigned)(cell) >> 6) - MARGIN)
#define NOWHERE 0

/* Things are their characters in a level file. Any other character is a wall that shows it. */
#define EDGE 0
#define BLAST 1
#define BLANK ' '
#define ALSO_BLANK '-'
#define HERO '@'
#define ROCK '#'
#define BRICK '='
#define EARTH ':'
#define TREASURE '*'
#define EXIT 'X'
#define BOULDER 'O'
#define LEFT_ARROW '<'
#define RIGHT_ARROW '>'
#define BALLOON '^'
#define SLASH '/'
#define BACKSLASH '\\'
#define MINE '!'
#define TELEPORT 'T'
#define ARRIVAL 'A'
#define CLOCK 'C'
#define MONSTER 'M'
#define SPRITE 'S'
#define CAGE '+'
#define BOMB 'B'
#define CRATE '~'

/* Clockwise, so that turning is counting. */
enum { UP, RIGHT, DOWN, LEFT, STAY };

enum { PLAYING, WON, CRUSHED, SHOT, BLOWN_UP, EATEN, STUNG, OUT_OF_MOVES };

/* In order of importance: a sound doesn't cut off one that stands later here. */
enum {
    STEPPED, BUMPED, DUG, PUSHED, FLEW, LANDED, POPPED, COLLECTED, WOUND, CAGED, TELEPORTED,
    OPENED, SLEW, EXPLODED, DIED, ESCAPED, EVENTS
};

#define MOST_SPRITES 64

struct sprite {
    int cell;
    byte heading;
    byte covered;
};

/* All that a turn can change beside the board. Sprites come last, so that undo keeps only those
 * that exist. */
struct cave {
    int hero;
    int monster;
    unsigned score;
    unsigned moves; /* left, or 0 for no limit */
    unsigned treasures; /* left, counting cages */
    byte fate;
    byte sprite_count;
    struct sprite sprites[MOST_SPRITES];
};

extern struct cave cave;
extern byte board[CELLS];
extern int arrival;
extern const int steps[STAY + 1];

/* cave.c */
const char *next_line(const char *text);
int load_cave(const char *text);
void put(int cell, byte thing);
void die(byte fate);
void slay_monster(void);

/* turn.c */
void take_turn(byte direction);

/* cascade.c */
void disturb(int cell);
void leave_wake(int cell, byte heading);
void settle(void);

/* creatures.c */
void add_sprite(int cell);
void move_creatures(void);

/* history.c */
void forget_turns(void);
void remember_cave(void);
void remember_cell(int cell);
void close_turn(void);
int undo_turn(void);

/* The hooks */
void on_change(int cell);
void on_event(byte event);
void on_beat(void); /* a cascade is about to advance */
void poll(void); /* anything slow calls this, so that no key is missed */

#endif
