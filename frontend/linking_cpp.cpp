#include "frontend/linking_cpp.h"

#include <fmt/format.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include "frontend/compile.h"
#include "frontend/cpp/compile_cpp.h"
#include "frontend/driver/parse.h"
#include "frontend/interface/imports.h"
#include "frontend/interface/interface_reader.h"
#include "frontend/linking.h"
#include "frontend/scan.h"
#include "model/error.h"
#include "model/probe_calls.h"

namespace logicov::frontend {
namespace {

using llvm::GlobalValue;
using GlobalValues = std::vector<const GlobalValue*>;

constexpr llvm::StringLiteral kInitialisers = "llvm.global_ctors";

/// Which functions and variables each one refers to.
class References {
 public:
  llvm::DenseSet<const GlobalValue*> reached_from(GlobalValues open) {
    llvm::DenseSet<const GlobalValue*> reached(open.begin(), open.end());
    while (!open.empty()) {
      const GlobalValue* next = open.back();
      open.pop_back();
      for (const GlobalValue* used : used_by(*next)) {
        if (reached.insert(used).second) open.push_back(used);
      }
    }
    return reached;
  }

 private:
  static void add_operands(const llvm::User& user, GlobalValues& used) {
    for (const llvm::Value* operand : user.operands()) {
      if (const auto* global = llvm::dyn_cast_or_null<GlobalValue>(operand)) {
        used.push_back(global);
      } else if (const auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand)) {
        add_operands(*constant, used);
      }
    }
  }

  const GlobalValues& used_by(const GlobalValue& value) {
    const auto [entry, is_new] = known_.try_emplace(&value);
    if (!is_new) return entry->second;
    add_operands(value, entry->second);
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&value)) {
      for (const llvm::Instruction& instruction : llvm::instructions(*function))
        add_operands(instruction, entry->second);
    }
    return entry->second;
  }

  std::map<const GlobalValue*, GlobalValues> known_;
};

bool is_exported(const GlobalValue& value) {
  return !value.isDeclarationForLinker() && !value.hasLocalLinkage() && !value.hasLinkOnceLinkage() &&
         !value.hasAppendingLinkage() && value.getName() != "main";
}

void add_exports(const llvm::Module& code, LinkedModule& module) {
  std::map<std::string, std::uint32_t> numbers;
  for (const Import& import : module.imports) numbers.emplace(import.symbol, numbers.size());
  References references;
  const auto imports_from = [&](const GlobalValue* root) {
    std::vector<std::uint32_t> imports;
    for (const GlobalValue* value : references.reached_from({root})) {
      const auto number = value->isDeclaration() ? numbers.find(symbol_of(value->getName())) : numbers.end();
      if (number != numbers.end()) imports.push_back(number->second);
    }
    std::ranges::sort(imports);
    return imports;
  };
  for (const GlobalValue& value : code.global_values()) {
    if (is_exported(value))
      module.exports[symbol_of(value.getName())] = {imports_from(&value), !value.hasExternalLinkage(),
                                                    llvm::isa<llvm::Function>(value)};
  }
  if (const GlobalValue* initialisers = code.getNamedValue(kInitialisers))
    module.initial = imports_from(initialisers);
}

class CppLinker {
 public:
  CppLinker(const Source& source, const LinkedCode& code, Compiled& compiled)
      : source_(source), code_(code), unit_(compiled.unit), host_(*compiled.module) {}

  void link() {
    for (const GlobalValue& value : host_.global_values()) {
      if (!value.isDeclarationForLinker()) own_.insert(value.getName().str());
    }
    const llvm::GlobalVariable* list = host_.getNamedGlobal(kInitialisers);
    const unsigned own_initialisers = list != nullptr ? list->getInitializer()->getNumOperands() : 0;
    for (std::size_t index = 0; index < source_.linked.size(); ++index)
      add(source_.linked[index], *code_.modules()[index]);
    initialise_unit_last(own_initialisers);
    drop_unreached();
  }

