// Notes by which a person signs an `infeasible` verdict, or defensive code. A note lapses when the code of
// its function changes. docs/report.md describes their file.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace logicov::project {

/// Gives the report's requirements their notes, and lists the notes that apply to nothing. The file is the
/// one that the report's `run` names, or else the usual one, and need not exist. Throws `InputError`.
void apply_reviews(nlohmann::ordered_json& report);

struct ReviewRequest {
  std::string folder;               ///< With the report.
  std::vector<std::string> places;  ///< Each is FILE:LINE, FILE:LINE:COLUMN or a requirement's id.
  std::string note;
  std::string by;
};

/// Adds to the file of reviews, and renews the folder's report. Gives a line for each item that was signed.
std::string record_reviews(const ReviewRequest& request);

}  // namespace logicov::project
