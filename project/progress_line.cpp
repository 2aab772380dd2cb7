#include "project/progress_line.h"

#include <fmt/format.h>
#include <llvm/Support/Process.h>

#include <cstdio>

namespace logicov::project {
namespace {

/// A line that wraps cannot be rewritten.
constexpr std::size_t kMaxColumns = 78;
constexpr const char* kErase = "\r\033[K";

}  // namespace

ProgressLine::~ProgressLine() {
  if (is_shown_) std::fputs(kErase, stderr);
}

void ProgressLine::show(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - last_shown_ < std::chrono::milliseconds(100)) return;
  last_shown_ = now;
  is_shown_ = llvm::sys::Process::StandardErrIsDisplayed();
  if (is_shown_) fmt::print(stderr, "{}{:.{}}", kErase, text, kMaxColumns);
}

}  // namespace logicov::project
