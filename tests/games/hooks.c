/* The rules' hooks, for running them with no machine. */
#include "cave.h"

int event_counts[EVENTS];

void on_change(int cell) {}
void on_event(byte event) { ++event_counts[event]; }
void on_beat(void) {}
void poll(void) {}
