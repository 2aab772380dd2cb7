// Answers as students type them.
#include "catch.h"
#include "teaching/answer_file.h"
#include "teaching/marking.h"
#include "teaching/real_engines.h"
#include "teaching/subject.h"

namespace logicov {
namespace {

using teaching::Scheme;

void check_shares(const teaching::AnswerKey& key, double share, const std::vector<std::string>& answers) {
  const teaching::Engines engines = teaching::real_engines();
  for (const std::string& answer : answers) {
    const teaching::Mark mark = teaching::mark_answer(engines, key, answer);
    CAPTURE(answer, mark.feedback(), mark.share);
    CHECK(std::abs(mark.share - share) < 1e-9);
  }
}

std::string feedback_on(const teaching::AnswerKey& key, const std::string& answer) {
  return teaching::mark_answer(teaching::real_engines(), key, answer).feedback();
}

TEST_CASE("a column loses one row for one slip, and earns nothing if it is a guess") {
  const teaching::AnswerKey key{.scheme = Scheme::letters,
                                .answer = "TTTFFFFF",
                                .subject = "a && (b || c)",
                                .items = {"TTT", "TTF", "TFT", "TFF", "FTT", "FTF", "FFT", "FFF"}};
  check_shares(key, 1,
               {"T, T, T, F, F, F, F, F.", "11100000", "Answer: TTTF FFFF", "T-T-T-F-F-F-F-F",
                "1. T 2. T 3. T 4. F 5. F 6. F 7. F 8. F", "FFF=F TTT=T TTF=T TFT=T TFF=F FTT=F FTF=F FFT=F",
                "true true true false false false false false", "Result: TTTFFFFF"});
  CHECK(feedback_on(key, "TTTFFFFFF") == "it needs 8 letters, and has 9");
  check_shares(key, 7.0 / 8, {"TTFFFFFF", "TTTFFFF", "TTTFFFFFF", "TTRFFFFF"});
  check_shares(key, 0, {"FFFFFFFF", "TTTTTTTT", "FFFFFFF", "no idea"});
  CHECK(feedback_on(key, "TTFFFFFF") == "row TFT gives T: there the predicate is `T && (F || T)`");
}

TEST_CASE("tests are read as letters, as named values and as row numbers") {
  teaching::AnswerKey key{
      .scheme = Scheme::suite, .subject = "a && (b || c)", .criterion = "racc", .limit = 5};
  check_shares(
      key, 1,
      {"2, 3, 4, 6", "rows 2,3,4 and 6.", "{(T,T,F), (T,F,T), (T,F,F), (F,T,F)}",
       "t1: TTF; t2: TFT; t3: TFF; t4: FTF", "TTF -> T, TFT -> T, TFF -> F, FTF -> F", "110 101 100 010",
       "1) TTF 2) TFT 3) TFF 4) FTF", "a=T b=T c=F; c=T, a=T, b=F; a=1 b=0 c=0; a=false b=true c=false",
       "TTF TFT TFF FTF because each has a pair", "TTF TFT TFF FTF (4 tests)",
       "a: TTF FTF; b: TTF TFF; c: TFT TFF"});
  CHECK_THAT(feedback_on(key, "TTF TFT TFF FRF"), ContainsSubstring("`FrF` is not"));
  check_shares(key, 2.0 / 3, {"TTF TFT TFF FT", "T T F; T F T; T F F; F T"});
  key = {.scheme = Scheme::pairs, .answer = "TTT FTT; TTF FTF; TFT FFT", .subject = "a && (b || c)"};
  check_shares(key, 1,
               {"(1,5), (2,6), (3,7)", "1-5, 6-2, 3-7", "TTT-FTT, TTF-FTF, TFT-FFT",
                "TTT vs FTT; TTF and FTF; TFT with FFT."});
  check_shares(
      key, 2.0 / 3,
      {"(1,5), (2,6), (3,8)", "TTT FTT; TTF FT; TFT FFT", "TTT FTT; TTF; TFT FFT", "(1,5) (2,6) (3,9)"});
  check_shares({.scheme = Scheme::pairs, .answer = "(1,5) (1,6) (2,5) (2,6)", .subject = key.subject}, 1,
               {"{1,2} x {5,6}"});
  CHECK_THAT(feedback_on(key, "(1,5), (2,6), (4,8)"),
             ContainsSubstring("TFF with FFF is no such pair: both give false"));
}

TEST_CASE("numbers, choices and formulas are read with the words around them") {
  check_shares({.scheme = Scheme::numbers, .answer = "25%", .items = {"the score"}}, 1,
               {"1/4 = 25%", "25% (1/4)", "1 of 4", "25 percent.", "score = 25", "1/4 = 0.25 = 25%",
                "25 %, because M1 and M2 survive"});
  const teaching::AnswerKey figures{
      .scheme = Scheme::numbers, .answer = "80%; 50%", .items = {"statement coverage", "branch coverage"}};
  check_shares(figures, 1,
               {"statement: 80%, branch: 50%", "branches 50%, statements 80%", "4/5 = 80%; 2/4 = 50%"});
  check_shares(figures, 0.5, {"80%", "80; 51.5", "4/5 = 80%; 2/5 = 50%"});
  CHECK_THAT(feedback_on(figures, "46026"), ContainsSubstring("took for a date"));

  const teaching::AnswerKey choice{.scheme = Scheme::choice,
                                   .answer = "B",
                                   .items = {"The first", "Relational operator replacement", "Neither"}};
  check_shares(choice, 1,
               {"B, because a is 3", "(b)", "Option B.", "B - the sign changed",
                "A relational operator replacement", "I think B", "b) Relational"});
  check_shares(choice, 0, {"A", "B or C", "B, C", "B, A.", "(B) Neither"});
  check_shares({.scheme = Scheme::choice, .answer = "B", .items = {"`n >= 24`", "`n > 24`"}}, 1, {"n>24"});
  check_shares({.scheme = Scheme::formula, .answer = "!b && !c", .subject = "a || b || c"}, 1,
               {"b = F, c = F", "when b and c are both false", "neither b nor c", "b' c'"});

  check_shares({.scheme = Scheme::formula, .answer = "b && !c", .subject = "a && b && !c"}, 1,
               {"when b is true and c is false.", "p_a = b && !c", "b * c'", "b = T and c = F",
                "b == true && c == false", "b ∧ ¬c"});
}

TEST_CASE("a list of paths loses one item for one slip, and says why") {
  const teaching::AnswerKey key{.scheme = Scheme::paths,
                                .answer = "1 2 4; 1 3 4; 2 4 5; 3 4 5",
                                .subject = "1 2 4 5\n1 3 4",
                                .items = {"edge pair"}};
  check_shares(key, 1,
               {"[1,2,4], [1,3,4], [2,4,5], [3,4,5].", "124, 134, 245, 345", "1-2-4 1-3-4 2-4-5 3-4-5",
                "1,2,4 1,3,4 2,4,5 3,4,5", "1 → 2 → 4, 1 → 3 → 4, 2 → 4 → 5 and 3 → 4 → 5",
                "1. 1 2 4\n2. 1 3 4\n3. 2 4 5\n4. 3 4 5", "{(1, 2, 4), (1, 3, 4), (2, 4, 5), (3, 4, 5)}"});
  check_shares(key, 1,
               {"TR = {[1,2,4], [1,3,4], [2,4,5], [3,4,5]}", "4 pairs: 124 134 245 345",
                "(1-2,2-4); (1-3,3-4); (2-4,4-5); (3-4,4-5)"});
  check_shares(
      {.scheme = Scheme::paths, .answer = "1 3; 1 4; 4 5", .subject = key.subject, .items = {"du-pair"}}, 1,
      {"(x,1,3), (x,1,4), (x,4,5)", "def 1 use 3; def 1 use 4; def 4 use 5", "d1-u3, d1-u4, d4-u5",
       "1: 3, 4; 4: 5", "1: 1, 3; 2: 1, 4; 3: 4, 5"});
  check_shares(key, 0.75,
               {"1 2 4; 1 3 4; 2 4 5; 3 4 50", "1 2 4; 1 3 4; 2 4 5; 3 2 5", "1 2 4; 1 3 4; 2 4 5"});
  CHECK_THAT(feedback_on(key, "1 2 4; 1 3 4; 2 4 5; 3 2 5"),
             ContainsSubstring("3 2 5 is no edge pair: there is no edge 3-2"));
}

TEST_CASE("a call is read as the sheet writes tests") {
  const std::string source =
      "int fee(int hours, bool late) {\n  if (hours > 29 && !late) return 0;\n  return 5;\n}\n";
  const teaching::Subject subject(teaching::real_engines(), {source, "fee"}, {"mutation"});
  teaching::AnswerKey key{
      .scheme = Scheme::kill, .answer = "(30, false)", .subject = source, .function = "fee"};
  for (const std::size_t index : subject.requirements("mutation", true)) {
    if (subject.unit().mutants[subject.mutant_of(index)].replacement == "30")
      key.items = {subject.requirement(index).id};
  }
  check_shares(key, 1,
               {"fee(30, false) == 0", "fee(30,0) -> 0.", "assert(fee(30, false) == 0);",
                "EXPECT_EQ(fee(30, false), 0)", "late = false, hours = 30",
                "Not equivalent: fee(30, false) returns 0 (the mutant 5)", "30 false",
                "(30, F) because 30 > 30 is false"});
  check_shares(key, 0.75, {"fee(30, false) == 1"});
  check_shares(key, 0, {"It is equivalent.", "equivalent or fee(30, false)", "fee(30, false), fee(1, true)"});
}

TEST_CASE("plain text is read as a file of answers") {
  const std::vector<teaching::Sheet> sheets{{{.id = "V1-Q1"}, {.id = "V1-Q2"}},
                                            {{.id = "V2-Q1"}, {.id = "V2-Q2"}}};
  const std::string text =
      GENERATE("Variant 2\n\nQ1: f(1, 2)\nQ2:\n1 2\n3 4\n", "V2-Q1 f(1, 2)\n\nV2-Q2 (3 points): 1 2\n3 4",
               "Sheet, variant 2\n1. f(1, 2)\n2) 1 2\n3 4\n",
               "question,answer,notes\nV2-Q1,\"f(1, 2)\",easy\nV2-Q2,1 2\n,3 4\n");
  const teaching::AnswerFile file = teaching::read_answer_file("answers.txt", text, sheets);
  CHECK(file.sheet == &sheets[1]);
  CHECK(file.answers == std::vector<std::set<std::string>>{{"f(1, 2)"}, {"1 2\n3 4"}});
}

TEST_CASE("an answer keeps its own numbered list and its further cells") {
  const std::vector<teaching::Sheet> sheets{{{.id = "Q1"}, {.id = "Q2"}, {.id = "Q3"}, {.id = "Q4"}}};
  using Answers = std::vector<std::set<std::string>>;
  const auto answers_in = [&](const char* text) {
    return teaching::read_answer_file("a", text, sheets).answers;
  };
  CHECK(answers_in("1. A\n2 - B\n3.\n1. TT\n2. TF\n4. C\n") ==
        Answers{{"A"}, {"B"}, {"1. TT\n2. TF"}, {"C"}});
  CHECK(answers_in("answer,question\nA,Q1\nB,Q2\n") == Answers{{"A"}, {"B"}, {}, {}});
  CHECK(answers_in("Q1: A\n2. B\n") == Answers{{"A"}, {"B"}, {}, {}});
  CHECK(answers_in("question,answer,notes\nQ1,1%,2%,3%\n") == Answers{{"1%,2%,3%"}, {}, {}, {}});
}

}  // namespace
}  // namespace logicov
