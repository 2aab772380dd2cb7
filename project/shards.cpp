#include "project/shards.h"

#include <fmt/format.h>

#include "measure/trace.h"
#include "model/error.h"
#include "project/cache.h"
#include "project/files.h"
#include "project/keeping/layout.h"

namespace logicov::project {
namespace {

struct StoredShard {
  std::string folder;
  Shard shard;
  nlohmann::json run;
  std::vector<emit::UnitResult> results;
  std::vector<std::string> untouched;
  std::vector<std::string> skipped;
  nlohmann::json heading;  ///< What may differ between the machines of one run.
};

/// It may not make us write outside the folder.
bool has_plain_names(const emit::UnitResult& result) {
  const auto is_plain = [](const auto& file) { return file.first.find('/') == std::string::npos; };
  return result.stem.find('/') == std::string::npos && std::ranges::all_of(result.bridge, is_plain) &&
         std::ranges::all_of(result.proofs, is_plain);
}

StoredShard read_shard(const std::string& folder) {
  const std::filesystem::path file = std::filesystem::path(folder) / kShardName;
  if (!std::filesystem::exists(file))
    throw InputError(folder + ": is not the output of `logicov generate --shard`");
  try {
    const nlohmann::json json = nlohmann::json::from_cbor(read_file(file));
    StoredShard stored{folder,
                       {json.at("number"), json.at("run").at("count")},
                       json.at("run"),
                       json.at("results"),
                       json.at("untouched"),
                       json.at("skipped"),
                       json.at("heading")};
    if (json.at("version") == 1 && std::ranges::all_of(stored.results, has_plain_names)) return stored;
    throw InputError(file.string() + ": was not written by this logicov");
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{}: is damaged ({})", file.string(), error.what()));
  }
}

}  // namespace

std::string shard_bytes(const RunResults& run_results, Shard shard, const std::vector<std::string>& stems,
                        const std::map<std::string, std::string>& checksums) {
  return bytes_of({{"version", 1},
                   {"number", shard.number},
                   {"run",
                    {{"count", shard.count},
                     {"logicov", run_results.heading.tool_version},
                     {"criteria", run_results.heading.criteria},
                     {"framework", *run_results.framework},
                     {"verified", run_results.is_verified},
                     {"since", run_results.is_since},
                     {"stems", stems},
                     {"checksums", checksums},
                     {"files", run_results.heading.files}}},
                   {"heading",
                    {{"command", run_results.heading.command},
                     {"has_traces", run_results.heading.has_traces},
                     {"left_out", run_results.heading.files_left_out},
                     {"unchanged", run_results.heading.files_unchanged}}},
                   {"results", run_results.results},
                   {"untouched", run_results.untouched},
                   {"skipped", run_results.skipped}});
}

RunResults merge_shards(const std::vector<std::string>& folders, const std::filesystem::path& output) {
  const Formatter formatter(output);
  std::map<unsigned, StoredShard> shards;
  for (const std::string& folder : folders) {
    const StoredShard stored = read_shard(folder);
    const auto [entry, is_new] = shards.try_emplace(stored.shard.number, stored);
    for (const auto& [number, other] : shards) {
      if (other.run != stored.run)
        throw InputError(
            fmt::format("{} and {} are shards of different runs: their files, criteria or versions differ",
                        other.folder, folder));
    }
    if (!is_new)
      throw InputError(
          fmt::format("{} and {} are both shard {}", entry->second.folder, folder, stored.shard.number));
  }
  const nlohmann::json run = shards.begin()->second.run;
  const unsigned count = run["count"];
  RunResults run_results{
      {run["logicov"], run["criteria"]}, run["framework"].get<emit::Framework>(), run["verified"]};
  run_results.is_since = run["since"];
  run_results.heading.files = run["files"];
  const nlohmann::json heading = shards.begin()->second.heading;
  run_results.heading.command = heading["command"];
  run_results.heading.has_traces = heading["has_traces"];
  run_results.heading.files_left_out = heading["left_out"];
  std::map<std::string, emit::UnitResult> results;
  for (unsigned number = 1; number <= count; ++number) {
    if (!shards.contains(number)) throw InputError(fmt::format("shard {}/{} is missing", number, count));
    for (emit::UnitResult& result : shards[number].results) results[result.stem] = std::move(result);
    std::ranges::copy(shards[number].untouched, std::back_inserter(run_results.untouched));
    std::ranges::copy(shards[number].skipped, std::back_inserter(run_results.skipped));
    for (const std::string file : shards[number].heading["unchanged"])
      run_results.heading.files_unchanged.push_back(file);
  }
  std::ranges::sort(run_results.heading.files_unchanged);
  std::ranges::sort(run_results.skipped);
  for (const std::string stem : run["stems"]) {
    if (!results.contains(stem)) continue;
    emit::UnitResult& result = run_results.results.emplace_back(std::move(results[stem]));
    lay_out_tests(result, formatter);
    if (!std::filesystem::exists(result.file))
      throw InputError(result.file + ": no such file; merge in the folder in which the shards were run");
  }
  for (const auto& [file, checksum] : run["checksums"].items()) {
    if (std::filesystem::exists(file) && checksum != measure::checksum_of(read_file(file)))
      throw InputError(file + ": has changed since the shards were run; run them all again");
  }
  return run_results;
}

}  // namespace logicov::project
