/* The outside world. Every requirement here can be met. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct reading { int value; char unit; };
extern int verbosity;
extern __attribute__((visibility("hidden"))) int hidden_limit(void);
int poll_sensor(int channel, struct reading *out);
const char *lookup(const char *key, size_t *length);
void *xmalloc(size_t size);
void *xrealloc(void *block, size_t size);
_Noreturn void panic(const char *why);

int rising(void)
{
    struct reading first, second;
    if (poll_sensor(0, &first) != 0 || poll_sensor(0, &second) != 0) return -1;
    return second.value > first.value && verbosity > hidden_limit();
}

int has_long_name(void)
{
    size_t length;
    return lookup("name", &length) != NULL && lookup("flag", NULL) != NULL && length > 8;
}

long read_retrying(int file, char *buffer)
{
    long got;
    do got = read(file, buffer, 1);
    while (got < 0 && errno == EINTR);
    return got;
}

int is_late(const char *path)
{
    FILE *file = fopen(path, "w");
    if (file == NULL) return -1;
    fprintf(file, "%ld\n", (long)time(NULL));
    return fclose(file) == 0 && time(NULL) > 1000;
}

char *shouted(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    if (copy == NULL) return NULL;
    for (size_t at = 0; (copy[at] = (char)toupper((unsigned char)text[at])) != 0; at++) {}
    return copy;
}

int grown(int first)
{
    int *a = xmalloc(sizeof *a), *b = xmalloc(sizeof *b);
    *a = first;
    *b = 0;
    a = xrealloc(a, 2 * sizeof *a);
    a[1] = *b;
    return a[0] == a[1] + 5;
}

int parse_port(const char *text)
{
    char *end;
    errno = 0;
    long port = strtol(text, &end, 10);
    if (errno == ERANGE || *end != '\0' || port > 65535) return -1;
    return (int)port;
}

static int ascending(const void *a, const void *b) { return *(const short *)a - *(const short *)b; }

int median_is_large(short values[3])
{
    qsort(values, 3, sizeof *values, ascending);
    return values[1] > 100;
}

int label_fits(int number)
{
    char label[4];
    return snprintf(label, sizeof label, "#%d", number) < (int)sizeof label;
}

int strict(int code)
{
    static int calls;
    assert(code != 1);
    if (code == 2) exit(3);
    if (code == 3) _exit(4);
    if (code == 4 && ++calls > 1) abort();
    if (code == 5) panic("five");
    return code;
}
