/* What the executor itself provides to the library models. Everything else in them is plain C. */
#pragma once

#include <stddef.h>

/* Uninitialised memory, or null where the plan makes this allocation fail. */
void* __logicov_allocate(size_t size);
/* The same where no test can make it fail. A proof still reckons with null. */
void* __logicov_allocate_surely(size_t size);
/* Ends the life of a block that is not null. Anything but the start of a live block is undefined. */
void __logicov_release(void* block);
/* The same two for `new` and `new[]`, whose blocks only the matching `delete` may free. */
void* __logicov_new(size_t size, int is_array);
void __logicov_delete(void* block, int is_array);
size_t __logicov_size_of(const void* block);

_Noreturn void __logicov_exit(int status);
_Noreturn void __logicov_abort(void);

/* Undefined behaviour unless `holds`. */
void __logicov_require(int holds);
/* A signed overflow unless `holds`. */
void __logicov_require_in_range(int holds);
/* Undefined behaviour if the two ranges overlap. */
void __logicov_disjoint(const void* a, size_t a_size, const void* b, size_t b_size);
/* Undefined behaviour unless the range lies in one live object. It need not be initialised. */
void __logicov_in_bounds(const void* start, size_t size);
/* Gives up on a run that needs what the model does not cover. */
_Noreturn void __logicov_unsupported(void);
/* Marks the calling model as one of several behaviours that a real library may have (the locale, the
   order of comparisons), so that no proof relies on its body. */
void __logicov_inexact(void);
/* Where libraries differ, whether to do as another one would. A test must hold either way. */
int __logicov_takes_alternative(void);
/* Other threads may have written to memory. */
void __logicov_synchronise(void);
/* A number with the sign of `difference` and a magnitude that no test may rely on. */
int __logicov_sign(int difference);

/* The host's strtod (or strtof, if `single`), giving the characters used and errno, or 0. */
double __logicov_parse_real(const char* text, int single, size_t* used, int* error);
/* The host's snprintf for one floating conversion, whose `format` has no `*`. */
int __logicov_format_real(char* out, size_t size, const char* format, double value);
