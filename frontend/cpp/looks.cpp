#include "frontend/cpp/looks.h"

#include "frontend/cpp/calls.h"
#include "frontend/interface/spelling.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <fmt/format.h>

namespace logicov::frontend {
namespace {

constexpr std::string_view kConsole = R"(
namespace logicov {
class Console {
 public:
  explicit Console(const char* input = "") { in_.supply(input); }
  const char* printed() const { return out_.text.c_str(); }
  const char* errors() const { return errors_.text.c_str(); }

 private:
  struct Buffer : std::streambuf {
    Buffer(std::ios& its_stream) : stream(its_stream) {}
    ~Buffer() override { stream.rdbuf(earlier); }
    void supply(const char* input) { text = input; setg(&text[0], &text[0], &text[0] + text.size()); }
    int overflow(int letter) override { text += static_cast<char>(letter); return 0; }
    std::streamsize xsputn(const char* more, std::streamsize size) override { text.append(more, size); return size; }

    std::ios& stream;
    std::string text;
    std::streambuf* earlier = stream.rdbuf(this);
  };
  Buffer in_{std::cin}, out_{std::cout}, errors_{std::cerr};
};
})";

/// One that takes no arguments.
const clang::CXXMethodDecl* public_method(const clang::CXXRecordDecl& record, clang::DeclarationName name) {
  for (const clang::NamedDecl* found : record.lookup(name)) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(found);
    if (method != nullptr && method->getAccess() == clang::AS_public && method->param_empty() &&
        method->isConst())
      return method;
  }
  return nullptr;
}

clang::QualType element_of(clang::ASTContext& context, clang::QualType iterator) {
  if (iterator->isPointerType()) return iterator->getPointeeType();
  const clang::CXXRecordDecl* record = iterator->getAsCXXRecordDecl();
  const clang::CXXMethodDecl* star =
      record != nullptr && record->hasDefinition()
          ? public_method(*record, context.DeclarationNames.getCXXOperatorName(clang::OO_Star))
          : nullptr;
  return star != nullptr ? star->getReturnType().getNonReferenceType() : clang::QualType();
}

bool uses_standard_variable(clang::ASTContext& context, llvm::StringRef name) {
  const auto* space =
      context.getTranslationUnitDecl()->lookup(&context.Idents.get("std")).find_first<clang::NamespaceDecl>();
  const auto* variable =
      space != nullptr ? space->lookup(&context.Idents.get(name)).find_first<clang::VarDecl>() : nullptr;
  return variable != nullptr && variable->isReferenced();
}

}  // namespace

void add_iteration(Workbench& bench, const clang::CXXRecordDecl& record, clang::QualType type) {
  clang::ASTContext& context = bench.context;
  const clang::CXXMethodDecl* begin = public_method(record, &context.Idents.get("begin"));
  if (begin == nullptr || !bench.real.has_code(*begin) ||
      public_method(record, &context.Idents.get("end")) == nullptr)
    return;
  const std::string spelling = spelled(context, type);
  const auto add = [&](std::string_view function, clang::QualType result, bool takes_index) {
    Draft draft(bench, spelling);
    draft.call().adapter.only_checks = true;
    std::string arguments = draft.take_object(spelling, variable_for(type), true, true);
    if (takes_index) arguments += ", " + draft.take(context.IntTy, "index").value();
    draft.finish(fmt::format("logicov::{}({})", function, arguments), result);
  };
  add("count_of", context.IntTy, false);
  if (const clang::QualType element = element_of(context, begin->getReturnType()); !element.isNull())
    add("element_of", element.getUnqualifiedType(), true);
}

void add_console(Workbench& bench) {
  clang::ASTContext& context = bench.context;
  const bool reads = uses_standard_variable(context, "cin");
  const bool prints = uses_standard_variable(context, "cout");
  const bool prints_errors = uses_standard_variable(context, "cerr");
  if (!reads && !prints && !prints_errors) return;
  const std::string type = "logicov::Console";
  const clang::QualType text = context.getPointerType(context.CharTy.withConst());
  bench.harness.pieces.emplace_back(kConsole);
  for (const bool has_input : {false, true}) {
    if (has_input && !reads) break;
    Draft draft(bench, type);
    draft.call().adapter.is_constructor = draft.call().adapter.is_console = true;
    draft.finish_with_object(has_input ? '(' + draft.take(text, "input").value() + ')' : "{}", type, true);
  }
  const auto add_getter = [&](const std::string& name) {
    Draft draft(bench, type + "::" + name);
    draft.call().adapter.only_checks = true;
    draft.finish(draft.take_object(type, "console", true, true) + '.' + name + "()", text);
  };
  if (prints) add_getter("printed");
  if (prints_errors) add_getter("errors");
}

}  // namespace logicov::frontend
