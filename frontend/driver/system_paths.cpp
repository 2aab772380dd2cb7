#include "frontend/driver/system_paths.h"

namespace logicov::frontend {

std::string as_system_path(std::string_view real_path) {
  constexpr std::string_view kPrefix = LOGICOV_LLVM_PREFIX "/";
  constexpr std::string_view kOwnRoot = "/sysroot/usr/";
  if (!real_path.starts_with(kPrefix)) return std::string(real_path);
  const std::size_t root = real_path.find(kOwnRoot, kPrefix.size());
  return "/usr/" + std::string(real_path.substr(root != std::string_view::npos ? root + kOwnRoot.size()
                                                                               : kPrefix.size()));
}

}  // namespace logicov::frontend
