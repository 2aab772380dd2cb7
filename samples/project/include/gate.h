/* A barrier at a car park. */
#ifndef GATE_H
#define GATE_H

#include <stdbool.h>

enum { GATE_SLOW = 5 };

bool sensor_sees_car(int millimetres);
bool gate_may_open(bool has_ticket, bool is_emergency, int speed);
bool gate_may_close(int millimetres, unsigned seconds_open);

static inline bool gate_is_slow(int speed) { return speed <= GATE_SLOW; }

#endif
