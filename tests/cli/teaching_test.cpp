// A teacher sets a sheet and marks a class, and a student practises.
#include <boost/algorithm/string.hpp>
#include <filesystem>

#include <fmt/format.h>
#include "desk.h"

namespace logicov {
namespace {

class School : public Desk {
 public:
  void set(Words words) const {
    words.insert(words.begin(), {LOGICOV_PROGRAM, "exercise", "--seed", "5", "-o", "out"});
    must(words);
  }
  [[nodiscard]] nlohmann::json grade(const std::string& answers, const std::string& exercises = "out") const {
    return nlohmann::json::parse(must({LOGICOV_PROGRAM, "grade", exercises, answers, "--format", "json"}));
  }
  [[nodiscard]] bool has_full_marks(const std::string& answers, const std::string& exercises = "out") const {
    const nlohmann::json marks = grade(answers, exercises);
    return marks["score"] == marks["maximum"] && marks["maximum"] > 0;
  }
};

TEST_CASE("answers mark the same however a spreadsheet saves them") {
  const School school;
  school.set({"--count", "18"});
  const nlohmann::json sheet = nlohmann::json::parse(school.read("out/teacher/exercises.json"))["sheets"][0];
  const auto saved = [&](std::string text, const std::string& before, const std::string& between,
                         const std::string& after) {
    for (const nlohmann::json& exercise : sheet)
      text += fmt::format("{}{}{}{}{}", before, exercise["id"].get<std::string>(), between,
                          exercise["answer"].get<std::string>(), after);
    return text;
  };
  const std::string tabbed = saved("", "", "\t", "\r\n");
  std::string wide = "\xFF\xFE";
  for (const char letter : tabbed) wide += {letter, '\0'};
  for (const std::string& text :
       {saved("\xEF\xBB\xBFSheet 1;\r\n;\r\nQuestion;Answer\r\n", " ", " ; \" ", " \";;\r\n;;\r\n"),
        saved("sep=;\r", "", ";", "\r"), boost::to_lower_copy(saved("", "", ", ", "\n\n")),
        saved(",question,answer,notes\n", ",", ",\"", "\",not sure\n"), wide}) {
    school.write("answers.csv", text);
    CAPTURE(text);
    CHECK(school.has_full_marks("answers.csv"));
  }

  school.write("answers.csv",
               boost::replace_first_copy(school.read("out/teacher/answers.csv"), "Q1,", "Q1,\"=HYPERLINK("));
  const nlohmann::json marks = school.grade("answers.csv");
  CHECK(marks["score"] == marks["maximum"].get<int>() - 2);
  CHECK(marks["files"][0]["problems"] == nlohmann::json::array({"Q1 is unreadable"}));
}

TEST_CASE("a class gets variants, and one gradebook with no formula in it") {
  const School school;
  school.set({"--variants", "3", "--count", "6"});
  CHECK(school.read("out/student/variant-1/sheet.md").substr(40) !=
        school.read("out/student/variant-2/sheet.md").substr(40));
  school.write("=1+1.csv", school.read("out/teacher/variant-2/answers.csv"));
  school.write("essay.csv", "I did not manage.");
  const measure::BuildFolder::Outcome outcome =
      school.logicov({"grade", "out", "=1+1.csv", "essay.csv", "out/student"});
  const std::string maximum = school.grade("=1+1.csv")["maximum"].dump();
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.output, ContainsSubstring(fmt::format("\n'=1+1.csv,{0},{0},", maximum)));
  CHECK_THAT(outcome.output, ContainsSubstring("essay.csv: no row starts with a question"));
  CHECK_THAT(outcome.output, ContainsSubstring("out/student/variant-3/answers.csv,0," + maximum));
}

TEST_CASE("no file of a folder of answers is passed over in silence") {
  const School school;
  school.set({"--count", "3"});
  school.put("in/1.csv.txt", school.read("out/teacher/answers.csv"));
  school.put("in/2.xlsx", "PK\3\4");
  school.put("in/.3.csv", "");
  const std::string maximum = school.grade("in/1.csv.txt")["maximum"].dump();
  const std::string output = school.ends_with(2, {"grade", "out", "in"});
  CHECK_THAT(output, ContainsSubstring(fmt::format("in/1.csv.txt,{0},{0},", maximum)));
  CHECK_THAT(output, ContainsSubstring("in/2.xlsx: is a damaged workbook") &&
                         ContainsSubstring("in/.3.csv: is hidden"));
}

TEST_CASE("a workbook is marked, and a teacher's mark survives marking again") {
  const School school;
  school.set({"--variants", "2", "--count", "2", "--topic", "truth-table", "--title", "Week <3>"});
  CHECK_THAT(school.read("out/student/variant-2/sheet.html"),
             ContainsSubstring("Week &#60;3&#62;, variant 2") && ContainsSubstring("Name:"));
  const std::string right =
      nlohmann::json::parse(school.read("out/teacher/exercises.json"))["sheets"][1][0]["answer"];
  school.put("xl/sharedStrings.xml",
             fmt::format("<sst><si><t>V2-Q1</t></si><si><r><t>{}</t></r><r><t>{}</t></r></si></sst>",
                         right.substr(0, 3), right.substr(3)));
  school.put(
      "xl/worksheets/sheet1.xml",
      R"(<x:worksheet xmlns:x="x"><x:sheetData><x:row r="2"><x:c r="B2" t="s"><x:v>0</x:v></x:c><x:c r="D2" t="s"><x:v>1</x:v></x:c></x:row>)"
      R"(<x:row r="3"><x:c r="B3" t="inlineStr"><x:is><x:t>V2-Q2</x:t></x:is></x:c><x:c r="C3"><x:v>45000</x:v></x:c></x:row></x:sheetData></x:worksheet>)");
  school.shell("mkdir in; python3 -m zipfile -c in/1.xlsx xl; cp out/teacher/variant-1/answers.csv in/2.csv");
  CHECK_THAT(
      school.ends_with(0, {"grade", "out", "in"}),
      ContainsSubstring("problems,variant\nin/1.xlsx,2,4,2,0,V2-Q2 is unreadable,2\nin/2.csv,4,4,2,2,,1\n"));

  CHECK_THAT(school.ends_with(2, {"grade", "out", "in/1.xlsx", "--override", "Q2=3"}),
             ContainsSubstring("no score from 0 to 2"));
  CHECK_THAT(school.ends_with(0, {"grade", "out", "in/1.xlsx", "--override", "Q2=1.5", "--note",
                                  "=Excel made a date, of it"}),
             ContainsSubstring("1.5/2  set by the teacher: =Excel made a date, of it"));
  CHECK_THAT(school.read("out/teacher/overrides.csv"), ContainsSubstring("\"'=Excel"));
  CHECK_THAT(school.ends_with(0, {"grade", "out", "in"}), ContainsSubstring("in/1.xlsx,3.5,4,2,1.5,,2,Q2\n"));
  school.shell("mkdir -p late/in && cp in/1.xlsx late/in");
  CHECK_THAT(school.ends_with(0, {"grade", "out", "late/in/1.xlsx"}),
             !ContainsSubstring("set by the teacher"));
  school.ends_with(0, {"exercise", "--seed", "6", "-o", "out", "--force"});
  CHECK(!school.has("out/teacher/overrides.csv"));
}

TEST_CASE("practice lets a line be edited on a terminal, and wraps at words") {
  const School school;
  school.set({"--topic", "truth-table", "--count", "1"});
  const std::string right =
      nlohmann::json::parse(school.read("out/teacher/exercises.json"))["sheets"][0][0]["answer"];
  // The first letter is typed last, after a move to the start of the line.
  school.write("drive.py", R"(import fcntl, os, pty, struct, sys, termios
child, terminal = pty.fork()
if child == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 50, 0, 0))
    os.execve(sys.argv[1], "logicov practice --seed 5 --topic truth-table --count 1".split(), {"TERM": "xterm"})
def until(text):
    seen = b""
    while text not in seen:
        seen += os.read(terminal, 4096)
    sys.stdout.write(seen.decode().replace("\r", ""))
until(b"\n> ")
while termios.tcgetattr(terminal)[3] & termios.ICANON:
    pass
os.write(terminal, (sys.argv[2][1:] + "\x01" + sys.argv[2][0] + "\n").encode())
until(b"scored")
)");
  const std::string output = school.must({"python3", "drive.py", LOGICOV_PROGRAM, right});
  CHECK_THAT(output,
             ContainsSubstring("2 of 2: right") && ContainsSubstring("as in the textbook: every\nclause"));
}

