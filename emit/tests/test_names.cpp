#include "emit/tests/test_names.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "emit/tests/literals.h"
#include "emit/tests/names.h"
#include "logic/criterion.h"
#include "logic/rows.h"
#include "model/conventions.h"

namespace logicov::emit {
namespace {

constexpr std::size_t kMaxFurtherPurposes = 4;
constexpr std::size_t kMaxNamedRow = 12;
constexpr std::size_t kMaxShownRow = 48;
/// Of a suite's name and a test's together, with the dot. A number may follow, to tell equal names apart.
constexpr std::size_t kMaxFullName = 57;
constexpr std::size_t kMaxSuiteName = 32;

/// Drops whole words from the end of the first part of `name`, or from the start of all of it.
std::string shortened(std::string name, std::size_t limit, bool keeps_start) {
  const auto starts_word = [](unsigned char letter) { return std::isupper(letter) != 0; };
  while (name.size() > limit) {
    if (!keeps_start) {
      const std::size_t next = std::find_if(name.begin() + 1, name.end(), starts_word) - name.begin();
      name = next < name.size() ? name.substr(next) : name.substr(0, limit);
      continue;
    }
    const std::size_t end = std::min(name.rfind('_'), name.size());
    std::size_t word = end - 1;
    while (word > 0 && !starts_word(name[word])) --word;
    if (word == 0) return name.substr(0, limit);
    name.erase(word, end - word);
    if (name[word - 1] == '_') name.erase(word - 1, 1);
  }
  return name;
}

const Clause* major_of(const Unit& unit, const Requirement& requirement) {
  const Probe& probe = unit.probes[requirement.probe];
  if (!requirement.major) return nullptr;
  return &unit.predicates[probe.predicate]
              .clauses[probe.kind == ProbeKind::clause ? probe.clause : *requirement.major];
}

/// What is shown by no other test says most about this one; and then what is shown last.
const Purpose* main_purpose(const Report& report, const Test& test, const std::map<Event, unsigned>& users) {
  const auto weight = [&](const Purpose& purpose) {
    const Requirement& requirement = report.requirements[purpose.requirement];
    const ProbeKind kind = report.unit.probes[requirement.probe].kind;
    return std::tuple(kind != ProbeKind::entry, kind != ProbeKind::clause, kind == ProbeKind::predicate,
                      requirement.location, -static_cast<int>(users.at({requirement.probe, purpose.row})));
  };
  return test.purposes.empty() ? nullptr : &*std::ranges::max_element(test.purposes, {}, weight);
}

std::string name_after(const Unit& unit, const Requirement& requirement, const Row& row) {
  const Probe& probe = unit.probes[requirement.probe];
  const auto truth = [](bool value) { return value ? "_True" : "_False"; };
  if (probe.kind == ProbeKind::entry) return "Runs";
  if (const Clause* clause = major_of(unit, requirement))
    return camel_case(clause->text) + (clause->boundary_of ? "" : truth(row[*requirement.major] == kTrue));
  if (row.empty()) return camel_case(probe.text.starts_with("the ") ? probe.text.substr(4) : probe.text);
  if (row.size() == 1 || row.size() > kMaxNamedRow) {
    return camel_case(probe.text) +
           truth(logic::evaluate(unit.predicates[probe.predicate].formula, row).value_or(false));
  }
  std::string letters = row;
  std::ranges::replace(letters, kNoValue, 'x');
  return camel_case(probe.text) + '_' + letters;
}

/// Leaves out the parameters of an overload, and the scopes that it shares with `neighbour`.
std::string title_of(const Function& function, const std::string& neighbour = "") {
  const std::size_t sign = function.name.find("operator");
  std::string name =
      function.name.substr(0, function.name.find('(', sign == std::string::npos ? 0 : sign + 9));
  const std::size_t scope = name.rfind("::", std::ranges::mismatch(name, neighbour).in1 - name.begin());
  std::replace_if(
      name.begin(), sign < name.size() ? name.begin() + static_cast<std::ptrdiff_t>(sign) : name.end(),
      [](char letter) { return letter == '<' || letter == '>' || letter == '&'; }, ' ');
  if (!neighbour.empty() && scope != std::string::npos) name.erase(0, scope);
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [mark, word] : {Spelling{"::~", " destroy "},
                                   {"operator->", "operator arrow"},
                                   {"operator+=", "operator plus assign"},
                                   {"operator-=", "operator minus assign"},
                                   {"operator*=", "operator times assign"},
                                   {"operator/=", "operator divide assign"},
                                   {"operator~", "operator complement"},
                                   {"operator=", "operator assign"},
                                   {"operator[]", "operator index"},
                                   {"operator()", "operator call"},
                                   {"operator*", "operator star"}}) {
    const std::size_t at = name.find(mark);
    if (at != std::string::npos && !name.ends_with("==")) name.replace(at, mark.size(), word);
  }
  return camel_case(name);
}

/// The reason for a test that no requirement needs.
std::string detection_text(const DetectedChange& change) {
  return change.replacement.empty()
             ? fmt::format("Fails without `{}`.", change.original)
             : fmt::format("Fails if `{}` becomes `{}`.", change.original, change.replacement);
}

std::string unusual_text(const UnusualInput& input) {
  switch (input.kind) {
    case UnusualInput::Kind::negative_length: return fmt::format("`{}` is negative", input.name);
    case UnusualInput::Kind::split_range:
      return fmt::format("`{}` and `{}` are not the ends of one array", input.name, input.end);
    case UnusualInput::Kind::special_real:
      return (input.name.empty() ? "a number" : fmt::format("`{}`", input.name)) +
             " is NaN, infinite or subnormal";
    case UnusualInput::Kind::unnamed_enumerator: break;
  }
  return input.name.empty() ? "an enumeration has a value with no name"
                            : fmt::format("a `{}` has a value with no name", input.name);
}

/// The report has the whole of a very wide decision. Here each of its many tests would repeat it.
std::string shown(std::string text, const std::string& macro) {
  constexpr std::size_t kMaxShownText = 600;
  if (text.size() > kMaxShownText) text = text.substr(0, text.rfind(' ', kMaxShownText / 3)) + " ...";
  return macro.empty() || macro == text ? text : fmt::format("{}, in {}", text, macro);
}

}  // namespace

