// Marks of random answers, against what brute force says of them.
#include "teaching/marking.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <regex>

#include "catch.h"
#include "logic/rows.h"
#include "measure/build_folder.h"
#include "model/error.h"
#include "teaching/grades.h"
#include "teaching/handouts.h"
#include "teaching/real_engines.h"
#include "teaching/store.h"

namespace logicov {
namespace {

using Rows = std::vector<Row>;

class Classroom {
 public:
  teaching::Sheet sheet(const std::string& kind, unsigned count, unsigned level,
                        bool short_circuits = false) const {
    return teaching::set_sheets(engines_, {.seed = 7,
                                           .count = count,
                                           .level = level,
                                           .short_circuits = short_circuits,
                                           .topics = {kind}})
        .front();
  }
  [[nodiscard]] teaching::Mark mark(const teaching::AnswerKey& key, const std::string& answer) const {
    return teaching::mark_answer(engines_, key, answer);
  }

  /// Both outcomes must have come up often by the end.
  void check(const teaching::Exercise& exercise, const std::string& answer, bool is_right) {
    const teaching::Mark given = mark(exercise.key, answer);
    CAPTURE(teaching::page_text(exercise.question), answer, given.feedback());
    CHECK_FALSE(given.is_unreadable);
    CHECK((given.score(exercise.points) == exercise.points) == is_right);
    ++seen_.at(is_right ? 1 : 0);
  }
  [[nodiscard]] bool has_seen_both() const { return seen_[0] >= 5 && seen_[1] >= 5; }

  std::size_t below(std::size_t bound) { return random_.below(bound); }
  Rows some(const Rows& rows, std::size_t count) {
    Rows chosen = random_.shuffled(rows);
    chosen.resize(std::min(count, rows.size()));
    return chosen;
  }

 private:
  teaching::Engines engines_ = teaching::real_engines();
  Random random_{1};
  std::array<unsigned, 2> seen_{};
};

/// The criteria, straight from their definitions.
class Brute {
 public:
  explicit Brute(const teaching::AnswerKey& key)
      : question_(logic::pose({logic::parse_expression(key.subject)}, {})) {}

  [[nodiscard]] const std::vector<Clause>& clauses() const { return question_.clauses; }
  [[nodiscard]] Rows rows() const { return logic::all_rows(clauses().size()); }
  [[nodiscard]] bool value(const Row& row) const {
    return logic::evaluate(question_.predicate.formula, row) == true;
  }
  [[nodiscard]] bool determines(Row row, std::size_t clause) const {
    const bool before = value(row);
    row[clause] = row[clause] == kTrue ? kFalse : kTrue;
    return before != value(row);
  }
  [[nodiscard]] Row evaluated(const Row& row) const {
    Row seen(row.size(), kNoValue);
    walk(question_.predicate.formula, row, seen);
    return seen;
  }

  [[nodiscard]] bool is_pair(const std::string& criterion, std::size_t major, const Row& a,
                             const Row& b) const {
    if (criterion == "pc") return value(a) != value(b);
    const bool skips = criterion == "mcdc" || criterion == "outcome";
    const Row first = skips ? evaluated(a) : a;
    const Row second = skips ? evaluated(b) : b;
    if (first[major] != kTrue || second[major] != kFalse) return false;
    if (criterion == "cc" || criterion == "outcome") return true;
    if (criterion == "gacc" || criterion == "cacc")
      return determines(a, major) && determines(b, major) && (criterion == "gacc" || value(a) != value(b));
    for (std::size_t minor = 0; minor < a.size(); ++minor) {
      if (minor != major && first[minor] != second[minor] && first[minor] != kNoValue &&
          second[minor] != kNoValue)
        return false;
    }
    return value(a) != value(b);
  }

  [[nodiscard]] bool meets(const std::string& criterion, const Rows& suite) const {
    if (criterion == "cdc") return meets("pc", suite) && meets("cc", suite);
    std::set<std::size_t> shown;
    for (std::size_t major = 0; major < clauses().size(); ++major) {
      for (const Row& a : suite) {
        if (std::ranges::any_of(suite, [&](const Row& b) { return is_pair(criterion, major, a, b); }))
          shown.insert(major);
      }
    }
    return shown.size() == clauses().size();
  }

 private:
  static bool walk(const Formula& formula, const Row& row, Row& seen) {
    if (formula.connective == Connective::clause)
      return (seen[formula.clause] = row[formula.clause]) == kTrue;
    const bool left = walk(formula.operands[0], row, seen);
    if (formula.connective == Connective::negation) return !left;
    return left == (formula.connective == Connective::conjunction) ? walk(formula.operands[1], row, seen)
                                                                   : left;
  }

