#include "emit/wording/proofs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "emit/wording/lists.h"

namespace logicov::emit {
namespace {

std::string line_text(const Location& location) {
  return location.range.file.empty() ? fmt::format("line {}", location.line)
                                     : fmt::format("{}:{}", location.range.file, location.range.line);
}

std::string quoted_clause(const Clause& clause) {
  if (clause.macro.empty()) return fmt::format("`{}`", clause.text);
  return fmt::format("`{}` (from `{}`)", clause.text, clause.macro.substr(0, clause.macro.find('(')));
}

std::string type_text(const DecidingType& type) {
  if (type.is_about_sign) return fmt::format("`{}` is unsigned", type.operand);
  return fmt::format("`{}` {}, which holds only {} to {}", type.operand,
                     type.bits != 0
                         ? fmt::format("is a field of {} bit{}", type.bits, type.bits == 1 ? "" : "s")
                         : fmt::format("has the type `{}`", type.name),
                     type.least, type.greatest);
}

class ProofWording {
 public:
  ProofWording(const Unit& unit, const Requirement& requirement, const Verdict& verdict)
      : unit_(unit), requirement_(requirement), verdict_(verdict), major_(major_probe(unit, requirement)) {
    // With several criteria, one clause of the source may have a probe for each.
    const auto is_same = [&](ProbeId a, ProbeId b) {
      return unit.probes[a].location == unit.probes[b].location && unit.probes[a].text == unit.probes[b].text;
    };
    for (const ConflictingClause& clause : verdict.conflict) {
      const auto known = std::ranges::find_if(
          conflict_, [&](const ConflictingClause& one) { return is_same(one.probe, clause.probe); });
      if (known == conflict_.end())
        conflict_.push_back(clause);
      else if (!known->needed)
        known->needed = clause.needed;
    }
    std::ranges::copy_if(conflict_, std::back_inserter(others_), [&](const ConflictingClause& clause) {
      return !major_ || !is_same(clause.probe, *major_);
    });
  }

  [[nodiscard]] std::string claim(const Reason& reason) const {
    switch (reason.kind) {
      case ReasonKind::ruled_out_by_formula:
        return fmt::format("the form of the decision rules out that {}, whatever values its conditions have",
                           requirement_.goal);
      case ReasonKind::never_reached: return never_reached();
      case ReasonKind::clause_never_evaluated:
        return major_text() + " is never evaluated" + because_it_needs();
      case ReasonKind::clause_never_has_value: return constant_clause(!reason.value);
      case ReasonKind::row_impossible:
        return fmt::format("no input makes {} {} while the other conditions let it change the decision{}",
                           major_text(), reason.value, because_it_needs());
      case ReasonKind::goal_impossible:
        return fmt::format("there is no input for which {}{}", requirement_.goal, because_it_needs());
      case ReasonKind::pair_impossible:
        return fmt::format("no two inputs show that {}{}", requirement_.goal, because_it_needs());
      case ReasonKind::mutant_never_reached: return "the mutant is equivalent: no input reaches it";
      case ReasonKind::mutant_never_infects:
        return "the mutant is equivalent: wherever it is reached, it does what the original does";
      case ReasonKind::mutant_never_propagates:
        return "the mutant is equivalent: its function returns and writes the same for every input";
      default: throw std::logic_error("a reason is not that of a proof");
    }
  }

  [[nodiscard]] std::string assumptions() const {
    std::string text;
    std::vector<std::string> given;
    if (!unit_.assumptions.empty())
      given.push_back(fmt::format("assumption `{}`", fmt::join(unit_.assumptions, "`, `")));
    if (!unit_.contracts.empty()) given.emplace_back("contracts");
    if (verdict_.assumes_user)
      text = fmt::format(". This holds only under your {}", fmt::join(given, " and "));
    std::vector<std::string_view> names;
    for (const Undefined behaviour : verdict_.assumed_absent) names.push_back(name_of(behaviour));
    if (names.empty()) return text;
    return text + fmt::format(". The proof assumes no undefined behaviour {} ({})",
                              unit_.probes[requirement_.probe].compares_runs() ? "in the original"
                                                                               : "before this point",
                              fmt::join(names, "; "));
  }

 private:
  [[nodiscard]] std::string major_text() const { return quoted_clause(unit_.clause_at(major_.value())); }

  [[nodiscard]] std::string never_reached() const {
    const Probe& probe = unit_.probes[requirement_.probe];
    const auto has_label = [&](const Switch& statement) {
      return statement.otherwise == requirement_.probe ||
             std::ranges::count(statement.cases, requirement_.probe, &Switch::Case::probe) != 0;
    };
    const auto statement = probe.kind == ProbeKind::case_label
                               ? std::ranges::find_if(unit_.switches, has_label)
                               : unit_.switches.end();
    if (statement != unit_.switches.end())
      return fmt::format("no input takes `switch ({})` to `{}`{}", statement->text, probe.text,
                         because_it_needs());
    const std::string cause = because_it_needs();
    const bool is_dead_code =
        cause.empty() && !verdict_.assumes_user && unit_.letters_of(requirement_.probe) != 0;
    return fmt::format("no input reaches {}{}", major_ ? major_text() : '`' + probe.text + '`',
                       is_dead_code ? ", because the code before it always goes elsewhere" : cause);
  }

