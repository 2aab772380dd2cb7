#include "project/module_store.h"

#include "frontend/linking_cpp.h"
#include "frontend/scan.h"
#include "model/error.h"
#include "project/files.h"
#include "project/store/scan_record.h"

namespace logicov::inline model {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildText, text, is_timestamp)
}

namespace logicov::frontend {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Import, symbol, is_library, name, header, variants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkedModule::Export, reaches, is_weak, is_function)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkedModule, bitcode, imports, exports, initial, helpful, build_texts,
                                   is_cpp, has_hardware, has_file_assembly, depends_on_ndebug,
                                   differs_between_compilers)
}  // namespace logicov::frontend

namespace logicov::project {
namespace {

/// All that the code depends on, but for the files on the disk.
std::string setting_of(const frontend::Source& source) {
  return bytes_of({whole_path(source.file), source.flags, source.directory, source.target.key(),
                   source.proof_obstacle, source.real_arithmetic, source.reads_as_gcc, source.ignores_target,
                   source.is_derived_copy, source.overlays});
}

}  // namespace

ModuleStore::Entry ModuleStore::entry_in(const nlohmann::json& record) {
  return {std::make_shared<frontend::LinkedModule>(record.at(0).get<frontend::LinkedModule>()), record.at(1)};
}

nlohmann::json ModuleStore::stored_or_compiled(const frontend::Source& source) const {
  const frontend::Scan scan = frontend::scan(source);
  if (!source.overlays.empty()) return nlohmann::json::array({frontend::read_linked_module(source), scan});
  const std::string slot = "code of " + setting_of(source);
  const nlohmann::json key{scan.digest, source.file};
  std::optional<nlohmann::json> module = cache_.load(slot, key);
  if (!module) cache_.save(slot, key, module.emplace(frontend::read_linked_module(source)));
  return nlohmann::json::array({*std::move(module), scan});
}

const frontend::Scan& ModuleStore::scan_of(const frontend::Source& source) const {
  return known_.at(setting_of(source)).scan;
}

void ModuleStore::load(std::span<const frontend::Source> sources, const WorkerPool& pool) {
  std::deque<Job> jobs;
  for (const frontend::Source& source : sources) {
    const auto [position, is_new] = known_.try_emplace(setting_of(source));
    Entry& entry = position->second;
    if (!is_new) continue;
    jobs.push_back({[&](const JobContext&) { return stored_or_compiled(source); },
                    [&](const JobResult& job) {
                      if (job.kind == JobResult::Kind::done) {
                        entry = entry_in(job.result);
                      } else {
                        entry.error =
                            (job.kind == JobResult::Kind::refused ? "" : source.file.string() + ": ") +
                            job.cause;
                      }
                    }});
  }
  pool.run(jobs);
}

std::shared_ptr<const frontend::LinkedModule> ModuleStore::module_of(const frontend::Source& source) {
  if (source.reads_as_gcc) {
    frontend::Source plain = source;
    plain.reads_as_gcc = false;
    const auto known = known_.find(setting_of(plain));
    if (known != known_.end() && known->second.module && !known->second.module->differs_between_compilers)
      return known->second.module;
  }
  const std::string setting = setting_of(source);
  if (!known_.contains(setting)) known_[setting] = entry_in(stored_or_compiled(source));
  const Entry& entry = known_.at(setting);
  if (!entry.module) throw InputError(entry.error);
  return entry.module;
}

}  // namespace logicov::project
