// The unit's LLVM IR in the compact form that both executors run: scalar registers in SSA form,
// natural loops whose values leave only through phis, and blocks in an order fit for merging.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <map>
#include "machine/environment/stub_results.h"
#include "machine/ir/address.h"
#include "machine/ir/address_map.h"
#include "machine/ir/operation.h"
#include "machine/ir/primitive.h"
#include "model/undefined_behaviour.h"
#include "model/unit.h"

namespace logicov::machine {

enum class RoutineId : std::uint32_t {};
using Register = std::uint32_t;
using BlockIndex = std::uint32_t;

enum class Code : std::uint8_t {
  compute,  ///< result = operation(a, b)
  compare,  ///< The same, where `extra` numbers the comparison in the program.
  select,   ///< result = a ? b : c
  unset,    ///< result = an uninitialised value
  offset,   ///< result = pointer a + b * `extra`, where `a` must have `alignment`
  local,    ///< result = a new object of `a` bytes that lives until the routine returns
  narrow,   ///< result = pointer `a` as the target holds it in memory
  widen,    ///< The reverse.
  life,     ///< The scope of local `a` starts if `extra`, and otherwise ends.
  load,     ///< result = *a. In a routine with `restricted`, `extra` has the bit of what `a` is based on.
  store,    ///< *a = b, with the same `extra`
  /// A boundary among the operands of group `c`: the first if `b` is 0, the last if it is 2. To evaluate them
  /// in reverse, go on after instruction `extra`.
  operand,
  call,         ///< Of the routine that `a` points to, with list `b` as arguments and list `c` as results.
  check,        ///< Undefined behaviour, named by text `extra`, if `a` equals `b`.
  unsupported,  ///< Named by text `extra`. List `c` has the results that it would give.

  enter,    ///< Reports probe `extra`.
  begin,    ///< Starts a row, for which register `c` is reserved.
  clause,   ///< Reports probe `extra`, whose value `a` joins the row in `c` and is the result.
  decided,  ///< Reports probe `extra` with the row in `c`.
  cases,    ///< Reports the probe that `a` selects in the unit's switch `extra`.
  visit,    ///< Passes point `extra`.
  access,   ///< The same for a definition or a use of the `b` bytes at `a`.
  mark,     ///< Reports probe `extra` if `a`.
  version,  ///< result = the version's number or, if `extra`, whether it checks

  // These end a block. Their edges start at `b`.
  jump,
  branch,    ///< To the first edge if `a`, else to the second.
  multiway,  ///< To the edge among the next `c` whose value is `a`, else to the first.
  copy,      ///< Tries the first edge and undoes it, giving clause probe `extra` a letter in row `c`.
  copied,    ///< Ends such a try with the value `a`.
  leave,     ///< Returns list `b`.
  unreachable,
};

struct Instruction {
  Code code = Code::unreachable;
  Operation operation;  ///< `width` is that of the result, or of the value stored.
  std::uint8_t alignment = 1;
  bool is_volatile = false;
  bool is_pointer =
      false;  ///< A load or a comparison of one, or a check or an offset for which it may not be null.
  bool is_real = false;         ///< A load of a floating value.
  bool is_private = false;      ///< A local whose address goes only into loads and stores.
  bool may_be_at_zero = false;  ///< An access on a machine, or through a pointer, for which 0 is an address.
  bool has_fixed_address = false;  ///< An unsupported access, whose address is a constant number.
  /// A computation to which a compiler or a machine may give another result. Text `extra` names it.
  bool is_chosen = false;
  bool is_tolerated = false;                  ///< A check that a test may fail, if no other input will do.
  Undefined undefined = Undefined::unlisted;  ///< Of a check.
  Register result = 0;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  std::uint32_t extra = 0;
  std::uint32_t line = 0;
};

struct Edge {
  Word value = 0;  ///< Of a case.
  BlockIndex target = 0;
  std::uint32_t arguments = 0;  ///< The list that gives the target's phis their values.
};

struct Block {
  std::uint32_t start = 0;
  std::uint32_t phis = 0;   ///< A list.
  BlockIndex loop_end = 0;  ///< If this heads a loop, the block after the loop's last one.
};

struct Constant {
  Word bits = 0;
  bool is_address = false;
  bool is_unset = false;
};

struct Routine {
  enum class Kind { defined, primitive, stub, missing };

  std::string name;
  std::string title;     ///< As its source names it.
  std::string obstacle;  ///< Why it is missing or inexact, if there is more to say than that.
  Kind kind = Kind::missing;
  Primitive primitive{};
  std::optional<FunctionId> function;
  ObjectId object{};

  bool is_subject = false;
  bool is_variadic = false;
  bool is_inexact = false;     ///< No proof may rely on its body.
  bool returns_twice = false;  ///< It calls `setjmp`.
  bool is_pure = false;        ///< It writes nothing but its own locals.
  /// It is pure in the real program too, and lets no other thread's or device's write be seen.
  bool preserves_memory = false;
  bool is_addressed = false;     ///< Something takes its address.
  std::uint32_t call_sites = 0;  ///< In the module. One that could not be translated is in no routine's code.
  std::uint32_t restricted = 0;  ///< A bit for each register among its parameters that is `restrict`.
  std::optional<ResultRule> results;  ///< Of a stub of a standard function.
  /// Tells whether the user's assumptions hold, given the arguments after the first `hidden_parameters`.
  std::optional<RoutineId> assumption;
  std::uint32_t hidden_parameters = 0;
  /// The unit's contracts that hold for it. Each routine takes the call's arguments, and then any results.
  std::vector<std::pair<std::size_t, RoutineId>> contracts;
  std::optional<RoutineId>
      twin;  ///< The same function with the switches of its mutants, which this one lacks.
  std::map<std::uint32_t, RoutineId> partial_twins;  ///< By the first mutant whose switch each has.
  std::vector<RoutineId> callees;

