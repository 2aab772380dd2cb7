#include "gate.h"

bool sensor_sees_car(int millimetres) { return millimetres > 0 && millimetres < 2000; }
