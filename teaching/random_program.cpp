#include "teaching/random_program.h"

#include <fmt/format.h>

#include <array>

namespace logicov::teaching {
namespace {

/// The result grows with both numbers and with the first flag, and shrinks with the second flag.
struct ProgramTheme {
  const char* function;
  const char* result;
  const char* helper;
  std::array<const char*, 2> numbers;
  std::array<int, 2> usual;
  std::array<const char*, 2> flags;
};

constexpr std::array<ProgramTheme, 20> kProgramThemes{{
    {"parking_fee", "fee", "long_stay", {"hours", "metres"}, {5, 6}, {"weekend", "resident"}},
    {"fan_speed", "speed", "damp_extra", {"celsius", "humidity"}, {20, 60}, {"boost", "quiet"}},
    {"late_fine", "fine", "bulk_fine", {"days", "books"}, {7, 4}, {"reminded", "student"}},
    {"postage", "price", "far_extra", {"kilos", "zone"}, {8, 3}, {"express", "member"}},
    {"ticket_price", "price", "bag_price", {"zones", "bags"}, {4, 3}, {"peak", "senior"}},
    {"heater_power", "power", "draught_extra", {"gap", "windows"}, {6, 3}, {"boost", "away"}},
    {"water_minutes", "minutes", "heat_extra", {"dry_days", "celsius"}, {5, 25}, {"sandy", "shaded"}},
    {"phone_bill", "bill", "call_charge", {"gigabytes", "calls"}, {8, 20}, {"roaming", "loyal"}},
    {"premium", "price", "power_extra", {"claims", "kilowatts"}, {3, 90}, {"city", "garage"}},
    {"brake_force", "force", "load_margin", {"speed", "tonnes"}, {30, 7}, {"wet", "uphill"}},
    {"energy_bill", "bill", "home_charge", {"units", "rooms"}, {40, 4}, {"winter", "solar"}},
    {"charge_minutes", "minutes", "age_extra", {"missing", "years"}, {30, 3}, {"cold", "fast"}},
    {"taxi_fare", "fare", "wait_charge", {"miles", "waiting"}, {6, 10}, {"night", "booked"}},
    {"bake_minutes", "minutes", "tray_extra", {"loaves", "trays"}, {6, 3}, {"frozen", "fan"}},
    {"room_rate", "rate", "guest_charge", {"nights", "guests"}, {4, 3}, {"festival", "regular"}},
    {"alarm_volume", "volume", "noise_extra", {"snoozes", "noise"}, {3, 40}, {"workday", "baby"}},
    {"game_score", "score", "streak_bonus", {"coins", "streak"}, {12, 5}, {"hard", "hinted"}},
    {"wash_minutes", "minutes", "soak_time", {"kilos", "stains"}, {5, 3}, {"wool", "quick"}},
    {"bridge_toll", "toll", "weight_toll", {"axles", "tonnes"}, {4, 12}, {"rush_hour", "electric"}},
    {"retry_delay", "delay", "queue_delay", {"attempts", "queued"}, {4, 15}, {"busy", "urgent"}},
}};

class ProgramWriter {
 public:
  ProgramWriter(Random& random, const ProgramTheme& theme, unsigned level)
      : random_(random), theme_(theme), level_(level) {}

  std::string write() && {
    const bool has_guard = random_.one_in(3);
    std::string body = has_guard ? guard() : "";
    body += start();
    std::vector<std::string> steps;
    if (level_ == 1) {
      const bool has_flag = random_.below(3) != 0;
      steps.push_back(has_flag ? flag_step() : number_step(1));
      if (!has_guard) steps.push_back(number_step(0));
    } else {
      steps = {helper_step(), level_ == 2 ? compound_step() : hard_step()};
      if (level_ == 3 && !has_guard) steps.push_back(flag_step());
    }
    for (const std::string& step : random_.shuffled(steps)) body += step;
    body += limit();

    std::string parameters;
    for (const char* name : theme_.numbers)
      parameters += body.find(name) == std::string::npos ? "" : fmt::format(", int {}", name);
    for (const char* name : theme_.flags)
      parameters += body.find(name) == std::string::npos ? "" : fmt::format(", bool {}", name);
    return fmt::format("{}int {}({}) {{\n{}  return {};\n}}\n", helper_, theme_.function,
                       parameters.substr(2), body, theme_.result);
  }

 private:
  int between(int low, int high) { return static_cast<int>(random_.between(low, high)); }

  std::string above(std::size_t number) {
    const char* sign = random_.one_in(2) ? ">" : ">=";
    return fmt::format("{} {} {}", theme_.numbers.at(number), sign, theme_.usual.at(number) + between(0, 2));
  }

  std::string below(std::size_t number) {
    const char* sign = random_.one_in(2) ? "<" : "<=";
    return fmt::format("{} {} {}", theme_.numbers.at(number), sign, theme_.usual.at(number) - between(0, 1));
  }

  std::string amount() { return fmt::to_string(between(2, 9)); }

  std::string assignment(std::string_view operation, std::string_view indent = "    ") const {
    return fmt::format("{0}{1} = {1} {2};\n", indent, theme_.result, operation);
  }

