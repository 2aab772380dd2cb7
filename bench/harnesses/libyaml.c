// Loads each YAML document and dumps it again. The input's size chooses the style.
#include <stdint.h>
#include <yaml.h>

static int discard(void* context, unsigned char* text, size_t size) {
  return 1;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, data, size);

  yaml_emitter_t emitter;
  yaml_emitter_initialize(&emitter);
  yaml_emitter_set_output(&emitter, discard, NULL);
  yaml_emitter_set_canonical(&emitter, size % 5 == 0);
  yaml_emitter_set_unicode(&emitter, size % 2);
  yaml_emitter_set_width(&emitter, size % 3 ? 80 : 10);

  yaml_document_t document;
  while (yaml_parser_load(&parser, &document)) {
    const int is_last = !yaml_document_get_root_node(&document);
    if (!yaml_emitter_dump(&emitter, &document) || is_last) break;
  }
  yaml_emitter_delete(&emitter);
  yaml_parser_delete(&parser);
  return 0;
}
