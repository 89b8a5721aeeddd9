/* A turn: the hero's move, the cascades that it sets off, and then the creatures. */
#include "cave.h"

#define EARTH_POINTS 1
#define CLOCK_POINTS 5
#define TREASURE_POINTS 10
#define TELEPORT_POINTS 20
#define EXIT_POINTS 250
#define CLOCK_MOVES 250

static void move_hero(int to)
{
    put(cave.hero, BLANK);
    put(to, HERO);
    cave.hero = to;
}

static void walk(byte direction, byte points, byte event)
{
    leave_wake(cave.hero, direction);
    move_hero(cave.hero + steps[direction]);
    cave.score += points;
    on_event(event);
}

/* Here and below, the cell disturbed last is looked at first. */
static void disturb_after_push(byte thing, byte direction, int from, int landing)
{
    int pull = steps[thing == BOULDER ? DOWN : UP];
    int upper = direction == UP ? from - STRIDE : from;

    if (thing == CRATE) {
        leave_wake(from, direction);
    } else if (thing == BOULDER || thing == BALLOON) {
        disturb(from + pull);
        disturb(from - pull);
        disturb(from);
        disturb(from - steps[direction]);
        disturb(landing + pull);
    } else {
        disturb(landing + 1);
        disturb(landing - 1);
        disturb(upper + 1);
        disturb(upper - 1);
        disturb(from);
    }
}

static byte push(byte thing, byte direction)
{
    int from = cave.hero;
    int landing = from + 2 * steps[direction];

    if (board[landing] == MONSTER && thing != BALLOON)
        slay_monster();
    else if (board[landing] != BLANK)
        return 0;
    put(landing, thing);
    move_hero(from + steps[direction]);
    on_event(PUSHED);
    disturb_after_push(thing, direction, from, landing);
    return 1;
}

/* A teleport works once, and the hero replaces whatever lies at the far end. */
static void teleport(int booth)
{
    int from = cave.hero;

    put(booth, BLANK);
    if (arrival == NOWHERE)
        return;
    move_hero(arrival);
    cave.score += TELEPORT_POINTS;
    on_event(TELEPORTED);
    disturb(from - STRIDE - 1);
    disturb(from + STRIDE - 1);
    disturb(from + STRIDE + 1);
    disturb(from - STRIDE + 1);
    disturb(from);
    disturb(booth);
}

static void perish_in(int cell, byte remains, byte fate)
{
    put(cave.hero, BLANK);
    put(cell, remains);
    cave.hero = cell;
    die(fate);
}

/* Returns whether that used up a move. */
static byte go(byte direction)
{
    int to = cave.hero + steps[direction];
    byte thing = board[to];
    byte is_sideways = direction == LEFT || direction == RIGHT;

    switch (thing) {
    case HERO:
    case EDGE:
        return 1;
    case BLANK:
        walk(direction, 0, STEPPED);
        return 1;
    case EARTH:
        walk(direction, EARTH_POINTS, DUG);
        return 1;
    case TREASURE:
        walk(direction, TREASURE_POINTS, --cave.treasures ? COLLECTED : OPENED);
        return 1;
    case CLOCK:
        if (cave.moves)
            cave.moves += CLOCK_MOVES;
        walk(direction, CLOCK_POINTS, WOUND);
        return 1;
    case BOULDER:
    case BALLOON:
        if (is_sideways && push(thing, direction))
            return 1;
        break;
    case LEFT_ARROW:
    case RIGHT_ARROW:
        if (!is_sideways && push(thing, direction))
            return 1;
        break;
    case CRATE:
        if (push(thing, direction))
            return 1;
        break;
    case TELEPORT:
        teleport(to);
        return 0;
    case MINE:
        perish_in(to, BLAST, BLOWN_UP);
        return 0;
    case MONSTER:
    case SPRITE:
        perish_in(to, thing, thing == MONSTER ? EATEN : STUNG);
        return 0;
    case EXIT:
        if (cave.treasures)
            break;
        move_hero(to);
        cave.score += EXIT_POINTS;
        cave.fate = WON;
        return 0;
    }
    on_event(BUMPED);
    return 0;
}

void take_turn(byte direction)
{
    byte is_counted;

    remember_cave();
    is_counted = go(direction);
    settle();
    if (is_counted && cave.moves && --cave.moves == 0)
        die(OUT_OF_MOVES);
    move_creatures();
    close_turn();
    if (cave.fate != PLAYING)
        on_event(cave.fate == WON ? ESCAPED : DIED);
}
