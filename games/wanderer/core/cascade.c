/* Cascades. Nothing moves until a cell is disturbed; then the boulder, arrows and balloon that
 * point at that cell each try to enter it or glance off it, and whatever moves disturbs more.
 *
 * The newest disturbance is always served first. They wait on an agenda, which is far smaller
 * than the call stack that an avalanche would need.
 */
#include "cave.h"

#define MOVERS 4
#define WAKE_CELLS 6
#define AGENDA_SIZE 600

/* Tasks. Those below SHOVE are the number of the next mover to try. */
enum { SHOVE = MOVERS, DISTURB, STRIKE, EXPLODE, WAKE };

/* Where a mover would go: the side is the one that a backslash sends it to. */
enum { BLOCKED, STRAIGHT, TO_SIDE, FROM_SIDE };
#define LANE_BITS 2
#define LANE_MASK 3
#define SIDE_OF(heading) steps[LEFT - (heading)]

static const byte movers[MOVERS] = {BOULDER, LEFT_ARROW, RIGHT_ARROW, BALLOON};
static const byte headings[MOVERS] = {DOWN, LEFT, RIGHT, UP};
static const byte shoving_order[MOVERS] = {0, 2, 1, 3};

/* The cell that was left, the one behind it, and those on either side of both. */
#define WAKE_OF(ahead, side) 0, -(ahead), -(side), side, -(ahead) - (side), -(ahead) + (side)
static const int wakes[STAY * WAKE_CELLS] = {
    WAKE_OF(-STRIDE, -1), WAKE_OF(1, STRIDE), WAKE_OF(STRIDE, 1), WAKE_OF(-1, -STRIDE)
};

static struct entry {
    int cell;
    byte task;
    byte detail; /* the lanes of the movers yet to try, or how much of a wake is left */
} agenda[AGENDA_SIZE];
static struct entry *top = agenda;

/* If the agenda is full, things hang where they are until they are disturbed again. */
static void schedule(int cell, byte task, byte detail)
{
    if (top == agenda + AGENDA_SIZE)
        return;
    top->cell = cell;
    top->task = task;
    top->detail = detail;
    ++top;
}

void disturb(int cell)
{
    schedule(cell, DISTURB, 0);
}

void leave_wake(int cell, byte heading)
{
    schedule(cell, WAKE + heading * WAKE_CELLS, WAKE_CELLS);
}

static byte lane_at(int cell, byte heading)
{
    const byte *here = board + cell;
    const byte *behind = here - steps[heading];
    int side = SIDE_OF(heading);
    byte to_side, from_side;

    switch (*here) {
    case BACKSLASH:
        return behind[side] == BLANK ? TO_SIDE : BLOCKED;
    case SLASH:
        return behind[-side] == BLANK ? FROM_SIDE : BLOCKED;
    case BOULDER:
        to_side = here[side] == BLANK && behind[side] == BLANK;
        from_side = here[-side] == BLANK && behind[-side] == BLANK;
        /* Given the choice, things roll off to the left or over the top. */
        if (to_side && (side < 0 || !from_side))
            return TO_SIDE;
        return from_side ? FROM_SIDE : BLOCKED;
    }
    return STRAIGHT;
}

static int can_enter(byte mover, byte thing)
{
    if (thing == BLANK)
        return 1;
    if (mover == BALLOON)
        return 0;
    return thing == MONSTER || thing == BOMB || (thing == BALLOON && mover != BOULDER);
}

static void advance(byte mover, byte heading, int from, int to)
{
    byte struck = board[to];
    int next = to + steps[heading];

    on_beat();
    put(from, BLANK);
    if (struck == BOMB) {
        schedule(to, EXPLODE, 0);
        return;
    }
    put(to, mover);
    if (struck == MONSTER)
        slay_monster();
    else if (struck == BALLOON)
        on_event(POPPED);
    else if (mover != BALLOON)
        on_event(board[next] == BLANK ? FLEW : LANDED);
    if (mover != BALLOON && board[next] == HERO)
        die(mover == BOULDER ? CRUSHED : SHOT);
    leave_wake(from, heading);
    schedule(next, mover == BALLOON ? DISTURB : STRIKE, 0);
}

/* A mover with a crate before it drives the crate into a blank cell. */
static void shove(int cell)
{
    byte turn, number, heading;
    int crate, from;

    if (board[cell] != BLANK)
        return;
    for (turn = 0; turn < MOVERS; ++turn) {
        number = shoving_order[turn];
        heading = headings[number];
        crate = cell - steps[heading];
        from = crate - steps[heading];
        if (board[crate] == CRATE && board[from] == movers[number]) {
            on_beat();
            put(from, BLANK);
            put(crate, movers[number]);
            put(cell, CRATE);
            on_event(PUSHED);
            leave_wake(from, (heading + 2) & 3);
            disturb(cell + steps[heading]);
            return;
        }
    }
}

