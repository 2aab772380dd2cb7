/* Numbers of every kind. Every requirement here can be met. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum colour { RED = -1, GREEN = 4, BLUE };
struct flags { signed level : 3; unsigned ready : 1; bool armed : 1; uint64_t wide : 40; };
struct __attribute__((packed)) frame { uint8_t kind; uint32_t length; };
typedef struct { float x, y; } point;
union word { uint32_t whole; uint8_t bytes[4]; float real; };

bool widths(int8_t a, uint16_t b, int64_t c, unsigned __int128 d)
{
    return a < -100 && b == 40000 && c > INT32_MAX && d >> 100 == 5;
}

int bit_fields(struct flags *flags)
{
    if (flags->level < -2 && flags->ready && (flags->armed || flags->wide > UINT32_MAX))
        flags->level = 3;
    return flags->level;
}

enum colour next(enum colour colour)
{
    switch (colour) {
    case RED: return GREEN;
    case GREEN ... BLUE: return RED;
    default: return colour;
    }
}

int classify(double x, float y, long double z)
{
    if (x != x || isinf(y)) return -1;
    return x * 2 == 5.0 && y < 0.25f && z > 1e20L;
}

point mirrored(point p, struct frame frame)
{
    if (p.x > p.y && frame.length == 70000) return (point){p.y, p.x};
    return p;
}

bool punned(union word word) { return word.bytes[3] == 0x40 && word.real > 2.5f; }

/* Words that C++ has taken. */
int new(int class, int this) { return class > this && this > 0; }

int old_style(count, colour) short count; enum colour colour; { return count > 300 && colour == BLUE; }
