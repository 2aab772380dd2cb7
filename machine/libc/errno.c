/* errno.h. The variable is visible so that a plan can set and observe it. */
#include "errors.h"

int __logicov_errno;

int* __errno_location(void) {
  return &__logicov_errno;
}