TEST_CASE("a seed gives one sheet, which another seed does not overwrite") {
  const School school;
  school.set({"--format", "moodle"});
  school.set({"--format", "moodle"});
  CHECK(school.logicov({"exercise", "--seed", "6", "-o", "out"}).status == 2);
  CHECK(school
            .must({"xmllint", "--xpath", "count(//question[@type='category']) = count(//questiontext)",
                   "out/teacher/moodle.xml"})
            .starts_with("true"));
  CHECK_FALSE(boost::icontains(school.read("out/student/sheet.html"), "solution"));
}

TEST_CASE("a teacher's own code, predicates and graphs make questions") {
  const School school;
  school.write("own.txt", "\xEF\xBB\xBF# Week 3\r\n\r\nx > 10 AND (x > 5 or on)\r\np xor q\r\n");
  const std::string file =
      GENERATE(std::string("own.txt"), Desk::sample("classroom.c"), Desk::sample("loop.edges"));
  school.set({"--from", file, "--count", file.ends_with(".c") ? "16" : "3"});
  CHECK(school.has_full_marks("out/teacher/answers.csv"));
  CHECK(school.grade("out/student/answers.csv")["score"] == 0);

  school.write("bad.txt", "a && b\na &&\n");
  CHECK_THAT(school.logicov({"exercise", "--from", "bad.txt", "-o", "bad"}).output,
             ContainsSubstring("bad.txt:2: "));
}

TEST_CASE("exercises from the first release are still marked") {
  CHECK(School().has_full_marks(Desk::data("first_answers.csv"), Desk::data("first_exercises.json")));
}

TEST_CASE("practice marks at once, and gives a hint and the solution") {
  const School school;
  school.set({"--topic", "truth-table", "--count", "2"});
  const std::string right =
      nlohmann::json::parse(school.read("out/teacher/exercises.json"))["sheets"][0][0]["answer"];
  school.write("typed", "what?\nhint\n" + right + "\nFFFFFFFF\nhint\nsolution\n");
  const std::string output = school.must(
      {"sh", "-c", "\"$0\" practice --seed 5 --topic truth-table --count 2 <typed", LOGICOV_PROGRAM});
  for (const char* said : {"unreadable", "innermost parentheses", "2 of 2: right", "About your answer, row ",
                           "Answer: ", "scored 2 of 4"})
    CHECK_THAT(output, ContainsSubstring(said));
}

}  // namespace
}  // namespace logicov
