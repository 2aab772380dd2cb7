#include "frontend/cpp/cpp_interface.h"

#include <clang/AST/GlobalDecl.h>
#include <fmt/format.h>

#include "frontend/cpp/form_code.h"
#include "frontend/cpp/inventory.h"
#include "frontend/interface/assumptions.h"
#include "frontend/interface/imports.h"
#include "frontend/interface/interface_reader.h"
#include "frontend/interface/spelling.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

using clang::FunctionDecl;
using llvm::dyn_cast;

/// The variant of a constructor or destructor that has its body.
clang::GlobalDecl variant_of(const FunctionDecl& function) {
  if (const auto* destructor = dyn_cast<clang::CXXDestructorDecl>(&function))
    return {destructor, clang::Dtor_Base};
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function);
  if (constructor == nullptr) return &function;
  const bool has_two_bodies = constructor->getParent()->getNumVBases() != 0 || constructor->isVariadic() ||
                              constructor->isDelegatingConstructor();
  return {constructor, has_two_bodies && !constructor->getParent()->isAbstract() ? clang::Ctor_Complete
                                                                                 : clang::Ctor_Base};
}

class Reader {
 public:
  Reader(clang::ASTContext& context, clang::CodeGenerator& generator, const Harness& harness,
         const LinkedCode& linked, Unit& unit)
      : context_(context),
        generator_(generator),
        module_(*generator.GetModule()),
        harness_(harness),
        linked_(linked),
        unit_(unit),
        reader_(context, generator, unit) {}

  void read(const std::vector<FunctionDecl*>& subjects) {
    for (std::size_t index = 0; index < subjects.size(); ++index) {
      const auto id = static_cast<FunctionId>(index);
      const std::string key = key_of(*subjects[index]);
      subjects_.emplace(key, id);
      unit_.functions[id].symbol = body_symbol(generator_, *subjects[index]);
      if (const auto obstacle = harness_.obstacles.find(key); obstacle != harness_.obstacles.end())
        unit_.functions[id].obstacle = obstacle->second;
      unit_.defines_main |= subjects[index]->isMain();
      reader_.types().note_casts(subjects[index]->getBody());
      add_assumption(id, *subjects[index]);
    }
    add_forms();
    add_adapters();
    add_stand_ins();
    add_externals();
    unit_.exception_types = harness_.exception_types;
    unit_.mocks = harness_.mocks;
    add_contracts(harness_.checks, generator_, subjects, key_of, unit_);
    unit_.handles_failed_new = harness_.handles_failed_new;
    unit_.constants = kept(harness_.constants);
    unit_.library_headers = kept(harness_.library_headers);
    mark_handles();
  }

 private:
  [[nodiscard]] std::vector<std::string> kept(const std::map<std::size_t, std::string>& by_piece) const {
    std::vector<std::string> texts;
    for (const auto& [piece, text] : by_piece) {
      if (!harness_.errors.contains(piece) && !llvm::is_contained(texts, text)) texts.push_back(text);
    }
    return texts;
  }

  /// A test takes a handle from the call that gives it out, and never makes one up. Linked code may look into
  /// any type that the unit only declares.
  void mark_handles() {
    std::set<TypeId> given;
    std::set<TypeId> copied;
    for (const Type& type : unit_.types) {
      copied.insert(type.parameters.begin(), type.parameters.end());
      if (type.kind != TypeKind::pointer) copied.insert(type.target);
      for (const Field& field : type.fields) copied.insert(field.type);
    }
    for (const Global& global : unit_.globals) copied.insert(global.type);
    for (const FunctionId id : unit_.functions.ids()) {
      const Type* result = unit_.functions[id].adapter ? &unit_.types[unit_.result_of(id)] : nullptr;
      if (result != nullptr && result->kind == TypeKind::pointer && !result->target_is_const)
        given.insert(result->target);
    }
    for (const TypeId id : unit_.types.ids()) {
      Type& type = unit_.types[id];
      const bool is_declared = type.kind == TypeKind::opaque && type.size == 0 && !type.name.starts_with('_');
      const bool is_empty = type.kind == TypeKind::record && type.fields.empty() && !type.is_mirror;
      if (!type.name.empty() && !copied.contains(id) &&
          (given.contains(id) ? is_declared || is_empty : is_declared && !linked_.modules().empty()))
        type = {.kind = TypeKind::record, .name = type.name, .size = 1, .is_class = true, .is_handle = true};
    }
  }