 private:
  [[nodiscard]] bool has_stub(const std::string& symbol) const {
    return llvm::any_of(unit_.functions,
                        [&](const Function& one) { return one.symbol == symbol && !one.is_defined; }) ||
           llvm::any_of(unit_.globals,
                        [&](const Global& one) { return one.symbol == symbol && !one.is_defined; });
  }

  void add(LinkedFile file, const LinkedModule& module) {
    file.is_cpp = module.is_cpp;
    for (const Import& import : module.imports) {
      file.imports.push_back(import.symbol);
      if (!may_be_missing(import) || has_stub(import.symbol) || code_.defines(import.symbol)) continue;
      file.unresolved.push_back(import.symbol);
      llvm::copy_if(import.variants, std::back_inserter(file.unresolved), [&](const std::string& one) {
        return one != import.symbol && !module.exports.contains(one);
      });
    }
    unit_.build_texts.insert(module.build_texts.begin(), module.build_texts.end());
    unit_.has_file_assembly |= module.has_file_assembly;
    unit_.depends_on_ndebug |= module.depends_on_ndebug && !file.is_guessed;
    unit_.depends_on_compiler |= module.differs_between_compilers;
    if (module.has_hardware) {
      Source own = source_.linked_source(file);
      std::vector<std::string> unused;
      add_hardware_of((module.is_cpp ? compile_cpp_alone(own, unused) : compile_alone(own)).unit, unit_);
    }

    auto code = llvm::cantFail(llvm::parseBitcodeFile({module.bitcode, "linked"}, host_.getContext()));
    // Flags such as `-fPIC` leave marks that the linker would hold against each other.
    if (llvm::NamedMDNode* flags = code->getModuleFlagsMetadata()) flags->eraseFromParent();
    for (const char* name : {"llvm.used", "llvm.compiler.used"}) {
      if (llvm::GlobalVariable* kept = code->getNamedGlobal(name)) kept->eraseFromParent();
    }
    for (GlobalValue& value : code->global_values()) adapt(value, file);
    unit_.linked.push_back(std::move(file));
    if (llvm::Linker::linkModules(host_, std::move(code)))
      throw std::logic_error("two modules cannot be linked");
  }

  void adapt(GlobalValue& value, LinkedFile& file) {
    if (value.getName() == "main") value.setLinkage(GlobalValue::InternalLinkage);
    if (value.hasLocalLinkage()) value.setName(value.getName() + ".linked");
    if (!is_exported(value)) return;
    const std::string symbol = symbol_of(value.getName());
    if (has_stub(symbol) && !symbol.starts_with("_Z")) {
      file.hidden.push_back(symbol);
      value.setName("logicov_real_" + symbol);
      return;
    }
    const GlobalValue* earlier = host_.getNamedValue(value.getName());
    if (earlier != nullptr && !earlier->isDeclarationForLinker() && earlier->hasExternalLinkage() &&
        value.hasExternalLinkage()) {
      // A stand-in for a class's first virtual function brings the class's tables with it.
      if (!own_.contains(symbol) || (!code_.hides(symbol) && !symbol.starts_with("_ZT")))
        throw InputError(fmt::format("{} cannot be linked with {}: `{}` would be defined twice",
                                     file.file.string(), unit_.file.string(), llvm::demangle(symbol)));
      file.hidden.push_back(symbol);
      value.setLinkage(GlobalValue::LinkOnceODRLinkage);
      return;
    }
    auto* function = llvm::dyn_cast<llvm::Function>(&value);
    if (code_.hides(symbol) && function != nullptr && !function->use_empty())
      unit_.notes.push_back(fmt::format(
          "`{}` keeps its real code, since this file does not declare it or no stub can make its result",
          llvm::demangle(symbol)));
    if (!file.is_guessed) return;
    if (function != nullptr) {
      function->addFnAttr(
          probe_calls::kNoProofAttribute,
          fmt::format("the code of {}, unless --link or --real names it", file.file.filename().string()));
    } else if (value.hasExternalLinkage()) {
      value.setLinkage(GlobalValue::WeakAnyLinkage);
    }
  }

