// What one concrete run of a plan shows.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "machine/ir/program.h"
#include "model/fault.h"
#include "model/test.h"

namespace logicov::machine {

enum class EventId : std::uint32_t {};

/// Why a run cannot be a test.
struct Fault {
  FaultCause cause = FaultCause::failed_check;
  std::string_view name;  ///< As in `FaultDescription`. It lives as long as the program.
  // What a repair of the plan needs, by the fault's kind:
  //   outside_input     the plan's `object` would need `size` bytes
  //   not_on_heap       the plan's `object` is freed
  //   forbidden_result  the last result of stub `object` is forbidden, and `size` would be allowed
  //   extra_argument    a variadic function takes extra argument number `size` as type `object`
  //   idle_write        write number `size` of the last answer of stub `object` has nowhere to go
  std::uint32_t object = 0;
  std::int64_t size = 0;
  std::optional<FunctionId> function;  ///< The innermost of the unit's own functions, and its line.
  std::uint32_t line = 0;

  [[nodiscard]] FaultKind kind() const { return kind_of(cause); }
  [[nodiscard]] bool is_undefined_behaviour() const { return model::is_undefined_behaviour(cause); }
  [[nodiscard]] FaultDescription description() const { return {cause, std::string(name)}; }
};

/// The first read of bytes that the test provides.
struct InputRead {
  std::optional<GlobalId> global;
  std::uint32_t object = 0;  ///< In the plan, unless it is a global.
  ByteRange range;
};

struct Comparison {
  Word a = 0;
  Word b = 0;
  std::uint8_t width = 0;
  bool is_real = false;
  std::uint32_t site = 0;             ///< Twice the comparison's number, plus its result.
  std::uint32_t reads = 0;            ///< How many inputs had been read by then.
  std::optional<std::uint32_t> edge;  ///< A case of a switch has this instead of a site.
};

/// Two texts that a function got which only looks at them, as `strcmp` does.
struct TextComparison {
  std::string seen;
  std::string constant;

  friend bool operator==(const TextComparison&, const TextComparison&) = default;
};

/// The most that a stub writes through one pointer unless a search asks for more.
inline constexpr std::uint32_t kMaxOutputBytes = 256;

struct StubUse {
  FunctionId stub{};
  std::uint32_t calls = 0;
  std::uint32_t unset_outputs = 0;  ///< A bit for each parameter that has pointed to uninitialised memory.
  /// The last call that got such memory, and how many bytes there were.
  std::uint32_t unset_call = 0;
  std::uint32_t unset_bytes = 0;
  std::uint32_t reads = 0;  ///< Of a register or a variable: those from memory too.
  bool is_written = false;  ///< Of a register.
  /// Of `scanf`: the first call that has assigned less than its format asks for, and the types of all that.
  std::uint8_t scanned_count = 0;
  std::uint32_t scanned_call = 0;
  std::array<std::uint8_t, 8> scanned{};
};

/// Counters of which a run touches few, so that clearing them costs no more than the run did.
template <class Count, Count Initial>
class Sparse {
 public:
  explicit Sparse(std::size_t size = 0) : counts_(size, Initial), touched_(size) {}

  /// The caller must leave it different from `Initial`.
  [[gnu::always_inline]] Count& touch(std::uint32_t index) {
    if (counts_[index] == Initial) [[unlikely]]
      touched_[touched_count_++] = index;
    return counts_[index];
  }
  Count operator[](std::uint32_t index) const { return counts_[index]; }
  [[nodiscard]] std::span<const std::uint32_t> touched() const { return {touched_.data(), touched_count_}; }

  void clear() {
    for (const std::uint32_t index : touched()) counts_[index] = Initial;
    touched_count_ = 0;
  }

 private:
  std::vector<Count> counts_;
  std::vector<std::uint32_t> touched_;
  std::size_t touched_count_ = 0;
};

/// Operands that a run has evaluated in one of several possible orders.
struct OperandGroup {
  std::uint32_t number = 0;
  std::uint32_t unfinished = 0;  ///< How often they have been started and not finished.
  std::optional<FunctionId> function;
  std::uint32_t line = 0;
};

/// Where a run differs from the usual one, as it could with another compiler, build or library.
struct Variation {
  std::vector<std::uint32_t> reversed;  ///< Groups of operands.
  bool has_other_surroundings = false;  ///< Other paths for `__FILE__`, and another `qsort`.
};

struct Run {
  static constexpr std::uint64_t kFar = ~std::uint64_t{0};

  /// It ends the process, or an exception leaves a call.
  [[nodiscard]] bool ends_abruptly() const { return ending != Ending::returns && ending != Ending::loops; }

  std::optional<Fault> fault;
  Ending ending = Ending::returns;
  std::size_t calls_made = 0;  ///< How many of the plan's calls were started.
  std::uint64_t steps = 0;
  std::vector<EventId> events;  ///< Each once, in the order of their first occurrence.

  // Guidance for the search.
  Sparse<std::uint32_t, 0> edges;
  Sparse<std::uint64_t, kFar> distances;  ///< By site: how near it came to the other result.
  std::bitset<32> gives_object;           ///< By call: it has returned an object of a class, and not null.
  std::vector<InputRead> reads;
  std::vector<GlobalId> written_globals;  ///< Only if observed.
  std::vector<StubUse> stubs;
  std::uint32_t allocations = 0;
  std::uint32_t rounds = 0;             ///< Of endless loops, in the last call.
  std::optional<FunctionId> last_read;  ///< The stub of a register, a variable or a piece of assembly.
  bool uses_hardware = false;
  std::vector<Comparison> comparisons;  ///< Only if traced.
  std::vector<TextComparison> texts;    ///< Likewise.

  /// Two of the plan's objects whose addresses were last ordered or subtracted, with the supposed lower
  /// first.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> ordered_inputs;

  std::vector<OperandGroup> operand_groups;
  bool has_unfilled_outputs = false;  ///< A stub could have written to memory that it has left uninitialised.
  bool has_doubtful_answers =
      false;                       ///< A stub of a library function may have given what the real one cannot.
  bool uses_surroundings = false;  ///< See `Variation`.
  bool shifts_into_sign = false;   ///< GCC and Clang define that, but their sanitizers stop at it.
  bool leaks = false;              ///< Only if observed.
  bool has_wrapped = false;        ///< A mutant has gone on after a signed overflow, as a processor does.
  bool touches_hidden_state = false;
  std::vector<bool> over_aligned;
  Expectations expected;  ///< Only if observed.
};

}  // namespace logicov::machine
