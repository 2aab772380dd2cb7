#include "gate.h"

bool gate_may_open(bool has_ticket, bool is_emergency, int speed) {
  return is_emergency || (has_ticket && gate_is_slow(speed));
}

bool gate_may_close(int millimetres, unsigned seconds_open) {
  return seconds_open >= 10 && !sensor_sees_car(millimetres);
}
