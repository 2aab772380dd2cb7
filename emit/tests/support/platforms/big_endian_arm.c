
/* The compiler comes with no libraries for big-endian Arm. These are the functions that it calls most by
 * itself. */
typedef __SIZE_TYPE__ size_t;
#define FALLBACK __attribute__((weak))

FALLBACK void* memmove(void* to, const void* from, size_t size) {
  for (size_t step = 0; step < size; ++step) {
    const size_t at = to < from ? step : size - 1 - step;
    ((volatile char*)to)[at] = ((const char*)from)[at];
  }
  return to;
}

FALLBACK void* memcpy(void* to, const void* from, size_t size) {
  return memmove(to, from, size);
}

FALLBACK void* memset(void* to, int byte, size_t size) {
  while (size-- > 0) ((volatile char*)to)[size] = (char)byte;
  return to;
}

FALLBACK int memcmp(const void* one, const void* other, size_t size) {
  for (const unsigned char *a = one, *b = other; size-- > 0; ++a, ++b) {
    if (*a != *b) return *a - *b;
  }
  return 0;
}

FALLBACK size_t strlen(const char* text) {
  size_t length = 0;
  while (((const volatile char*)text)[length] != '\0') ++length;
  return length;
}

/* The quotient goes in r0 and the remainder in r1, which are the high and the low half of a big-endian
 * result. */
FALLBACK unsigned long long __aeabi_uidivmod(unsigned number, unsigned divisor) {
  unsigned long long rest = 0;
  for (int bit = 0; bit < 32; ++bit) {
    rest = rest << 1 | number >> 31;
    number = number << 1 | (rest >= divisor);
    if (rest >= divisor) rest -= divisor;
  }
  return (unsigned long long)number << 32 | rest;
}

FALLBACK unsigned long long __aeabi_idivmod(int number, int divisor) {
  const unsigned long long both = __aeabi_uidivmod(number < 0 ? -(unsigned)number : (unsigned)number,
                                                   divisor < 0 ? -(unsigned)divisor : (unsigned)divisor);
  const unsigned quotient = (unsigned)(both >> 32), rest = (unsigned)both;
  return (unsigned long long)((number < 0) != (divisor < 0) ? -quotient : quotient) << 32 |
         (number < 0 ? -rest : rest);
}

FALLBACK unsigned __aeabi_uidiv(unsigned number, unsigned divisor) {
  return (unsigned)(__aeabi_uidivmod(number, divisor) >> 32);
}

FALLBACK int __aeabi_idiv(int number, int divisor) {
  return (int)(__aeabi_idivmod(number, divisor) >> 32);
}
