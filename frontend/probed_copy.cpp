#include "frontend/probed_copy.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>

#include "frontend/copy/derived_copy.h"
#include "frontend/cpp/inventory.h"
#include "frontend/instrument/generate.h"
#include "frontend/instrument/probing.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

class ProbeWriter {
 public:
  ProbeWriter(const ProbeText& text, TokenList& tokens) : text_(text), tokens_(tokens) {}

  void add_start(const clang::FunctionDecl& function, FunctionId id) {
    if (function.hasAttr<clang::NakedAttr>()) return;
    const std::size_t brace = range_of(*function.getBody()).first;
    tokens_.replace({brace, brace}, {"{" + text_.starts.at(id)});
  }

  void add_predicate(const Split& split) {
    const Predicate& predicate = split.predicate;
    if (!predicate.obstacle.empty()) return;
    const Enclosure& whole = text_.conditions.at(predicate.probe);
    const clang::Expr& root = expression_in(split.root);
    // In `a ?: b`, the condition is the result too.
    if (llvm::isa<clang::OpaqueValueExpr>(root.IgnoreParenImpCasts())) {
      const Enclosure& clause = text_.conditions.at(predicate.clauses.front().probe);
      return enclose(*llvm::cast<clang::OpaqueValueExpr>(root.IgnoreParenImpCasts())->getSourceExpr(),
                     {"__extension__({ __auto_type logicov_value = (",
                      "); " + whole.before + clause.before + "logicov_value" + clause.after + whole.after +
                          "; logicov_value; })"});
    }
    enclose(root, whole);
    for (const Split::Leaf& leaf : split.leaves)
      enclose(expression_in(leaf.slot), text_.conditions.at(predicate.clauses[leaf.clause].probe));
  }

  void enclose(const clang::Expr& expression, const Enclosure& enclosure) {
    const TokenList::Range range = range_of(expression);
    tokens_.replace(range, {enclosure.before, range, enclosure.after});
  }

 private:
  [[nodiscard]] TokenList::Range range_of(const clang::Stmt& code) const {
    const std::optional<TokenList::Range> range = tokens_.range_of(code.getSourceRange());
    if (!range) throw InputError("a condition has no text of its own");
    return *range;
  }

  const ProbeText& text_;
  TokenList& tokens_;
};

}  // namespace

std::string probed_copy_of(Source source, const std::function<ProbeText(const NativeCompilation&)>& write) {
  source.is_native = true;
  TokenList tokens;
  std::string copy;
  const auto use = [&](const Parsed& parsed) {
    NativeCompilation compilation{{.unit = source.blank_unit()}};
    const std::vector<clang::FunctionDecl*> subjects =
        native_subjects(parsed, NativeScope::included, compilation);
    Tree tree(parsed.compiler.getASTContext());
    Prober prober(tree, compilation.unit);
    add_subjects(source, subjects, distinct_names(subjects), prober, compilation.unit);

    const ProbeText text = write(compilation);
    ProbeWriter writer(text, tokens);
    for (const FunctionId id : compilation.unit.functions.ids())
      writer.add_start(*subjects[index_of(id)], id);
    // A selector may be a predicate too, and must then hold it.
    for (std::size_t index = 0; const clang::SwitchStmt* statement : prober.switches())
      writer.enclose(*statement->getCond(), text.selectors.at(index++));
    for (const Split& split : prober.splits()) writer.add_predicate(split);
    copy = preamble_of(parsed, source.target, tokens, false) + "# 1 \"<logicov>\" 3\n" + text.prelude +
           tokens.print(parsed.compiler.getSourceManager());
  };
  parse(source, use, [&](clang::Preprocessor& preprocessor) { tokens.watch(preprocessor, source.target); });
  return copy;
}

}  // namespace logicov::frontend
