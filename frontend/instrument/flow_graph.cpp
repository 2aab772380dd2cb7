#include "frontend/instrument/flow_graph.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <llvm/ADT/StringExtras.h>
#include "frontend/driver/source_text.h"
#include "frontend/instrument/markers.h"
#include "frontend/predicates/finding.h"
#include "frontend/predicates/splitting.h"

namespace logicov::frontend {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using NodeKind = FlowGraph::Node::Kind;

bool never_completes(const Stmt& statement) {
  const auto* expression = dyn_cast<Expr>(&statement);
  const Expr* bare = expression != nullptr ? expression->IgnoreParenCasts() : nullptr;
  const auto* call = llvm::dyn_cast_or_null<clang::CallExpr>(bare);
  return llvm::isa_and_nonnull<clang::CXXThrowExpr>(bare) ||
         (call != nullptr && call->getDirectCallee() != nullptr && call->getDirectCallee()->isNoReturn());
}

bool does_something(const clang::DeclStmt& statement) {
  return llvm::any_of(statement.decls(), [](const clang::Decl* declaration) {
    const auto* variable = dyn_cast<clang::VarDecl>(declaration);
    const auto* construction =
        variable != nullptr ? llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable->getInit()) : nullptr;
    return variable != nullptr && variable->hasLocalStorage() && variable->hasInit() &&
           !variable->isConstexpr() &&
           (construction == nullptr || construction->getNumArgs() != 0 ||
            !construction->getConstructor()->isTrivial());
  });
}

/// Whether a condition that is a constant to us may be another where the code is built or called otherwise.
bool varies_with_context(const clang::ASTContext& context, const Stmt* code) {
  if (code == nullptr) return false;
  if (const auto* call = dyn_cast<clang::CallExpr>(code);
      call != nullptr && call->getDirectCallee() != nullptr &&
      llvm::StringRef(call->getDirectCallee()->getNameAsString()).ends_with("is_constant_evaluated"))
    return true;
  if (llvm::isa<clang::IntegerLiteral>(code)) {
    const llvm::StringRef macro = macro_that_gave(context, code->getBeginLoc());
    return macro == "__LINE__" || macro == "__COUNTER__";
  }
  return llvm::any_of(code->children(), [&](const Stmt* part) { return varies_with_context(context, part); });
}

/// Whether a run can jump out of an expression, or a compiler can choose a branch that we take for dead.
bool hides_edges(const Stmt* code, bool is_in_expression) {
  if (code == nullptr) return false;
  if (const auto* branch = dyn_cast<clang::IfStmt>(code); branch != nullptr && branch->isConsteval())
    return true;
  if (is_in_expression && llvm::isa<clang::GotoStmt, clang::IndirectGotoStmt, clang::BreakStmt,
                                    clang::ContinueStmt, clang::SwitchCase>(code))
    return true;
  if (const auto* assembly = dyn_cast<clang::GCCAsmStmt>(code)) return assembly->isAsmGoto();
  if (const auto* call = dyn_cast<clang::CallExpr>(code);
      call != nullptr && call->getBuiltinCallee() == clang::Builtin::BI__builtin_constant_p)
    return true;
  return llvm::any_of(code->children(), [&](const Stmt* part) {
    return hides_edges(part, is_in_expression || llvm::isa<clang::StmtExpr>(code));
  });
}

class GraphBuilder {
 public:
  GraphBuilder(Tree& tree, Unit& unit, clang::FunctionDecl& declaration, FunctionId function,
               Accesses& accesses)
      : tree_(tree),
        context_(tree.context()),
        unit_(unit),
        declaration_(declaration),
        function_(function),
        accesses_(accesses) {}

