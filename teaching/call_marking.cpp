// Marks the answers that are calls of a function, by running them.
#include <fmt/format.h>

#include <regex>
#include <set>

#include "teaching/call_reading.h"
#include "teaching/schemes.h"

namespace logicov::teaching {
namespace {

/// Empty unless the student expects another result than the call has.
std::string wrong_result(const Subject& subject, const TypedCall& call) {
  const Specimen::Outcome outcome = subject.run(call.arguments);
  if (!call.expected || !outcome.result || call.expected == outcome.result) return "";
  return fmt::format("`{}` returns {}, not {}", subject.call_text(call.arguments),
                     subject.result_text(outcome), *call.expected);
}

/// Throws `Unreadable` if it says both.
bool claims_equivalence(const std::string& answer) {
  const auto has = [&](const char* pattern) {
    return std::regex_search(answer, std::regex(pattern, std::regex::icase));
  };
  const bool is_denied = has(R"((not|n't|\bin|\bnon-?)\s*(an?\s+)?equiv)");
  const bool is_claimed =
      !is_denied &&
      has(R"(equiv|\bno (input|call|test)s? (can |will )?kills?|can('t|not) be killed|unkillable)");
  if ((is_denied && !has(R"(\d)")) || (is_claimed && has(R"(\)\s*,?\s*or\b|\bor\s+\w*\()")))
    throw Unreadable("it needs a call, or the word `equivalent` alone");
  return is_claimed;
}

}  // namespace

Mark mark_inputs(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  const Subject subject(engines, {key.subject, key.function}, {key.criterion});
  Calls calls;
  std::vector<std::string> slips;
  for (const auto& [call, slip] : read_calls(answer, subject)) {
    if (call) calls.push_back(call->arguments);
    if (const std::string fault = call ? wrong_result(subject, *call) : slip; !fault.empty())
      slips.push_back(fault);
  }
  std::vector<std::size_t> wanted;
  wanted.reserve(key.items.size());
  for (const std::string& id : key.items) wanted.push_back(subject.requirement_called(id));

  Calls model;
  for (const Typed<TypedCall>& call : read_calls(key.answer, subject))
    model.push_back(call.item.value_or(TypedCall{calls.front()}).arguments);
  Mark mark;
  for (const Arguments& call : calls) {
    if (const Specimen::Outcome outcome = subject.run(call); !outcome.result)
      mark.add(fmt::format("`{}` counts for nothing: {}", subject.call_text(call), outcome.fault), "");
  }
  const std::vector<std::size_t> unmet = subject.unmet(calls, wanted);
  for (const std::size_t index : unmet) {
    const auto mends = std::ranges::find_if(model, [&](const Arguments& call) {
      Calls more = calls;
      more.push_back(call);
      return subject.unmet(more, {index}).empty();
    });
    mark.add(fmt::format("line {}: no call shows that {}", subject.requirement(index).location.line,
                         subject.requirement(index).goal),
             mends == model.end() ? "" : fmt::format("`{}` would", subject.call_text(*mends)));
  }
  mark.share = 1 - share_of(unmet.size(), wanted.size());
  mark.hold_to_limit(std::set(calls.begin(), calls.end()).size(), key.limit);
  mark.add_slips(slips, wanted.size());
  return mark;
}

Mark mark_kill(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  const bool is_equivalent = key.answer == "equivalent";
  if (claims_equivalence(answer))
    return is_equivalent ? Mark{1}
                         : Mark{.remarks = {"some input kills the mutant"},
                                .reasons = {fmt::format("`{}{}` does", key.function, key.answer)}};

  const Subject subject(engines, {key.subject, key.function}, {"mutation"});
  std::vector<Typed<TypedCall>> calls = read_calls(answer, subject);
  std::erase_if(calls, [](const Typed<TypedCall>& call) { return !call.item; });
  const TypedCall typed = *calls.front().item;
  if (std::ranges::any_of(
          calls, [&](const Typed<TypedCall>& call) { return call.item->arguments != typed.arguments; }))
    throw Unreadable("it needs one call, and has several");
  const std::string call = "`" + subject.call_text(typed.arguments) + "`";
  const Specimen::Outcome outcome = subject.run(typed.arguments);
  if (!outcome.result) return {0, {fmt::format("{} fails on the original: {}", call, outcome.fault)}};

  const std::size_t mutant = subject.requirement_called(key.items.at(0));
  const Fate fate = subject.fate(typed.arguments, mutant);
  if (fate == Fate::killed || fate == Fate::crashed) {
    // A student may give the results of both versions, in either order.
    const bool has_slip = std::ranges::none_of(
        calls, [&](const Typed<TypedCall>& one) { return wrong_result(subject, *one.item).empty(); });
    return has_slip ? Mark{0.75, {"the call kills the mutant, but " + wrong_result(subject, typed)}}
                    : Mark{1};
  }
  const std::uint32_t line = subject.requirement(mutant).location.line;
  const std::vector<std::string> reasons{is_equivalent
                                             ? "no call can, since the mutant is equivalent"
                                             : fmt::format("`{}{}` kills it", key.function, key.answer)};
  if (fate == Fate::unreached)
    return {0, {fmt::format("{} does not reach the change on line {}", call, line)}, false, reasons};
  if (fate == Fate::uninfected)
    return {is_equivalent ? 0 : 0.25,
            {call + " reaches the change, which makes no difference there"},
            false,
            reasons};
  return {is_equivalent ? 0 : 0.5,
          {fmt::format("{} makes a difference at the change, and yet both versions return {}", call,
                       subject.result_text(outcome))},
          false,
          reasons};
}

}  // namespace logicov::teaching
