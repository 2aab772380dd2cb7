/* State that calls must build, and control flow. Every requirement here can be met. */
#include <setjmp.h>
#include <stdbool.h>

typedef struct { int items[4]; int size; } stack;

volatile unsigned char status_register;
int threshold = 10;
static int opened;
static jmp_buf escape;

void stack_init(stack *s) { *s = (stack){0}; }

bool stack_push(stack *s, int item)
{
    if (s->size == 4) return false;
    s->items[s->size++] = item;
    return true;
}

void open_port(void) { opened++; }

bool can_send(int level) { return opened > 2 && (status_register & 0x80) && level > threshold; }

int ticket(void)
{
    static int issued;
    return ++issued > 3 ? -1 : issued;
}

static int clamp(int value, int limit) { return limit < 0 || value < limit ? value : limit; }

int percent(int value) { return clamp(value, 100); }

static void check(int value) { if (value == 13) longjmp(escape, 1); }

int guarded(int value)
{
    if (setjmp(escape)) return -1;
    check(value);
    return value;
}

int steps(unsigned char n)
{
    int count = 0;
again:
    if (n > 1 && count < 20) {
        n = n % 2 ? 3 * n + 1 : n / 2;
        count++;
        goto again;
    }
    return count;
}

int main(int argc, char **argv) { return argc > 1 && argv[1][0] == '-'; }