  FlowGraph build() {
    add_node(NodeKind::entry, "entry", declaration_.getLocation());
    graph_.nodes.front().is_initial = true;
    graph_.has_hidden_edges = hides_edges(declaration_.getBody(), false);
    add_points(accesses_.parameters(model("the call")));
    add(declaration_.getBody());
    for (const auto& [label, exits] : gotos_) {
      if (labels_.contains(label)) connect(exits, labels_.lookup(label));
    }
    for (const auto& [label, node] : labels_) {
      if (addressed_.contains(label)) connect(computed_gotos_, node);
    }
    if (!open_.empty() && declaration_.getReturnType()->isVoidType()) mark_end();
    merge(returns_);
    add_node(NodeKind::exit, "exit", declaration_.getBody()->getEndLoc());
    graph_.nodes.back().is_final = true;
    for (auto& [statement, points] : before_) place(statement, std::move(points));
    return std::move(graph_);
  }

 private:
  /// Edges that wait for their target.
  using Exits = std::vector<FlowGraph::Edge>;

  struct Selection {
    NodeIndex node = 0;
    bool has_default = false;
  };

  [[nodiscard]] NodeIndex last() const { return graph_.nodes.size() - 1; }
  [[nodiscard]] FlowPoint model(std::string text) const {
    return {.function = function_, .node = last(), .text = std::move(text)};
  }

  void connect(const Exits& exits, NodeIndex to) {
    for (const FlowGraph::Edge& exit : exits) graph_.edges.push_back({exit.from, to, exit.label});
  }

  Exits take() {
    is_in_block_ = false;
    return std::exchange(open_, {});
  }

  void merge(const Exits& exits) {
    open_.insert(open_.end(), exits.begin(), exits.end());
    is_in_block_ &= exits.empty();
  }

  PointId add_point(FlowPoint::Kind kind, std::string text, clang::SourceLocation place) {
    FlowPoint point = model(std::move(text));
    point.kind = kind;
    point.location = location_of(context_, place);
    return unit_.points.add(std::move(point));
  }

  void add_points(const std::vector<PointId>& points) {
    llvm::append_range(graph_.nodes.back().points, points);
  }

  PointId add_node(NodeKind kind, const std::string& text, clang::SourceLocation place) {
    graph_.nodes.push_back({kind, std::to_string(graph_.nodes.size() + 1)});
    connect(take(), last());
    open_ = {{last()}};
    is_in_block_ = kind == NodeKind::block;
    return graph_.nodes.back().point = add_point(FlowPoint::Kind::node, text, place);
  }

  void start_block(Stmt* first, const std::string& text) {
    before_[first].push_back(add_node(NodeKind::block, text, first->getBeginLoc()));
  }

  PointId add_statement_point(Stmt* statement, const std::string& text) {
    const PointId point = add_point(FlowPoint::Kind::statement, text, statement->getBeginLoc());
    before_[statement].push_back(point);
    return point;
  }

  void mark_label(const Stmt& label, Stmt* statement) {
    before_[statement].push_back(add_point(FlowPoint::Kind::landmark, "label", label.getBeginLoc()));
  }

  void mark_end() {
    auto* body = dyn_cast<clang::CompoundStmt>(declaration_.getBody());
    if (body == nullptr) return;
    const PointId point = add_point(FlowPoint::Kind::landmark, "}", body->getEndLoc());
    tree_.edit(body, [&tree = tree_, point](Stmt* same) -> Stmt* {
      return clang::CompoundStmt::Create(tree.context(), {same, tree.call(marker::kAt, index_of(point))}, {},
                                         same->getBeginLoc(), same->getEndLoc());
    });
  }

  void add_simple(Stmt* statement) {
    const std::string text = shortened(text_in(context_, statement->getSourceRange()));
    if (!is_in_block_) start_block(statement, text);
    const PointId point = add_statement_point(statement, text);
    SourceRange& range = unit_.points[point].location.range;
    const SourceRange last = location_of(context_, statement->getEndLoc()).range;
    if (last.file == range.file &&
        std::tie(last.end_line, last.end_column) > std::tie(range.end_line, range.end_column))
      std::tie(range.end_line, range.end_column) = std::tie(last.end_line, last.end_column);
    add_points({point});
    add_points(accesses_.points_in(*statement, model(text)));
    find_addressed(statement);
    if (!never_completes(*statement)) return;
    graph_.nodes.back().is_final = true;
    take();
  }

