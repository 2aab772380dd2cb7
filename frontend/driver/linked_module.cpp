#include "frontend/driver/linked_module.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/GlobPattern.h>

#include "model/error.h"

namespace logicov::frontend {

bool is_named_by(const std::vector<std::string>& patterns, const std::string& symbol) {
  if (patterns.empty()) return false;
  const std::string whole = llvm::demangle(symbol);
  const std::string name = whole.substr(0, std::min(whole.find('('), whole.find("[abi:")));
  return llvm::any_of(patterns, [&](llvm::StringRef text) {
    llvm::Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(text.trim());
    if (!pattern)
      throw InputError(fmt::format("the pattern `{}`: {}", text.str(), llvm::toString(pattern.takeError())));
    return pattern->match(name);
  });
}

LinkedCode::LinkedCode(std::vector<std::shared_ptr<const LinkedModule>> modules,
                       const std::vector<std::string>& stubbed)
    : modules_(std::move(modules)) {
  for (const std::shared_ptr<const LinkedModule>& module : modules_) {
    for (const auto& [symbol, definition] : module->exports) {
      if (definition.is_function && is_named_by(stubbed, symbol)) {
        hidden_.insert(symbol);
      } else {
        definitions_.try_emplace(symbol, module.get());
      }
    }
  }
}

std::map<std::string, const Import*> LinkedCode::imports_behind(std::vector<std::string> roots) const {
  std::map<std::string, const Import*> outside;
  std::set<std::string> seen(roots.begin(), roots.end());
  const auto follow = [&](const LinkedModule& module, const std::vector<std::uint32_t>& imports) {
    for (const std::uint32_t index : imports) {
      const Import& import = module.imports[index];
      if (!defines(import.symbol)) outside.try_emplace(import.symbol, &import);
      if (seen.insert(import.symbol).second) roots.push_back(import.symbol);
    }
  };
  for (const std::shared_ptr<const LinkedModule>& module : modules_) follow(*module, module->initial);
  while (!roots.empty()) {
    const auto definition = definitions_.find(roots.back());
    roots.pop_back();
    if (definition != definitions_.end())
      follow(*definition->second, definition->second->exports.at(definition->first).reaches);
  }
  return outside;
}

}  // namespace logicov::frontend
