#include "project/test_output.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace logicov::project {

void TestOutput::read(const std::string& output) {
  // An emulator or a terminal program may put its own marks around each line.
  const llvm::Regex result("(PASS|FAIL| OK ]|FAILED  ]) ([A-Za-z0-9_]+\\.[A-Za-z0-9_]+)");
  std::string detail;
  for (const llvm::StringRef line : llvm::split(output, '\n')) {
    llvm::SmallVector<llvm::StringRef> parts;
    if (!result.match(line, &parts)) {
      if (detail.empty() && line.contains("  line "))
        detail = line.split("  line ").second.split(": ").second.str();
      continue;
    }
    if (parts[1].starts_with("FAIL")) {
      failures[parts[2].str()] = detail;
    } else {
      passed.insert(parts[2].str());
    }
    detail.clear();
  }
}

}  // namespace logicov::project
