#include "emit/tests/test_body.h"

#include <fmt/format.h>

#include <algorithm>

#include "emit/tests/assertions.h"
#include "emit/tests/calls.h"
#include "emit/tests/device.h"
#include "emit/tests/effects.h"
#include "emit/tests/literals.h"
#include "emit/tests/mock_expectations.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/promises.h"
#include "emit/tests/suite_queries.h"
#include "model/error_number.h"
#include "model/stubs.h"

namespace logicov::emit {
namespace {

/// Whether a skeleton has an expected value to fill in, after any call that does not return. It is skipped
/// until that is done.
bool has_value_to_fill_in(const tree::Block& block) {
  for (auto statement = block.rbegin(); statement != block.rend(); ++statement) {
    if (std::holds_alternative<tree::ExpectedEnding>(*statement)) break;
    const auto* assertion = std::get_if<tree::Assertion>(&*statement);
    if (assertion != nullptr && assertion->expected == kFillIn) return true;
  }
  return false;
}

class BodyWriter {
 public:
  BodyWriter(const PlanExpressions& expressions, Style style)
      : expressions_(expressions),
        unit_(expressions.unit()),
        test_(expressions.test()),
        style_(style),
        expect_(expressions, style.is_skeleton, block_) {}

  tree::Block write() && {
    for (std::size_t call = 0; call < test_.plan.calls.size(); ++call) {
      write_call(call);
      if (call < test_.expected.results.size() && call + test_.checks < test_.plan.calls.size())
        tree::append(block_, promise_assertions(expressions_, call));
    }
    for (std::size_t object = 0; object < test_.expected.contents.size(); ++object) write_contents(object);
    if (asserts_effects() && !expressions_.names().is_for_c())
      block_.emplace_back(expected_effects(expressions_, *effects_of(expressions_)));
    for (const StubLog& log : test_.expected.stubs) write_stub(log);
    if (test_.expected.error_number.value_or(0) != 0 && expressions_.may_name_errno())
      expect_.equal("errno", std::to_string(*test_.expected.error_number));
    if (style_.is_skeleton && !has_value_to_fill_in(block_))
      block_.insert(block_.begin(),
                    tree::Skip{string_literal("Say what must happen here, then delete this line.")});
    return std::move(block_);
  }

 private:
  /// A skeleton has no way to leave them open.
  [[nodiscard]] bool asserts_effects() const { return test_.expected.effects && !style_.is_skeleton; }

  void write_call(std::size_t index) {
    tree::append(block_, statements_before_call(expressions_, index));
    if (index >= test_.expected.results.size()) return write_ending(index);
    const Adapter* adapter = adapter_of(unit_, test_.plan.calls[index]);
    if (adapter == nullptr) return write_plain_result(index);

    std::span<const Note> notes = test_.expected.results[index].notes;
    if (adapter->result) {
      write_form_result(index, value_in(unit_, *adapter->result, notes));
    } else if (adapter->object_type.empty()) {
      write_plain_result(index);
    } else {
      block_.emplace_back(result_declaration(expressions_, index));
      tree::append(block_, mock_expectations(expressions_, index, style_.framework));
    }
    for (std::size_t at = 0; at < adapter->arguments.size(); ++at) {
      if (!adapter->arguments[at].may_change) continue;
      expect_.form(expressions_.variables().argument(index, at),
                   value_in(unit_, *adapter->arguments[at].form, notes));
    }
  }

  void write_ending(std::size_t index) {
    using Kind = tree::ExpectedEnding::Kind;
    const Expectations& expected = test_.expected;
    tree::ExpectedEnding ending{.call = discarded_call(expressions_, index)};
    if (expected.ending == Ending::exits) {
      ending.kind = Kind::exits;
      ending.exit_status = style_.is_skeleton ? 0 : expected.exit_status;
    } else if (expected.ending == Ending::aborts) {
      ending.kind = Kind::aborts;
    } else if (expected.ending == Ending::loops) {
      ending.kind = Kind::loops;
      ending.rounds = test_.plan.rounds;
    } else {
      ending.kind = Kind::throws;
      if (expected.exit_status < std::ssize(unit_.exception_types))
        ending.exception = unit_.exception_types[expected.exit_status];
    }
    block_.emplace_back(std::move(ending));
  }

