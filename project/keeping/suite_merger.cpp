#include "project/keeping/suite_merger.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string.hpp>

#include "emit/tests/project.h"
#include "emit/wording/reasons.h"
#include "model/error.h"
#include "project/keeping/behaviour.h"
#include "project/keeping/comments.h"
#include "project/keeping/comparison.h"
#include "project/keeping/conflicts.h"
#include "project/keeping/revision.h"
#include "project/keeping/tokens.h"

namespace logicov::project {
namespace {

std::vector<std::string> words_of(std::string_view code) {
  const std::vector<std::string_view> tokens = cpp_tokens(code);
  return {tokens.begin(), tokens.end()};
}

std::vector<std::string> specifications_in(const std::vector<std::string>& comments) {
  std::vector<std::string> ids;
  for (const std::string& line : comments) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos || !boost::iequals(boost::trim_copy(line.substr(0, colon)), "spec"))
      continue;
    std::vector<std::string> words;
    boost::split(words, line.substr(colon + 1), boost::is_any_of(",; "));
    std::ranges::copy_if(words, std::back_inserter(ids), [&](const std::string& word) {
      return !word.empty() && std::ranges::count(ids, word) == 0;
    });
  }
  return ids;
}

}  // namespace

SuiteMerger::SuiteMerger(Report& report, const PlanRecords& plans, const EarlierTests& earlier,
                         Keeping options)
    : report_(report),
      plans_(plans),
      options_(std::move(options)),
      name_(emit::tests_name(options_.stem, options_.style.framework)) {
  if (const std::optional<std::size_t> line = first_conflict_in(earlier.text))
    throw InputError(
        fmt::format("{}:{}: resolve this merge conflict, keeping the tests that you want, and run again",
                    earlier.file, *line));
  if (earlier.ledger.empty() ||
      earlier.text.find(emit::test_file_inclusion(options_.stem)) == std::string::npos)
    return;
  const TestLedger ledger = read_ledger(earlier.ledger_file, earlier.ledger);
  if (ledger.framework != emit::name_of(options_.style.framework)) return;
  kept_.builds_on_earlier = true;
  has_returns_ = earlier.text.find("\r\n") != std::string::npos;
  old_note_ = ledger.note;
  file_ = read_tests(earlier.file, boost::replace_all_copy(earlier.text, "\r\n", "\n"));
  find_earlier(ledger);
  const std::vector<std::string_view> tokens = cpp_tokens(earlier.text);
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at - 1] != "." && tokens[at - 1] != "->") report_.names_in_tests.emplace(tokens[at]);
  }
}

void SuiteMerger::find_earlier(const TestLedger& ledger) {
  std::multimap<std::string, const TestLedger::Entry*> entries;
  for (const TestLedger::Entry& entry : ledger.tests) entries.emplace(entry.name, &entry);
  for (std::size_t position = 0; position < file_.tests.size(); ++position) {
    const WrittenTest& test = file_.tests[position];
    report_.taken_names.push_back(test.name);
    const Statements mine = statements_of(test);
    // After a merge, each branch may have a record of the test.
    const auto [first, last] = entries.equal_range(test.name);
    if (first == last) continue;
    const TestLedger::Entry* entry = std::ranges::min_element(first, last, {}, [&](const auto& one) {
                                       return lacking_in(mine, one.second->statements).size();
                                     })->second;
    if (test.is_conditional || essence_of(test.head) != essence_of(entry->head) ||
        !has_same_run(entry->statements, mine)) {
      kept_.remarks.push_back(fmt::format(
          "{}: {} makes another run than we wrote, so it is yours from now on and counts for nothing here",
          name_, test.name));
      continue;
    }
    Earlier& earlier = earlier_[test.name] = {*entry, position};
    const bool is_whole = lacking_in(mine, entry->statements).empty();
    if (!is_whole && entry->recorded.empty()) earlier.entry.mutants.clear();
    earlier.has_other_statements = !is_whole || mine.size() != entry->statements.size();
    earlier.is_edited = earlier.has_other_statements || !users_comments(earlier).empty();
  }
  std::ranges::copy_if(ledger.tests, std::back_inserter(departed_), [&](const TestLedger::Entry& entry) {
    const auto kept = earlier_.find(entry.name);
    return kept == earlier_.end() || kept->second.entry.statements != entry.statements;
  });
}

bool SuiteMerger::has_users_changes() const {
  return has_users_code() || std::ranges::any_of(std::views::values(earlier_), &Earlier::is_edited);
}

bool SuiteMerger::has_users_code() const {
  std::string between = file_.rest;
  for (const WrittenTest& test : file_.tests) between += test.before;
  // We write one `#include` and a namespace around the tests, which makes five tokens.
  constexpr std::size_t kOwnTokens = 5;
  return earlier_.size() != file_.tests.size() || cpp_tokens(between).size() > kOwnTokens ||
         std::ranges::any_of(earlier_, [](const auto& entry) { return entry.second.has_other_statements; });
}