/* The first mover that can go does; the rest wait until all that it sets off is over. */
static void try_movers(int cell, byte number, byte lanes)
{
    byte lane, heading;
    int from, to;

    for (; number < MOVERS; ++number) {
        lane = lanes & LANE_MASK;
        lanes >>= LANE_BITS;
        heading = headings[number];
        from = cell - steps[heading];
        if (lane == BLOCKED || board[from] != movers[number])
            continue;
        to = cell;
        if (lane != STRAIGHT)
            to += lane == TO_SIDE ? SIDE_OF(heading) : -SIDE_OF(heading);
        if (can_enter(movers[number], board[to])) {
            schedule(cell, number + 1, lanes);
            advance(movers[number], heading, from, to);
            return;
        }
    }
    shove(cell);
}

static void disturb_around_crate(int cell)
{
    if (board[cell + 1] == BLANK)
        disturb(cell + 1);
    if (board[cell - 1] == BLANK)
        disturb(cell - 1);
    if (board[cell + STRIDE] == BLANK)
        disturb(cell + STRIDE);
    if (board[cell - STRIDE] == BLANK)
        disturb(cell - STRIDE);
}

/* Most disturbances find nothing loose, and slow machines need to learn that quickly. */
static byte is_aimed_at(const byte *here)
{
    byte thing = here[-STRIDE];

    if (thing == BOULDER || thing == CRATE)
        return 1;
    thing = here[1];
    if (thing == LEFT_ARROW || thing == CRATE)
        return 1;
    thing = here[-1];
    if (thing == RIGHT_ARROW || thing == CRATE)
        return 1;
    thing = here[STRIDE];
    return thing == BALLOON || thing == CRATE;
}

static void examine(int cell, byte task)
{
    byte number, lanes;

    switch (board[cell]) {
    case CRATE:
        disturb_around_crate(cell);
        return;
    case BOMB:
        if (task != STRIKE)
            return;
        break;
    case BLANK:
    case BOULDER:
    case SLASH:
    case BACKSLASH:
    case BALLOON:
    case MONSTER:
        break;
    default:
        return;
    }
    if (!is_aimed_at(board + cell))
        return;
    /* All four lanes are chosen before anything moves. */
    lanes = 0;
    for (number = MOVERS; number != 0; --number)
        lanes = lanes << LANE_BITS | lane_at(cell, headings[number - 1]);
    try_movers(cell, 0, lanes);
}

static const int blast_area[] = {
    -STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 0, 1, STRIDE - 1, STRIDE, STRIDE + 1
};
#define BLAST_CELLS (sizeof blast_area / sizeof blast_area[0])

static void explode(int centre)
{
    byte number, thing;
    int cell;

    if (board[centre] != BOMB)
        return;
    leave_wake(centre + STRIDE + 1, LEFT);
    leave_wake(centre - STRIDE + 1, DOWN);
    leave_wake(centre + STRIDE - 1, UP);
    leave_wake(centre - STRIDE - 1, RIGHT);
    for (number = 0; number < BLAST_CELLS; ++number) {
        cell = centre + blast_area[number];
        thing = board[cell];
        if (thing == HERO)
            die(BLOWN_UP);
        else if (thing == MONSTER)
            slay_monster();
        if (thing == BOMB && cell != centre)
            schedule(cell, EXPLODE, 0);
        else if (thing != ROCK && thing != EDGE)
            put(cell, BLAST);
    }
    on_event(EXPLODED);
    on_beat();
    on_beat();
    if (cave.fate != PLAYING)
        return;
    for (number = 0; number < BLAST_CELLS; ++number)
        if (board[centre + blast_area[number]] == BLAST)
            put(centre + blast_area[number], BLANK);
}

/* Runs the agenda until all is still or the hero is dead. */
void settle(void)
{
    byte task;
    int cell;

    while (top != agenda && cave.fate == PLAYING) {
        poll();
        --top;
        task = top->task;
        cell = top->cell;
        if (task >= WAKE) {
            ++top->task;
            if (--top->detail)
                ++top;
            examine(cell + wakes[task - WAKE], DISTURB);
        } else if (task == EXPLODE) {
            explode(cell);
        } else if (task > SHOVE) {
            examine(cell, task);
        } else {
            try_movers(cell, task, top->detail);
        }
    }
    top = agenda;
}
