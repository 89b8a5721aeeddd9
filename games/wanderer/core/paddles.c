/* An analogue joystick, read as the time that each axis takes, for machines that have one. */
#include "machine.h"

static unsigned leaning(unsigned count, unsigned centre, unsigned low, unsigned high)
{
    unsigned slack = centre >> 1;

    return count < centre - slack ? low : count > centre + slack ? high : 0;
}

unsigned stick_directions(const unsigned *counts, const unsigned *centres)
{
    return leaning(counts[0], centres[0], BUTTON(LEFT), BUTTON(RIGHT))
        | leaning(counts[1], centres[1], BUTTON(UP), BUTTON(DOWN));
}
