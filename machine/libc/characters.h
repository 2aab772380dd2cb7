/* The character classes of the C locale.

   They are macros so that they can fill tables, and free of branches so that each makes a single term. */
#pragma once

#define IS_BETWEEN(c, first, last) (((c) >= (first)) & ((c) <= (last)))

#define IS_UPPER(c) IS_BETWEEN(c, 'A', 'Z')
#define IS_LOWER(c) IS_BETWEEN(c, 'a', 'z')
#define IS_DIGIT(c) IS_BETWEEN(c, '0', '9')
#define IS_PRINT(c) IS_BETWEEN(c, ' ', '~')
#define IS_GRAPH(c) IS_BETWEEN(c, '!', '~')
#define IS_ALPHA(c) (IS_UPPER(c) | IS_LOWER(c))
#define IS_ALNUM(c) (IS_ALPHA(c) | IS_DIGIT(c))
#define IS_XDIGIT(c) (IS_DIGIT(c) | IS_BETWEEN(c, 'A', 'F') | IS_BETWEEN(c, 'a', 'f'))
#define IS_SPACE(c) (IS_BETWEEN(c, '\t', '\r') | ((c) == ' '))
#define IS_BLANK(c) (((c) == '\t') | ((c) == ' '))
#define IS_CNTRL(c) (IS_BETWEEN(c, 0, 0x1f) | ((c) == 0x7f))
#define IS_PUNCT(c) (IS_GRAPH(c) ^ IS_ALNUM(c))

#define TO_LOWER(c) ((c) | (IS_UPPER(c) << 5))
#define TO_UPPER(c) ((c) ^ (IS_LOWER(c) << 5))
