/* Between the files of the PC's layer. */
#include "machine.h"

/* start.asm */
extern byte frames;
extern unsigned keys_held, keys_pressed;
extern unsigned program_prefix; /* the segment of the PSP */
void swap_handlers(void);
unsigned port_in(unsigned port);
void port_out(unsigned port, unsigned value);
unsigned peek(unsigned segment, unsigned offset);
unsigned video(unsigned ax, unsigned bx);
int dos(unsigned ax, unsigned bx, unsigned cx, const void *dx); /* -1 for a failure */
void copy_to_screen(unsigned offset, const byte *pixels, unsigned words, unsigned lines);
void time_stick(unsigned *counts, unsigned limit);

void start_controls(void);
void find_levels(void);
