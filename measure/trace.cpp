#include "measure/trace.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CRC.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/xxhash.h>
#include <nlohmann/json.hpp>

#include "frontend/driver/flags.h"
#include "model/error.h"
#include "model/text.h"

namespace logicov::measure {
namespace {

namespace fs = std::filesystem;

/// Equal texts get different keys, by their order.
class Keys {
 public:
  Key next(const std::string& text, FunctionId scope = {}) {
    return llvm::xxh3_64bits(fmt::format("{}\n{}", text, ordinals_[{scope, text}]++));
  }

 private:
  std::map<std::pair<FunctionId, std::string>, unsigned> ordinals_;
};

/// Where a library has a macro in one build and a function in another, the two have other mutants.
std::string place_of_mutant(const Unit& unit, FunctionId function, const Location& location) {
  return fmt::format("{:x} {}:{}", unit.definitions[function].key, location.line, location.column);
}

/// What holds the probe: its function or, for an initialiser that several of them share, its place.
std::string holder_of(const Unit& unit, ProbeId id) {
  const Probe& probe = unit.probes[id];
  return unit.letters_of(id) != 0 && unit.predicates[probe.predicate].is_shared
             ? fmt::format("{}:{}", probe.location.line, probe.location.column)
         : probe.kind == ProbeKind::mark || probe.compares_runs()
             ? place_of_mutant(unit, probe.function, probe.location)
             : fmt::format("{:x}", unit.definitions[probe.function].key);
}

Key key_in(llvm::StringRef word) {
  Key key = 0;
  if (word.size() != 16 || word.getAsInteger(16, key)) throw InputError("a key is not 16 hexadecimal digits");
  return key;
}

nlohmann::json fields_of(const TracedUnit& unit) {
  nlohmann::json json{{"version", unit.version},
                      {"included", unit.included},
                      {"lines", unit.has_lines},
                      {"file", unit.file.string()},
                      {"directory", unit.directory.string()},
                      {"flags", unit.flags},
                      {"criteria", unit.criteria},
                      {"checksum", unit.checksum}};
  if (!unit.compiler.empty()) json["compiler"] = unit.compiler;
  if (unit.loop_bound) json["loop_bound"] = *unit.loop_bound;
  return json;
}

std::string one_line(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::array<std::uint8_t, sizeof(Key)> bytes_of(Key key) {
  std::array<std::uint8_t, sizeof(Key)> bytes{};
  llvm::support::endian::write64be(bytes.data(), key);
  return bytes;
}

frontend::Source source_of(const TracedUnit& unit) {
  frontend::Source source{.file = unit.file, .flags = unit.flags, .directory = unit.directory};
  if (unit.compiler.empty()) return source;
  source.is_built_by_gcc = source.reads_as_gcc = true;
  frontend::take_toolchain(unit.compiler, source);
  frontend::settle_flags(source);
  return source;
}

Table<ProbeId, Key> probe_keys(const Unit& unit, int version) {
  Keys source;
  Table<ProbeId, Key> keys;
  for (const ProbeId id : unit.probes.ids()) {
    const Probe& probe = unit.probes[id];
    const int reading =
        unit.letters_of(id) != 0 ? static_cast<int>(unit.predicates[probe.predicate].reading) : 0;
    const std::string& function = unit.functions[probe.function].name;
    const bool is_watch = probe.kind == ProbeKind::watch;
    const std::string what =
        is_watch ? unit.watches[probe.watch].id.substr(function.size())
                 : fmt::format("\n{} {}\n{}", static_cast<int>(probe.kind), reading,
                               probe.kind == ProbeKind::entry && version != 1 ? "" : probe.text);
    keys.add(version == 1 ? source.next(function + what)
                          : source.next(holder_of(unit, id) + what, probe.function));
  }
  return keys;
}

Table<MutantId, Key> mutant_keys(const Unit& unit) {
  Keys source;
  Table<MutantId, Key> keys;
  for (const Mutant& mutant : unit.mutants)
    keys.add(source.next(fmt::format("{}\n{}\n{}", place_of_mutant(unit, mutant.function, mutant.location),
                                     mutant.original, mutant.replacement),
                         mutant.function));
  return keys;
}

std::string checksum_of(std::string_view text) {
  std::string plain(without_byte_order_mark(text));
  std::erase(plain, '\r');
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(plain)), /*LowerCase=*/true);
}

std::string joint_checksum_of(const std::map<fs::path, std::string>& texts) {
  std::multiset<std::string> checksums;
  for (const auto& [file, text] : texts) checksums.insert(checksum_of(text));
  return fmt::format("{:016x}", llvm::xxh3_64bits(llvm::join(checksums, "")));
}

Key TracedUnit::id() const {
  return llvm::xxh3_64bits(one_line(fields_of(*this)));
}

std::string TracedUnit::line() const {
  nlohmann::json json = fields_of(*this);
  json["id"] = fmt::format("{:016x}", id());
  return "U " + one_line(json) + '\n';
}

Key Traces::add_unit(std::string_view text) {
  const auto json = nlohmann::json::parse(text);
  if (json.at("version") != 1 && json.at("version") != kTraceVersion)
    throw InputError("it is from a later release of logicov");
  TracedUnit unit{json.at("file").get<std::string>(), json.at("directory").get<std::string>(),
                  json.at("flags"), json.at("criteria")};
  if (json.contains("loop_bound")) unit.loop_bound = json["loop_bound"].get<unsigned>();
  unit.checksum = json.at("checksum");
  unit.version = json.at("version");
  unit.included = json.value("included", "");
  unit.has_lines = json.value("lines", false);
  unit.compiler = json.value("compiler", std::vector<std::string>());
  return units_.try_emplace(key_in(json.at("id").get<std::string>()), std::move(unit)).first->first;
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

void Traces::add_slots(std::string_view line) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(line, words);
  if (words.size() % 2 != 1) throw InputError("the list of slots is not a unit, and then keys and rows");
  std::vector<std::string>& slots = slots_[key_in(words[0])] = {};
  for (std::size_t at = 1; at < words.size(); at += 2)
    slots.push_back((words[at] + " " + words[at + 1]).str());
}

void Traces::add_bits(std::string_view line) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::StringRef(line).split(words, ' ', 4);
  std::size_t offset = 0;
  std::uint32_t crc = 0;
  std::string bytes;
  if (words.size() != 5 || words[1].size() != 4 || words[1].getAsInteger(16, offset) ||
      words[2].size() % 2 != 0 || !llvm::tryGetFromHex(words[2], bytes) || words[3].getAsInteger(16, crc) ||
      crc !=
          llvm::crc32(llvm::arrayRefFromStringRef(llvm::fromHex(words[0]) + llvm::fromHex(words[1]) + bytes)))
    throw InputError("this line was damaged on its way from the board");
  const auto slots = slots_.find(key_in(words[0]));
  if (slots == slots_.end())
    throw InputError(fmt::format(
        "these bits are from another build; name the folder with its `*{}` files too", kBuildTraceSuffix));
  run_.insert(slots->first);
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    if ((bytes[bit / 8] >> (bit % 8) & 1) == 0) continue;
    if (offset >= slots->second.size() || (8 * offset) + bit >= slots->second.size())
      throw InputError("a bit is set that the unit does not have");
    add_event(fmt::format("{} {} {}", words[0].str(), slots->second[(8 * offset) + bit], words[4].str()));
  }
}

