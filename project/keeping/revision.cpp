#include "project/keeping/revision.h"

#include <algorithm>
#include <optional>
#include <set>

#include <boost/algorithm/string.hpp>

#include "project/keeping/comments.h"
#include "project/keeping/comparison.h"

namespace logicov::project {
namespace {

using Matches = std::vector<std::optional<std::size_t>>;

Statements essences_of(Statements statements) {
  for (std::string& statement : statements) statement = essence_of(statement);
  return statements;
}

/// For each of `from`, its place in `to` in a longest common subsequence.
Matches matches_between(const Statements& from, const Statements& to) {
  std::vector lengths(from.size() + 1, std::vector<unsigned>(to.size() + 1));
  for (std::size_t a = from.size(); a-- > 0;) {
    for (std::size_t b = to.size(); b-- > 0;)
      lengths[a][b] =
          from[a] == to[b] ? lengths[a + 1][b + 1] + 1 : std::max(lengths[a + 1][b], lengths[a][b + 1]);
  }
  Matches matches(from.size());
  for (std::size_t a = 0, b = 0; a < from.size() && b < to.size();) {
    if (from[a] == to[b]) {
      matches[a++] = b++;
    } else {
      ++(lengths[a + 1][b] >= lengths[a][b + 1] ? a : b);
    }
  }
  return matches;
}

Statements steps_in(Statements statements) {
  for (std::string& statement : statements) statement = step_of(statement);
  return statements;
}

/// Between two matches, what is left on one side is paired in order with what is left on the other.
Matches with_gaps_paired(Matches matches, std::size_t count) {
  const std::set<std::optional<std::size_t>> taken(matches.begin(), matches.end());
  for (std::size_t next = 0; std::optional<std::size_t> & match : matches) {
    if (!match && next < count && !taken.contains(next)) match = next;
    if (match) next = *match + 1;
  }
  return matches;
}

}  // namespace

Statements statements_of(const WrittenTest& test) {
  Statements statements;
  for (const WrittenStatement& statement : test.statements) statements.push_back(statement.code);
  return statements;
}

Statements lacking_in(const Statements& others, const Statements& these) {
  const Matches matches = matches_between(essences_of(these), essences_of(others));
  Statements lacking;
  for (std::size_t index = 0; index < these.size(); ++index) {
    if (!matches[index]) lacking.push_back(these[index]);
  }
  return lacking;
}

bool has_same_run(const Statements& base, const Statements& mine) {
  const auto run_of = [&](Statements statements) {
    // The user is meant to delete the line with which a skeleton skips itself.
    std::erase_if(statements, [&](const std::string& one) {
      return is_inert(one) || (one.starts_with("GTEST_SKIP") && essence_of(one) == essence_of(base.front()));
    });
    return steps_in(std::move(statements));
  };
  return !base.empty() && boost::starts_with(run_of(mine), run_of(base));
}

void revise_statements(const Statements& base, const WrittenTest& fresh, WrittenTest& mine) {
  const Statements theirs = statements_of(fresh);
  const Matches becomes = with_gaps_paired(matches_between(steps_in(base), steps_in(theirs)), theirs.size());
  const Matches origins = matches_between(steps_in(statements_of(mine)), steps_in(base));
  const std::set<std::optional<std::size_t>> successors(becomes.begin(), becomes.end());
  const Statements present = essences_of(statements_of(mine));

  std::vector<WrittenStatement> revised;
  std::string comments;  // Those before a statement that goes.
  std::size_t next = 0;
  const auto add_new_before = [&](std::size_t end) {
    for (; next < end; ++next) {
      if (!successors.contains(next) && std::ranges::count(present, essence_of(theirs[next])) == 0)
        revised.push_back(fresh.statements[next]);
    }
  };
  for (std::size_t index = 0; index < mine.statements.size(); ++index) {
    WrittenStatement statement = mine.statements[index];
    const std::optional<std::size_t> origin = origins[index];
    const bool is_untouched = origin && present[index] == essence_of(base[*origin]);
    if (is_untouched && !becomes[*origin]) {
      comments += boost::trim_right_copy(statement.lead);
      continue;
    }
    if (origin && becomes[*origin]) add_new_before(*becomes[*origin]);
    if (is_untouched && !is_same_but_for_layout(base[*origin], theirs[*becomes[*origin]]))
      statement.code = theirs[*becomes[*origin]];
    if (!is_untouched && origin && becomes[*origin] && claim_of(statement.code) == claim_of(base[*origin]) &&
        claim_of(statement.code) != claim_of(theirs[*becomes[*origin]]))
      statement.code = with_claim_of(theirs[*becomes[*origin]], statement.code);
    statement.lead.insert(0, std::exchange(comments, ""));
    revised.push_back(std::move(statement));
  }
  add_new_before(theirs.size());
  mine.statements = std::move(revised);
  mine.closing.insert(0, comments);
}

void revise_comment(const std::string& base, const std::string& fresh, WrittenTest& mine) {
  const std::string old_words = words_in(base);
  if (old_words == words_in(fresh)) return;
  std::vector<std::string> lines;
  boost::split(lines, mine.lead, boost::is_any_of("\n"));
  std::string lead;
  std::string pending = fresh;
  for (std::size_t index = 0; index + 1 < lines.size(); ++index) {
    const std::string words = words_in(lines[index]);
    const bool is_ours = boost::trim_left_copy(lines[index]).starts_with("//") && !words.empty() &&
                         old_words.find(words) != std::string::npos;
    lead += is_ours ? std::exchange(pending, "") : lines[index] + '\n';
  }
  mine.lead = lead + pending + lines.back();
}

}  // namespace logicov::project