  /// The test program is linked in that order, so that its tests start from what the other files leave.
  void initialise_unit_last(unsigned own) {
    llvm::GlobalVariable* list = host_.getNamedGlobal(kInitialisers);
    if (list == nullptr) return;
    std::vector<llvm::Constant*> entries;
    for (llvm::Value* entry : list->getInitializer()->operands())
      entries.push_back(llvm::cast<llvm::Constant>(entry));
    std::rotate(entries.begin(), entries.begin() + own, entries.end());
    list->setInitializer(
        llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(list->getValueType()), entries));
  }

  void drop_unreached() {
    GlobalValues roots;
    for (const GlobalValue& value : host_.global_values()) {
      if (own_.contains(value.getName().str()) || value.hasAppendingLinkage()) roots.push_back(&value);
    }
    const auto keep = [&](const auto& items) {
      for (const auto& item : items) {
        if (const GlobalValue* value = host_.getNamedValue(item.symbol)) roots.push_back(value);
      }
    };
    keep(unit_.functions);
    keep(unit_.globals);
    const llvm::DenseSet<const GlobalValue*> reached = References().reached_from(roots);
    std::vector<GlobalValue*> idle;
    for (GlobalValue& value : host_.global_values()) {
      if (!reached.contains(&value)) idle.push_back(&value);
    }
    for (GlobalValue* value : idle) {
      if (auto* function = llvm::dyn_cast<llvm::Function>(value)) function->deleteBody();
      if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value)) variable->setInitializer(nullptr);
      if (auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(value)) alias->dropAllReferences();
    }
    for (GlobalValue* value : idle) {
      value->removeDeadConstantUsers();
      value->eraseFromParent();
    }
  }

  const Source& source_;
  const LinkedCode& code_;
  Unit& unit_;
  llvm::Module& host_;
  std::set<std::string> own_;  ///< What the unit and its harness define.
};

}  // namespace

LinkedModule read_linked_module(const Source& source) {
  require_file(source);
  LinkedModule module{.is_cpp = is_cpp(source)};
  const Compiled compiled = module.is_cpp ? compile_cpp_alone(source, module.helpful) : compile_alone(source);
  const Unit& unit = compiled.unit;
  module.bitcode = bitcode_of(*compiled.module);
  module.imports = compiled.imports;
  module.build_texts = unit.build_texts;
  module.has_hardware =
      llvm::any_of(unit.functions, [](const Function& one) { return one.hardware != Hardware::none; });
  module.has_file_assembly = unit.has_file_assembly;
  module.depends_on_ndebug = unit.depends_on_ndebug;
  module.differs_between_compilers =
      unit.depends_on_compiler && (source.reads_as_gcc || differs_between_compilers(source));
  add_exports(*compiled.module, module);
  return module;
}

LinkedCode linked_code_of(const Source& source) {
  std::vector<std::shared_ptr<const LinkedModule>> modules;
  for (const LinkedFile& file : source.linked) {
    const Source own = source.linked_source(file);
    modules.push_back(source.module_of ? source.module_of(own)
                                       : std::make_shared<LinkedModule>(read_linked_module(own)));
  }
  return {std::move(modules), source.stubbed};
}

void link_cpp(const Source& source, const LinkedCode& code, Compiled& compiled) {
  if (!source.linked.empty()) CppLinker(source, code, compiled).link();
  // Another compiler may refer to other variants of what is missing.
  std::vector<std::string>& unresolved = compiled.unit.unresolved;
  for (const Import& import : compiled.imports) {
    if (!llvm::is_contained(unresolved, import.symbol)) continue;
    for (const std::string& variant : import.variants) {
      const GlobalValue* known = compiled.module->getNamedValue(variant);
      if (known == nullptr && !llvm::is_contained(unresolved, variant)) unresolved.push_back(variant);
    }
  }
}

}  // namespace logicov::frontend
