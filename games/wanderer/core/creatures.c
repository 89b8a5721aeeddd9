/* The monster, which chases, and the sprites, which keep their left hand on the wall. */
#include "cave.h"

#define CAGE_POINTS 20
#define TURNED(heading, quarters) (((heading) + (quarters)) & 3)

static byte lets_sprite_in(int cell)
{
    byte thing = board[cell];

    return thing == BLANK || thing == EARTH || thing == HERO || thing == CAGE || thing == SPRITE;
}

/* It sets out with the first wall, looking clockwise from above, on its left. */
void add_sprite(int cell)
{
    struct sprite *sprite;
    byte wall = UP;

    if (cave.sprite_count == MOST_SPRITES)
        return;
    while (wall != STAY && lets_sprite_in(cell + steps[wall]))
        ++wall;
    sprite = cave.sprites + cave.sprite_count++;
    sprite->cell = cell;
    sprite->heading = TURNED(wall, 1);
    sprite->covered = BLANK;
}

static byte sprite_heading(int cell, byte heading)
{
    byte tries;

    heading = TURNED(heading, 3);
    for (tries = 3; tries != 0 && !lets_sprite_in(cell + steps[heading]); --tries)
        heading = TURNED(heading, 1);
    return heading;
}

/* Returns whether it walked into a cage. One that is shut in backs through anything, even the
 * edge, and returns on the next turn. */
static byte move_sprite(struct sprite *sprite)
{
    int cell = sprite->cell;
    byte heading = sprite_heading(cell, sprite->heading);
    byte covered = sprite->covered;

    sprite->heading = heading;
    /* Of two in one cell, the first to come keeps what lies there. */
    if (covered != SPRITE && covered != EDGE)
        put(cell, covered);
    if (covered == BLANK) {
        leave_wake(cell, heading);
        settle();
    }
    cell += steps[heading];
    sprite->cell = cell;
    sprite->covered = covered = board[cell];
    if (covered != EDGE)
        put(cell, covered == CAGE ? TREASURE : SPRITE);
    if (covered == HERO)
        die(STUNG);
    return covered == CAGE;
}

static void move_sprites(void)
{
    struct sprite *sprite = cave.sprites;
    struct sprite *kept = sprite;
    byte left;

    for (left = cave.sprite_count; left != 0; --left, ++sprite) {
        if (cave.fate == PLAYING && move_sprite(sprite)) {
            --cave.sprite_count;
            cave.score += CAGE_POINTS;
            on_event(CAGED);
        } else {
            kept->cell = sprite->cell;
            kept->heading = sprite->heading;
            kept->covered = sprite->covered;
            ++kept;
        }
    }
}

static byte monster_steps(int step)
{
    int to = cave.monster + step;

    if (board[to] == HERO)
        die(EATEN);
    else if (board[to] != BLANK)
        return 0;
    put(cave.monster, BLANK);
    put(to, MONSTER);
    cave.monster = to;
    return 1;
}

/* It closes the longer distance if it can. Level with the hero, it sidesteps down or right. */
static void move_monster(void)
{
    int wide = COLUMN_OF(cave.hero) - COLUMN_OF(cave.monster);
    int high = ROW_OF(cave.hero) - ROW_OF(cave.monster);
    int across = steps[wide < 0 ? LEFT : RIGHT];
    int along = steps[high < 0 ? UP : DOWN];

    if (wide < 0)
        wide = -wide;
    if (high < 0)
        high = -high;
    if (wide > high && monster_steps(across))
        return;
    if (!monster_steps(along))
        monster_steps(across);
}

void move_creatures(void)
{
    if (cave.fate == PLAYING && cave.monster != NOWHERE)
        move_monster();
    move_sprites();
}
