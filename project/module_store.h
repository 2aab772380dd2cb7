// The compiled code of the files that are linked with C++ units. Each is compiled once for all units and
// runs.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "frontend/driver/source.h"
#include "frontend/scan.h"
#include "project/cache.h"
#include "project/worker_pool.h"

namespace logicov::project {

class ModuleStore {
 public:
  explicit ModuleStore(Cache cache) : cache_(std::move(cache)) {}

  /// Compiles, in workers, those that are not known yet.
  void load(std::span<const frontend::Source> sources, const WorkerPool& pool);
  /// Throws `InputError` if `source` does not compile.
  std::shared_ptr<const frontend::LinkedModule> module_of(const frontend::Source& source);

  /// Of a source that `load` has compiled.
  [[nodiscard]] const frontend::Scan& scan_of(const frontend::Source& source) const;

 private:
  struct Entry {
    std::shared_ptr<const frontend::LinkedModule> module;
    frontend::Scan scan;
    std::string error;
  };

  static Entry entry_in(const nlohmann::json& record);
  [[nodiscard]] nlohmann::json stored_or_compiled(const frontend::Source& source) const;

  Cache cache_;
  std::map<std::string, Entry> known_;
};

}  // namespace logicov::project
