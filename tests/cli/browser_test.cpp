// The HTML report as an assessor meets it in a browser, question by question.
#include <fmt/format.h>

#include "desk.h"

namespace logicov {
namespace {

constexpr const char* kGauge = R"(int read_raw(void);
int band(unsigned char raw) {
  if (raw > 300)
    return 9;
  if (raw > 100 && read_raw() == 7) return 2;
  return 0;
}
int share(int total, int parts) {
  if (parts == 0) return total / parts;
  return 1;
}
int is_open(int position) { return position > 10; }
int unrelated(int x) { return x > 0; }
)";

Words chromium_in(const Desk& desk, const Words& words) {
  Words all{"chromium", "--headless", "--no-sandbox", "--disable-background-networking",
            "--user-data-dir=" + desk / "profile"};
  all.insert(all.end(), words.begin(), words.end());
  return all;
}

/// Evaluates a JavaScript object in a page that is 400 pixels wide. `texts` gives what a reader sees of the
/// elements that a selector finds, with no click.
nlohmann::json seen_in(const Desk& desk, const std::string& page, const std::string& object) {
  desk.write("frame.html", fmt::format(R"(<iframe width="400" height="600" src="{}"></iframe><script>
onload = () => {{
  const page = frames[0].document, all = (selector) => [...page.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((one) => one.innerText.replace(/\s+/g, " ").trim());
  const seen = {};
  seen.overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
  seen.broken = all("a[href^='#']").map((link) => link.hash.slice(1)).filter((id) => !page.getElementById(id));
  seen.fetched = all("[src], link").length;
  document.body.textContent = "<" + encodeURIComponent(JSON.stringify(seen)).replaceAll("%", "=") + ">";
}};</script>)",
                                       page, object));
  const std::string dump = desk.must(
      chromium_in(desk, {"--allow-file-access-from-files", "--dump-dom", "file://" + desk / "frame.html"}));
  const std::size_t start = dump.find("<body>&lt;");
  INFO(dump);
  REQUIRE(start != std::string::npos);
  std::string text;
  for (std::size_t at = start + 10; dump[at] != '&'; at += dump[at] == '=' ? 3 : 1)
    text += dump[at] == '=' ? static_cast<char>(std::stoi(dump.substr(at + 1, 2), nullptr, 16)) : dump[at];
  nlohmann::json seen = nlohmann::json::parse(text);
  CHECK(seen["overflow"] == 0);
  CHECK(seen["broken"] == nlohmann::json::array());
  CHECK(seen["fetched"] == 0);
  return seen;
}

TEST_CASE("the page answers an assessor's questions") {
  const Desk desk;
  desk.write("gauge.c", kGauge);
  desk.generate(
      {"gauge.c", "--function", "band,share,is_open", "--proofs", "proofs", "--assume", "position >= 0"});
  const nlohmann::json seen = seen_in(desk, "out/report.html", R"js({
    head: texts("header")[0], scope: texts("#scope")[0], functions: texts(".sortable tbody tr"),
    review: texts("#review li"), proofs: all("#review a[href$=smt2]").map((link) => link.getAttribute("href")),
    dead: texts("mark.dead"), struck: frames[0].getComputedStyle(all("mark.dead")[0]).textDecorationLine,
    line3: texts("#u0l3")[0], line13: texts("#u0l13")[0], keywords: texts("#u0l6 .k"),
    rows: texts(all("#u0l5 > a")[0].hash + " :is(tbody, tfoot) tr")})js");

  // What was looked at, and how?
  CHECK_THAT(seen["head"].get<std::string>(),
             ContainsSubstring("3 of 5 conditions covered (60.0%), in the functions that were analysed") &&
                 ContainsSubstring("not built or run"));
  for (const char* fact :
       {"SHA-256", "not about these functions: unrelated", "logicov generate gauge.c --function band",
        "position >= 0 is assumed", "read_raw", "had no real run"})
    CHECK_THAT(seen["scope"].get<std::string>(), ContainsSubstring(fact));
  CHECK_THAT(seen["line13"].get<std::string>(), ContainsSubstring("not analysed"));

  // How much is covered?
  CHECK(seen["functions"] ==
        nlohmann::json{"unrelated not analysed",
                       "share 0/1 (0.0%)1 unknown 2/3 (66.6%)1 unknown 1/2 (50.0%)1 unknown",
                       "band 2/3 (66.6%)1 infeasible 4/5 (80.0%)1 infeasible 3/4 (75.0%)1 infeasible",
                       "is_open 1/1 (100.0%) 1/1 (100.0%) 2/2 (100.0%)"});

