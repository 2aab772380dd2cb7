/* errno, and the values that the models give it on Linux. */
#pragma once

extern int __logicov_errno;

enum { ENOMEM = 12, EINVAL = 22, ERANGE = 34 };
