#include "emit/tests/set_up.h"

#include <fmt/format.h>

#include "emit/tests/device.h"
#include "emit/tests/effects.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/stub_scripts.h"
#include "emit/tests/stub_writes.h"
#include "model/error_number.h"

namespace logicov::emit {
namespace {

/// Declares each object after those that it points to, and fills it.
class ObjectBuilder {
 public:
  explicit ObjectBuilder(const PlanExpressions& expressions)
      : expressions_(expressions), plan_(expressions.plan()), progress_(plan_.objects.size()) {}

  void build(std::size_t index) {
    const Object& object = plan_.objects[index];
    const auto& [name, storage] = expressions_.variables().object(index);
    if (progress_[index] != Progress::waiting || storage == Storage::mirror) return;
    progress_[index] = Progress::started;
    for (const Cell& cell : object.cells) {
      if (cell.value.kind == Value::Kind::object) build(cell.value.target);
    }
    const bool is_lone_pointer = !object.global && storage == Storage::single &&
                                 expressions_.unit().types[object.element].kind == TypeKind::pointer &&
                                 !object.cells.empty() && is_available(object.cells[0].value);
    progress_[index] = Progress::declared;
    if (is_lone_pointer) {
      block_.emplace_back(
          tree::Declaration{expressions_.names().declare(object.element, name),
                            expressions_.value(object.cells[0].place, object.cells[0].value)});
      return;
    }
    if (storage == Storage::literal) return;
    if (storage == Storage::handle) {
      const Unit& unit = expressions_.unit();
      const TypeId target = unit.types[*handle_type_of(unit, plan_, index)].target;
      block_.emplace_back(tree::Declaration{
          "auto* " + name,
          fmt::format("logicov::opaque_handle<{}>()", expressions_.names().declare(target))});
      return;
    }
    const std::optional<tree::Expression> initialiser = expressions_.initialiser(index);
    if (!object.global) declare(index, initialiser);
    if (initialiser) return;
    for (const Cell& cell : object.cells) {
      (is_available(cell.value) ? block_ : cycles_)
          .emplace_back(tree::Assignment{expressions_.place(index, cell.place),
                                         expressions_.value(cell.place, cell.value)});
    }
  }

  tree::Block finish() && {
    tree::append(block_, std::move(cycles_));
    return std::move(block_);
  }

 private:
  enum class Progress { waiting, started, declared };

  [[nodiscard]] bool is_available(const Value& value) const {
    return value.kind != Value::Kind::object || progress_[value.target] == Progress::declared;
  }

  void declare(std::size_t index, const std::optional<tree::Expression>& initialiser) {
    const Object& object = plan_.objects[index];
    const Names& names = expressions_.names();
    const auto& [name, storage] = expressions_.variables().object(index);
    if (storage == Storage::heap) {
      block_.emplace_back(
          names.is_for_c()
              ? tree::Declaration{"__typeof__(" + names.declare(object.element) + ")* " + name,
                                  fmt::format("logicov_allocate({}, sizeof *{})", object.count, name)}
              : tree::Declaration{"auto* " + name, fmt::format("logicov::allocate<{}>({})",
                                                               names.declare(object.element), object.count)});
      return;
    }
    const tree::Expression value = initialiser.value_or("{}");
    std::string declarator = name;
    if (storage == Storage::array) {
      const bool fits_its_text = value.starts_with('"') && object.count <= characters_of(object).size() + 1;
      declarator += fits_its_text ? "[]" : fmt::format("[{}]", object.count);
    }
    const char* alignment = is_over_aligned(expressions_.test(), index)
                                ? (names.is_for_c() ? "__attribute__((aligned(16))) " : "alignas(16) ")
                                : "";
    block_.emplace_back(
        tree::Declaration{alignment + names.declare(object.element, declarator), value, value == "{}"});
    // Empty braces need only clear a union's first member.
    if (has_inside(names.unit().types, object.element, [](const Type& type) { return type.is_union; }))
      block_.emplace_back(tree::Evaluation{fmt::format("{}({})", names.support("clear"), name)});
  }

  const PlanExpressions& expressions_;
  const Plan& plan_;
  std::vector<Progress> progress_;
  tree::Block block_;
  tree::Block cycles_;  ///< The assignments of pointers to objects that are declared later.
};

}  // namespace

tree::Block set_up_of(const PlanExpressions& expressions, Framework framework) {
  const Plan& plan = expressions.plan();
  ObjectBuilder builder(expressions);
  Word error_number = 0;
  for (std::size_t index = 0; index < plan.objects.size(); ++index) {
    const Object& object = plan.objects[index];
    if (!object.global || !is_error_number(expressions.unit().globals[*object.global])) {
      builder.build(index);
    } else if (!object.cells.empty()) {
      error_number = object.cells.front().value.bits;
    }
  }
  tree::Block block = std::move(builder).finish();

  for (const auto& [function, arguments] : device_settings(expressions))
    block.emplace_back(tree::Evaluation{fmt::format("{}({})", function, arguments)});
  for (const Script& script : plan.scripts) {
    if (is_mocked(expressions.unit(), script.stub, framework) ||
        expressions.unit().functions[script.stub].hardware != Hardware::none)
      continue;
    if (tree::StubResults results = stub_results(expressions, script); !results.values.empty())
      block.emplace_back(std::move(results));
    if (const std::string values = scanned_values(expressions, script); !values.empty())
      block.emplace_back(
          tree::Evaluation{fmt::format("stub.{}.assigns({})", expressions.names()[script.stub], values)});
    if (expressions.names().is_for_c()) {
      tree::append(block, stub_writes(expressions, script));
    } else if (tree::StubActions actions = stub_actions(expressions, script); !actions.actions.empty()) {
      block.emplace_back(std::move(actions));
    }
  }
  if (plan.failing_allocation != 0)
    block.emplace_back(tree::Evaluation{
        fmt::format("{}({})", expressions.names().support("fail_allocation"), plan.failing_allocation)});
  // Tests in C keep no log, and compare each effect as it happens.
  if (const std::optional<EffectLog>& effects = effects_of(expressions);
      effects && expressions.names().is_for_c())
    block.emplace_back(expected_effects(expressions, *effects));
  // Building the objects may change `errno`, so it is set last.
  if ((expressions.test().expected.error_number || error_number != 0) && expressions.may_name_errno())
    block.emplace_back(tree::Assignment{
        "errno", fmt::format("{}", to_signed(error_number, expressions.unit().target.int_width))});
  return block;
}

}  // namespace logicov::emit
