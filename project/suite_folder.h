// The output folder of a run: its suites, the files derived from them, and its reports.
//
// The tests are shared with the user, and are replaced only by a text that builds on them. All else is made
// again without asking. A derived file ends with its own checksum, by which an edit is seen and saved.
#pragma once

#include <span>

#include "emit/report/unit_result.h"
#include "project/file_batch.h"
#include "project/output_folder.h"
#include "project/suite_records.h"

namespace logicov::project {

inline constexpr const char* kReportName = "report.json";

/// The files that do not belong to one unit.
std::vector<std::string> common_file_names(const std::optional<emit::Style>& style);

class SuiteFolder {
 public:
  /// If it `may_overwrite`, a user's file is replaced once a copy of it is saved.
  SuiteFolder(std::filesystem::path path, bool may_overwrite);

  /// As they were before the run.
  [[nodiscard]] const SuiteRecords& records() const { return records_; }
  [[nodiscard]] bool is_built(const std::string& stem) const;

  /// Throws `InputError` if writing files of these names would lose someone's work.
  void check(const std::vector<std::string>& names) const;

  /// These only plan changes. `add_suites` throws `InputError` if the folder's other suites need another
  /// framework.
  void add(const std::string& name, std::string text);
  void add_suites(std::span<const emit::UnitResult> results, emit::Framework framework);
  void take_out_of_build(const std::string& stem);
  /// As JSON and as pages.
  void add_report(const nlohmann::ordered_json& report);
  /// Takes the place of all the pages that are there.
  void add_pages(std::map<std::string, std::string> pages);

  /// Makes them all or, if it throws `InputError` for a full disk or a user's file, none.
  void commit();

 private:
  enum class Owner { logicov, both, user };

  [[nodiscard]] Owner owner_of(const std::string& name) const;
  [[nodiscard]] std::string loss_of(const std::string& name) const;
  void ignore_pages_like_entry();
  void add_suite(const emit::UnitResult& result, emit::Framework framework);
  void convert_indexed_suite(const std::string& stem, const SuiteRecord& record);

  std::filesystem::path path_;
  bool may_overwrite_;
  OutputFolder first_release_;  ///< That release kept a digest of each file in one record.
  SuiteRecords records_;
  std::set<std::string> unbuilt_;
  bool adds_ignore_file_ = false;
  FileBatch batch_;
  std::vector<std::string> losses_;
};

}  // namespace logicov::project
