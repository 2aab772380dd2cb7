// What the models of libstdc++ share.
#pragma once

#include <stddef.h>

extern "C" {
#define _Noreturn [[noreturn]]
#include "../libc/primitives.h"
#undef _Noreturn
}

/// Defines the function that has this mangled name, where its real declaration is out of reach.
#define MODEL(symbol, result, ...) extern "C" result symbol(__VA_ARGS__)
