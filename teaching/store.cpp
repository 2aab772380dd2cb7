#include "teaching/store.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/error.h"

namespace logicov::teaching {
namespace {

constexpr int kExercisesVersion = 1;
/// In the order of `Scheme`.
constexpr std::array<std::string_view, 10> kSchemes{"letters", "numbers", "choice", "formula", "pairs",
                                                    "paths",   "suite",   "tours",  "inputs",  "kill"};

Exercise stored_exercise(const nlohmann::json& json) {
  const nlohmann::json& key = json.at("marking");
  const auto* const scheme = std::ranges::find(kSchemes, key.at("scheme").get<std::string>());
  if (scheme == kSchemes.end()) throw InputError("a question is marked in an unknown way");
  return {.id = json.at("id"),
          .kind = json.at("kind"),
          .points = json.at("points"),
          .key = {static_cast<Scheme>(scheme - kSchemes.begin()), json.at("answer"), key.at("subject"),
                  key.at("function"), key.at("criterion"), key.at("missed"), key.at("items"), key.at("limit"),
                  key.at("short_circuits"), key.value("reasons", std::vector<std::string>{})}};
}

}  // namespace

std::string exercises_json(const std::vector<Sheet>& sheets, const SheetOptions& options) {
  using Json = nlohmann::ordered_json;
  Json all{{"version", kExercisesVersion}, {"seed", options.seed}, {"level", options.level}};
  for (const Sheet& sheet : sheets) {
    Json& exercises = all["sheets"].emplace_back();
    for (const Exercise& exercise : sheet) {
      const AnswerKey& key = exercise.key;
      const Json marking{{"scheme", kSchemes.at(static_cast<std::size_t>(key.scheme))},
                         {"subject", key.subject},
                         {"function", key.function},
                         {"criterion", key.criterion},
                         {"missed", key.missed},
                         {"items", key.items},
                         {"limit", key.limit},
                         {"short_circuits", key.short_circuits},
                         {"reasons", key.reasons}};
      exercises.push_back({{"id", exercise.id},
                           {"kind", exercise.kind},
                           {"points", exercise.points},
                           {"question", page_text(exercise.question)},
                           {"answer", key.answer},
                           {"marking", marking}});
    }
  }
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::vector<Sheet> read_exercises(const std::string& name, const std::string& text) {
  try {
    const nlohmann::json all = nlohmann::json::parse(text);
    if (all.at("version") != kExercisesVersion) throw InputError("it is from a later release of logicov");
    std::vector<Sheet> sheets;
    for (const nlohmann::json& exercises : all.at("sheets")) {
      Sheet& sheet = sheets.emplace_back();
      for (const nlohmann::json& exercise : exercises) sheet.push_back(stored_exercise(exercise));
      if (sheet.size() != sheets.front().size()) throw InputError("its sheets differ in length");
    }
    if (sheets.empty() || sheets.front().empty()) throw InputError("it has no question");
    return sheets;
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        fmt::format("{}: is not the exercises.json that `logicov exercise` wrote: {}", name, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace logicov::teaching
