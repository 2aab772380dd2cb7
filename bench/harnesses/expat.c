// Parses XML in two pieces. The input's size chooses the encoding and whether namespaces count.
#include <expat.h>
#include <stdint.h>

static void on_start(void* context, const XML_Char* name, const XML_Char** attributes) {}
static void on_end(void* context, const XML_Char* name) {}
static void on_text(void* context, const XML_Char* text, int size) {}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const char* const encodings[] = {NULL, NULL, NULL, "UTF-8", "ISO-8859-1", "US-ASCII", "UTF-16"};
  const char* encoding = encodings[size % 7];
  XML_Parser parser = size % 2 ? XML_ParserCreateNS(encoding, '|') : XML_ParserCreate(encoding);
  XML_SetHashSalt(parser, 1);
  XML_SetElementHandler(parser, on_start, on_end);
  XML_SetCharacterDataHandler(parser, on_text);
  XML_SetParamEntityParsing(parser, XML_PARAM_ENTITY_PARSING_ALWAYS);
  if (size % 3 == 0) XML_SetDefaultHandlerExpand(parser, on_text);

  const char* text = (const char*)data;
  const int half = (int)size / 2;
  if (XML_Parse(parser, text, half, 0) == XML_STATUS_OK) XML_Parse(parser, text + half, (int)size - half, 1);
  XML_GetCurrentLineNumber(parser);
  XML_ParserFree(parser);
  return 0;
}