  [[nodiscard]] std::string constant_clause(bool value) const {
    const Clause& clause = unit_.clause_at(major_.value());
    const std::string head = fmt::format("{} is always {}", major_text(), value);
    const bool is_pair = requirement_.ways.front().sets.size() == 2;
    const std::string tail = is_pair ? ". So it cannot change the decision" : "";
    if (clause.deciding_type) return head + ", because " + type_text(*clause.deciding_type) + tail;
    if (others_.empty()) return head + " here" + given() + tail;

    std::vector<std::string> required;
    std::vector<std::string> related;
    for (const ConflictingClause& other : others_) {
      if (other.needed)
        required.push_back(clause_with(other, " is "));
      else
        related.push_back(clause_with(other, ""));
    }
    std::vector<std::string> causes;
    if (!required.empty()) causes.push_back("is evaluated only when " + joined_with_and(required));
    if (!related.empty()) causes.push_back("depends on " + joined_with_and(related));
    return fmt::format("{} here, because it {}{}{}", head, fmt::join(causes, ", and "), given(), tail);
  }

  /// With the column, if the line alone would not tell it from another clause with the same text.
  [[nodiscard]] std::string place_of(const Clause& clause) const {
    const auto looks_alike = [&](ProbeId other) {
      const Probe& probe = unit_.probes[other];
      return unit_.clause_at(other).text == clause.text && probe.location.line == clause.location.line &&
             probe.location.column != clause.location.column;
    };
    const bool is_ambiguous = (major_ && looks_alike(*major_)) ||
                              std::ranges::any_of(conflict_, looks_alike, &ConflictingClause::probe);
    return line_text(clause.location) +
           (is_ambiguous ? fmt::format(", column {}", clause.location.column) : "");
  }

  /// Such as "`a > 1` is true (line 4)", where `verb` is " is ".
  [[nodiscard]] std::string clause_with(const ConflictingClause& conflicting, std::string_view verb) const {
    const Clause& clause = unit_.clause_at(conflicting.probe);
    return fmt::format("{}{} ({})", quoted_clause(clause),
                       conflicting.needed ? fmt::format("{}{}", verb, *conflicting.needed) : "",
                       place_of(clause));
  }

  [[nodiscard]] std::string because_it_needs() const {
    if (conflict_.empty()) return "";
    std::vector<std::string> named;
    const bool has_values =
        std::ranges::all_of(conflict_, [](const ConflictingClause& one) { return one.needed.has_value(); });
    for (const ConflictingClause& clause : conflict_) {
      std::string name = clause_with(has_values ? clause : ConflictingClause{clause.probe}, " to be ");
      if (std::ranges::count(named, name) == 0) named.push_back(std::move(name));
    }
    const std::optional<DecidingType>& type = unit_.clause_at(conflict_.front().probe).deciding_type;
    const bool is_by_type = named.size() == 1 && type;
    if (!has_values) {
      if (is_by_type) return ", because " + type_text(*type);
      return fmt::format(", because {} {}{}", joined_with_and(named),
                         named.size() == 1 ? "rules it out" : "conflict", given());
    }
    return fmt::format(
        ". That would need {}, {}", joined_with_and(named),
        is_by_type
            ? "but " + type_text(*type)
            : (named.size() == 1 ? "which is impossible there" : "which cannot hold together") + given());
  }

  /// The assignments behind the clauses. One that all of several clauses read does not explain their
  /// conflict_.
  [[nodiscard]] std::string given() const {
    constexpr std::size_t kMaxNamed = 4;
    std::map<std::pair<std::uint32_t, ValueSource>, std::set<ProbeId>> readers;
    for (const ConflictingClause& clause : conflict_) {
      for (const ValueSource& source : unit_.clause_at(clause.probe).sources)
        readers[{source.line, source}].insert(clause.probe);
    }
    std::vector<std::string> named;
    for (const auto& [key, clauses] : readers) {
      const ValueSource& source = key.second;
      if ((conflict_.size() == 1 || clauses.size() < conflict_.size()) && named.size() < kMaxNamed)
        named.push_back(fmt::format("{}`{}` (line {})", source.is_name ? "the definition of " : "",
                                    source.text, source.line));
    }
    return named.empty() ? "" : ", given " + joined_with_and(named);
  }

  const Unit& unit_;
  const Requirement& requirement_;
  const Verdict& verdict_;
  std::optional<ProbeId> major_;
  std::vector<ConflictingClause> conflict_;
  std::vector<ConflictingClause> others_;  ///< The conflict without the major clause.
};

}  // namespace

std::string proof_text(const Unit& unit, const Requirement& requirement, const Verdict& verdict,
                       const Reason& reason) {
  const ProofWording wording(unit, requirement, verdict);
  std::set<std::uint32_t> lines;
  for (const Reason& loop : reason.causes) lines.insert(loop.line);
  const std::string loops =
      lines.empty() ? ""
                    : fmt::format(". The proof holds for any number of rounds of the loop{0} on line{0} {1}",
                                  lines.size() == 1 ? "" : "s", fmt::join(lines, ", "));
  return wording.claim(reason) + loops + wording.assumptions();
}

}  // namespace logicov::emit