  void find_addressed(const Stmt* code) {
    if (const auto* address = llvm::dyn_cast_or_null<clang::AddrLabelExpr>(code))
      addressed_.insert(address->getLabel());
    if (code == nullptr) return;
    for (const Stmt* part : code->children()) find_addressed(part);
  }

  /// The point goes into the statement that has the condition, since a predicate's probes take its place.
  template <class Owner>
  NodeIndex add_decision(Owner& owner, const std::string& text) {
    const PointId point = add_node(NodeKind::decision, text, owner.getCond()->getBeginLoc());
    if constexpr (!std::is_same_v<Owner, clang::CXXForRangeStmt>)
      add_points(accesses_.points_in(*owner.getCond(), model(text)));
    tree_.edit(&owner, [&tree = tree_, &owner, point](Stmt* same) {
      owner.setCond(tree.sequence(tree.call(marker::kAt, index_of(point)), owner.getCond()));
      return same;
    });
    take();
    return last();
  }

  [[nodiscard]] std::string condition_text(const Expr& condition) const {
    return shortened(written_form(context_, condition).text);
  }

  /// Leaves the edge for true open, and gives the one for false. A constant makes no node.
  template <class Owner>
  Exits add_test(Owner& owner, const std::string& text) {
    const std::optional<bool> value =
        owner.getCond() != nullptr ? constant_value(context_, *owner.getCond()) : true;
    if (value) {
      graph_.has_hidden_edges |= varies_with_context(context_, owner.getCond());
      return *value ? Exits{} : take();
    }
    const NodeIndex node = add_decision(owner, text);
    open_ = {{node, 0, "true"}};
    return {{node, 0, "false"}};
  }

  /// Two edges from one decision must not have one target, so an empty branch gets a node.
  void add_branch(Stmt* branch) {
    const std::size_t nodes = graph_.nodes.size();
    add(branch);
    if (graph_.nodes.size() == nodes && !open_.empty() && !open_.front().label.empty())
      start_block(branch, "{}");
  }

  void add_if(clang::IfStmt& branch) {
    add(branch.getInit());
    if (branch.isConstexpr() || branch.isConsteval())
      return add(branch_that_runs(context_, branch) == branch.getThen() ? branch.getThen()
                                                                        : branch.getElse());
    const std::string text = condition_text(*branch.getCond());
    if (!constant_value(context_, *branch.getCond())) add_statement_point(&branch, "if (" + text + ')');
    const Exits otherwise = add_test(branch, text);
    add_branch(branch.getThen());
    const Exits after_then = take();
    open_ = otherwise;
    add(branch.getElse());
    merge(after_then);
  }

  /// `parts` adds the loop's nodes and gives the edges that leave it, but for those of `break`.
  void add_loop(Stmt& loop, Stmt* body, const std::string& text, bool may_skip,
                const std::function<Exits(const std::function<void()>&)>& parts) {
    FlowGraph::Loop shape{.start = add_statement_point(&loop, text), .may_skip = may_skip};
    const Exits outer_breaks = std::exchange(breaks_, {});
    const Exits outer_continues = std::exchange(continues_, {});
    is_in_block_ = false;
    shape.first = graph_.nodes.size();
    const Exits leaving = parts([&] {
      shape.round = add_point(FlowPoint::Kind::round, text, loop.getBeginLoc());
      before_[body].push_back(shape.round);
      add(body);
      if (graph_.nodes.size() == shape.first + (may_skip ? 1 : 0)) start_block(body, "{}");
      merge(continues_);
    });
    connect(take(), shape.first);
    shape.end = graph_.nodes.size();
    graph_.loops.push_back(shape);
    merge(leaving);
    merge(std::exchange(breaks_, outer_breaks));
    continues_ = outer_continues;
  }

  template <class Loop>
  void add_testing_loop(Loop& loop, const std::string& keyword, const std::string& text, Expr* step) {
    const bool tests = loop.getCond() != nullptr && !constant_value(context_, *loop.getCond());
    add_loop(loop, loop.getBody(), keyword + " (" + text + ')', tests, [&](const auto& add_body) {
      Exits leaving = add_test(loop, text);
      add_body();
      if (step != nullptr) add_simple(step);
      return leaving;
    });
  }