  // What must I review?
  REQUIRE(seen["review"].size() == 5);
  CHECK_THAT(seen["review"][0].get<std::string>(), ContainsSubstring("Division by zero"));
  CHECK_THAT(seen["review"][3].get<std::string>(),
             ContainsSubstring("raw > 300 is always false, because raw has the type unsigned char"));
  CHECK_THAT(seen["review"][4].get<std::string>(), ContainsSubstring("Dead code on line 4"));
  CHECK(desk.has("out/" + seen["proofs"].at(0).get<std::string>()));
  CHECK(seen["dead"] == nlohmann::json{"return 9;"});
  CHECK(seen["struck"] == "line-through");
  CHECK_THAT(seen["line3"].get<std::string>(), ContainsSubstring("always false"));
  CHECK(seen["keywords"] == nlohmann::json{"return"});

  // Show me this decision.
  REQUIRE(seen["rows"].size() == 4);
  CHECK_THAT(seen["rows"][0].get<std::string>(), Catch::Matchers::StartsWith("1 T T true Band.") &&
                                                     ContainsSubstring("returns({7})") &&
                                                     ContainsSubstring("→ 2"));
  CHECK(seen["rows"][3] == "Pair 1,3 1,2 mcdc");

  // What changed?
  desk.shell("cp -r out old");
  desk.generate({"gauge.c", "--verify", "--force"});
  desk.ends_with(0, {"report", "out", "--baseline", "old", "-o", "compared"});
  const nlohmann::json compared =
      seen_in(desk, "compared/report.html", R"({changes: texts("#changes")[0], scope: texts("#scope")[0]})");
  CHECK_THAT(compared["changes"].get<std::string>(),
             ContainsSubstring("3/5 (60.0%) 4/6 (66.6%)") && ContainsSubstring("now ran on the host"));
  CHECK_THAT(compared["scope"].get<std::string>(), ContainsSubstring("ran and passed on the host"));
}

TEST_CASE("a project has an index, and a page for each file") {
  const Desk desk;
  const std::string script = "</code><script>document.title = 'run'</script>";
  desk.put("a/page.c",
           "\xEF\xBB\xBF#if 0\r\nleft out \xE9\r\n#endif\r\nint f(const char* s) { return *s == *\"" +
               script + "\"; }\r\n" + std::string(10'000, '\n') + "int last;\n");
  desk.put("b & c/page.c", "int g(int x) { return x > x; }\n");
  desk.generate({"a/page.c", "b & c/page.c", "--criterion", "mcdc,branch"});
  const nlohmann::json index = seen_in(desk, "out/report.html", R"js({
    files: texts(".sortable tbody a"), lines: all(".line").length,
    sorted: (all(".sortable button")[0].click(), texts(".sortable tbody a")),
    page: all(".sortable tbody a")[0].getAttribute("href")})js");
  CHECK(index["files"] == nlohmann::json{"b & c/page.c", "a/page.c"});
  CHECK(index["sorted"] == nlohmann::json{"a/page.c", "b & c/page.c"});
  CHECK(index["lines"] == 0);

  const std::string page = "out/" + index["page"].get<std::string>();
  const nlohmann::json file = seen_in(
      desk, page,
      R"({title: page.title, lines: all(".line").length, skipped: texts(".skipped"), line4: texts("#u0l4")[0]})");
  CHECK(file["title"] == "logicov report: a/page.c");
  CHECK(file["lines"] == 10'005);
  CHECK(file["skipped"].size() == 1);
  CHECK_THAT(file["line4"].get<std::string>(), ContainsSubstring(script));
  CHECK(desk.shell("git init -q; git status --porcelain -uall out | grep -c report || true") == "0\n");

  desk.write("out/report-files/mine.html", "<p>Notes</p>");
  desk.generate({"b & c/page.c"});
  CHECK(!desk.has(page));
  CHECK(desk.has("out/report-files/mine.html"));
}

TEST_CASE("a sample of fifty lines prints on three pages") {
  const Desk desk;
  desk.generate({Desk::sample("thermostat.c")});
  desk.must(
      chromium_in(desk, {"--print-to-pdf=" + desk / "report.pdf", "file://" + desk / "out/report.html"}));
  const int pages = std::stoi(desk.shell("grep -ac '/Type /Page$' report.pdf"));
  CHECK(pages >= 2);
  CHECK(pages <= 3);
}

}  // namespace
}  // namespace logicov
