/* Inputs that must be built from types and use. Every requirement here can be met. */
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

struct node { int key; struct node *left, *right; };
struct packet { size_t length; unsigned char data[]; };
struct context { int mode; };

int depth(const struct node *tree)
{
    if (!tree) return 0;
    int left = depth(tree->left), right = depth(tree->right);
    return left > 1 && right > 1 ? 9 : 1 + (left > right ? left : right);
}

int is_command(const char *text) { return strncmp(text, "set ", 4) == 0 && strchr(text, '=') != NULL; }

int last_is_newline(const char *begin, const char *end) { return end - begin > 2 && end[-1] == '\n'; }

int sum(const short *values, size_t count)
{
    int total = 0;
    for (size_t index = 0; index < count; index++) total += values[index];
    return count > 3 && total == 1000;
}

int corner(int rows, int columns, int grid[rows][columns], const char board[3][3])
{
    return rows > 1 && columns > 1 && grid[1][1] == 7 && board[2][1] == 'x';
}

int checked(const struct packet *packet) { return packet->length > 2 && packet->data[2] == 0xAB; }

int untyped(void *opaque)
{
    struct context *context = opaque;
    return context != NULL && context->mode == 3;
}

int aliased(int *a, int *b)
{
    *a = 1;
    *b = 2;
    return *a == 2;
}

int mapped(int (*map)(int), int value) { return map != NULL && map(value) > value; }

double total(const char *kinds, ...)
{
    va_list extra;
    double sum = 0;
    va_start(extra, kinds);
    for (; *kinds; kinds++) {
        if (*kinds == 'i') sum += va_arg(extra, int);
        else if (*kinds == 'd') sum += va_arg(extra, double);
        else if (*va_arg(extra, const char *) == 'x' && sum > 2) sum = 0;
    }
    va_end(extra);
    return sum;
}

/* An unsigned index may not wrap around, and a null record has no member. */
char before(const char *text, size_t back) { return back > 0 ? text[back] : 0; }

union handle { struct context inner; long pad; };
struct context *inner_of(union handle *handle, int wanted) { return wanted ? &handle->inner : NULL; }
