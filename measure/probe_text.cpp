#include "measure/probe_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/raw_ostream.h>

namespace logicov::measure {

namespace embedded {
std::string_view bit_runtime();
}  // namespace embedded

namespace {

/// These are functions, since the operands of `&` may be evaluated in any order, and each changes the row.
constexpr std::string_view kHelpers = R"(
static __inline__ int logicov_clause(unsigned* row, unsigned step, int value) { if (value) *row += step; return value; }
static __inline__ int logicov_report(unsigned slot, int value) { logicov_mark(value ? slot : slot + 1); return value; }
static __inline__ int logicov_decide(const unsigned* row, int value) { logicov_mark(*row); return value; }
)";

std::string c_string(llvm::StringRef bytes) {
  std::string literal = "\"";
  llvm::raw_string_ostream(literal).write_escaped(bytes);
  return literal + '"';
}

/// The record has the fields of `struct Unit` in `runtime.c`.
std::string hosted_record(const TracedUnit& description, const SlotTable& slots) {
  return fmt::format(R"(static unsigned char logicov_seen[{0} + 1];
static const __UINT32_TYPE__ logicov_offsets[] = {{{1}}};
static struct logicov_unit {{
  void* next; const char *header, *id, *labels; const __UINT32_TYPE__* offsets; unsigned char* seen; const char* mutants;
  __UINT32_TYPE__ slots, version, is_known;
}} logicov_this_unit = {{0, {2}, "E {3:016x} ", {4}, logicov_offsets, logicov_seen, "", {0}, 0, 0}};
void logicov_start(struct logicov_unit*);
void logicov_stop(struct logicov_unit*);
void logicov_hit(struct logicov_unit*, __UINT32_TYPE__);
__attribute__((__constructor__(101))) static void logicov_start_unit(void) {{ logicov_start(&logicov_this_unit); }}
__attribute__((__destructor__(101))) static void logicov_stop_unit(void) {{ logicov_stop(&logicov_this_unit); }}
static __inline__ void logicov_mark(unsigned slot) {{
  if (!((volatile unsigned char*)logicov_seen)[slot]) logicov_hit(&logicov_this_unit, slot);
}})",
                     slots.size(), slots.size() == 0 ? "0" : fmt::to_string(fmt::join(slots.offsets(), ", ")),
                     c_string(description.line()), description.id(), c_string(slots.labels()));
}

std::string bit_record(const TracedUnit& description, const SlotTable& slots) {
  return fmt::format(R"({0}
static unsigned char logicov_bits[{1}];
static struct logicov_bit_unit logicov_this_unit = {{0, logicov_bits, {1}, {{{2}}}}};
static __inline__ void logicov_mark(unsigned slot) {{ logicov_set_bit(&logicov_this_unit, slot); }})",
                     embedded::bit_runtime(), (slots.size() / 8) + 1,
                     fmt::join(bytes_of(description.id()), ", "));
}

void add_predicate(const Predicate& predicate, SlotTable& slots, frontend::ProbeText& text) {
  const std::optional<NumberedRows> rows = slots.add_rows(predicate, kMaxBitRows);
  const std::string row = fmt::format("logicov_row{}", index_of(predicate.probe));
  text.conditions[predicate.probe] = {"(", ")"};
  if (rows) {
    text.starts[predicate.function] += fmt::format("unsigned {};", row);
    text.conditions[predicate.probe] = {fmt::format("({0} = {1}, logicov_decide(&{0}, !!(", row, rows->first),
                                        ")))"};
  }
  for (ClauseIndex index = 0; index < predicate.clauses.size(); ++index) {
    const ProbeId probe = predicate.clauses[index].probe;
    frontend::Enclosure& clause = text.conditions[probe] = {"!!(", ")"};
    if (rows)
      clause = {fmt::format("logicov_clause(&{}, {}, {}", row, rows->steps[index], clause.before), "))"};
    if (rows && !needs_own_slots(predicate, index)) continue;
    clause = {fmt::format("logicov_report({}, {}", slots.add(probe, {kTrue}), clause.before),
              clause.after + ')'};
    slots.add(probe, {kFalse});
  }
}

frontend::Enclosure selector_of(const Switch& statement, SlotTable& slots) {
  const auto constant = [](Word bits) {
    return fmt::format("(__typeof__(logicov_value)){:#x}ULL", static_cast<std::uint64_t>(bits));
  };
  std::string cases;
  for (const Switch::Case& label : statement.cases)
    cases += fmt::format("case {} ... {}: logicov_mark({}); break; ", constant(label.low),
                         constant(label.high), slots.add(label.probe));
  return {"__extension__({ __auto_type logicov_value = +(",
          fmt::format("); switch (logicov_value) {{ {}default: logicov_mark({}); }} logicov_value; }})",
                      cases, slots.add(statement.otherwise))};
}

}  // namespace

frontend::ProbeText probe_text_of(const Unit& unit, const TracedUnit& description, bool is_hosted,
                                  SlotTable& slots) {
  frontend::ProbeText text;
  for (const FunctionId id : unit.functions.ids())
    text.starts[id] =
        fmt::format("int logicov_entered = (logicov_mark({}), 0);", slots.add(unit.entry_of(id)));
  for (const Predicate& predicate : unit.predicates) {
    if (predicate.obstacle.empty()) add_predicate(predicate, slots, text);
  }
  for (const Switch& statement : unit.switches) text.selectors.push_back(selector_of(statement, slots));
  text.prelude =
      (is_hosted ? hosted_record(description, slots) : bit_record(description, slots)).append(kHelpers);
  return text;
}

}  // namespace logicov::measure
