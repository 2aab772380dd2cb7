// Appends instructions to a routine, and keeps track of which registers hold which LLVM values.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "machine/ir/linkage.h"

namespace llvm {
class Value;
}

namespace logicov::machine {

/// Thrown by whatever translates an instruction, if the executors cannot run it.
struct Untranslatable {
  std::string construct;
  bool has_fixed_address = false;
};

class Builder {
 public:
  Builder(Program& program, Linkage& linkage) : program_(program), linkage_(linkage) {}

  [[nodiscard]] Linkage& linkage() { return linkage_; }
  [[nodiscard]] Routine& routine() { return routine_; }
  void set_line(std::uint32_t line) { line_ = line; }

  Register fresh(unsigned width);
  Register constant(Constant value, unsigned width);
  Register number(Word bits, unsigned width) { return constant({bits & mask_of(width)}, width); }
  [[nodiscard]] unsigned width_of(Register value) const;

  /// The registers of each part of `value`.
  std::vector<Register> registers(const llvm::Value* value);
  /// The register of a scalar.
  Register scalar(const llvm::Value* value);
  void define(const llvm::Value* value, const std::vector<Register>& parts);

  Instruction& emit(Instruction instruction);
  Register compute(Op op, unsigned width, Register a, Register b);
  Register compute(Op op, Register a, Register b) { return compute(op, width_of(a), a, b); }
  Register test(Op op, Register a, Register b) { return compute(op, 1, a, b); }
  Register convert(Op op, Register a, unsigned width) { return compute(op, width, a, a); }
  Register negate(Register a) { return compute(Op::bit_xor, a, number(1, 1)); }
  Register select(Register condition, Register a, Register b);
  /// `value` in a test, and any value in a proof.
  Register chosen(Register value, const std::string& what);
  [[nodiscard]] bool has_memory_at_zero() const;
  [[nodiscard]] const Target& target() const { return program_.unit.target; }
  /// Between a pointer as registers hold it and one of the target's width.
  Register narrow(Register pointer);
  Register widen(Register bits);
  Register offset(Register pointer, Register index, std::uint64_t scale);
  /// Checks that `pointer` is not null and has this alignment.
  void use_as_object(Register pointer, unsigned alignment);
  void call(Register callee, std::span<const Register> arguments, std::span<const Register> results);
  void call_library(const std::string& symbol, const std::vector<Register>& arguments,
                    std::span<const Register> results = {});
  std::uint32_t list(std::span<const Register> registers);

  /// The finished routine, with its constants moved to the first registers.
  Routine finish();

 private:
  static constexpr Register kConstantBit = 1U << 31U;

  Program& program_;
  Linkage& linkage_;
  Routine routine_;
  std::uint32_t line_ = 0;
  std::optional<Register> unused_;  ///< The result of the last `use_as_object`.
  llvm::DenseMap<const llvm::Value*, std::vector<Register>> values_;
  std::map<std::tuple<Word, unsigned, bool, bool>, Register> constants_;
  std::vector<std::uint8_t> constant_widths_;
};

}  // namespace logicov::machine
