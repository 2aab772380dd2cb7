// Loads JSON, and then dumps, copies and compares it. The input's size chooses the flags.
#include <jansson.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  json_object_seed(1);
  json_error_t error;
  json_t* value = json_loadb((const char*)data, size, size % 32, &error);
  if (!value) return 0;

  const size_t styles[] = {JSON_COMPACT, JSON_INDENT(2) | JSON_SORT_KEYS,
                           JSON_ENSURE_ASCII | JSON_ESCAPE_SLASH | JSON_REAL_PRECISION(5)};
  char buffer[64];
  free(json_dumps(value, styles[size % 3] | JSON_ENCODE_ANY));
  json_dumpb(value, buffer, sizeof buffer, JSON_EMBED);
  json_t* copy = json_deep_copy(value);
  json_equal(value, copy);
  json_object_update_recursive(copy, value);
  json_array_extend(copy, value);
  json_decref(copy);
  json_decref(value);
  return 0;
}
