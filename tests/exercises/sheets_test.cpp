// What a sheet must be like, whatever its seed.
#include <complex>
#include <regex>

#include "catch.h"
#include "logic/graph/edge_list.h"
#include "teaching/marking.h"
#include "teaching/moodle.h"
#include "teaching/random_graph.h"
#include "teaching/real_engines.h"
#include "teaching/sheets.h"

namespace logicov {
namespace {

TEST_CASE("no program or graph stands twice on a sheet, and each example can be read") {
  const unsigned level = GENERATE(1, 2, 3);
  const teaching::Engines engines = teaching::real_engines();
  const teaching::Sheet sheet =
      teaching::set_sheets(engines, {.seed = level, .count = 40, .level = level}).front();
  std::multiset<std::string> materials;
  for (const teaching::Exercise& exercise : sheet) {
    const auto& first = exercise.question.front();
    if (const auto* listing = std::get_if<teaching::Listing>(&first))
      materials.insert(
          std::regex_replace(listing->text.substr(0, listing->text.find("TEST")), std::regex("[0-9]+"), ""));
    if (const auto* drawing = std::get_if<teaching::Drawing>(&first)) materials.insert(drawing->svg());

    std::smatch example;
    REQUIRE(std::regex_search(exercise.form, example, std::regex("like this: `(.*)`$")));
    const teaching::Mark mark = teaching::mark_answer(engines, exercise.key, example[1]);
    CAPTURE(exercise.kind, exercise.form, mark.feedback());
    CHECK((!mark.is_unreadable || exercise.key.scheme == teaching::Scheme::formula));
  }
  CHECK(materials.size() > 20);
  CHECK(std::set(materials.begin(), materials.end()).size() == materials.size());
}

TEST_CASE("no arrowhead lands on another edge") {
  using Point = std::complex<double>;
  Random random{3};
  const std::regex curve(R"re(d="M(\S+) (\S+)Q(\S+) (\S+) (\S+) ([^"]+)")re");
  for (unsigned trial = 0; trial < 60; ++trial) {
    const std::string list = teaching::invent_graph(random, 1 + trial % 3);
    const std::string svg =
        teaching::Drawing(logic::read_edge_list({"graph", list}).functions[{}].graph).svg();
    // Each arrow is a shaft and two barbs, which start at their tips.
    std::vector<std::array<Point, 3>> strokes;
    for (std::sregex_iterator match(svg.begin(), svg.end(), curve), end; match != end; ++match) {
      const auto point = [&](int at) {
        return Point(std::stod(match->str(at)), std::stod(match->str(at + 1)));
      };
      strokes.push_back({point(1), point(3), point(5)});
    }
    double nearest = 100;
    for (std::size_t barb = 0; barb < strokes.size(); ++barb) {
      for (std::size_t shaft = 0; shaft < strokes.size() && barb % 3 != 0; shaft += 3) {
        for (int step = 0; step <= 100 && shaft / 3 != barb / 3; ++step) {
          const double part = step / 100.0;
          const Point at = (1 - part) * (1 - part) * strokes[shaft][0] +
                           2 * part * (1 - part) * strokes[shaft][1] + part * part * strokes[shaft][2];
          nearest = std::min({nearest, std::abs(at - strokes[barb][0]), std::abs(at - strokes[barb][2])});
        }
      }
    }
    CAPTURE(list);
    CHECK(nearest > 2);
  }
}

TEST_CASE("the gaps of a Moodle question weigh as much as its points") {
  const std::vector<teaching::Sheet> sheets = teaching::set_sheets(
      teaching::real_engines(), {.count = 6, .topics = {"truth-table", "coverage", "score"}});
  for (const teaching::Exercise& exercise : sheets.front()) {
    const std::string xml = teaching::moodle_xml({{exercise}});
    const std::regex gap(R"(\{([0-9]+):[A-Z]+:)");
    unsigned points = 0;
    for (std::sregex_iterator match(xml.begin(), xml.end(), gap), end; match != end; ++match) {
      CHECK(match->str(1) != "0");
      points += std::stoul(match->str(1));
    }
    CHECK(points == exercise.points);
  }
}

}  // namespace
}  // namespace logicov
