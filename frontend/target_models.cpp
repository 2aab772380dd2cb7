#include "frontend/target_models.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include "frontend/driver/parse.h"
#include "frontend/linking.h"
#include "model/error.h"
#include "model/probe_calls.h"

namespace logicov::frontend {
namespace embedded {
/// Each file is a form feed, its path on a line, and its text.
std::string_view model_sources();
}  // namespace embedded

namespace {

using ModelFiles = std::map<std::filesystem::path, std::string>;

ModelFiles model_files() {
  ModelFiles files;
  for (const llvm::StringRef file : llvm::drop_begin(llvm::split(embedded::model_sources(), '\f'))) {
    const auto [path, text] = file.split('\n');
    files["/logicov/models/" + path.str()] = text.str();
  }
  // Clang finds a file that is on no disk only by the very path that an `#include` gives.
  files["/logicov/models/libcpp/../libc/primitives.h"] = files.at("/logicov/models/libc/primitives.h");
  return files;
}

/// The libraries of targets with a 16-bit `int` leave out much of what these files model.
bool needs_wide_int(const std::filesystem::path& file) {
  return llvm::is_contained({"conversion", "printf", "scanf", "wide_strings"}, file.stem().string());
}

/// Whether `text` may define `symbol`. A C++ model has either the mangled name in it, or the plain one.
bool may_define(const std::string& text, const std::string& symbol) {
  if (text.find(symbol) != std::string::npos) return true;
  if (!symbol.starts_with("_Z")) return false;
  const std::string whole = llvm::demangle(symbol);
  const llvm::StringRef name = llvm::StringRef(whole).split('(').first;
  const std::size_t start = name.find_last_of(":~ ") + 1;
  return text.find(name.substr(start).split('<').first.str()) != std::string::npos;
}

class ModelAction : public clang::EmitLLVMOnlyAction {
 public:
  using EmitLLVMOnlyAction::EmitLLVMOnlyAction;

  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    put_code_beside_data(compiler.getTarget());
    return EmitLLVMOnlyAction::BeginSourceFileAction(compiler);
  }
};

class ModelCompiler {
 public:
  ModelCompiler(const Source& source, const Unit& unit) : unit_(unit) {
    source_ = {.overlays = files_,
               .flags = {"-O0", "-fno-builtin", "-fno-stack-protector", "-Xclang", "-disable-O0-optnone"},
               .target = source.target,
               .is_native = true};
    std::ranges::copy_if(source.flags, std::back_inserter(source_.flags), [](const std::string& flag) {
      return flag.starts_with("-fshort-") || flag.ends_with("signed-char") || flag.starts_with("--sysroot");
    });
  }

  /// Links the files with this extension that `users` need, and those that they need. Null if there are none.
  std::unique_ptr<llvm::Module> models_for(const std::vector<const llvm::Module*>& users,
                                           std::string_view extension) {
    std::unique_ptr<llvm::Module> models;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      std::vector<std::string> wanted;
      for (const llvm::Module* user : users) add_wanted(*user, models.get(), wanted);
      if (models) add_wanted(*models, models.get(), wanted);
      for (const auto& [path, text] : files_) {
        // Each C++ unit may come to need the run-time support, for exceptions.
        const bool is_wanted =
            path.stem() == "runtime" ||
            llvm::any_of(wanted, [&](const std::string& symbol) { return may_define(text, symbol); });
        if (path.extension() != extension || !is_wanted || !tried_.insert(path).second) continue;
        std::unique_ptr<llvm::Module> module = compile_file(path);
        if (!module) continue;
        // What is still wanted decides about the next file.
        has_grown = true;
        if (!models) {
          models = std::move(module);
        } else if (llvm::Linker::linkModules(*models, std::move(module))) {
          throw std::logic_error("the library models cannot be linked");
        }
        break;
      }
    }
    return models;
  }

 private:
  static void add_wanted(const llvm::Module& user, const llvm::Module* models,
                         std::vector<std::string>& wanted) {
    for (const llvm::GlobalValue& value : user.global_values()) {
      const llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(value.getName());
      const llvm::GlobalValue* model = models != nullptr ? models->getNamedValue(symbol) : nullptr;
      if (value.isDeclarationForLinker() && !symbol.starts_with("__logicov") &&
          (model == nullptr || model->isDeclaration()))
        wanted.push_back(symbol.str());
    }
  }

  /// Null if the target's headers lack what the file needs. Calls of its functions are then not modelled.
  std::unique_ptr<llvm::Module> compile_file(const std::filesystem::path& path) {
    if (unit_.target.int_width < 32 && needs_wide_int(path)) return nullptr;
    Source source = source_;
    source.file = path;
    source.text = files_.at(path);
    if (is_cpp(source)) {
      source.flags.insert(source.flags.end(), {"-std=gnu++17", "-D_GLIBCXX_ASSERTIONS", "-fexceptions"});
    } else {
      source.flags.insert(source.flags.end(), {"-std=gnu17", "-ffreestanding"});
      // The C models need only Clang's own headers.
      source.target.toolchain = {};
      source.target.uses_host_library = false;
    }
    ModelAction action(&context_);
    try {
      run_clang(source, action);
    } catch (const InputError&) {
      return nullptr;
    }
    return action.takeModule();
  }

  const Unit& unit_;
  ModelFiles files_ = model_files();
  Source source_;
  llvm::LLVMContext context_;
  std::set<std::filesystem::path> tried_;
};

}  // namespace

void attach_target_models(const Source& source, Compiled& compiled) {
  llvm::Module& module = *compiled.module;
  ModelCompiler compiler(source, compiled.unit);
  std::vector<const llvm::Module*> users{&module};
  std::vector<std::unique_ptr<llvm::Module>> libraries;
  if (compiled.unit.is_cpp) libraries.push_back(compiler.models_for(users, ".cc"));
  if (!libraries.empty() && libraries.front()) users.push_back(libraries.front().get());
  libraries.push_back(compiler.models_for(users, ".c"));

  llvm::NamedMDNode* attached = module.getOrInsertNamedMetadata(probe_calls::kTargetModels);
  for (const std::unique_ptr<llvm::Module>& library : libraries) {
    if (library)
      attached->addOperand(llvm::MDNode::get(module.getContext(),
                                             llvm::MDString::get(module.getContext(), bitcode_of(*library))));
  }
}

}  // namespace logicov::frontend
