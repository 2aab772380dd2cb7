// The C functions that a derived copy calls, which the support code in `emit/tests/support/` defines.
//
// The executors' code calls them too, before `instrument/hardware_stubs.h` turns each name into a stub.
#pragma once

#include <string_view>

namespace logicov::frontend::hook_calls {

inline constexpr std::string_view kDeclarations = R"(
int logicov_takes_script(const char* name, const volatile void* address, int flags);
unsigned long long logicov_read(const char* name, int flags, int width);
int logicov_writes(const char* name, const volatile void* address, int flags, unsigned long long value);
void logicov_operand(unsigned long long value);
void logicov_assembly(const char* text, int operands, int has_memory_outputs);
unsigned long long logicov_output(const char* text, int width);
void logicov_round(void);
int logicov_renew(const volatile void* variable, void* initial, __SIZE_TYPE__ size, unsigned* last_test);
#ifdef __AVR__
#define LOGICOV_NAME(text) (__extension__({ static const char name[] __attribute__((__progmem__)) = text; &name[0]; }))
#else
#define LOGICOV_NAME(text) text
#endif
)";

inline constexpr std::string_view kTakesScript = "logicov_takes_script";
inline constexpr std::string_view kRead = "logicov_read";
inline constexpr std::string_view kWrites = "logicov_writes";
inline constexpr std::string_view kOperand = "logicov_operand";
inline constexpr std::string_view kAssembly = "logicov_assembly";
inline constexpr std::string_view kOutput = "logicov_output";
inline constexpr std::string_view kRound = "logicov_round";

}  // namespace logicov::frontend::hook_calls