std::vector<TestName> name_tests(const Report& report) {
  const Unit& unit = report.unit;
  std::map<Event, unsigned> users;
  for (const Test& test : report.tests) {
    for (const Purpose& purpose : test.purposes)
      ++users[{report.requirements[purpose.requirement].probe, purpose.row}];
  }
  NamePool pool;
  for (const std::string& name : report.taken_names) pool.take(name);
  for (const Test& test : report.tests) {
    if (!test.name.empty()) pool.take(test.name);
  }
  std::vector<TestName> names;
  for (const Test& test : report.tests) {
    const FunctionId called = unit.subject_of(test.focus());
    TestName name{title_of(unit.functions[called]), "Runs", main_purpose(report, test, users)};
    if (name.purpose != nullptr) {
      const Requirement& requirement = report.requirements[name.purpose->requirement];
      name.name = name_after(unit, requirement, name.purpose->row);
      const std::string inner =
          title_of(unit.functions[requirement.function], unit.functions[called].name) + '_';
      // The comment above the test names the inner function too.
      const bool has_room =
          name.name.size() + inner.size() + std::min(name.suite.size(), kMaxSuiteName) < kMaxFullName;
      if (requirement.function != called && (has_room || name.name == "Runs")) name.name.insert(0, inner);
    }
    if (name.purpose == nullptr && test.detects) name.name = "Checks" + camel_case(test.detects->original);
    for (std::string* part : {&name.suite, &name.name}) {
      if (part->empty() || std::isupper(part->front()) == 0) part->insert(0, "Is");
    }
    name.suite = shortened(name.suite, kMaxSuiteName, false);
    name.name = shortened(name.name, kMaxFullName - 1 - name.suite.size(), true);
    const std::string full = test.name.empty() ? pool.take(name.full(), "_") : test.name;
    names.push_back({full.substr(0, full.find('.')), full.substr(full.find('.') + 1), name.purpose});
  }
  return names;
}