void SuiteMerger::compare_departed(
    const std::function<std::optional<Expectations>(const Plan&)>& expectations_of) {
  for (const TestLedger::Entry& entry : departed_) {
    if (options_.accepts || !entry.mutants.empty()) continue;
    try {
      const std::optional<Expectations> now = expectations_of(plans_.plan_in(entry.plan));
      if (now && behaviour_of(*now) == entry.behaviour &&
          (!entry.details || entry.details == details_of(report_.unit, *now)))
        continue;
    } catch (const Outdated&) {
      continue;  // The user has seen to a test that no longer fits.
    } catch (const nlohmann::json::exception&) {
      continue;
    }
    kept_.has_lost_tests = true;
    (options_.holds_misfits ? kept_.changes : kept_.remarks)
        .push_back(fmt::format("{}: {} was deleted or altered, and its recorded call now behaves otherwise",
                               name_, entry.name));
    if (options_.holds_misfits) unresolved_.push_back(entry);
  }
}

std::vector<std::string> SuiteMerger::users_comments(const Earlier& earlier) const {
  const std::string ours =
      words_in(fmt::format("{} {}", earlier.entry.comment, fmt::join(earlier.entry.statements, " ")));
  std::vector<std::string> lines = file_.tests[earlier.position].comments();
  std::erase_if(lines, [&](const std::string& line) { return ours.find(line) != std::string::npos; });
  return lines;
}

void SuiteMerger::retire(Earlier& earlier, const std::string& why) {
  if (options_.holds_misfits && !options_.accepts) {
    earlier.fate = Fate::held;
    kept_.changes.push_back(fmt::format("{}: {} no longer fits, since {}", name_, earlier.entry.name, why));
    return;
  }
  kept_.has_lost_tests |= !options_.accepts;
  earlier.fate = earlier.is_edited ? Fate::disabled : Fate::dropped;
  kept_.remarks.push_back(fmt::format("{}: {} is {}, since {}", name_, earlier.entry.name,
                                      earlier.is_edited ? "now in an `#if 0`" : "removed", why));
}

std::vector<StoredTest> SuiteMerger::stored_tests(
    const std::function<std::optional<Trouble>(const Plan&)>& trouble_with) {
  std::vector<StoredTest> stored_tests;
  const std::string source = earlier_.empty() ? "" : boost::join(words_of(report_.source), " ");
  for (auto& [name, earlier] : earlier_) {
    try {
      Plan plan = plans_.plan_in(earlier.entry.plan);
      const std::optional<Trouble> trouble = trouble_with(plan);
      if (!trouble) {
        // A test that is only there to catch a wrong edit of some code goes with that code.
        const std::optional<DetectedChange>& detects = earlier.entry.detects;
        const bool has_its_code =
            detects && source.find(boost::join(words_of(detects->original), " ")) != std::string::npos;
        stored_tests.push_back({std::move(plan), earlier.entry.mutants, name, earlier.entry.generation,
                                has_its_code ? detects : std::nullopt});
        continue;
      }
      const std::string what = emit::trouble_text(*trouble);
      if (options_.accepts || !trouble->would_fail()) {
        retire(earlier, "its run is no longer a test: " + what);
      } else {
        earlier.fate = Fate::held;
        kept_.changes.push_back(fmt::format("{}: {}: its run no longer ends well: {}", name_, name, what));
      }
    } catch (const Outdated& error) {
      retire(earlier, error.what());
    } catch (const nlohmann::json::exception&) {
      retire(earlier, "its record is damaged");
    }
  }
  return stored_tests;
}

void SuiteMerger::revise(Earlier& earlier, Test& test, const WrittenTest& fresh,
                         const TestLedger::Entry& entry) {
  WrittenTest& mine = file_.tests[earlier.position];
  const TestLedger::Entry old = earlier.entry;
  test.specifications = specifications_in(users_comments(earlier));
  const std::vector<std::string> broken = broken_in(report_.unit, old, entry, statements_of(mine));
  for (const std::string& text : broken) {
    if (options_.accepts)
      kept_.remarks.push_back(fmt::format("{}: {}: accepted: {}", name_, entry.name, text));
    if (!options_.accepts)
      kept_.changes.push_back(fmt::format("{}: {}: {}", name_, entry.name, test.broken.emplace_back(text)));
  }
  // `--verify` has run the test as it would be written now, which is not the one in the file.
  if (!test.broken.empty() || earlier.has_other_statements) test.ran = Ran::in_interpreter;
  if (test.purposes.empty() && !test.detects && test.broken.empty() && !earlier.is_edited &&
      !options_.is_partial) {
    earlier.fate = Fate::dropped;
    kept_.remarks.push_back(
        fmt::format("{}: {} is removed, since no requirement needs it", name_, entry.name));
    return;
  }
  if (test.broken.empty()) {
    revise_statements(old.statements, fresh, mine);
    if (old.head != entry.head) mine.head = entry.head;
    earlier.entry = entry;
    earlier.entry.generation = old.generation;
  }
  earlier.entry.comment = options_.is_partial ? old.comment : entry.comment;
  revise_comment(old.comment, earlier.entry.comment, mine);
}

