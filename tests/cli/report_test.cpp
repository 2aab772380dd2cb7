// The formats of a report, in the hands of the programs that read them.
#include "desk.h"

namespace logicov {
namespace {

std::string exported(const Desk& desk, const std::string& format, const std::string& report = "out") {
  return desk.must({LOGICOV_PROGRAM, "report", report, "--format", format});
}

TEST_CASE("genhtml and xmllint read what is exported") {
  const Desk desk;
  desk.write("a&b.c", "int f(int x, int y) {\n  return x > 10 && x > 5 ? 7 / y : 0;\n}\n");
  desk.generate({"a&b.c"});
  desk.write("lcov.info", exported(desk, "lcov"));
  CHECK_THAT(desk.must({"genhtml", "--branch-coverage", "lcov.info", "-o", "lcov"}),
             ContainsSubstring("3 of 4 branches"));
  CHECK_THAT(exported(desk, "lcov-mcdc"),
             ContainsSubstring("MCDC:2,2,t,1,0,x > 10\nMCDC:2,2,f,1,0,x > 10\nMCDC:2,2,t,0,1,x > 5\n"));
  desk.write("cobertura.xml", exported(desk, "cobertura"));
  CHECK_THAT(
      desk.must({"xmllint", "--xpath",
                 "string(//class[@filename='a&b.c']//line[@number=2]/@condition-coverage)", "cobertura.xml"}),
      ContainsSubstring("75% (3/4)"));

  const nlohmann::json results = nlohmann::json::parse(exported(desk, "sarif"))["runs"][0]["results"];
  CHECK(results[0]["ruleId"] == "infeasible/mcdc");
  CHECK(results[0]["locations"][0]["physicalLocation"]["region"].size() == 4);
  const nlohmann::json log = nlohmann::json::parse(exported(desk, "sarif"));
  CHECK(log.contains("$schema"));
  for (const nlohmann::json& rule : log["runs"][0]["tool"]["driver"]["rules"]) {
    for (const char* part : {"shortDescription", "fullDescription", "help"})
      CHECK(rule.at(part).contains("text"));
  }
  CHECK_THAT(desk.read("cobertura.xml"), !ContainsSubstring("name=\"\""));
  CHECK(results.back()["ruleId"] == "undefined-behaviour");
  CHECK(results.back()["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%26b.c");
  CHECK_THAT(exported(desk, "csv"), ContainsSubstring("covered,x,x"));
}

TEST_CASE("a report with only the first release's fields opens in every format") {
  const std::string format = GENERATE("html", "lcov", "lcov-mcdc", "cobertura", "sarif", "csv");
  CHECK_THAT(exported(Desk(), format, Desk::data("first_report.json")), ContainsSubstring("thermostat.c"));
}

TEST_CASE("a browser shows a long source as text, and sorts the overview") {
  const Desk desk;
  const std::string script = "</span><script>document.title = 'run'</script>";
  desk.write("page.c", "#if 0\nleft out\n#endif\nint f(const char* s) { return s == \"" + script +
                           "\" || *s; }\nint g(int x) { return x > x; }\n" + std::string(10'000, '\n') +
                           "int last;\n");
  desk.generate({"page.c", "--criterion", "mcdc,branch", "--budget", "1"});
  desk.write("page.html", desk.read("out/report.html") + R"(<script>
const table = document.querySelectorAll(".sortable")[2], button = table.querySelector("button");
button.click(); button.click();
document.body.textContent = ["seen", document.title, table.tBodies[0].rows[0].cells[0].textContent.trim(), document.querySelectorAll(".line").length, document.querySelector(".line.skipped span").textContent, document.querySelector("#u0l4 summary").textContent.includes("<script>")].join("|");
</script>)");
  CHECK_THAT(desk.must({"chromium", "--headless", "--no-sandbox", "--disable-background-networking",
                        "--user-data-dir=" + desk / "profile", "--dump-dom", "file://" + desk / "page.html"}),
             ContainsSubstring("seen|logicov report|g|10006|left out|true"));
}

TEST_CASE("a location has the end of its text, and the file if that is not the unit's") {
  const Desk desk;
  desk.put("parts/test.inc", "\nif (b == 2) return 1;\n");
  desk.put("unit.c", "int f(int a, int b) {\n#include \"parts/test.inc\"\n  return a >\n 10;\n}\n");
  const nlohmann::json requirements = desk.generate({"unit.c"})["requirements"];
  CHECK(requirements[0]["line"] == 2);
  CHECK(requirements[0]["written_in"] ==
        nlohmann::json{
            {"file", "parts/test.inc"}, {"line", 2}, {"column", 5}, {"end_line", 2}, {"end_column", 11}});
  CHECK(requirements[1]["end_line"] == 4);
  CHECK(requirements[1]["end_column"] == 4);
}

}  // namespace
}  // namespace logicov