bool Traces::add_log(const std::string& name, std::string_view text) {
  const llvm::Regex bits("B ([0-9a-f]{16} [^[:cntrl:]]*)");
  const std::size_t before = bit_lines_.size();
  for (std::size_t number = 1; const llvm::StringRef line : llvm::split(text, '\n')) {
    if (llvm::SmallVector<llvm::StringRef> parts; bits.match(line, &parts))
      bit_lines_.emplace_back(fmt::format("{}:{}", name, number), parts[1]);
    ++number;
  }
  return bit_lines_.size() != before;
}

void Traces::read_bits() {
  for (const auto& [place, line] : std::exchange(bit_lines_, {})) {
    try {
      add_bits(line);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", place, error.what()));
    }
  }
}

void Traces::add(const std::string& name, std::string_view text, bool is_of_run) {
  lists_build_ |= !is_of_run;
  // A buffer that was dumped from a target ends in zeros.
  text = text.substr(0, text.find_last_not_of('\0') + 1);
  text = without_byte_order_mark(text);
  if (!text.starts_with("U ") && add_log(name, text)) return;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = text.find('\n');
    const std::string_view line = llvm::StringRef(text.substr(0, end)).rtrim('\r');
    try {
      if (end == std::string_view::npos)
        throw InputError(
            "the trace is cut short in the middle of this line; was the disk or the buffer full?");
      if (line.starts_with("U ")) {
        if (const Key id = add_unit(line.substr(2)); is_of_run) run_.insert(id);
      } else if (line.starts_with("E ")) {
        add_event(line.substr(2));
      } else if (line.starts_with("L ")) {
        add_slots(line.substr(2));
      } else if (line.starts_with("B ")) {
        bit_lines_.emplace_back(fmt::format("{}:{}", name, number), line.substr(2));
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
  for (const fs::path& file : files)
    add(file.string(), contents_of(file), !file.string().ends_with(kBuildTraceSuffix));
}

void Traces::add(const Traces& others) {
  units_.insert(others.units_.begin(), others.units_.end());
  run_.insert(others.run_.begin(), others.run_.end());
  lists_build_ |= others.lists_build_;
  for (const auto& [id, events] : others.events_) {
    for (const auto& [event, tests] : events) events_[id][event].insert(tests.begin(), tests.end());
  }
}

Given Traces::events_of(const std::set<Key>& ids, const Unit& unit) const {
  std::map<Event, std::set<std::string>> found;
  const auto add = [&](ProbeId probe, const Row& row, const std::set<std::string>& tests) {
    if (row.size() != unit.letters_of(probe)) return;
    found[{probe, row}].insert(tests.begin(), tests.end());
    // To save time, a clause is not reported where its predicate is sure to be.
    if (unit.probes[probe].kind != ProbeKind::predicate) return;
    const Predicate& predicate = unit.predicates[unit.probes[probe].predicate];
    for (ClauseIndex clause = 0; predicate.reading == Reading::evaluated && clause < row.size(); ++clause) {
      if (row[clause] != kNoValue)
        found[{predicate.clauses[clause].probe, {row[clause]}}].insert(tests.begin(), tests.end());
    }
  };
  std::map<int, std::multimap<Key, ProbeId>> by_version;
  for (const auto& [id, events] : events_) {
    if (!ids.contains(id)) continue;
    std::multimap<Key, ProbeId>& probes = by_version[units_.at(id).version];
    if (probes.empty()) {
      for (const Key key : probe_keys(unit, units_.at(id).version))
        probes.emplace(key, static_cast<ProbeId>(probes.size()));
    }
    for (const auto& [event, tests] : events) {
      for (auto [probe, end] = probes.equal_range(event.first); probe != end; ++probe)
        add(probe->second, event.second, tests);
    }
  }
  Given given;
  for (const auto& [event, tests] : found) given[event].assign(tests.begin(), tests.end());
  return given;
}

}  // namespace logicov::measure
