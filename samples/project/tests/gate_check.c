#include "gate.h"

int main(void) { return gate_may_open(true, false, 3) && !gate_may_open(false, false, 3) ? 0 : 1; }
