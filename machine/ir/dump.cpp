#include "machine/ir/dump.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace logicov::machine {
namespace {

constexpr std::array kOpNames{"add",
                              "subtract",
                              "multiply",
                              "unsigned_divide",
                              "signed_divide",
                              "unsigned_remainder",
                              "signed_remainder",
                              "shift_left",
                              "logical_shift_right",
                              "arithmetic_shift_right",
                              "bit_and",
                              "bit_or",
                              "bit_xor",
                              "signed_add_overflows",
                              "signed_subtract_overflows",
                              "signed_multiply_overflows",
                              "unsigned_multiply_overflows",
                              "equal",
                              "not_equal",
                              "unsigned_less",
                              "unsigned_less_equal",
                              "signed_less",
                              "signed_less_equal",
                              "real_equal",
                              "real_less",
                              "real_less_equal",
                              "real_unordered",
                              "real_add",
                              "real_subtract",
                              "real_multiply",
                              "real_divide",
                              "real_to_real",
                              "real_to_signed",
                              "real_to_unsigned",
                              "signed_to_real",
                              "unsigned_to_real",
                              "resize",
                              "sign_extend",
                              "count_ones",
                              "leading_zeros",
                              "trailing_zeros",
                              "swap_bytes"};
static_assert(kOpNames.size() == static_cast<std::size_t>(Op::swap_bytes) + 1);

class RoutineDumper {
 public:
  RoutineDumper(const Program& program, const Routine& routine) : program_(program), routine_(routine) {}

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("routine {}({})\n", routine_.name, list(routine_.parameters));
    if (routine_.is_inexact) text += fmt::format("  ; no proof relies on it: {}\n", routine_.obstacle);
    for (std::size_t index = 0; index < routine_.blocks.size(); ++index) {
      const Block& block = routine_.blocks[index];
      text += fmt::format(
          "block{}({}):{}\n", index, list(block.phis),
          block.loop_end == 0 ? "" : fmt::format("  ; a loop, up to block{}", block.loop_end - 1));
      for (const Instruction* now = &routine_.code[block.start];; ++now) {
        text += fmt::format("  {:<70}{}\n", instruction(*now),
                            now->line == 0 ? " ;" : fmt::format(" ; line {}", now->line));
        if (now->code >= Code::jump) break;
      }
    }
    return text;
  }

 private:
  [[nodiscard]] std::string operand(Register id) const {
    if (id >= routine_.constants.size()) return fmt::format("%{}", id);
    const Constant& constant = routine_.constants[id];
    if (constant.is_unset) return "unset";
    if (!constant.is_address) return fmt::format("{}", constant.bits);
    const Static& object = program_.statics[object_at(constant.bits)];
    return fmt::format("@{}{}", object.routine ? program_.routines[*object.routine].name : object.name,
                       offset_in(constant.bits) == 0 ? "" : fmt::format("{:+}", offset_in(constant.bits)));
  }

  [[nodiscard]] std::string list(std::uint32_t at) const {
    std::vector<std::string> operands;
    for (const Register id : routine_.list(at)) operands.push_back(operand(id));
    return fmt::format("{}", fmt::join(operands, ", "));
  }

  [[nodiscard]] std::string edge(std::uint32_t index) const {
    return fmt::format("block{}({})", routine_.edges[index].target, list(routine_.edges[index].arguments));
  }

  [[nodiscard]] std::string instruction(const Instruction& now) const {
    const auto probe = [&] {
      return fmt::format("probe{} `{}`", now.extra,
                         program_.unit.probes[static_cast<ProbeId>(now.extra)].text);
    };
    const auto gives = [&](const std::string& value) { return fmt::format("%{} = {}", now.result, value); };
    const auto a = [&] { return operand(now.a); };
    const auto b = [&] { return operand(now.b); };
    const unsigned width = now.operation.width;
    const char* qualifier = now.is_volatile ? " volatile" : "";
    switch (now.code) {
      case Code::compute:
      case Code::compare:
        return gives(fmt::format("{}.{} {}{}", kOpNames[static_cast<std::size_t>(now.operation.op)], width,
                                 a(), is_unary(now.operation.op) ? "" : ", " + b()));
      case Code::select: return gives(fmt::format("{} ? {} : {}", a(), b(), operand(now.c)));
      case Code::unset: return gives("unset");
      case Code::offset: return gives(fmt::format("offset {} + {} * {}", a(), b(), now.extra));
      case Code::local: return gives(fmt::format("local of {} bytes", a()));
      case Code::narrow: return gives("narrow " + a());
      case Code::widen: return gives("widen " + a());
      case Code::life: return fmt::format("{} scope of {}", now.extra != 0 ? "start" : "end", a());
      case Code::load: return gives(fmt::format("load.{}{} {}", width, qualifier, a()));
      case Code::store: return fmt::format("store.{}{} {} <- {}", width, qualifier, a(), b());
      case Code::operand: return fmt::format("boundary {} of operand group {}", now.b, now.c);
      case Code::call:
        return fmt::format("{}{}call {}({})", list(now.c), routine_.list(now.c).empty() ? "" : " = ", a(),
                           list(now.b));
      case Code::check: return fmt::format("undefined if {} == {}: {}", a(), b(), program_.texts[now.extra]);
      case Code::unsupported: return "unsupported: " + program_.texts[now.extra];
      case Code::enter: return "enter " + probe();
      case Code::begin: return fmt::format("begin row %{}", now.c);
      case Code::clause: return gives(fmt::format("clause {} in row %{}, {}", a(), now.c, probe()));
      case Code::decided: return fmt::format("decided row %{}, {}", now.c, probe());
      case Code::cases:
        return fmt::format("case {} of switch `{}`", a(), program_.unit.switches[now.extra].text);
      case Code::visit: return fmt::format("visit point{}", now.extra);
      case Code::access: return fmt::format("access point{}, {} bytes at {}", now.extra, b(), a());
      case Code::mark: return fmt::format("mark if {}, {}", a(), probe());
      case Code::version:
        return gives(now.extra != 0 ? "whether the version checks" : "number of the version");
      case Code::jump: return "jump " + edge(now.b);
      case Code::branch: return fmt::format("branch {} ? {} : {}", a(), edge(now.b), edge(now.b + 1));
      case Code::multiway: {
        std::string text = fmt::format("multiway {}", a());
        for (std::uint32_t index = now.b + 1; index <= now.b + now.c; ++index)
          text += fmt::format(", {}: {}", routine_.edges[index].value, edge(index));
        return text + ", else " + edge(now.b);
      }
      case Code::copy:
        return fmt::format("try {} and undo it, then {}, {}", edge(now.b), edge(now.b + 1), probe());
      case Code::copied: return "end the try with " + a();
      case Code::leave: return "return " + list(now.b);
      case Code::unreachable: break;
    }
    return "unreachable";
  }

  const Program& program_;
  const Routine& routine_;
};

}  // namespace

std::string dump(const Program& program, const Routine& routine) {
  return RoutineDumper(program, routine).text();
}

}  // namespace logicov::machine
