#include "project/keeping/behaviour.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>
#include <span>

#include "project/keeping/comparison.h"
#include "project/keeping/tokens.h"
#include "project/store/plan_record.h"

namespace logicov::project {
namespace {

/// The first release recorded long statements with line breaks.
std::string on_one_line(const std::string& statement) {
  return boost::replace_all_copy(statement, "\n      ", " ");
}

/// The stubs and the globals that the statements name.
std::set<std::string> observed_names(const Unit& unit, const Statements& statements) {
  std::set<std::string> names;
  for (const std::string& statement : statements) {
    const std::vector<std::string_view> tokens = cpp_tokens(statement);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if ((at >= 2 && tokens[at - 2] == "stub" && tokens[at - 1] == ".") ||
          std::ranges::count(unit.globals, tokens[at], &Global::name) != 0)
        names.emplace(tokens[at]);
    }
  }
  return names;
}

/// Whether the user has removed the statement, left its value open, or made it say what holds `instead`. One
/// that they have changed in another way cannot be evaluated here, so it may still expect the old value.
bool is_put_right(const std::string& statement, const Statements& instead, const Statements& mine) {
  Statements versions = mine;
  std::erase_if(versions, [&](const std::string& one) {
    return step_of(one) != step_of(statement) || one.find("FILL_IN") != std::string::npos;
  });
  const auto says = [&](const std::string& what) {
    return std::ranges::count(versions, claim_of(what), claim_of) != 0;
  };
  return versions.empty() || (!says(statement) && std::ranges::any_of(instead, says));
}

}  // namespace

std::uint32_t behaviour_of(const Expectations& expected) {
  std::string text = fmt::format("{} {} {}", static_cast<int>(expected.ending), expected.exit_status,
                                 expected.error_number.value_or(0));
  const auto add = [&](const Observation& seen) {
    text += fmt::format(" {}:{}:{}:{}", static_cast<int>(seen.value.kind), seen.value.bits,
                        seen.value.kind == Value::Kind::object ? seen.value.target : 0, seen.text);
  };
  for (const CallResult& result :
       std::span(expected.results).first(expected.results.size() - expected.queries)) {
    std::ranges::for_each(result.returned, add);
    std::ranges::for_each(result.pointee, add);
    for (const Note& note : result.notes) text += note.value_or("?") + ',';
  }
  for (const std::vector<Observation>& contents : expected.contents) {
    for (const Observation& seen : contents) text += fmt::format("@{}", seen.place.bit_offset);
    std::ranges::for_each(contents, add);
  }
  for (const StubLog& log : expected.stubs) {
    text += fmt::format(" calls {} {}", log.calls, log.calls_at_end);
    for (const StubLog::Argument& argument : log.arguments) add(argument.observed);
  }
  return digest_of(text);
}

std::uint32_t details_of(const Unit& unit, const Expectations& expected) {
  std::string text;
  for (const CallResult& result : std::span(expected.results).last(expected.queries)) {
    for (const Observation& seen : result.returned) text += fmt::format("{}{},", seen.value.bits, seen.text);
    for (const Note& note : result.notes) text += note.value_or("?") + ',';
  }
  const EffectLog log = expected.effects_in_copy.value_or(EffectLog{});
  for (const Effect& effect : log.listed) {
    text += fmt::format(" {} {} at {:x}", effect.times, unit.functions[effect.stub].name,
                        effect.address.value_or(0));
    for (const Operand& operand : effect.operands) {
      text += fmt::format(" {}:{}:{}", static_cast<int>(operand.kind), operand.bits, operand.text);
      for (const std::optional<std::uint64_t>& part : operand.parts)
        text += part ? fmt::format(",{}", *part) : ",?";
    }
  }
  return digest_of(text + fmt::to_string(log.more));
}

std::vector<std::string> broken_in(const Unit& unit, const TestLedger::Entry& old,
                                   const TestLedger::Entry& now, const Statements& mine) {
  const Statements& before = old.recorded.empty() ? old.statements : old.recorded;
  const Statements& after = now.recorded.empty() ? now.statements : now.recorded;
  // The digest does not say which stub was called, or which global was written.
  if (old.behaviour == now.behaviour && (!old.details || old.details == now.details) &&
      std::ranges::includes(observed_names(unit, after), observed_names(unit, before)))
    return {};
  const Statements gone = lacking_in(after, before);
  const Statements come = lacking_in(before, after);
  const bool is_filled_in = !old.recorded.empty() && !lacking_in(old.statements, mine).empty();
  std::vector<std::string> broken;
  for (const std::string& statement : gone) {
    const auto successor = std::ranges::find(come, step_of(statement), step_of);
    // What was only there to kill a mutant goes with that mutant.
    if (successor == come.end() && old.mutants != now.mutants) continue;
    Statements instead = successor != come.end() ? Statements{*successor} : come;
    if (is_put_right(statement, instead, mine)) continue;
    // What takes the place of another check does not take this one's.
    if (successor == come.end())
      std::erase_if(instead, [&](const std::string& fresh) {
        return std::ranges::count(gone, step_of(fresh), step_of) != 0;
      });
    broken.push_back(
        on_one_line(fmt::format("`{}` no longer holds{}", statement,
                                instead.empty() ? "" : fmt::format("; now `{}`", fmt::join(instead, " ")))));
  }
  const auto is_new_effect = [&](const std::string& statement) {
    // That a stub is not called is asserted by itself only to kill a mutant.
    return is_inert(statement) && !statement.ends_with(".calls(), 0);") &&
           !statement.ends_with(".calls() == 0);") &&

           std::ranges::count(gone, step_of(statement), step_of) == 0 &&
           std::ranges::count(mine, claim_of(statement), claim_of) == 0;
  };
  const bool reports_effects = broken.empty() && (old.recorded.empty() || is_filled_in);
  for (const std::string& statement : come) {
    if (reports_effects && is_new_effect(statement))
      broken.push_back(on_one_line(fmt::format("it has a new effect: `{}`", statement)));
  }
  return broken;
}

}  // namespace logicov::project
