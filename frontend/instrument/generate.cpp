#include "frontend/instrument/generate.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include "frontend/driver/source_text.h"
#include "frontend/driver/target.h"
#include "frontend/instrument/cast_alignment.h"
#include "frontend/instrument/compiler_choices.h"
#include "frontend/instrument/flow_graph.h"
#include "frontend/instrument/markers.h"
#include "frontend/instrument/mutation.h"
#include "frontend/instrument/obstacles.h"

#include "frontend/instrument/hardware_stubs.h"
#include "frontend/instrument/probing.h"
#include "frontend/interface/assumptions.h"
#include "frontend/interface/imports.h"
#include "frontend/predicates/bodies.h"
#include "frontend/predicates/definitions.h"
#include "frontend/predicates/initialisers.h"
#include "model/probe_calls.h"

namespace logicov::frontend {
namespace {

/// Makes Clang emit the function even if nothing calls it, or it is only an inline definition.
void force_definition(clang::ASTContext& context, clang::FunctionDecl& function) {
  function.addAttr(clang::UsedAttr::CreateImplicit(context));
  if (context.getLangOpts().CPlusPlus) return;
  for (clang::FunctionDecl* declaration : function.redecls()) declaration->setInlineSpecified(false);
}

/// Places are counted in the main file. In a native build the subjects stand in many files, so each of those
/// is the main one while its subjects are probed.
class FileOfSubject {
 public:
  FileOfSubject(const Source& source, const clang::FunctionDecl& subject)
      : sources_(subject.getASTContext().getSourceManager()), main_(sources_.getMainFileID()) {
    if (source.is_native) sources_.setMainFileID(file_of(subject));
  }
  FileOfSubject(const FileOfSubject&) = delete;
  FileOfSubject& operator=(const FileOfSubject&) = delete;
  ~FileOfSubject() { sources_.setMainFileID(main_); }