  std::vector<Instruction> code;
  std::vector<Block> blocks;  ///< Each loop is a range, and only its back edges point upward.
  std::vector<Edge> edges;
  std::uint32_t first_edge = 0;      ///< The number of `edges[0]` in the program.
  std::vector<std::uint8_t> widths;  ///< Of each register.
  std::vector<Constant> constants;   ///< The values of the first registers.
  std::uint32_t parameters = 0;      ///< A list.
  std::vector<Register> lists;       ///< Each is its length, then its registers.

  [[nodiscard]] std::span<const Register> list(std::uint32_t at) const { return {&lists[at] + 1, lists[at]}; }
};

/// What gave a block, and so what must free it.
enum class Allocator : std::uint8_t { malloc, scalar_new, array_new, runtime };

/// An object that exists before any test starts: a global, a static local, a literal or a routine.
struct Static {
  std::string name;
  std::uint64_t size = 0;
  unsigned alignment = 1;
  std::vector<std::uint8_t> bytes;                   ///< The start of its initial value; the rest is zero.
  std::map<std::uint64_t, std::uint64_t> addresses;  ///< Those of objects in that value, by their offsets.
  std::vector<std::uint8_t> other_bytes;  ///< If it holds a path or the like: its value in another build.
  std::vector<std::uint64_t> timestamp;   ///< Where it holds characters of the build's date or time.
  std::optional<GlobalId> global;
  std::optional<RoutineId> routine;
  Allocator allocator = Allocator::malloc;  ///< Of a block.
  bool is_constant = false;
  bool is_hidden = false;    ///< Mutable, yet no test can name it: a static local.
  bool is_private = false;   ///< Its address goes only into this unit's loads and stores.
  bool is_block = false;     ///< An initialiser allocated it.
  bool is_set_once = false;  ///< A `const` static local, or the guard of its initialisation.
  bool is_weak = false;      ///< The linker may put another definition in its place, or none.
  bool is_supported = true;  ///< Its initial value could be read.
  bool is_external = false;  ///< The unit only declares it. It may be a mere address from a linker script.

  [[nodiscard]] bool varies_with_build() const { return !other_bytes.empty() || !timestamp.empty(); }
};

/// Puts a scalar of `size` bytes into the initial value of `object`.
inline void set_initial(const Target& target, Static& object, std::uint64_t offset, Word bits,
                        unsigned size) {
  if (target.is_big_endian) bits = reversed_bytes(bits, size);
  object.bytes.resize(std::max<std::size_t>(object.bytes.size(), offset + size));
  std::memcpy(&object.bytes[offset], &bits, size);
}

struct Program {
  const Unit& unit;
  Table<RoutineId, Routine> routines;
  Table<ObjectId, Static> statics;
  Table<FunctionId, std::optional<RoutineId>> routine_of;
  Table<GlobalId, ObjectId> object_of;
  AddressMap addresses{unit.target.pointer_width};  ///< Of the objects that initial values point to.
  ObjectId error_number{};
  ObjectId unwinding{};                 ///< See `exceptions.h`.
  ObjectId answering{};                 ///< See `kAnsweringFlag`.
  std::vector<RoutineId> initialisers;  ///< They construct globals before any test starts.
  bool survives_start_up = true;        ///< None of them ends the process.
  bool has_finalisers = false;          ///< `exit` may run code of the unit.
  std::vector<std::string> texts;
  std::uint32_t edge_count = 0;
  std::uint32_t operand_group_count = 0;
  std::uint32_t comparison_count = 0;

  [[nodiscard]] RoutineId routine_in(Version version, RoutineId id) const {
    const Routine& routine = routines[id];
    if (version.is_plain() || !routine.twin) return id;
    if (version.number == 0) return *routine.twin;
    if (unit.mutants[static_cast<MutantId>(version.number - 1)].function != routine.function) return id;
    const auto after = routine.partial_twins.lower_bound(version.number);
    return after == routine.partial_twins.begin() ? *routine.twin : std::prev(after)->second;
  }

  /// Puts `address` into the initial value of `object`. Returns false if the target has no room for it.
  bool set_initial_address(Static& object, std::uint64_t offset, std::uint64_t address, std::uint64_t size) {
    const std::optional<std::uint64_t> bits = addresses.narrow(address, size);
    if (!bits) return false;
    object.addresses[offset] = address;
    set_initial(unit.target, object, offset, *bits, unit.target.pointer_size());
    return true;
  }

  /// The routine that `address` is the address of, if any.
  [[nodiscard]] std::optional<RoutineId> routine_at(Word address) const {
    const ObjectId object = object_at(address);
    return index_of(object) < statics.size() && offset_in(address) == 0 ? statics[object].routine
                                                                        : std::nullopt;
  }
};

}  // namespace logicov::machine