  void add_do(clang::DoStmt& loop) {
    if (constant_value(context_, *loop.getCond()) == false) {
      const Exits outer_breaks = std::exchange(breaks_, {});
      const Exits outer_continues = std::exchange(continues_, {});
      add(loop.getBody());
      merge(std::exchange(breaks_, outer_breaks));
      return merge(std::exchange(continues_, outer_continues));
    }
    const std::string text = condition_text(*loop.getCond());
    add_loop(loop, loop.getBody(), "do ... while (" + text + ')', false, [&](const auto& add_body) {
      add_body();
      return add_test(loop, text);
    });
  }

  void add_switch(clang::SwitchStmt& selection) {
    add(selection.getInit());
    const std::string text = condition_text(*selection.getCond());
    add_statement_point(&selection, "switch (" + text + ')');
    const Selection outer = std::exchange(selection_, {add_decision(selection, text)});
    const Exits outer_breaks = std::exchange(breaks_, {});
    add(selection.getBody());
    if (!selection_.has_default) merge({{selection_.node, 0, "default"}});
    merge(std::exchange(breaks_, outer_breaks));
    selection_ = outer;
  }

  void add_cases(Stmt* statement) {
    const Stmt& first = *statement;
    std::vector<std::string> labels;
    for (; auto* label = dyn_cast<clang::SwitchCase>(statement); statement = label->getSubStmt()) {
      const auto* option = dyn_cast<clang::CaseStmt>(label);
      labels.push_back(option != nullptr ? "case " + written_form(context_, *option->getLHS()).text
                                         : "default");
      selection_.has_default |= option == nullptr;
    }
    const std::string text = shortened(llvm::join(labels, ", "));
    merge({{selection_.node, 0, text}});
    start_block(statement, text);
    mark_label(first, statement);
    add(statement);
  }

  /// Edges into a handler are hidden, so it starts a part of the graph of its own.
  void add_try(clang::CXXTryStmt& attempt) {
    // The block's place must keep its type.
    for (Stmt* statement : attempt.getTryBlock()->body()) add(statement);
    for (unsigned index = 0; index < attempt.getNumHandlers(); ++index) {
      const Exits before = take();
      start_block(attempt.getHandler(index)->getHandlerBlock(), "catch");
      graph_.nodes.back().kind = NodeKind::handler;
      graph_.nodes.back().is_initial = true;
      add(attempt.getHandler(index)->getHandlerBlock());
      merge(before);
    }
  }

  bool add_jump(Stmt* statement) {
    const auto* jump = dyn_cast<clang::GotoStmt>(statement);
    Exits* exits = jump != nullptr                                 ? &gotos_[jump->getLabel()]
                   : llvm::isa<clang::IndirectGotoStmt>(statement) ? &computed_gotos_
                   : llvm::isa<clang::BreakStmt>(statement)        ? &breaks_
                   : llvm::isa<clang::ContinueStmt>(statement)     ? &continues_
                   : llvm::isa<clang::ReturnStmt>(statement)       ? &returns_
                                                                   : nullptr;
    if (exits == nullptr) return false;
    add_simple(statement);
    llvm::append_range(*exits, take());
    return true;
  }