 private:
  clang::SourceManager& sources_;
  clang::FileID main_;
};

void add_other_probes(Tree& tree, const std::vector<clang::FunctionDecl*>& subjects, const Source& source,
                      Unit& unit) {
  const std::set<Probing>& probings = source.probings;
  std::vector<MutantChange> changes;
  for (std::size_t index = 0; probings.contains(Probing::mutants) && index < subjects.size(); ++index) {
    const FileOfSubject file(source, *subjects[index]);
    llvm::append_range(changes, find_changes(tree, *subjects[index], static_cast<FunctionId>(index),
                                             probings.contains(Probing::further_mutants)));
  }
  const bool tracks_data = probings.contains(Probing::data_flow);
  KnownVariables variables;
  for (std::size_t index = 0; (tracks_data || probings.contains(Probing::flow)) && index < subjects.size();
       ++index) {
    const FileOfSubject file(source, *subjects[index]);
    add_flow_graph(tree, unit, *subjects[index], static_cast<FunctionId>(index), tracks_data, variables);
  }
  add_mutants(tree, unit, changes);
}

void mark_constant_locals(clang::CodeGenerator& generator) {
  for (llvm::GlobalVariable& global : generator.GetModule()->globals()) {
    const auto* variable =
        llvm::dyn_cast_or_null<clang::VarDecl>(generator.GetDeclForMangledName(global.getName()));
    if (variable != nullptr && variable->isStaticLocal() && !global.isConstant() && !global.isThreadLocal() &&
        variable->getType().isConstant(variable->getASTContext()) && !variable->getType()->isPointerType())
      global.addAttribute(probe_calls::kConstantLocalAttribute);
  }
}

}  // namespace

void add_subjects(const Source& source, const std::vector<clang::FunctionDecl*>& subjects,
                  const std::vector<std::string>& names, Prober& prober, Unit& unit) {
  for (const clang::FunctionDecl* subject : subjects) unit.definitions.add(definition_of(*subject));
  for (clang::FunctionDecl* subject : subjects) {
    clang::ASTContext& context = subject->getASTContext();
    const FileOfSubject file(source, *subject);
    const FunctionId id = unit.functions.add({.name = names[unit.functions.size()],
                                              .location = location_of(context, subject->getLocation()),
                                              .is_defined = true,
                                              .is_subject = true,
                                              .is_static = !subject->isExternallyVisible(),
                                              .is_inline = subject->isInlined()});
    prober.find(*subject, id, source.readings);
    if (!source.is_native) force_definition(context, *subject);
  }
}

void generate(const Parsed& parsed, const Source& source, const std::vector<clang::FunctionDecl*>& subjects,
              const std::vector<std::string>& names, Compiled& compiled,
              const std::function<void(clang::CodeGenerator&)>& describe) {
  clang::CompilerInstance& compiler = parsed.compiler;
  clang::ASTContext& context = compiler.getASTContext();
  Unit& unit = compiled.unit;
  for (const clang::SourceRange range : parsed.skipped) {
    if (context.getSourceManager().isWrittenInMainFile(range.getBegin()))
      unit.skipped_lines.emplace_back(location_of(context, range.getBegin()).line,
                                      location_of(context, range.getEnd()).line);
  }
  Tree tree(context);
  Prober prober(tree, unit);
  describe_target(context, unit.target);
  const bool is_for_executors = !source.is_native && !source.is_for_verification;
  const std::vector<clang::FunctionDecl*> definitions =
      is_for_executors ? definitions_in(parsed.declarations) : std::vector<clang::FunctionDecl*>();
  HardwareMarkers hardware(tree, source,
                           source.is_derived_copy ? std::vector<clang::FunctionDecl*>() : definitions, unit);
  add_subjects(source, subjects, names, prober, unit);
  std::set<std::filesystem::path> files;
  for (const FunctionId id : unit.definitions.ids()) {
    if (!context.getLangOpts().CPlusPlus || source.readings.empty() ||
        !files.insert(source.is_native ? unit.definitions[id].file : "").second)
      continue;
    const FileOfSubject file(source, *subjects[index_of(id)]);
    for (const SharedInitialiser& initialiser : shared_initialisers_in(context, subjects))
      prober.find(initialiser, source.readings);
  }
  // What one inclusion of the file skips, another may define.
  std::erase_if(unit.skipped_lines, [&](const auto& lines) {
    return std::ranges::any_of(unit.functions, [&](const Function& function) {
      return lines.first < function.location.line && function.location.line < lines.second;
    });
  });
  add_other_probes(tree, subjects, source, unit);
  prober.place_all();
  for (clang::FunctionDecl* subject : subjects) tree.apply_edits(*subject);
  const std::vector<HardwareSite> sites = std::move(hardware).place();
  mark_compiler_choices(tree, definitions);
  std::optional<CastAlignmentGuard> cast_alignment(std::in_place, definitions);
  unit.build_texts = parsed.macros.texts;
  // `std::source_location` gives the path with no macro.
  const clang::SourceManager& sources = context.getSourceManager();
  if (context.getLangOpts().CPlusPlus20)
    unit.build_texts.insert(
        {sources.getPresumedLoc(sources.getLocForStartOfFile(sources.getMainFileID())).getFilename()});
  unit.depends_on_ndebug = parsed.macros.asks_ndebug;
  unit.depends_on_compiler = parsed.macros.asks_compiler;

  const auto llvm_context = std::make_shared<llvm::LLVMContext>();
  const std::unique_ptr<clang::CodeGenerator> generator(
      clang::CreateLLVMCodeGen(compiler.getDiagnostics(), source.file.string(),
                               &compiler.getVirtualFileSystem(), compiler.getHeaderSearchOpts(),
                               compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), *llvm_context));
  generator->Initialize(context);
  for (clang::Decl* declaration : parsed.declarations)
    generator->HandleTopLevelDecl(clang::DeclGroupRef(declaration));
  for (clang::VarDecl* variable : parsed.tentative_definitions)
    generator->CompleteTentativeDefinition(variable);
  for (clang::VarDecl* variable : parsed.instantiated_variables)
    generator->HandleCXXStaticMemberVarInstantiation(variable);
  for (clang::CXXRecordDecl* record : parsed.virtual_tables) generator->HandleVTable(record);
  for (clang::FunctionDecl* subject : subjects) {
    // Methods that are defined in their class are no top-level declarations.
    if (subject->getLexicalDeclContext()->isRecord() &&
        (!source.is_native || subject->hasAttr<clang::UsedAttr>()))
      generator->HandleTopLevelDecl(clang::DeclGroupRef(subject));
  }
  generator->HandleTranslationUnit(context);
  cast_alignment.reset();
  if (generator->GetModule() == nullptr) return;

  const std::vector<HardwareStub> stubs =
      is_for_executors ? resolve_hardware(sites, *generator->GetModule()) : std::vector<HardwareStub>();
  describe(*generator);
  add_hardware_stubs(stubs, unit);
  compiled.imports = imports_of(compiler, *generator);
  unit.has_file_assembly = !generator->GetModule()->getModuleInlineAsm().empty();
  for (const llvm::GlobalValue& value : generator->GetModule()->global_values()) {
    if (!value.hasPrivateLinkage() && (value.isDeclaration() || !value.getName().starts_with("_Z")))
      unit.plain_symbols.insert(llvm::GlobalValue::dropLLVMManglingEscape(value.getName()).str());
  }
  if (!source.is_native) mark_obstacles(parsed, source, *generator);
  if (is_for_executors && unit.is_cpp) mark_constant_locals(*generator);
  resolve_markers(unit, *generator->GetModule());
  std::unique_ptr<llvm::Module> released(generator->ReleaseModule());
  compiled.module.reset(released.release(), [llvm_context](llvm::Module* module) { delete module; });
}

std::vector<clang::FunctionDecl*> subjects_of(const Parsed& parsed) {
  const clang::SourceManager& sources = parsed.compiler.getSourceManager();
  std::vector<clang::FunctionDecl*> subjects;
  for (clang::Decl* declaration : parsed.declarations) {
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody() &&
        is_in_own_file(function->getASTContext(), sources.getExpansionLoc(function->getLocation())) &&
        !function->getName().starts_with(assumption_name(""))) {
      subjects.push_back(function);
    }
  }
  return subjects;
}

}  // namespace logicov::frontend