std::vector<std::string> cautions_about(const Unit& unit, const Test& test) {
  std::set<std::string> unusual;
  for (const UnusualInput& input : unusual_inputs(unit, test.plan)) unusual.insert(unusual_text(input));
  std::vector<std::string> lines;
  if (!unusual.empty())
    lines.push_back(
        fmt::format("Here {}. No usual input was found that shows the same.", fmt::join(unusual, ", and ")));
  if (!asserts_something(unit, test))
    lines.emplace_back(
        "A caller can see nothing that this changes, so it only checks that the call returns.");
  return lines;
}

std::vector<std::string> describe_test(const Report& report, const std::vector<TestName>& names,
                                       std::size_t index) {
  const Unit& unit = report.unit;
  if (const std::optional<DetectedChange>& change = report.tests[index].detects;
      names[index].purpose == nullptr)
    return change ? std::vector{detection_text(*change)} : std::vector<std::string>();
  const Purpose& purpose = *names[index].purpose;
  const Requirement& requirement = report.requirements[purpose.requirement];
  const Probe& probe = unit.probes[requirement.probe];
  const std::string_view title = logic::criterion_named(requirement.criterion).title;

  std::vector<std::string> lines;
  if (probe.kind == ProbeKind::predicate || probe.kind == ProbeKind::clause) {
    const Predicate& predicate = unit.predicates[probe.predicate];
    lines.push_back(fmt::format("{}: {}", unit.functions[requirement.function].name,
                                shown(predicate.text, predicate.macro)));
  }
  if (probe.kind == ProbeKind::predicate) {
    const Clause* major = major_of(unit, requirement);
    const std::optional<bool> result = logic::evaluate(unit.predicates[probe.predicate].formula, purpose.row);
    const Row row = purpose.row.substr(0, unit.predicates[probe.predicate].written_clauses());
    const std::string letters = row.size() > kMaxShownRow && requirement.major
                                    ? fmt::format("{} there", purpose.row[*requirement.major])
                                    : fmt::format("{}", fmt::join(row, " "));
    lines.push_back(fmt::format("{}{}: {}{}.", title,
                                major != nullptr ? fmt::format(" of `{}`", major->text) : "", letters,
                                result ? fmt::format(" gives {}", *result) : ""));
  } else {
    lines.push_back(fmt::format("{}: {}.", title, requirement.goal));
  }
  if (purpose.partner)
    lines.back() += *purpose.partner == index
                        ? " This run has its partner too."
                        : fmt::format(" Its partner is {}.", names[*purpose.partner].full());

  if (!purpose.given_partner.empty())
    lines.back() += fmt::format(" Its partner is your {}.", purpose.given_partner);
  std::vector<std::string> further;
  for (const Purpose& other : report.tests[index].purposes) {
    const Requirement& served = report.requirements[other.requirement];
    const Clause* major = major_of(unit, served);
    const Probe& place = unit.probes[served.probe];
    const std::string subject = place.kind == ProbeKind::watch ? '"' + place.text + '"'
                                : place.compares_runs()
                                    ? place.text
                                    : fmt::format("`{}`", major != nullptr ? major->text : place.text);
    if (&other != &purpose && served.criterion == requirement.criterion && served.id != requirement.id &&
        std::ranges::count(further, subject) == 0)
      further.push_back(subject);
  }
  if (further.size() > kMaxFurtherPurposes) {
    const std::size_t rest = further.size() - kMaxFurtherPurposes + 1;
    further.resize(kMaxFurtherPurposes - 1);
    further.push_back(fmt::format("and {} more", rest));
  }
  if (!further.empty()) lines.push_back(fmt::format("It also serves {}.", fmt::join(further, ", ")));
  return lines;
}

}  // namespace logicov::emit
