// Parses JSON, and then prints, copies, sorts, compares and patches it.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "cJSON_Utils.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  char* text = strndup((const char*)data, size);
  const char* rest = NULL;
  cJSON* first = cJSON_ParseWithOpts(text, &rest, size % 8 == 0);
  cJSON* second = first ? cJSON_Parse(rest) : NULL;
  cJSON* copy = cJSON_Duplicate(first, 1);

  char buffer[64];
  free(cJSON_Print(first));
  free(cJSON_PrintBuffered(first, 1, 0));
  cJSON_PrintPreallocated(first, buffer, sizeof buffer, size % 2);
  cJSONUtils_SortObject(copy);
  if (second) {
    cJSONUtils_GetPointer(first, cJSON_GetStringValue(second));
    cJSON_Delete(cJSONUtils_GeneratePatches(first, second));
    copy = cJSONUtils_MergePatch(copy, second);
    if (size < 64) cJSON_Compare(first, second, size % 2);  // Its time doubles with each level.
  }
  cJSON_Minify(text);

  cJSON_Delete(first);
  cJSON_Delete(second);
  cJSON_Delete(copy);
  free(text);
  return 0;
}
