// Plans as JSON that names what they use, so that it outlasts edits of the source.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>

#include "model/report.h"

namespace logicov::project {

/// What a record names is gone from the unit, or is no longer what it was.
class Outdated : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A different name for each item of a table.
template <class Id>
class Directory {
 public:
  void add(std::string name) {
    const unsigned earlier = counts_[name]++;
    if (earlier != 0) name += '#' + std::to_string(earlier);
    ids_[name] = names_.add(name);
  }
  const std::string& operator[](Id id) const { return names_[id]; }
  [[nodiscard]] bool has(const std::string& name) const { return ids_.contains(name); }
  [[nodiscard]] Id find(const std::string& name) const {
    const auto found = ids_.find(name);
    if (found == ids_.end()) throw Outdated('`' + name + "` is gone");
    return found->second;
  }

 private:
  Table<Id, std::string> names_;
  std::map<std::string, Id> ids_;
  std::map<std::string, unsigned> counts_;
};

class PlanRecords {
 public:
  /// `report` must have its stubs. If it `may_resize`, a type of the same name serves whatever its width, and
  /// any integer type serves for another in a function's type. Such records are only for another such reader.
  explicit PlanRecords(const Report& report, bool may_resize = false);

  [[nodiscard]] nlohmann::json record_of(const Plan& plan) const;
  /// Throws `Outdated`, or the exceptions of the JSON library for what is no record.
  [[nodiscard]] Plan plan_in(const nlohmann::json& record) const;

  [[nodiscard]] const Directory<FunctionId>& functions() const { return functions_; }

 private:
  [[nodiscard]] nlohmann::json record_of(const Value& value) const;
  [[nodiscard]] nlohmann::json record_of(TypeId element, const Cell& cell) const;
  [[nodiscard]] nlohmann::json record_of(const Script& script) const;
  [[nodiscard]] nlohmann::json use_of(FunctionId function) const;
  [[nodiscard]] std::string signature_of(FunctionId function) const;
  [[nodiscard]] Value value_in(const nlohmann::json& record) const;
  [[nodiscard]] Cell cell_in(TypeId element, const nlohmann::json& record) const;
  /// `mirror` is its type, if it is a mirror or a part of one.
  [[nodiscard]] Object object_in(const nlohmann::json& record, std::optional<TypeId> mirror) const;
  void add_objects(const nlohmann::json& records, Plan& plan) const;
  [[nodiscard]] std::optional<FunctionId> function_with_numbered_mirrors(const nlohmann::json& record) const;
  [[nodiscard]] Script script_in(const nlohmann::json& record) const;
  [[nodiscard]] FunctionId function_in(const nlohmann::json& record) const;
  [[nodiscard]] TypeId element_of(FunctionId stub, const Answer::Write& write) const;
  [[nodiscard]] std::uint32_t layout(TypeId type) const;

  const Report& report_;
  const Unit& unit_;
  bool may_resize_;
  Directory<TypeId> types_;
  Directory<FunctionId> functions_;
  Directory<GlobalId> globals_;
  mutable std::map<TypeId, std::uint32_t> layouts_;
};

/// Short, and the same in every release.
std::uint32_t digest_of(std::string_view text);

}  // namespace logicov::project
