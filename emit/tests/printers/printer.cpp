#include "emit/tests/printers/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

namespace logicov::emit {
namespace {

std::string braced(const Printer& printer, const tree::Block& block) {
  std::string text = "{";
  for (const tree::Statement& statement : block) {
    // A comment lasts until the end of its line.
    text += ' ' + printer.print(statement) + (std::holds_alternative<tree::Comment>(statement) ? "\n" : "");
  }
  return text + " }";
}

struct StatementVisitor {
  const Printer& printer;

  std::string operator()(const tree::Comment& comment) const {
    return comment.text.empty() ? "//" : "// " + comment.text;
  }
  std::string operator()(const tree::Declaration& declaration) const {
    return printer.declaration(declaration) + ';';
  }
  std::string operator()(const tree::Assignment& assignment) const {
    return fmt::format("{} = {};", assignment.target, assignment.value);
  }
  std::string operator()(const tree::Evaluation& evaluation) const { return evaluation.expression + ';'; }
  std::string operator()(const tree::Loop& loop) const {
    return fmt::format("for (int {0} = 0; {0} < {1}; ++{0}) {2}", loop.counter, loop.times,
                       loop.body.size() == 1 ? printer.print(loop.body.front()) : braced(printer, loop.body));
  }
  std::string operator()(const tree::StubResults& results) const { return printer.results(results) + ';'; }
  std::string operator()(const tree::StubActions& actions) const {
    return fmt::format("stub.{}.does({});", actions.stub, printer.script(actions));
  }
  std::string operator()(const tree::Assertion& assertion) const {
    return printer.assertion(assertion) + ';';
  }
  std::string operator()(const tree::ExpectedEnding& ending) const { return printer.ending(ending) + ';'; }
  std::string operator()(const tree::ExpectedEffects& expected) const {
    return printer.effects(expected) + ';';
  }
  std::string operator()(const tree::MockExpectation& expectation) const {
    return printer.mock_expectation(expectation) + ';';
  }
  std::string operator()(const tree::MockLeak& leak) const { return printer.mock_leak(leak) + ';'; }
  std::string operator()(const tree::Skip& skip) const { return printer.skip(skip) + ';'; }
};

}  // namespace

std::vector<std::string> of_all_frameworks(std::vector<std::string> FrameworkTraits::* list) {
  std::vector<std::string> all;
  for (const auto& [name, framework] : frameworks())
    std::ranges::copy(printer_for(framework).traits().*list, std::back_inserter(all));
  return all;
}

std::string Printer::print(const tree::Statement& statement) const {
  return std::visit(StatementVisitor{*this}, statement);
}

std::string Printer::script(const tree::StubResults& results) {
  return fmt::format("{{{}}}", fmt::join(results.values, ", "));
}

std::string Printer::script(const tree::StubActions& actions) const {
  std::vector<std::string> lambdas;
  for (const auto& [parameters, body] : actions.actions) {
    lambdas.push_back(body.empty()
                          ? "nullptr"
                          : fmt::format("[&]({}) {}", fmt::join(parameters, ", "), braced(*this, body)));
  }
  return fmt::format("{{{}}}", fmt::join(lambdas, ", "));
}

std::string Printer::declaration(const tree::Declaration& declaration) const {
  return declaration.declarator + (declaration.is_direct ? "" : " = ") + declaration.value;
}

std::string Printer::results(const tree::StubResults& results) const {
  return fmt::format("stub.{}.returns({})", results.stub, script(results));
}

std::string Printer::mock_method(const tree::MockMethod& /*method*/) const {
  lacks("mocks");
}

std::string Printer::mock_expectation(const tree::MockExpectation& /*expectation*/) const {
  lacks("mocks");
}

std::string Printer::mock_leak(const tree::MockLeak& /*leak*/) const {
  lacks("mocks");
}

void Printer::lacks(std::string_view feature) const {
  throw std::logic_error(fmt::format("a test needs {}, which {} does not have", feature, traits_.name));
}

}  // namespace logicov::emit
