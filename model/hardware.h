// How a unit's registers, assembly and endless loops reach the test that plays the hardware.
//
// Each register, and each piece of assembly, is a stub with no parameters: a read takes the next result of
// its script. The frontend puts calls of the hooks below around the accesses, and the executors answer them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace logicov::inline model {

/// What a stub stands for, if not for a function.
enum class Hardware : std::uint8_t {
  none,
  device_register,
  variable,  ///< A volatile variable that the unit defines. Its writes are no effects.
  assembly,  ///< Or a builtin of the target.
};

/// A place in the source at which the derived copy calls a hook.
struct HookedPlace {
  std::string file;
  std::uint32_t line = 0;
  std::string kind;  ///< `register`, `assembly`, `loop` or `call`.
  std::string name;

  friend auto operator<=>(const HookedPlace&, const HookedPlace&) = default;
};

/// An address below this that is a plain number is a device's. No object of a test lies there.
inline constexpr std::uint64_t kEndOfFixedAddresses = std::uint64_t{1} << 32U;

/// The symbol of the stub that the unit's calls of a replaced function go to is this and the function's name.
inline constexpr std::string_view kReplacedPrefix = "logicov_replaced_";

namespace hooks {

// The flags of one access.
inline constexpr unsigned kNotVolatile = 1;  ///< It is hooked only because its address is a number.
inline constexpr unsigned kComputed = 2;     ///< Its name does not say what its address is.
inline constexpr unsigned kMayBeAtZero = 4;
inline constexpr unsigned kOfVariable = 8;

/// `bool (stub, address, int flags)`: whether a read takes the stub's next result, and not what is in memory.
inline constexpr std::string_view kTakesScript = "__logicov_takes_script";
/// `bool (stub, address, int flags, uint64 value)`: logs a write. If true, there is no memory to write to.
inline constexpr std::string_view kWrites = "__logicov_writes";
/// `void (uint64 value)`: an input of the next piece of assembly.
inline constexpr std::string_view kOperand = "__logicov_assembly_operand";
/// `void (stub, int operands, bool has_memory_outputs)`: logs a piece of assembly.
inline constexpr std::string_view kAssembly = "__logicov_assembly";
/// `void ()`: a round of an endless loop starts.
inline constexpr std::string_view kRound = "__logicov_round";

}  // namespace hooks
}  // namespace logicov::inline model
