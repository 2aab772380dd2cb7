// A routine in the form that the interpreter's inner loop reads: for each instruction, its usual case with
// all that can be worked out beforehand. Any other case goes back to the instruction itself.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "machine/concrete/registers.h"
#include "machine/ir/program.h"

namespace logicov::machine {

struct Decoded {
  /// The comments say what `constant` is. The operands have at most 64 bits.
  enum class Kind : std::uint8_t {
    general,
    // The mask of the result.
    add,
    subtract,
    multiply,
    bit_and,
    bit_or,
    bit_xor,
    resize,
    sign_extend,
    compute,  ///< Any other operation.
    /// The sign bit, or zero if the operands are unsigned. `c` has a bit for each of less, equal and greater
    /// that makes it true.
    compare,
    no_overflow,  ///< A test for overflow, and the check of it that comes next.
    select,
    offset,
    load_byte,
    load_half,
    load_word,
    load_double_word,
    store_byte,
    store_half,
    store_word,
    store_double_word,
    check,
    enter,
    begin,
    clause,  ///< The clause's place in its row.
    decided,
    cases,  ///< Its table.
    version,
    call,  ///< One more than the routine that it calls, or zero if it calls through a pointer.
    jump,
    branch,
    multiway,  ///< Its table.
    leave,
  };

  Kind kind = Kind::general;
  Operation operation;
  Register result = 0;
  Register a = 0;
  Register b = 0;
  std::uint32_t c = 0;  ///< For an access or an offset, the alignment.
  std::uint32_t extra = 0;
  std::uint64_t constant = 0;
};

struct DecodedRoutine {
  struct Move {
    Register to = 0;
    Register from = 0;
  };

  /// It leads past the blocks that only jump.
  struct Edge {
    std::uint32_t position = 0;
    std::uint32_t number = 0;  ///< In the program.
    std::uint32_t first_move = 0;
    std::uint32_t end_move = 0;
  };

  /// The edge or the probe that a switch selects, for each small value.
  using Table = std::array<std::uint32_t, 256>;

  DecodedRoutine(const Program& program, const Routine& routine);

  std::vector<Decoded> code;  ///< At the positions of the routine's own instructions.
  std::vector<Edge> edges;
  std::vector<Move> moves;  ///< They give phis their values, one after the other.
  std::vector<Table> tables;
  bool is_plain = false;  ///< A call needs nothing but its arguments.

  /// Registers that hold the constants already, for a call that is not recursive.
  std::vector<Registers::Low> low;
  std::vector<Registers::Rest> rest;
  bool is_running = false;
};

/// The edge of a `multiway` instruction for `value`.
std::uint32_t edge_for(const Routine& routine, const Instruction& multiway, Word value);
ProbeId probe_for(const Switch& statement, Word value, unsigned width);

}  // namespace logicov::machine
