#include "measure/trace.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/xxhash.h>
#include <nlohmann/json.hpp>

#include "model/error.h"
#include "model/text.h"

namespace logicov {
namespace {

namespace fs = std::filesystem;

constexpr int kTraceVersion = 1;

/// Equal texts get different keys, by their order.
class Keys {
 public:
  Key next(const std::string& text) {
    return llvm::xxh3_64bits(fmt::format("{}\n{}", text, ordinals_[text]++));
  }

 private:
  std::map<std::string, unsigned> ordinals_;
};

Key key_in(llvm::StringRef word) {
  Key key = 0;
  if (word.size() != 16 || word.getAsInteger(16, key)) throw InputError("a key is not 16 hexadecimal digits");
  return key;
}

nlohmann::json fields_of(const TracedUnit& unit) {
  nlohmann::json json{
      {"version", kTraceVersion}, {"file", unit.file.string()}, {"directory", unit.directory.string()},
      {"flags", unit.flags},      {"criteria", unit.criteria},  {"checksum", unit.checksum}};
  if (unit.loop_bound) json["loop_bound"] = *unit.loop_bound;
  return json;
}

std::string one_line(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

Table<ProbeId, Key> probe_keys(const Unit& unit) {
  Keys source;
  Table<ProbeId, Key> keys;
  for (const ProbeId id : unit.probes.ids()) {
    const Probe& probe = unit.probes[id];
    const int reading =
        unit.letters_of(id) != 0 ? static_cast<int>(unit.predicates[probe.predicate].reading) : 0;
    keys.add(source.next(probe.kind == ProbeKind::watch
                             ? unit.watches[probe.watch].id
                             : fmt::format("{}\n{} {}\n{}", unit.functions[probe.function].name,
                                           static_cast<int>(probe.kind), reading, probe.text)));
  }
  return keys;
}

Table<MutantId, Key> mutant_keys(const Unit& unit) {
  Keys source;
  Table<MutantId, Key> keys;
  for (const Mutant& mutant : unit.mutants)
    keys.add(
        source.next(fmt::format("{}\n{}\n{}\n{}", unit.file.filename().string(),
                                unit.functions[mutant.function].name, mutant.offset, mutant.replacement)));
  return keys;
}

std::string checksum_of(std::string_view text) {
  std::string plain(without_byte_order_mark(text));
  std::erase(plain, '\r');
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(plain)), /*LowerCase=*/true);
}

Key TracedUnit::id() const {
  return llvm::xxh3_64bits(one_line(fields_of(*this)));
}

std::string TracedUnit::line() const {
  nlohmann::json json = fields_of(*this);
  json["id"] = fmt::format("{:016x}", id());
  return "U " + one_line(json) + '\n';
}

void Traces::add_unit(std::string_view text) {
  const auto json = nlohmann::json::parse(text);
  if (json.at("version") != kTraceVersion) throw InputError("it is from a later release of logicov");
  TracedUnit unit{json.at("file").get<std::string>(), json.at("directory").get<std::string>(),
                  json.at("flags"), json.at("criteria")};
  if (json.contains("loop_bound")) unit.loop_bound = json["loop_bound"].get<unsigned>();
  unit.checksum = json.at("checksum");
  units_.try_emplace(key_in(json.at("id").get<std::string>()), std::move(unit));
}

void Traces::add_event(std::string_view line) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::StringRef(line).split(words, ' ', 3);
  if (words.size() != 4 || words[2].empty() ||
      (words[2] != "." && words[2].find_first_not_of("TFtf-?") != llvm::StringRef::npos))
    throw InputError("an event is not a unit, a key, a row and a test");
  if (!units_.contains(key_in(words[0]))) throw InputError("the line of its unit is missing");
  events_[key_in(words[0])][{key_in(words[1]), words[2] == "." ? "" : words[2].str()}].insert(words[3].str());
}

void Traces::add(const std::string& name, std::string_view text) {
  // A buffer that was dumped from a target ends in zeros.
  text = text.substr(0, text.find_last_not_of('\0') + 1);
  text = without_byte_order_mark(text);
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = text.find('\n');
    const std::string_view line = llvm::StringRef(text.substr(0, end)).rtrim('\r');
    try {
      if (end == std::string_view::npos)
        throw InputError(
            "the trace is cut short in the middle of this line; was the disk or the buffer full?");
      if (line.starts_with("U ")) {
        add_unit(line.substr(2));
      } else if (line.starts_with("E ")) {
        add_event(line.substr(2));
      } else if (!line.empty()) {
        throw InputError("this is no line of a trace");
      }
    } catch (const std::runtime_error& error) {
      throw InputError(fmt::format("{}:{}: {}", name, number, error.what()));
    } catch (const nlohmann::json::exception& error) {
      throw InputError(fmt::format("{}:{}: the line of a unit is damaged: {}", name, number, error.what()));
    }
    text.remove_prefix(end + 1);
  }
}

void Traces::add(const fs::path& path) {
  std::set<fs::path> files{path};
  if (fs::is_directory(path)) {
    files.clear();
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      if (entry.path().extension() == ".trace") files.insert(entry.path());
    }
  }
  for (const fs::path& file : files) add(file.string(), contents_of(file));
}

std::map<fs::path, std::vector<const TracedUnit*>> Traces::sources() const {
  std::map<fs::path, std::vector<const TracedUnit*>> sources;
  for (const auto& [id, unit] : units_) sources[unit.file].push_back(&unit);
  return sources;
}

Given Traces::events_of(const fs::path& file, const Unit& unit) const {
  std::map<Key, ProbeId> probes;
  for (const Key key : probe_keys(unit)) probes.emplace(key, static_cast<ProbeId>(probes.size()));
  std::map<Event, std::set<std::string>> found;
  for (const auto& [id, events] : events_) {
    if (units_.at(id).file != file) continue;
    for (const auto& [event, tests] : events) {
      const auto& [key, row] = event;
      const auto probe = probes.find(key);
      if (probe == probes.end() || row.size() != unit.letters_of(probe->second)) continue;
      found[{probe->second, row}].insert(tests.begin(), tests.end());
      // To save time, a clause is not reported where its predicate is sure to be.
      if (unit.probes[probe->second].kind != ProbeKind::predicate) continue;
      const Predicate& predicate = unit.predicates[unit.probes[probe->second].predicate];
      for (ClauseIndex clause = 0; predicate.reading == Reading::evaluated && clause < row.size(); ++clause) {
        if (row[clause] != kNoValue)
          found[{predicate.clauses[clause].probe, {row[clause]}}].insert(tests.begin(), tests.end());
      }
    }
  }
  Given given;
  for (const auto& [event, tests] : found) given[event].assign(tests.begin(), tests.end());
  return given;
}

}  // namespace logicov
