// Units for other machines.
#include "desk.h"

namespace logicov {
namespace {

TEST_CASE("verdicts follow the target's types") {
  const auto [target, verdicts] =
      GENERATE(table<std::string, std::string>({{"--target=x86_64-linux-gnu", "cccccccccccc"},
                                                {"--target=aarch64-linux-gnu", "cccicccccccc"},
                                                {"-m32", "iciccccccccc"},
                                                {"--target=arm-none-eabi", "iciicccccccc"},
                                                {"--target=avr", "iiiccccccccc"}}));
  INFO(target);
  CHECK(statuses(Desk().generate({Desk::data("sizes.c"), "--budget", "30", "--", target}), "mcdc") ==
        verdicts);
}

TEST_CASE("a cross build's tests pass here, or skip themselves") {
  const Desk desk;
  desk.write("compile_commands.json",
             nlohmann::json{{{"directory", desk.path()},
                             {"file", Desk::data("sizes.c")},
                             {"command",
                              "ccache /opt/bin/arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mnonesuch "
                              "--specs=nano.specs -Os -c sizes.c"}}}
                 .dump());
  const nlohmann::json report = desk.generate({"-p", "."});
  CHECK(report["units"][0]["target"]["sizes"]["long"] == 4);
  CHECK(report["units"][0]["notes"][0] ==
        "dropped -mnonesuch, which Clang does not take; so nothing is proved infeasible");
  CHECK_THAT(report["units"][0]["notes"][1], ContainsSubstring("of its tests would differ"));
  desk.build();
  CHECK_THAT(desk.must({"build/sizes_test"}), ContainsSubstring("[  SKIPPED ] Wraps."));
}

TEST_CASE("C++ objects are built for a narrow target too") {
  const Desk desk;
  desk.write("a.cpp",
             "#include <vector>\nclass Meter { long total_ = 0; public:\n"
             "  bool add(const std::vector<int>& steps) { for (int step : steps) total_ += step; return "
             "total_ > 2147483647LL; } };\n");
  const nlohmann::json report = desk.generate({"a.cpp", "--", "--target=arm-none-eabi"});
  CHECK(statuses(report, "mcdc").back() == 'i');
  CHECK(statuses(report, "function") == "c");
}

TEST_CASE("a target that Clang does not know is refused") {
  CHECK_THAT(Desk().ends_with(2, {"generate", Desk::data("sizes.c"), "-o", "out", "--", "--target=nonesuch"}),
             ContainsSubstring("does not know the target"));
}

}  // namespace
}  // namespace logicov
