#include "project/unit_cache.h"

#include "emit/tests/project.h"
#include "measure/trace.h"
#include "project/examples.h"
#include "project/files.h"

namespace logicov::project {
namespace {

/// All that a unit's result depends on, but for its earlier tests.
nlohmann::json unit_key(const PlannedUnit& unit, const RunSetting& setting) {
  const Pipeline& pipeline = setting.pipeline;
  const auto& [source, analysis] = static_cast<const UnitSource&>(unit);
  const emit::Style style = pipeline.style.value_or(emit::Style{});
  nlohmann::json key{unit.digest,
                     unit.stem,
                     unit.files,
                     source.host,
                     source.flags,
                     source.target.key(),
                     source.stubbed,
                     unit.provided_patterns,
                     source.directory,
                     source.notes,
                     source.proof_obstacle,
                     source.is_built_by_gcc,
                     source.assumptions,
                     source.instantiations,
                     std::filesystem::current_path(),
                     analysis.functions,
                     analysis.seconds,
                     analysis.graph.loop_bound.value_or(~0U),
                     analysis.graph.touring,
                     style.framework,
                     style.is_skeleton,
                     setting.formatter ? setting.formatter->key() : "",
                     pipeline.proofs.empty(),
                     pipeline.verifies,
                     pipeline.runner,
                     pipeline.is_project,
                     pipeline.output.accepts,
                     pipeline.output.fails_on_change,
                     unit.surroundings,
                     unit.uses_project,
                     setting.shares_folder,
                     setting.has_several};
  for (const logic::Criterion* criterion : pipeline.criteria) key.push_back(criterion->name);
  for (const frontend::Source& other : source.other_configurations)
    key.push_back({other.flags, other.target.key(), other.proof_obstacle});
  for (const LinkedFile& file : source.linked)
    key.push_back({file.file, file.directory, file.flags, file.hidden, file.is_guessed});
  key.push_back({pipeline.is_minimal, analysis.scripts_variables, digest_of_examples(unit.examples)});
  for (const Contract& contract : source.contracts)
    key.push_back({contract.kind, contract.name, contract.condition, contract.origin()});
  for (const Builder& builder : source.builders)
    key.push_back({builder.origin, builder.type, builder.expression});
  for (const Exclusion& exclusion : setting.exclusions)
    key.push_back({exclusion.origin, exclusion.target, exclusion.pattern, exclusion.justification});
  if (setting.changes)
    key.push_back({setting.changes->of(unit).old_texts, setting.changes->of(unit).is_all_new});
  return key;
}

std::string basis_of(const EarlierTests& earlier) {
  return measure::checksum_of(earlier.text + earlier.ledger);
}

}  // namespace

EarlierTests earlier_tests(const PlannedUnit& unit, const Pipeline& pipeline) {
  if (!pipeline.style || pipeline.output.may_overwrite) return {};
  const std::string file =
      (pipeline.earlier_folder() / emit::tests_name(unit.stem, pipeline.style->framework)).string();
  const std::string ledger = (pipeline.earlier_folder() / ledger_name(unit.stem)).string();
  return {file, read_if_there(file), ledger, read_if_there(ledger)};
}

void remember_unit(const PlannedUnit& unit, const RunSetting& setting, const EarlierTests& earlier,
                   const emit::UnitResult& result) {
  setting.cache.save(result.file, unit_key(unit, setting),
                     {{"result", result}, {"basis", basis_of(earlier)}});
}

std::optional<emit::UnitResult> recall_unit(const PlannedUnit& unit, const RunSetting& setting) {
  const std::optional<nlohmann::json> stored =
      setting.cache.load(unit.source.file.string(), unit_key(unit, setting));
  if (!stored) return std::nullopt;
  emit::UnitResult result = stored->at("result");
  const EarlierTests earlier = earlier_tests(unit, setting.pipeline);
  if (earlier.text != result.tests || earlier.ledger != result.ledger)
    return stored->at("basis") == basis_of(earlier) ? std::optional(result) : std::nullopt;
  // That run has written its files, and said what it did to them.
  result.basis = measure::checksum_of(earlier.text);
  result.remarks.clear();
  result.has_lost_tests = false;
  return result;
}

}  // namespace logicov::project
