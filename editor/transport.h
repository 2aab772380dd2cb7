// The messages of the Language Server Protocol on standard input and output.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

namespace logicov::editor {

using Json = nlohmann::json;

class MessageReader {
 public:
  MessageReader();
  MessageReader(const MessageReader&) = delete;
  MessageReader& operator=(const MessageReader&) = delete;
  ~MessageReader();

  /// Reads what is waiting, and gives the messages that are now whole. One that is no JSON `is_discarded`.
  /// Nothing at the end of the input. Throws `InputError` for a header that cannot be read.
  std::optional<std::vector<Json>> receive();

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
  std::string pending_;
};

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  not_initialised = -32002,
  cancelled = -32800,
  content_modified = -32801,
};

void reply(const Json& id, const Json& result);
void reply_with_error(const Json& id, ErrorCode code, const std::string& message);
void notify(const std::string& method, const Json& parameters);

}  // namespace logicov::editor
