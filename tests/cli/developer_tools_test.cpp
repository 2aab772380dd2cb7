#include "desk.h"

namespace logicov {
namespace {

constexpr std::string_view kPump = R"(int pressure(void);
int pump(int* level) {
  switch (*level) { case 3: return 0; }
  return pressure() == 77;
}
)";

TEST_CASE("dump shows the probes of the IR, and the objects, stubs and calls of a plan") {
  const Desk desk;
  desk.put("pump.c", kPump);
  const std::string code = desk.ends_with(0, {"dump", "ir", "pump.c"});
  for (const char* part :
       {"routine pump(", "= load.32 ", "multiway ", "= call @pressure()", "`pressure() == 77`"})
    CHECK_THAT(code, ContainsSubstring(part));
  const std::string plans = desk.ends_with(0, {"dump", "plans", "pump.c"});
  for (const char* part : {"object0: 1 x int", "stub pressure:\n  answers 0x4d", "call0: pump(object0)"})
    CHECK_THAT(plans, ContainsSubstring(part));
  CHECK_THAT(desk.ends_with(2, {"dump", "ir", "pump.c", "--function", "valve"}), ContainsSubstring("valve"));
}

TEST_CASE("the engines' statistics add up to the requirements, also after a cached run") {
  const Desk desk;
  desk.put("pump.c", kPump);
  const std::size_t requirements = desk.generate({"pump.c"})["requirements"].size();
  const std::string settled = desk.shell(
      "logicov generate pump.c -o out --stats | awk '/^engine/ { on = 1; next } !NF { on = 0 } on && !/:/ { "
      "sum += $NF } END { print sum }'");
  CHECK(std::stoul(settled) == requirements);
}

}  // namespace
}  // namespace logicov
