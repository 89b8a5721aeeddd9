/* Undo. A ring holds, for each turn, the cave as it was, the old contents of each cell changed,
 * and how many bytes each part took. The oldest turns are overwritten.
 */
#include "cave.h"

#define RING_SIZE 7168 /* what an MSX's 16 KB leave */
#define CHANGE_SIZE 3
#define LENGTHS_SIZE 4

static byte ring[RING_SIZE];
static byte *head = ring;
static unsigned held; /* by earlier turns */
static unsigned cave_size, turn_size;

static void push_byte(byte value)
{
    *head = value;
    if (++head == ring + RING_SIZE)
        head = ring;
}

static byte pop_byte(void)
{
    if (head == ring)
        head = ring + RING_SIZE;
    return *--head;
}

static void push_word(unsigned value)
{
    push_byte((byte)value);
    push_byte((byte)(value >> 8));
}

static unsigned pop_word(void)
{
    unsigned high = pop_byte();

    return high << 8 | pop_byte();
}

void forget_turns(void)
{
    held = 0;
}

void remember_cave(void)
{
    const byte *place = (const byte *)&cave;
    const byte *end = (const byte *)(cave.sprites + cave.sprite_count);

    cave_size = end - place;
    turn_size = cave_size + LENGTHS_SIZE;
    while (place != end)
        push_byte(*place++);
}

void remember_cell(int cell)
{
    push_word(cell);
    push_byte(board[cell]);
    if (turn_size <= RING_SIZE)
        turn_size += CHANGE_SIZE;
}

void close_turn(void)
{
    push_word(cave_size);
    push_word(turn_size);
    held += turn_size;
    if (held > RING_SIZE)
        held = RING_SIZE;
}

/* Returns whether the last turn was still whole in the ring. */
int undo_turn(void)
{
    unsigned left;
    byte thing;
    int cell;

    if (held < LENGTHS_SIZE)
        return 0;
    turn_size = pop_word();
    if (turn_size > held) {
        held = 0;
        return 0;
    }
    held -= turn_size;
    cave_size = pop_word();
    for (left = turn_size - LENGTHS_SIZE - cave_size; left != 0; left -= CHANGE_SIZE) {
        thing = pop_byte();
        cell = pop_word();
        board[cell] = thing;
        on_change(cell);
    }
    for (left = cave_size; left != 0; --left)
        ((byte *)&cave)[left - 1] = pop_byte();
    return 1;
}
