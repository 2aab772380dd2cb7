#include "project/keeping/ledger.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/error.h"
#include "project/keeping/conflicts.h"

namespace logicov::project {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestLedger::Entry, name, generation, plan, mutants, comment, head,
                                   statements, recorded, behaviour)

constexpr int kLedgerVersion = 1;

TestLedger read_ledger(const std::string& file, const std::string& text) {
  try {
    TestLedger ledger;
    for (const std::string& side : sides_of(text)) {
      const nlohmann::json json = nlohmann::json::parse(side);
      if (json.at("version") != kLedgerVersion)
        throw InputError(fmt::format("{}: was written by a later logicov", file));
      ledger.framework = json.at("framework");
      ledger.note = json.at("note");
      for (const nlohmann::json& test : json.at("tests")) {
        TestLedger::Entry& entry = ledger.tests.emplace_back(test);
        if (test.contains("details")) entry.details = test["details"];
        if (test.contains("detects")) entry.detects = {test["detects"].at(0), test["detects"].at(1)};
      }
    }
    return ledger;
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        fmt::format("{}: is damaged, so your edits of the tests cannot be told from our text; restore it, or "
                    "use --force to start afresh ({})",
                    file, error.what()));
  }
}

/// A line for each test keeps the changes small under version control.
std::string text_of(const TestLedger& ledger) {
  const auto dump = [](const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  };
  std::vector<std::string> lines(ledger.tests.size());
  std::ranges::transform(ledger.tests, lines.begin(), [&](const TestLedger::Entry& entry) {
    nlohmann::json json = entry;
    if (entry.details) json["details"] = *entry.details;
    if (entry.detects) json["detects"] = {entry.detects->original, entry.detects->replacement};
    return dump(json);
  });
  return fmt::format("{{\"version\":{},\"framework\":{},\"note\":{},\"tests\":[\n{}\n]}}\n", kLedgerVersion,
                     dump(ledger.framework), dump(ledger.note), fmt::join(lines, ",\n"));
}

}  // namespace logicov::project
