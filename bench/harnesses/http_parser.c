// Parses the input as a request, as a response, as either, and as a URL.
#include <http_parser.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const char* text = (const char*)data;
  http_parser_settings settings;
  http_parser_settings_init(&settings);
  for (enum http_parser_type type = HTTP_REQUEST; type <= HTTP_BOTH; ++type) {
    http_parser parser;
    http_parser_init(&parser, type);
    parser.lenient_http_headers = size % 2;
    http_parser_execute(&parser, &settings, text, size);
    http_should_keep_alive(&parser);
    http_parser_execute(&parser, &settings, text, 0);
  }

  struct http_parser_url url;
  http_parser_url_init(&url);
  http_parser_parse_url(text, size, size % 2, &url);
  return 0;
}
