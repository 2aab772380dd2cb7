// `logicov lsp`, with Neovim as its client and with messages that no editor would send.
#include <fmt/format.h>

#include "desk.h"

namespace logicov {
namespace {

TEST_CASE("Neovim shows diagnostics, lenses and hovers, has tests written, and outlives a crash") {
  const Desk desk;
  desk.put("src files/gate.c", R"(int gate(unsigned char n, int x) {
  /* é😀 */ if (n > LIMIT) return 2;
  if (x == 4242 && n > 1) return 1;
  return 10 / n;
}
int sign(int x) { return x < 0; }
)");
  desk.put("build/compile_commands.json",
           nlohmann::json{{{"directory", desk.path()},
                           {"file", "src files/gate.c"},
                           {"arguments", {"cc", "-DLIMIT=300", "-c", "src files/gate.c"}}}}
               .dump());
  desk.write("logicov.toml", "output = 'generated'\n[[function]]\nname = 'sign'\nrequires = 'x >= 0'\n");
  const std::string output =
      desk.must({"env", std::string("LOGICOV=") + LOGICOV_PROGRAM, "HOME=" + desk.path().string(), "nvim",
                 "--headless", "--clean", "-n", "-c", "luafile " + Desk::data("editor.lua")});
  const auto part = [&](const std::string& title) {
    const std::size_t start = output.find("== " + title + '\n');
    return start == std::string::npos ? output : output.substr(start, output.find("\n== ", start) - start);
  };
  for (const char* seen :
       {"1 lens MC/DC: 2 of 3 conditions can be covered, 1 infeasible",
        "2 [n > LIMIT] `n > LIMIT` is always false", "2 [return 2;] No input reaches",
        "4 [return 10 / n;] Division by zero", "6 [x < 0] `x < 0` is always false",
        "/*x=*/4242);  // T T: returns 1", "no hover", "Write tests for gate: logicov: Wrote"})
    CHECK_THAT(part("saved"), ContainsSubstring(seen));
  CHECK_THAT(desk.read("generated/gate_test.cpp"), ContainsSubstring("4242"));
  CHECK_THAT(part("broken"),
             ContainsSubstring("logicov cannot analyse this file") && !ContainsSubstring("always false"));
  CHECK_THAT(part("unsaved"), ContainsSubstring("3 [x == 8] `x == 8` is always false") &&
                                  ContainsSubstring("save the file first") && !ContainsSubstring("LIMIT"));
  CHECK_THAT(part("crashed"), ContainsSubstring("its worker crashed") && ContainsSubstring("/*x=*/99)"));
}

TEST_CASE("the server answers bad and stale requests with errors, and goes on") {
  const Desk desk;
  std::string input;
  const auto send = [&](const std::string& body) {
    input +=
        fmt::format("content-length: {}\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n{}",
                    body.size(), body);
  };
  const std::string file =
      fmt::format(R"("textDocument":{{"uri":"file://{}/new.c","text":"int f(int x) {{ return x > 0; }}"}})",
                  desk.path().string());
  const auto hover = [&](int id) {
    send(fmt::format(
        R"({{"id":{},"method":"textDocument/hover","params":{{{},"position":{{"line":0,"character":22}}}}}})",
        id, file));
  };
  hover(1);
  send(R"({"id":2,"method":"initialize"})");
  send("{]");
  send(R"({"id":3,"method":"textDocument/rename"})");
  send(R"({"id":4,"method":"textDocument/hover","params":7})");
  send(fmt::format(R"({{"method":"textDocument/didOpen","params":{{{}}}}})", file));
  hover(5);
  send(R"({"method":"$/cancelRequest","params":{"id":5}})");
  hover(6);
  send(fmt::format(
      R"({{"method":"textDocument/didChange","params":{{{},"contentChanges":[{{"text":""}}]}}}})", file));
  send(R"({"id":7,"method":"shutdown"})");
  send(R"({"method":"exit"})");
  desk.write("input", input);
  const std::string output = desk.shell(
      "logicov lsp --stdio <input | grep -ao '\"code\":-[0-9]*' | tr -d '\"a-z:\\n'; logicov lsp <input "
      ">/dev/null");
  CHECK(output == "-32002-32700-32601-32602-32800-32801");
  CHECK_THAT(desk.shell("printf 'hello\\r\\n\\r\\n' | logicov lsp || true"),
             ContainsSubstring("no message of the Language Server Protocol"));
}

}  // namespace
}  // namespace logicov