  void add(Stmt* statement) {
    if (statement == nullptr || llvm::isa<clang::NullStmt>(statement) || add_jump(statement)) return;
    if (auto* compound = dyn_cast<clang::CompoundStmt>(statement)) {
      for (Stmt* part : compound->body()) add(part);
    } else if (auto* branch = dyn_cast<clang::IfStmt>(statement)) {
      add_if(*branch);
    } else if (auto* loop = dyn_cast<clang::WhileStmt>(statement)) {
      add_testing_loop(*loop, "while", condition_text(*loop->getCond()), nullptr);
    } else if (auto* loop = dyn_cast<clang::ForStmt>(statement)) {
      add(loop->getInit());
      add_testing_loop(*loop, "for", loop->getCond() != nullptr ? condition_text(*loop->getCond()) : ";;",
                       loop->getInc());
    } else if (auto* loop = dyn_cast<clang::CXXForRangeStmt>(statement)) {
      add(loop->getInit());
      add_testing_loop(*loop, "for", "more in " + condition_text(*loop->getRangeInit()), nullptr);
    } else if (auto* loop = dyn_cast<clang::DoStmt>(statement)) {
      add_do(*loop);
    } else if (auto* selection = dyn_cast<clang::SwitchStmt>(statement)) {
      add_switch(*selection);
    } else if (llvm::isa<clang::SwitchCase>(statement)) {
      add_cases(statement);
    } else if (auto* label = dyn_cast<clang::LabelStmt>(statement)) {
      start_block(label->getSubStmt(), std::string(label->getName()) + ':');
      mark_label(*label, label->getSubStmt());
      labels_[label->getDecl()] = last();
      add(label->getSubStmt());
    } else if (auto* attempt = dyn_cast<clang::CXXTryStmt>(statement)) {
      add_try(*attempt);
    } else if (auto* attributed = dyn_cast<clang::AttributedStmt>(statement)) {
      add(attributed->getSubStmt());
      // Nothing may come between a `musttail` and its `return`.
      if (clang::hasSpecificAttr<clang::MustTailAttr>(attributed->getAttrs())) {
        const std::vector<PointId> points = std::exchange(before_[attributed->getSubStmt()], {});
        before_.erase(attributed->getSubStmt());
        llvm::append_range(before_[attributed], points);
      }
    } else if (auto* declarations = dyn_cast<clang::DeclStmt>(statement);
               declarations == nullptr || does_something(*declarations)) {
      add_simple(statement);
    } else {
      find_addressed(statement);
    }
  }

  /// Declarations must stay in their scope, and expressions may stand where no block can.
  void place(Stmt* statement, std::vector<PointId> points) {
    tree_.edit(
        statement,
        [&tree = tree_, &function = declaration_, points = std::move(points)](Stmt* same) -> Stmt* {
          Expr* calls = nullptr;
          for (const PointId point : points) {
            Expr* call = tree.call(marker::kAt, index_of(point));
            calls = calls != nullptr ? tree.sequence(calls, call) : call;
          }
          if (auto* expression = dyn_cast<Expr>(same)) return tree.sequence(calls, expression);
          auto* declarations = dyn_cast<clang::DeclStmt>(same);
          if (declarations == nullptr)
            return clang::CompoundStmt::Create(tree.context(), {calls, same}, {}, same->getBeginLoc(),
                                               same->getEndLoc());
          std::vector<clang::Decl*> group{tree.declaration_for(calls, function)};
          llvm::append_range(group, declarations->decls());
          declarations->setDeclGroup(clang::DeclGroupRef::Create(tree.context(), group.data(), group.size()));
          return same;
        });
  }

  Tree& tree_;
  const clang::ASTContext& context_;
  Unit& unit_;
  clang::FunctionDecl& declaration_;
  FunctionId function_;
  Accesses& accesses_;
  FlowGraph graph_;
  Exits open_;
  bool is_in_block_ = false;  ///< The next statement can join the last node.
  Exits breaks_;
  Exits continues_;
  Exits returns_;
  Exits computed_gotos_;
  Selection selection_;
  llvm::MapVector<const clang::LabelDecl*, Exits> gotos_;
  llvm::MapVector<const clang::LabelDecl*, NodeIndex> labels_;
  std::set<const clang::LabelDecl*> addressed_;
  llvm::MapVector<Stmt*, std::vector<PointId>> before_;
};

}  // namespace

void add_flow_graph(Tree& tree, Unit& unit, clang::FunctionDecl& declaration, FunctionId function,
                    bool tracks_data, KnownVariables& variables) {
  if (!llvm::isa<clang::CompoundStmt, clang::CXXTryStmt>(declaration.getBody()) ||
      declaration.hasAttr<clang::NakedAttr>())
    return;
  Accesses accesses(tree, unit, declaration, tracks_data, variables);
  unit.functions[function].graph = GraphBuilder(tree, unit, declaration, function, accesses).build();
}

}  // namespace logicov::frontend