  /// Nothing if its piece was left out.
  std::optional<FunctionId> add_function(std::string_view prefix, std::size_t index,
                                         const std::string& name) {
    const llvm::Function* function = module_.getFunction(fmt::format("{}{}", prefix, index));
    if (function == nullptr) return std::nullopt;
    Function described =
        reader_.describe(*reader_.declaration_of<FunctionDecl>(*function), function->getName());
    described.name = name;
    described.is_defined = !function->isDeclaration();
    return unit_.functions.add(std::move(described));
  }

  void add_assumption(FunctionId id, const FunctionDecl& subject) {
    const auto number = harness_.assumptions.find(key_of(subject));
    if (number == harness_.assumptions.end()) return;
    const std::optional<FunctionId> assumption =
        add_function(assumption_name(""), number->second, "assumption");
    Function& function = unit_.functions[id];
    if (!assumption)
      throw InputError(fmt::format(
          "{}:{}: an assumption cannot be applied to `{}`, because a test cannot name its parameters' types",
          unit_.file.string(), function.location.line, function.name));
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&subject);
    function.assumption = assumption;
    function.is_method = method != nullptr && method->isImplicitObjectMemberFunction();
  }

  void add_forms() {
    unit_.forms = harness_.forms;
    for (const FormId id : unit_.forms.ids()) {
      const auto* mirror = context_.getTranslationUnitDecl()
                               ->lookup(&context_.Idents.get(mirror_name(id)))
                               .find_first<clang::TypeDecl>();
      if (mirror != nullptr) unit_.forms[id].mirror = reader_.types().read(context_.getTypeDeclType(mirror));
    }
    // Stored plans name these types, and the number of a form changes with any edit of the source.
    for (Type& type : unit_.types) {
      std::size_t number = 0;
      if (llvm::StringRef name = type.name;
          name.consume_front(kMirrorPrefix) && !name.getAsInteger(10, number))
        type.name = fmt::format("<{}>", unit_.forms[static_cast<FormId>(number)].type);
    }
  }

  void add_adapters() {
    std::vector<std::optional<FunctionId>> ids;
    for (const Harness::Call& call : harness_.calls) {
      const bool is_usable = !call.destroyer || ids[*call.destroyer];
      ids.push_back(is_usable ? add_function(kAdapterPrefix, ids.size(), call.name) : std::nullopt);
      if (!ids.back()) note_error(call);
      if (!ids.back() || call.adapter.pattern.empty()) continue;
      Function& function = unit_.functions[*ids.back()];
      function.is_static = call.is_static;
      for (std::size_t index = 0; index < call.parameters.size(); ++index)
        function.parameters[index].name = call.parameters[index];
      name_callbacks(function.parameters);
      Adapter& adapter = function.adapter.emplace(call.adapter);
      if (call.destroyer) adapter.destroyer = ids[*call.destroyer];
      if (const auto subject = subjects_.find(call.subject); subject != subjects_.end())
        adapter.subject = subject->second;
    }
  }

  /// Tells the subject of `call` why its adapter is missing, if Clang has refused that.
  void note_error(const Harness::Call& call) {
    const auto subject = subjects_.find(call.subject);
    const auto error = harness_.errors.find(call.piece);
    if (subject != subjects_.end() && error != harness_.errors.end() &&
        unit_.functions[subject->second].obstacle.empty())
      unit_.functions[subject->second].obstacle =
          "the call that a test would make does not compile: " + error->second;
  }

  void name_callbacks(const std::vector<Parameter>& parameters) {
    for (const Parameter& parameter : parameters) {
      for (Function& callback : unit_.functions) {
        if (callback.is_callback && callback.name.starts_with("__logicov") &&
            is_function_pointer(unit_.types, parameter.type) &&
            callback.type == unit_.types[parameter.type].target)
          callback.name = parameter.name;
      }
    }
  }

  void add_stand_ins() {
    for (std::size_t index = 0; index < harness_.stubs.size(); ++index) {
      const auto& [stand_in, name, piece] = harness_.stubs[index];
      const std::optional<FunctionId> stub =
          piece && harness_.errors.contains(*piece) ? std::nullopt : add_function(kStubPrefix, index, name);
      if (!stub) continue;
      std::vector<StandIn>& all = unit_.stand_ins;
      all.emplace_back(stand_in).stub = *stub;
      const std::size_t count = stand_in.side_effects.size();
      for (std::size_t effect = 0; effect < count; ++effect)
        all.back().side_effects[effect].stub = all.at(all.size() - 1 - count + effect).stub;
    }
  }

  /// What C could declare gets a stub as it does there.
  void add_externals() {
    for (const llvm::Function& function : module_.functions()) {
      if (!function.isDeclaration() || function.isIntrinsic() || function.getName().contains("__logicov") ||
          linked_.defines(symbol_of(function.getName())))
        continue;
      const auto* declaration = reader_.declaration_of<FunctionDecl>(function);
      if (declaration != nullptr && has_c_symbol(*declaration) && is_plain(declaration->getType()) &&
          !function.getName().starts_with("__cxa")) {
        const FunctionId id =
            unit_.functions.add(reader_.describe(*declaration->getMostRecentDecl(), function.getName()));
        unit_.functions[id].is_defined = false;
      } else {
        add_unresolved(function);
      }
    }
    reader_.add_error_number();
    for (const llvm::GlobalVariable& global : module_.globals()) {
      if (global.getName().contains("__logicov_instance")) continue;
      const auto* variable = reader_.declaration_of<clang::VarDecl>(global);
      const bool is_linked = global.isDeclaration() && linked_.defines(symbol_of(global.getName()));
      if (variable != nullptr && is_nameable(*variable) && is_plain(variable->getType()) &&
          !is_standard_symbol(global.getName()) && !global.hasAvailableExternallyLinkage() &&
          (!variable->getType().isConstant(context_) || (global.isConstant() && !global.isDeclaration()))) {
        Global& added = reader_.add_global(*variable->getMostRecentDecl(), global);
        added.name = spelled(*variable);
        added.is_defined |= is_linked;
      } else if (global.isDeclaration() && !is_linked) {
        add_unresolved(global);
      }
    }
  }

  void add_unresolved(const llvm::GlobalValue& value) {
    if (may_be_missing({symbol_of(value.getName())})) unit_.unresolved.push_back(symbol_of(value.getName()));
  }

  clang::ASTContext& context_;
  clang::CodeGenerator& generator_;
  const llvm::Module& module_;
  const Harness& harness_;
  const LinkedCode& linked_;
  Unit& unit_;
  InterfaceReader reader_;
  std::map<std::string, FunctionId> subjects_;
};

}  // namespace

void read_cpp_interface(clang::ASTContext& context, clang::CodeGenerator& generator,
                        const std::vector<FunctionDecl*>& subjects, const Harness& harness,
                        const LinkedCode& linked, Unit& unit) {
  Reader(context, generator, harness, linked, unit).read(subjects);
}

std::string body_symbol(clang::CodeGenerator& generator, const FunctionDecl& function) {
  return symbol_of(generator.GetMangledName(variant_of(function)));
}

}  // namespace logicov::frontend
