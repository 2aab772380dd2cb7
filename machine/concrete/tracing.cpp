// The part of the interpreter that logs what a run compares, so that the search can put the other value in.
#include <algorithm>

#include "machine/concrete/interpreter.h"

namespace logicov::machine {
namespace {

constexpr unsigned kTracesPerSite = 6;
constexpr std::size_t kMaxTracedCases = 4096;
constexpr std::size_t kMaxTracedTexts = 128;
constexpr std::size_t kMaxTracedLength = 48;

/// Up to a zero, a byte without a value, or the object's end. It counts as no read.
std::string text_at(const Memory& memory, const Datum& pointer) {
  const Memory::Extent& extent = *memory.find(pointer);
  std::string text;
  for (auto offset = static_cast<std::uint32_t>(pointer.bits);
       offset < extent.size && text.size() < kMaxTracedLength; ++offset) {
    const Datum letter = memory.peek(extent.start + offset, 8);
    if (!letter.is_known() || letter.is_address() || letter.bits == 0) break;
    text.push_back(static_cast<char>(letter.bits));
  }
  return text;
}

}  // namespace

void Interpreter::trace_comparison(Operation operation, Word a, Word b, std::uint32_t site) {
  if (only_traced_ ? (a != only_traced_ && b != only_traced_) || run_.comparisons.size() >= kMaxTracedCases
                   : ++traced_.touch(site) > kTracesPerSite)
    return;
  run_.comparisons.push_back(
      {a, b, operation.from, is_real(operation.op), site, static_cast<std::uint32_t>(run_.reads.size())});
}

void Interpreter::trace_cases(const Frame& frame, const Instruction& instruction) {
  const Routine& routine = frame.routine;
  const bool is_wanted = only_traced_ ? frame.registers[instruction.a].bits == only_traced_
                                      : run_.edges[routine.first_edge + instruction.b] < kTracesPerSite;
  if (!is_wanted || run_.comparisons.size() >= kMaxTracedCases) return;
  for (std::uint32_t edge = instruction.b + 1; edge <= instruction.b + instruction.c; ++edge) {
    run_.comparisons.push_back({.a = frame.registers[instruction.a].bits,
                                .b = routine.edges[edge].value,
                                .width = routine.widths[instruction.a],
                                .reads = static_cast<std::uint32_t>(run_.reads.size()),
                                .edge = routine.first_edge + edge});
  }
}

void Interpreter::trace_texts(Data arguments) {
  if (only_traced_) return;
  using enum Memory::Kind;
  std::optional<Datum> fixed;
  std::optional<Datum> varying;
  for (const Datum& argument : arguments) {
    const Memory::Extent* extent = memory_.find(argument);
    if (extent == nullptr || extent->kind >= dead) continue;
    // Of two constants, the first has mostly been looked up in a table by a word of the input.
    if (extent->kind == constant && !varying) varying = fixed;
    (extent->kind == constant ? fixed : varying) = argument;
  }
  if (!fixed || !varying || run_.texts.size() == kMaxTracedTexts) return;
  TextComparison texts{text_at(memory_, *varying), text_at(memory_, *fixed)};
  if (!texts.constant.empty() && texts.seen != texts.constant && std::ranges::count(run_.texts, texts) == 0)
    run_.texts.push_back(std::move(texts));
}

}  // namespace logicov::machine
