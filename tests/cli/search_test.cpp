// What the search reaches only by building on earlier finds, and what it says of code that callers cannot
// reach.
#include "desk.h"

namespace logicov {
namespace {

const nlohmann::json& mcdc_of(const nlohmann::json& report, const std::string& clause) {
  for (const nlohmann::json& requirement : report["requirements"]) {
    if (requirement["criterion"] == "mcdc" && requirement["clause"] == clause) return requirement;
  }
  throw std::logic_error("no requirement is about " + clause);
}

constexpr const char* kScale = R"(
static int scale(int value, int by) {
  if (by == 0) return 0;
  if (value > 100) return value / by;
  return value;
}
static int pass_on(int value, int by) { return scale(value, by); }
int half(int value) { return pass_on(value, 2); }
int part(int value, int count) { return count < 1 ? -1 : scale(value, count); }
)";

}  // namespace

TEST_CASE("a check in a static function that no caller can fail is marked, and is not called infeasible") {
  const Desk desk;
  desk.write("scale.c", kScale);
  const nlohmann::json report = desk.generate({"scale.c", "--minimal"});
  CHECK(mcdc_of(report, "by == 0")["status"] == "covered");
  CHECK(mcdc_of(report, "by == 0").contains("no_caller_meets_it"));
  CHECK_FALSE(mcdc_of(report, "value > 100").contains("no_caller_meets_it"));
}

TEST_CASE("it is not marked if any caller may fail it, however hard that is to find") {
  const Desk desk;
  desk.write(
      "scale.c",
      std::string(kScale) +
          GENERATE("int (*const exported)(int, int) = scale;", "int (*const exported)(int, int) = pass_on;",
                   "#ifndef __clang__\nint other(int value) { return scale(value, 0); }\n#endif",
                   "int late(unsigned n) { int s = 0; for (unsigned i = 0; i < n; i++) s ^= scale(1, i != "
                   "4000000000u); return s; }"));
  CHECK_FALSE(mcdc_of(desk.generate({"scale.c", "--minimal", "--budget", "3"}), "by == 0")
                  .contains("no_caller_meets_it"));
}

TEST_CASE("the mark says if it assumes that a caller does not overflow") {
  const Desk desk;
  desk.write("sum.c", R"(
static int sign(int sum) { return sum < 0 ? -1 : 1; }
int add(int a, int b) { return a < 0 || b < 0 ? 0 : sign(a + b); })");
  const nlohmann::json report = desk.generate({"sum.c", "--minimal"});
  CHECK(mcdc_of(report, "sum < 0").at("no_caller_meets_it").at("assumed_absent") ==
        nlohmann::json::array({"signed overflow"}));
}

TEST_CASE("a function of two objects gets two that differ in one field, though only a parser makes them") {
  const Desk desk;
  desk.write("version.cpp", R"(
#include <stdexcept>
class Version {
 public:
  explicit Version(const char* text) {
    if (*text++ != 'v') throw std::invalid_argument("no v");
    major_ = digit(text);
    if (*text++ != '.') throw std::invalid_argument("no dot");
    minor_ = digit(text);
  }
  bool follows(const Version& other) const { return major_ == other.major_ && minor_ == other.minor_ + 1; }
 private:
  static int digit(const char*& text) {
    if (*text < '0' || *text > '9') throw std::invalid_argument("no digit");
    return *text++ - '0';
  }
  int major_, minor_;
};)");
  CHECK(desk.generate({"version.cpp", "--minimal", "--budget", "60"})["summary"]["mcdc"]["unknown"] == 0);
}

}  // namespace logicov
