/* Included before each model in the native build, to turn the executor's checked intrinsics into calls. */
#pragma once

#include <stddef.h>

void native_move(void* to, const void* from, size_t size);
void native_fill(void* to, int value, size_t size);

#define __builtin_memcpy native_move
#define __builtin_memmove native_move
#define __builtin_memset native_fill