  /// The result gets a variable unless one assertion says it all.
  void write_form_result(std::size_t index, const FormValue& result) {
    const tree::Expression call = call_expression(expressions_, index);
    const bool is_promised = is_result_promised(unit_, test_.plan.calls[index]);
    if (expect_.is_one_assertion(result) && !is_promised) {
      const bool is_operator = !adapter_of(unit_, test_.plan.calls[index])->pattern.ends_with(')');
      const bool is_text = unit_.forms[result.form].kind == Form::Kind::text;
      return expect_.form(is_operator && !is_text ? '(' + call + ')' : call, result);
    }
    const std::string& name = expressions_.variables().result(index);
    block_.emplace_back(tree::Declaration{"const auto& " + name, call});
    const std::size_t size = block_.size();
    expect_.form(name, result);
    if (block_.size() == size && !is_promised)
      block_.back() = tree::Evaluation{discarded_call(expressions_, index)};
  }

  void write_plain_result(std::size_t index) {
    const CallResult& result = test_.expected.results[index];
    const TypeId type = unit_.result_of(test_.plan.calls[index].function);
    const bool is_used = is_result_used(test_.plan, index);
    const bool needs_variable = is_used || is_result_promised(unit_, test_.plan.calls[index]);
    if (!needs_variable && result.returned.empty()) {
      block_.emplace_back(tree::Evaluation{discarded_call(expressions_, index)});
      return;
    }
    const tree::Expression call = call_expression(expressions_, index);
    if (!needs_variable && unit_.types[type].is_scalar() && result.pointee.empty())
      return expect_.scalar(call, result.returned.front());

    const std::string& name = expressions_.variables().result(index);
    const Adapter* adapter = adapter_of(unit_, test_.plan.calls[index]);
    block_.emplace_back(tree::Declaration{(adapter != nullptr && adapter->gives_const ? "const " : "") +
                                              expressions_.names().declare(type, name),
                                          call});
    const bool points_to_object =
        !result.pointee.empty() ||
        (points_to_class(unit_.types, type) && result.returned.front().value.kind == Value::Kind::address);
    if (!points_to_object) {
      return expect_.places(result.returned, type, [&](const Place& place) {
        return expressions_.place_in(name, false, type, place);
      });
    }
    block_.emplace_back(tree::Assertion{.check = tree::Check::not_equal,
                                        .actual = name,
                                        .expected = expressions_.names().null(),
                                        .is_fatal = true});
    // An object that is passed to later calls is checked through what they do.
    if (is_used) return;
    const TypeId target = unit_.types[type].target;
    expect_.places(result.pointee, target,
                   [&](const Place& place) { return expressions_.place_in(name, true, target, place); });
  }

  void write_contents(std::size_t object) {
    const std::optional<GlobalId> global = test_.plan.objects[object].global;
    if (global && is_error_number(unit_.globals[*global])) return;
    expect_.places(test_.expected.contents[object], test_.plan.objects[object].element,
                   [&](const Place& place) { return expressions_.place(object, place); });
  }

  void write_stub(const StubLog& log) {
    if ((log.calls == 0 && !log.is_decisive) || is_mocked(unit_, log.stub, style_.framework)) return;
    const std::string& stub = expressions_.names()[log.stub];
    // The effects have each call, with its integers.
    const bool is_in_effects =
        asserts_effects() && effects_of(expressions_)->more == 0 && unit_.logs_calls_of(log.stub);
    const bool is_for_c = expressions_.names().is_for_c();
    if (!is_in_effects || log.calls == 0)
      expect_.equal(fmt::format("stub.{}.calls{}", stub, is_for_c ? "" : "()"), std::to_string(log.calls));
    for (const StubLog::Argument& argument : log.arguments) {
      const Type& type = unit_.types[argument.observed.place.type];
      const bool is_listed =
          argument.observed.value.kind == Value::Kind::string
              ? logged_as(unit_, log.stub, argument.parameter) != Operand::Kind::any &&
                    argument.observed.text.size() < kMaxLoggedText
              : argument.observed.value.kind == Value::Kind::number && type.is_effect_operand();
      if (is_in_effects && is_listed) continue;
      const std::string call = log.calls == 1 ? "" : fmt::format("/*call=*/{}", argument.call);
      expect_.scalar(is_for_c ? fmt::format("stub.{}.call[{}].{}", stub, argument.call,
                                            argument_names(unit_, log.stub)[argument.parameter])
                              : fmt::format("stub.{}.argument<{}>({})", stub, argument.parameter, call),
                     argument.observed);
    }
  }

  const PlanExpressions& expressions_;
  const Unit& unit_;
  const Test& test_;
  Style style_;
  tree::Block block_;
  AssertionWriter expect_;
};

}  // namespace

tree::Block body_of(const PlanExpressions& expressions, Style style) {
  return BodyWriter(expressions, style).write();
}

}  // namespace logicov::emit
