// The results of an analysis as the protocol's diagnostics, lenses and hovers.
#pragma once

#include "editor/document.h"
#include "emit/report/answers.h"

namespace logicov::editor {

inline constexpr const char* kWriteTestsCommand = "logicov.writeTests";

/// What an analysis has to show. It refers to one text of its document.
struct Findings {
  Json diagnostics = Json::array();
  Json lenses = Json::array();
  Json functions = Json::array();  ///< Each has its `name`, and its `first` and `last` line.

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Findings, diagnostics, lenses, functions)
};

/// `report` has the form of `report.json`, with the document as its one unit.
Findings findings_in(const nlohmann::ordered_json& report, const Document& document);

/// One diagnostic that says why there are no others.
Findings failure_of(const std::string& cause, std::uint32_t line, const Document& document);

Json hover_for(const emit::Answers& answers, const Document& document);

Json command_to_write_tests(const std::string& title, const Document& document, const std::string& function);

}  // namespace logicov::editor
