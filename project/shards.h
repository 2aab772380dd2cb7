// The part of a run that one machine did, and the whole that all the parts make.
#pragma once

#include "project/pipeline.h"
#include "project/publishing.h"

namespace logicov::project {

inline constexpr const char* kShardName = "shard.cbor";

/// `stems` are those of all the units of all shards, in order, and `checksums` those of their files.
std::string shard_bytes(const RunResults& run_results, Shard shard, const std::vector<std::string>& stems,
                        const std::map<std::string, std::string>& checksums);

/// Throws `InputError` unless the folders hold each shard of one run once, and that run was on this tree.
/// The tests are formatted in the style of the `output` folder.
RunResults merge_shards(const std::vector<std::string>& folders, const std::filesystem::path& output);

}  // namespace logicov::project
