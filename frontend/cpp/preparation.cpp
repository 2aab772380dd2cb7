#include "frontend/cpp/preparation.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frontend/cpp/adapters.h"
#include "frontend/cpp/builders.h"
#include "frontend/cpp/instances.h"
#include "frontend/cpp/pieces.h"
#include "model/error.h"
#include "model/text.h"

namespace logicov::frontend {
namespace {

/// Those that are not written as macros usually are, and so may clash with any name.
std::vector<std::string> unruly_macros(const clang::Preprocessor& preprocessor) {
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  std::vector<std::string> names;
  for (const auto& [identifier, history] : preprocessor.macros()) {
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(identifier);
    const llvm::StringRef name = identifier->getName();
    if (macro == nullptr || macro->isUsedForHeaderGuard() || name.starts_with("_") ||
        sources.isInSystemHeader(macro->getDefinitionLoc()) ||
        sources.isWrittenInBuiltinFile(macro->getDefinitionLoc()))
      continue;
    if (name.size() <= 2 || name != name.upper()) names.push_back(name.str());
  }
  std::ranges::sort(names);
  return names;
}

/// A class is instantiated by asking for its size, and a function by taking its address.
std::string as_class(const std::string& name) {
  return fmt::format("static_assert(sizeof({0}*) && sizeof({0}));", name);
}

std::string as_function(const std::string& name, std::size_t number) {
  return fmt::format("auto __logicov_instance{} = &{};", number, name);
}

class Preparer {
 public:
  Preparer(const Source& source, const LinkedCode& linked)
      : source_(source), linked_(linked), prepared_(unprepared(source)) {
    source_.text = prepared_.text;
  }

  PreparedCpp prepare() && {
    add_named_instances();
    add_builders();
    const std::vector<std::vector<std::string>> proposals = plan();
    if (!proposals.empty()) {
      add_best_instances(proposals);
      plan();
    }
    std::erase_if(chosen_, [&](const auto& entry) { return pieces_[entry.first].empty(); });
    if (!chosen_.empty())
      prepared_.notes.push_back(
          fmt::format("templates with no instance here are tested as `{}`; name others with --instantiate",
                      fmt::join(std::views::values(chosen_), "`, `")));
    prepared_.text += text_of_pieces(pieces_, "instance");
    return std::move(prepared_);
  }

 private:
  void add_named_instances() {
    std::vector<std::string> classes;
    for (const std::string& name : source_.instantiations) classes.push_back(as_class(name));
    const PieceErrors errors = classes.empty() ? PieceErrors{} : errors_in_pieces(source_, classes);
    for (std::size_t index = 0; index < classes.size(); ++index) {
      prepared_.text += fmt::format(
          "\n#line 1 \"--instantiate\"\n{}\n",
          errors.contains(index) ? as_function(source_.instantiations[index], index) : classes[index]);
    }
    source_.text = prepared_.text;
  }

  /// A builder for a type that this unit does not know is meant for others.
  void add_builders() {
    if (source_.builders.empty()) return;
    std::vector<std::string> types;
    for (const Builder& builder : source_.builders)
      types.push_back(fmt::format("static_assert(sizeof({}*));", builder.type));
    const PieceErrors unknown = errors_in_pieces(source_, types);
    for (std::size_t number = 0; number < types.size(); ++number) {
      const std::string declarations = declarations_for(source_.builders[number], number);
      pieces_.push_back(unknown.contains(number) ? "" : declarations);
      if (unknown.contains(number))
        prepared_.notes.push_back(fmt::format("it knows no type `{}`, so the `build` at {} is not used",
                                              source_.builders[number].type,
                                              source_.builders[number].origin));
    }
  }

  /// Gives the proposals for the templates that still have no instance.
  std::vector<std::vector<std::string>> plan() {
    std::vector<std::vector<std::string>> proposals;
    PieceErrors errors;
    parse_with_pieces(source_, pieces_, errors, [&](const Parsed& parsed) {
      clang::ASTContext& context = parsed.compiler.getASTContext();
      mark_built_types(context, source_.builders.size());
      const Inventory inventory = inventory_of(context, prepared_.own_size);
      if (!source_.tests) prepared_.harness = harness_for(context, inventory, source_, &linked_);
      prepared_.macros = unruly_macros(parsed.compiler.getPreprocessor());
      proposals = instances_for(inventory, source_.project_files ? std::span(*source_.project_files)
                                                                 : std::span<const std::filesystem::path>());
    });
    if (!errors.empty() && errors.begin()->first < source_.builders.size())
      throw InputError(fmt::format("{}: this does not compile in {}: {}",
                                   source_.builders[errors.begin()->first].origin, source_.file.string(),
                                   errors.begin()->second));
    return proposals;
  }

  /// A class all of whose members compile is better than one that merely has a size.
  void add_best_instances(const std::vector<std::vector<std::string>>& proposals) {
    std::vector<std::string> trials;
    for (const std::vector<std::string>& names : proposals) {
      for (const std::string& name : names)
        trials.insert(trials.end(), {as_class(name), fmt::format("template class {};", name),
                                     as_function(name, source_.instantiations.size() + trials.size())});
    }
    const PieceErrors errors = errors_in_pieces(source_, trials);
    for (std::size_t first = 0; const std::vector<std::string>& names : proposals) {
      const auto is_whole = [&](std::size_t at) {
        return !errors.contains(at + 2) || (!errors.contains(at) && !errors.contains(at + 1));
      };
      std::optional<std::size_t> best;
      for (std::size_t at = first; at < first + 3 * names.size(); at += 3) {
        if (best ? !is_whole(*best) && is_whole(at) : is_whole(at) || !errors.contains(at)) best = at;
      }
      if (best) {
        chosen_[pieces_.size()] = names[(*best - first) / 3];
        pieces_.push_back(trials[errors.contains(*best) ? *best + 2 : *best]);
      }
      first += 3 * names.size();
    }
  }

  Source source_;
  const LinkedCode& linked_;
  PreparedCpp prepared_;
  std::vector<std::string> pieces_;            ///< One for each builder, and then those of `chosen_`.
  std::map<std::size_t, std::string> chosen_;  ///< The instances that the user has not named, by piece.
};

}  // namespace

PreparedCpp unprepared(const Source& source) {
  const std::string text = source.text ? *source.text : contents_of(source.compiled_file());
  return {.text = text + "\n\n", .own_size = source.host.empty() ? text.size() : ~std::size_t{0}};
}

PreparedCpp prepare(const Source& source, const LinkedCode& linked) {
  return Preparer(source, linked).prepare();
}

}  // namespace logicov::frontend
