// What a run wrote into a file of tests, and the plan of each test. It lies beside the tests, so that the
// next run can tell the user's edits from our text, and a change of behaviour from both. It has
// the text as it was before formatting, so a change of style does not touch it.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>
#include "model/test.h"

namespace logicov::project {

struct TestLedger {
  struct Entry {
    std::string name;
    unsigned generation = 1;
    nlohmann::json plan;
    std::vector<std::string> mutants;
    std::string comment;
    std::string head;
    std::vector<std::string> statements;
    std::vector<std::string> recorded;  ///< Of a skeleton: the statements with their values.
    std::uint32_t behaviour = 0;        ///< A digest of what its run showed.
    /// Another, of the order of its effects and of the answers to its queries. The first release had none.
    std::optional<std::uint32_t> details;
    std::optional<DetectedChange> detects;
  };
  std::string framework;
  std::string note;
  std::vector<Entry> tests;
};

/// Where a merge has left conflicts, it has the tests of both sides. Throws `InputError`, which names `file`.
TestLedger read_ledger(const std::string& file, const std::string& text);

std::string text_of(const TestLedger& ledger);

}  // namespace logicov::project
