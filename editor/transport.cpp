#include "editor/transport.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "model/error.h"

namespace logicov::editor {
namespace {

namespace http = boost::beast::http;

void send_message(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  fmt::print("Content-Length: {}\r\n\r\n{}", body.size(), body);
  std::fflush(stdout);
}

}  // namespace

/// A message is one of HTTP without its first line, so the parser is given such a line to start with.
struct MessageReader::Parser : http::request_parser<http::string_body> {
  Parser() {
    constexpr std::uint64_t kMaxBytes = std::uint64_t{256} << 20U;
    body_limit(kMaxBytes);
  }

  static constexpr std::string_view kFirstLine = "POST / HTTP/1.1\r\n";
};

MessageReader::MessageReader() : parser_(std::make_unique<Parser>()), pending_(Parser::kFirstLine) {}

MessageReader::~MessageReader() = default;

std::optional<std::vector<Json>> MessageReader::receive() {
  std::array<char, 1U << 16U> bytes;
  const ssize_t count = TEMP_FAILURE_RETRY(read(STDIN_FILENO, bytes.data(), bytes.size()));
  if (count <= 0) return std::nullopt;
  pending_.append(bytes.data(), static_cast<std::size_t>(count));

  std::vector<Json> messages;
  while (!pending_.empty()) {
    boost::beast::error_code error;
    pending_.erase(0, parser_->put(boost::asio::buffer(pending_), error));
    if (error == http::error::need_more) break;
    if (error)
      throw InputError("standard input has no message of the Language Server Protocol: " + error.message());
    if (!parser_->is_done()) continue;
    messages.push_back(Json::parse(parser_->get().body(), nullptr, false));
    parser_ = std::make_unique<Parser>();
    pending_.insert(0, Parser::kFirstLine);
  }
  return messages;
}

void reply(const Json& id, const Json& result) {
  send_message({{"id", id}, {"result", result}});
}

void reply_with_error(const Json& id, ErrorCode code, const std::string& message) {
  send_message({{"id", id}, {"error", {{"code", code}, {"message", message}}}});
}

void notify(const std::string& method, const Json& parameters) {
  send_message({{"method", method}, {"params", parameters}});
}

}  // namespace logicov::editor