  logic::Question question_;
};

TEST_CASE("any valid suite gets full marks, and no other does") {
  const std::string kind = GENERATE("suite", "subsumption");
  const bool short_circuits = GENERATE(false, true);
  Classroom room;
  for (const unsigned level : {1, 2, 3}) {
    for (const teaching::Exercise& exercise : room.sheet(kind, 4, level, short_circuits)) {
      const teaching::AnswerKey& key = exercise.key;
      const Brute brute(key);
      for (int trial = 0; trial < 80; ++trial) {
        const Rows suite = room.some(brute.rows(), 2 + room.below(key.limit == 0 ? 5 : key.limit));
        std::set<Row> different;
        for (const Row& row : suite) different.insert(short_circuits ? brute.evaluated(row) : row);
        room.check(
            exercise, trial % 2 == 0 ? boost::join(suite, " ") : boost::join(different, ", "),
            brute.meets(key.criterion, suite) &&
                (key.missed.empty() ? different.size() <= key.limit : !brute.meets(key.missed, suite)));
      }
    }
  }
  CHECK(room.has_seen_both());
}

std::size_t clause_asked(const teaching::Exercise& exercise, const Brute& brute) {
  const std::string task = std::get<teaching::Sentence>(exercise.question.back()).text;
  return std::ranges::find_if(
             brute.clauses(),
             [&](const Clause& clause) { return boost::contains(task, "`" + clause.text + "`"); }) -
         brute.clauses().begin();
}

TEST_CASE("any equivalent formula gets full marks, and one that differs in a row does not") {
  Classroom room;
  for (const teaching::Exercise& exercise : room.sheet("determination", 12, 3)) {
    const Brute brute(exercise.key);
    for (const Row& damaged : {Row(), room.some(brute.rows(), 1).front()}) {
      std::string formula = "false";
      for (const Row& row : brute.rows()) {
        if (brute.determines(row, clause_asked(exercise, brute)) == (row == damaged)) continue;
        formula += " OR true";
        for (std::size_t clause = 0; clause < row.size(); ++clause)
          formula += (row[clause] == kTrue ? " and " : " and not ") +
                     boost::to_upper_copy(brute.clauses()[clause].text);
      }
      room.check(exercise, formula, damaged.empty());
    }
    CHECK(room.mark(exercise.key, "system(\"ls\")").is_unreadable);
    CHECK(room.mark(exercise.key, "x > 3").is_unreadable);
  }
}

TEST_CASE("pairs are marked in any order") {
  const bool short_circuits = GENERATE(false, true);
  Classroom room;
  for (const teaching::Exercise& exercise : room.sheet("pairs", 12, 3, short_circuits)) {
    const Brute brute(exercise.key);
    const std::string criterion = short_circuits                                                    ? "mcdc"
                                  : boost::contains(teaching::page_text(exercise.question), "RACC") ? "racc"
                                                                                                    : "cacc";
    std::set<std::string> pairs;
    for (const Row& a : brute.rows()) {
      for (const Row& b : brute.rows()) {
        if (brute.is_pair(criterion, clause_asked(exercise, brute), a, b))
          pairs.insert(short_circuits ? fmt::format("({}, {})", brute.evaluated(b), brute.evaluated(a))
                                      : fmt::format("{}/{}", b, a));
      }
    }
    const Rows all = room.some({pairs.begin(), pairs.end()}, pairs.size());
    room.check(exercise, boost::join(all, ", "), true);
    room.check(exercise, boost::join(room.some(all, all.size() - 1), ", "), false);
  }
}

TEST_CASE("any paths that tour every edge pair get full marks") {
  Classroom room;
  for (const teaching::Exercise& exercise : room.sheet("tours", 10, 2)) {
    std::map<std::string, Rows> next;
    for (const std::string& line : teaching::lines_in(exercise.key.subject)) {
      if (std::isdigit(line.front()) != 0)
        next[line.substr(0, line.find(' '))].push_back(line.substr(line.find(' ') + 1));
    }
    for (int trial = 0; trial < 20; ++trial) {
      std::string answer;
      for (std::size_t paths = 1 + room.below(6); paths > 0; --paths) {
        for (std::string node = "1"; answer += "-" + node, next.contains(node);)
          node = room.some(next[node], 1).front();
        answer += "-;";
      }
      bool tours = true;
      for (const auto& [first, middles] : next) {
        for (const std::string& middle : middles) {
          for (const std::string& last : next.contains(middle) ? next.at(middle) : Rows())
            tours = tours && boost::contains(answer, fmt::format("-{}-{}-{}-", first, middle, last));
        }
      }
      room.check(exercise, answer, tours);
    }
  }
  CHECK(room.has_seen_both());
}

/// Random arguments for a made-up program.
std::string random_call(Classroom& room, const teaching::AnswerKey& key) {
  const std::size_t start = key.subject.find(key.function + "(");
  Rows values;
  boost::split(values, key.subject.substr(start, key.subject.find(')', start) - start),
               boost::is_any_of(","));
  for (std::string& value : values)
    value =
        fmt::to_string(boost::contains(value, "bool ") ? room.below(2) : 1 + room.below(1 + room.below(60)));
  return fmt::format("({})", fmt::join(values, ", "));
}

/// The lines that a real compiler's program prints.
Rows printed_by(const std::string& program) {
  const measure::BuildFolder build_folder;
  build_folder.write("program.c", "#include <stdbool.h>\n#include <stdio.h>\n" + program);
  REQUIRE(
      build_folder.run({"gcc", build_folder / "program.c", "-o", build_folder / "program"}, 60).succeeded());
  return teaching::lines_in(build_folder.run({build_folder / "program"}, 60).output);
}

TEST_CASE("a call kills a mutant just when the edited and compiled line gives another result") {
  Classroom room;
  for (const teaching::Exercise& exercise : room.sheet("kill", 12, 2)) {
    const teaching::AnswerKey& key = exercise.key;
    const std::string task = std::get<teaching::Sentence>(exercise.question.back()).text;
    std::smatch change;
    REQUIRE(std::regex_search(task, change, std::regex("line (\\d+)(?: to `(.*?)`)?")));
    Rows lines = teaching::lines_in(key.subject);
    lines.at(std::stoul(change[1]) - 1) = change[2].matched ? change[2].str() : ";";
    Rows calls;
    std::string body;
    for (int trial = 0; trial < 40; ++trial)
      body +=
          fmt::format("printf(\"%d\\n\", {}{});", key.function, calls.emplace_back(random_call(room, key)));
    const Rows original = printed_by(key.subject + "int main(void) {" + body + "}");
    const Rows mutant = printed_by(boost::join(lines, "\n") + "int main(void) {" + body + "}");
    for (std::size_t index = 0; index < calls.size(); ++index)
      room.check(exercise, calls[index], original.at(index) != mutant.at(index));
    if (original != mutant) room.check(exercise, "Equivalent", false);
  }
  CHECK(room.has_seen_both());
}

TEST_CASE("any calls that take each decision both ways get full marks") {
  Classroom room;
  for (const teaching::Exercise& exercise : room.sheet("inputs", 6, 1)) {
    const teaching::AnswerKey& key = exercise.key;
    Rows answers(60);
    std::string body;
    for (std::string& answer : answers) {
      for (std::size_t calls = key.limit; calls > 0; --calls)
        answer += key.function + random_call(room, key) + "; ";
      body += "seen = 0; " + answer + R"(printf("%d\n", __builtin_popcountl(seen));)";
    }
    const Rows outcomes = printed_by(
        "unsigned long seen;\n#line 1\n#define if(x) if (seen |= 1UL << (2 * __LINE__ + !(x)), (x))\n" +
        key.subject + "int main(void) {" + body + "}");
    for (std::size_t index = 0; index < answers.size(); ++index)
      room.check(exercise, answers[index], outcomes.at(index) == "6");
  }
  CHECK(room.has_seen_both());
}

TEST_CASE("feedback names the gap, and numbers are read as people write them") {
  const Classroom room;
  const teaching::AnswerKey suite{
      .scheme = teaching::Scheme::suite, .subject = "a && (b || c)", .criterion = "racc"};
  CHECK(room.mark(suite, "TTF TFT FTF").feedback(false) ==
        "no pair shows `b`: TTF has no partner; no pair shows `c`: TFT has no partner");
  CHECK(room.mark(suite, "1 1 0; true, false, true; tff (F,T,F)").share == 1);
  CHECK(room.mark(suite, "TT TF").is_unreadable);
  const teaching::AnswerKey numbers{
      .scheme = teaching::Scheme::numbers, .answer = "80%; 66.67%", .items = {"first", "second"}};
  for (const char* answer : {"80 67", "80 %, 66%", "0.8;2/3", "80; 66,7", "80,67"})
    CHECK(room.mark(numbers, answer).share == 1);
  CHECK(room.mark(numbers, "80 50").feedback() == "second is more than 50%");
}

TEST_CASE("the teacher's answers get full marks, and the blank file none") {
  const std::uint32_t seed = GENERATE(range(0, 12));
  const teaching::Engines engines = teaching::real_engines();
  const teaching::SheetOptions options{
      .seed = seed, .count = 18, .level = 1 + seed % 3, .short_circuits = seed % 2 == 1};
  const auto files = teaching::handouts(teaching::set_sheets(engines, options), options, {});
  const std::vector<teaching::Sheet> stored =
      teaching::read_exercises("stored", files.at("teacher/exercises.json"));
  std::set<std::string> kinds;
  for (const teaching::Exercise& exercise : stored.front()) kinds.insert(exercise.kind);
  CHECK(kinds.size() == 18);
  const teaching::Grade teacher =
      teaching::grade_file(engines, stored, "teacher", files.at("teacher/answers.csv"));
  CHECK(teacher.score() == teacher.maximum());
  CHECK(teaching::grade_file(engines, stored, "blank", files.at("student/answers.csv")).score() == 0);
}

}  // namespace
}  // namespace logicov
