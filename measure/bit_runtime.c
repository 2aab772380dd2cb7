/* Answers the probes of a program without an operating system, with one bit of RAM for each row. It needs no
   header and no library, and each object file carries a weak copy. `trace.h` describes the lines that it
   prints. */

struct logicov_bit_unit {
  struct logicov_bit_unit* next; /* Null until the unit has run. The last one points to itself. */
  unsigned char* bits;
  unsigned size;
  unsigned char id[8];
};

__attribute__((__weak__)) struct logicov_bit_unit* logicov_bit_units;

__attribute__((__weak__)) void logicov_set_bit(struct logicov_bit_unit* unit, unsigned slot) {
  if (unit->next == 0) {
    unit->next = logicov_bit_units != 0 ? logicov_bit_units : unit;
    logicov_bit_units = unit;
  }
  unit->bits[slot >> 3] |= (unsigned char)(1U << (slot & 7));
}

/* Gives `crc` with the byte added. */
static unsigned long logicov_put_byte(void (*put)(char), unsigned byte, unsigned long crc) {
  unsigned shift;
  for (shift = 8; shift != 0;) {
    const unsigned digit = byte >> (shift -= 4) & 15;
    put((char)(digit < 10 ? '0' + digit : 'a' + digit - 10));
  }
  for (crc ^= byte; shift != 8; ++shift) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320UL : 0);
  return crc;
}

/* Prints what has happened since the last call, as the work of the test with this name. */
__attribute__((__weak__)) void logicov_dump(void (*put)(char), const char* test) {
  struct logicov_bit_unit* unit = logicov_bit_units;
  for (; unit != 0; unit = unit->next != unit ? unit->next : 0) {
    unsigned start, at;
    const char* letter;
    for (start = 0; start < unit->size; start += 32) {
      unsigned long crc = 0xFFFFFFFFUL;
      put('B');
      put(' ');
      for (at = 0; at < sizeof unit->id; ++at) crc = logicov_put_byte(put, unit->id[at], crc);
      put(' ');
      crc = logicov_put_byte(put, start >> 8, crc);
      crc = logicov_put_byte(put, start & 255, crc);
      put(' ');
      for (at = start; at < unit->size && at < start + 32; unit->bits[at++] = 0)
        crc = logicov_put_byte(put, unit->bits[at], crc);
      put(' ');
      for (at = 0; at < 4; ++at, crc <<= 8) logicov_put_byte(put, (unsigned)(~crc >> 24) & 255, 0);
      put(' ');
      for (letter = test; *letter != '\0'; ++letter) put(*letter);
      put('\n');
    }
  }
}