/// A new test goes after the one that it follows in the report.
std::string SuiteMerger::file_with(const std::vector<emit::TestText>& texts) {
  std::map<std::size_t, std::string> before;
  std::size_t position = 0;
  for (const emit::TestText& text : texts) {
    if (earlier_.contains(text.name)) {
      position = earlier_.at(text.name).position + 1;
    } else {
      before[position] += written(text).text();
    }
  }
  for (const auto& [name, earlier] : earlier_) {
    WrittenTest& test = file_.tests[earlier.position];
    if (earlier.fate == Fate::dropped) test = {test.before};
    if (earlier.fate != Fate::disabled) continue;
    test.lead += "#if 0  // This test no longer fits the source. Mend it, or delete it.\n";
    test.closing += "\n#endif";
  }
  if (file_.tests.empty() || file_.tests.front().is_conditional) {
    // They are safest right at the start of the namespace.
    std::string& start = file_.tests.empty() ? file_.rest : file_.tests.front().before;
    const std::string space = options_.stem + "_unit";
    if (emit::language_of(options_.style.framework) == emit::Language::c) {
      file_.rest += before[0] + '\n';
    } else if (const std::optional<NamespacePlace> place = find_namespace(start, space)) {
      // A formatter puts the braces of an empty namespace side by side.
      const bool needs_break = place->closing == place->opening + 1 && !before[0].empty();
      start.insert(place->opening + 1, before[0] + (needs_break ? "\n\n" : ""));
    } else {
      file_.rest += fmt::format("\nnamespace {} {{{}\n}}\n", space, before[0]);
    }
    before.erase(0);
  }
  for (const auto& [at, text] : before)
    (at == 0 ? file_.tests.front().before : file_.tests[at - 1].closing) += text;
  std::string text = file_.text();
  if (const std::string note = emit::test_file_note(report_.unit, options_.style);
      words_in(note) != words_in(old_note_))
    text = with_comment_replaced(text, old_note_, note);
  return has_returns_ ? boost::replace_all_copy(text, "\n", "\r\n") : text;
}

Kept SuiteMerger::finish() {
  std::vector<emit::TestText> texts = emit::test_texts(report_, options_.style);
  const std::vector<emit::TestText> recorded = options_.style.is_skeleton
                                                   ? emit::test_texts(report_, {options_.style.framework})
                                                   : std::vector<emit::TestText>{};
  unsigned generation = 1;
  for (const auto& [name, earlier] : earlier_)
    generation = std::max(generation, earlier.entry.generation + 1);

  TestLedger ledger{emit::name_of(options_.style.framework),
                    emit::test_file_note(report_.unit, options_.style)};
  std::vector<bool> is_dropped(texts.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    Test& test = report_.tests[index];
    const WrittenTest fresh = written(texts[index]);
    const StoredTest stored_test = stored_test_of(report_, test);
    const TestLedger::Entry entry{texts[index].name,
                                  generation,
                                  plans_.record_of(stored_test.plan),
                                  stored_test.mutants,
                                  texts[index].comment,
                                  fresh.head,
                                  statements_of(fresh),
                                  recorded.empty() ? Statements{} : statements_of(written(recorded[index])),
                                  behaviour_of(test.expected),
                                  details_of(report_.unit, test.expected),
                                  test.detects};
    test.name = entry.name;
    if (!earlier_.contains(entry.name)) {
      ledger.tests.push_back(entry);
      continue;
    }
    revise(earlier_.at(entry.name), test, fresh, entry);
    is_dropped[index] = earlier_.at(entry.name).fate == Fate::dropped;
  }
  for (const auto& [name, earlier] : earlier_) {
    if (earlier.fate == Fate::offered || earlier.fate == Fate::held) ledger.tests.push_back(earlier.entry);
    if (earlier.fate != Fate::offered || std::ranges::count(texts, name, &emit::TestText::name) != 0)
      continue;
    kept_.has_lost_tests |= !options_.accepts;
    kept_.remarks.push_back(fmt::format("{}: {} was withdrawn, so it was not compared", name_, name));
  }
  std::ranges::copy(unresolved_, std::back_inserter(ledger.tests));
  std::ranges::sort(ledger.tests, {},
                    [](const TestLedger::Entry& entry) { return std::tie(entry.name, entry.behaviour); });
  kept_.ledger = text_of(ledger);

  kept_.text = kept_.builds_on_earlier ? file_with(texts)
                                       : emit::test_file(report_.unit, texts, options_.stem, options_.style);
  drop_tests(report_, is_dropped);
  kept_.has_edits = kept_.builds_on_earlier &&
                    !is_same_but_for_layout(
                        kept_.text, emit::test_file(report_.unit, emit::test_texts(report_, options_.style),
                                                    options_.stem, options_.style));
  return kept_;
}

}  // namespace logicov::project