  std::string raise() { return random_.one_in(4) ? "* 2" : "+ " + amount(); }
  std::string lower() { return random_.one_in(4) ? "/ 2" : "- " + amount(); }

  std::string branch(const std::string& condition, bool raises) {
    const std::string text = fmt::format("  if ({})\n{}", condition, assignment(raises ? raise() : lower()));
    return random_.one_in(4)
               ? text + "  else\n" + assignment((raises ? "- " : "+ ") + fmt::to_string(between(1, 3)))
               : text;
  }

  std::string guard() {
    const int least = std::max(1, theme_.usual[0] / 2);
    return fmt::format("  if ({} < {})\n    return {};\n", theme_.numbers[0], least, between(0, 2));
  }

  std::string start() {
    const bool multiplies = theme_.usual[0] < 15 && random_.below(3) != 0;
    const int operand = multiplies ? between(2, 4) : between(2, 9);
    typical_ = multiplies ? theme_.usual[0] * operand : theme_.usual[0] + operand;
    return fmt::format("  int {} = {} {} {};\n", theme_.result, theme_.numbers[0], multiplies ? '*' : '+',
                       operand);
  }

  std::string flag_step() {
    const bool raises = random_.one_in(2);
    return branch(theme_.flags.at(raises ? 0 : 1), raises);
  }

  std::string number_step(std::size_t number) {
    const bool raises = random_.below(3) != 0;
    return branch(raises ? above(number) : below(number), raises);
  }

  std::string helper_step() {
    const char* name = theme_.numbers[1];
    const int usual = theme_.usual[1];
    const std::string value = usual > 10 ? fmt::format("{} / {}", name, usual / between(3, 5))
                                         : fmt::format("{} {} 2", name, random_.one_in(2) ? '*' : '+');
    const std::string early =
        random_.one_in(2) ? fmt::format("  if ({} > {})\n    return {};\n", name, 2 * usual, between(10, 15))
                          : "";
    helper_ = fmt::format("int {}(int {}) {{\n{}  return {};\n}}\n\n", theme_.helper, name, early, value);
    return fmt::format("  if ({})\n{}", above(1), assignment(fmt::format("+ {}({})", theme_.helper, name)));
  }

  std::string compound_step() {
    const bool raises = random_.one_in(2);
    const std::string flag = random_.one_in(3) ? fmt::format("!{}", theme_.flags.at(raises ? 1 : 0))
                                               : theme_.flags.at(raises ? 0 : 1);
    const std::vector<std::string> clauses =
        random_.shuffled<std::string>({flag, raises ? above(0) : below(0)});
    const char* sign = random_.one_in(2) ? "&&" : "||";
    return branch(fmt::format("{} {} {}", clauses[0], sign, clauses[1]), raises);
  }

  std::string hard_step() {
    const std::vector<std::string> clauses =
        random_.shuffled<std::string>({above(0), theme_.flags[0], fmt::format("!{}", theme_.flags[1])});
    const bool is_and = random_.one_in(2);
    const char* outer = is_and ? "&&" : "||";
    const char* inner = is_and ? "||" : "&&";
    const std::uint64_t shape = random_.below(4);
    if (shape == 0) {
      const std::string first = assignment("+ " + amount());
      return fmt::format("  if ({} {} {}) {{\n{}    if ({})\n{}  }}\n", clauses[0], outer, clauses[1], first,
                         clauses[2], assignment(raise(), "      "));
    }
    if (shape == 1)
      return branch(fmt::format("({} {} {}) {} {}", clauses[0], inner, clauses[1], outer, clauses[2]), true);
    if (shape == 2)
      return branch(fmt::format("{} {} ({} {} {})", clauses[0], outer, clauses[1], inner, clauses[2]), true);
    const std::string head = fmt::format("{} {} {}", theme_.flags[0], outer, above(1));
    const int stride = std::max(2, theme_.usual[0] / 2);
    return branch(head, true) + fmt::format("  for (int rest = {}; rest > {}; rest = rest - {})\n{}",
                                            theme_.numbers[0], theme_.usual[0], stride, assignment("+ 2"));
  }

  /// A value that is held to a limit gives the program an equivalent mutant.
  std::string limit() {
    const bool is_cap = random_.below(3) != 0;
    const int bound = is_cap ? typical_ + between(3, 8) * static_cast<int>(level_) : typical_ - between(0, 2);
    return fmt::format("  if ({0} {1} {2})\n    {0} = {2};\n", theme_.result, is_cap ? '>' : '<', bound);
  }

  Random& random_;
  const ProgramTheme& theme_;
  unsigned level_;
  std::string helper_;
  int typical_ = 0;  ///< The first value of the result, for usual arguments.
};

}  // namespace

Excerpt invent_program(Random& random, unsigned level, std::size_t turn) {
  const ProgramTheme& theme = kProgramThemes.at(turn % kProgramThemes.size());
  return {ProgramWriter(random, theme, level).write(), theme.function};
}

}  // namespace logicov::teaching
