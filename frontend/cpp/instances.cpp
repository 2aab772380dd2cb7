#include "frontend/cpp/instances.h"

#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include "frontend/interface/spelling.h"
#include "model/text.h"

namespace logicov::frontend {
namespace {

using llvm::dyn_cast;

constexpr std::size_t kMaxFoundInProject = 3;
constexpr std::array kPlainTypes{"int", "int*", "std::string", "std::vector<int>"};

/// The outermost template that `function` is or stands in, unless that has an instance or is a class's own.
const clang::TemplateDecl* idle_template_of(const clang::FunctionDecl& function) {
  const clang::TemplateDecl* found = function.getDescribedFunctionTemplate();
  for (const auto* record = dyn_cast<clang::CXXRecordDecl>(function.getDeclContext()); record != nullptr;
       record = dyn_cast<clang::CXXRecordDecl>(record->getDeclContext())) {
    if (llvm::isa<clang::ClassTemplatePartialSpecializationDecl>(record)) return nullptr;
    if (record->getDescribedClassTemplate() != nullptr) found = record->getDescribedClassTemplate();
  }
  if (const auto* classes = llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(found)) {
    const auto is_instance = [](const clang::ClassTemplateSpecializationDecl* one) {
      return one->hasDefinition() && !one->isExplicitSpecialization();
    };
    return llvm::any_of(classes->specializations(), is_instance) ? nullptr : found;
  }
  const auto* functions = llvm::dyn_cast_or_null<clang::FunctionTemplateDecl>(found);
  return functions != nullptr && functions->specializations().empty() && function.getIdentifier() != nullptr
             ? found
             : nullptr;
}

/// The argument lists that follow `name` in `text`.
void add_written_arguments(llvm::StringRef text, llvm::StringRef name, std::vector<std::string>& lists) {
  for (std::size_t at = 0;
       lists.size() < kMaxFoundInProject && (at = text.find(name, at)) != llvm::StringRef::npos;) {
    const bool starts_word = at == 0 || (!llvm::isAlnum(text[at - 1]) && text[at - 1] != '_');
    at += name.size();
    if (!starts_word || !text.substr(at).starts_with("<")) continue;
    int depth = 0;
    const llvm::StringRef list = text.substr(at).take_until([&](char letter) {
      depth += static_cast<int>(letter == '<') - static_cast<int>(letter == '>');
      return depth == 0 || llvm::StringRef(";{}\n\"'()/\\").contains(letter);
    });
    // Single capitals are the parameters of another template.
    if (depth == 0 && list.size() > 2 && !llvm::is_contained(lists, list.str() + '>'))
      lists.push_back(list.str() + '>');
  }
}

/// Empty if a parameter takes what has no plain value.
std::string plain_arguments(const clang::TemplateDecl& declaration, const char* type) {
  std::vector<std::string> arguments;
  const clang::TemplateParameterList& parameters = *declaration.getTemplateParameters();
  for (unsigned index = 0; index < std::max(parameters.getMinRequiredArguments(), 1U); ++index) {
    const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(parameters.getParam(index));
    if (llvm::isa<clang::TemplateTemplateParmDecl>(parameters.getParam(index))) return "";
    arguments.emplace_back(value == nullptr ? type : value->getType()->isBooleanType() ? "true" : "4");
  }
  return fmt::format("<{}>", fmt::join(arguments, ", "));
}

}  // namespace

std::vector<std::vector<std::string>> instances_for(const Inventory& inventory,
                                                    std::span<const std::filesystem::path> project_files) {
  std::vector<const clang::TemplateDecl*> templates;
  for (const clang::FunctionDecl* function : inventory.templates) {
    const clang::TemplateDecl* idle = idle_template_of(*function);
    if (idle != nullptr && is_nameable(*idle) && !llvm::is_contained(templates, idle))
      templates.push_back(idle);
  }
  std::vector<std::vector<std::string>> proposals(templates.size());
  for (const std::filesystem::path& file : templates.empty() ? project_files.first(0) : project_files) {
    const std::string text = std::filesystem::is_regular_file(file) ? contents_of(file) : "";
    for (std::size_t index = 0; index < templates.size(); ++index)
      add_written_arguments(text, templates[index]->getName(), proposals[index]);
  }
  for (std::size_t index = 0; index < templates.size(); ++index) {
    std::vector<std::string>& lists = proposals[index];
    for (const char* type : kPlainTypes) {
      const std::string list = plain_arguments(*templates[index], type);
      if (!list.empty() && !llvm::is_contained(lists, list)) lists.push_back(list);
    }
    for (std::string& list : lists) list.insert(0, spelled(*templates[index]));
  }
  return proposals;
}

}  // namespace logicov::frontend
