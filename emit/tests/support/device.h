
// ---- The hardware: what a derived copy calls in place of registers, assembly and endless loops

namespace logicov {

struct Hardware {
  struct Script {
    std::vector<unsigned long long> values;
    std::size_t taken = 0;
    unsigned reads = 0;
    std::map<unsigned, void (*)()> interrupts;
  };

  unsigned long long next(const char* name) {
    Script& script = scripts[name];
    return script.values.empty() ? 0 : script.values[std::min(script.taken++, script.values.size() - 1)];
  }

  std::map<std::string, Script> scripts;
  std::vector<Operand> operands;  ///< For the next piece of assembly.
  bool is_in_handler = false;
  unsigned long rounds = 0;
  unsigned long max_rounds = 1000000;
  std::jmp_buf* way_out = nullptr;
};
inline Hardware& hardware() {
  return lasting<Hardware>();
}
// The unit's initialisers may have used it. Only a variable that is not inline is sure to be initialised
// after them.
[[maybe_unused]] static const bool hardware_is_reset =
    (hardware() = Hardware(), between_tests([] { hardware() = Hardware(); }));

/// A register, or a volatile variable. Without a script, a read gives what is in memory, or zero at a fixed
/// address.
struct Register {
  const char* name;

  /// One value for each read. The last one repeats.
  void reads(std::initializer_list<unsigned long long> values) const {
    hardware().scripts[name].values = values;
  }
  /// `handler` runs just before this read, which is counted from 1.
  void interrupt(unsigned read, void (*handler)()) const {
    hardware().scripts[name].interrupts[read] = handler;
  }
};

/// A piece of assembly, by its text.
struct Assembly {
  const char* text;

  /// One value for each output, each time that it runs. The last one repeats.
  void gives(std::initializer_list<unsigned long long> values) const {
    hardware().scripts[text].values = values;
  }
};

namespace effects {

inline Effect write(const Register& target, Operand value) {
  return {"write", target.name, {value}};
}
template <class... Inputs>
Effect assembly(const char* text, const Inputs&... inputs) {
  return {"assembly", text, {Operand(inputs)...}};
}

}  // namespace effects

/// Whether `call` is still in an endless loop after this many rounds, where it is then left.
template <class Call>
bool stays_in_loop(unsigned long rounds, const Call& call) {
  std::jmp_buf way_out;
  hardware().rounds = 0;
  hardware().max_rounds = rounds;
  hardware().way_out = &way_out;
  if (setjmp(way_out) == 0) call();
  hardware().way_out = nullptr;
  return hardware().rounds > hardware().max_rounds;
}

// The flags that a derived copy passes with an access.
inline constexpr int kNotVolatile = 1;
inline constexpr int kOfVariable = 8;

/// The test program is position-independent, so none of its objects lies this low.
inline bool is_fixed(const volatile void* address) {
  return reinterpret_cast<std::uintptr_t>(address) <= UINT32_MAX;
}

extern "C" {
LOGICOV_STUB_FUNCTION int logicov_takes_script(const char* name, const volatile void* address, int flags) {
  if ((flags & kNotVolatile) != 0) return is_fixed(address);
  Hardware::Script& script = hardware().scripts[name];
  const auto interrupt = script.interrupts.find(++script.reads);
  if (interrupt != script.interrupts.end() && !hardware().is_in_handler) {
    hardware().is_in_handler = true;
    interrupt->second();
    hardware().is_in_handler = false;
  }
  return is_fixed(address) || !script.values.empty();
}
LOGICOV_STUB_FUNCTION unsigned long long logicov_read(const char* name, int /*flags*/, int /*width*/) {
  return hardware().next(name);
}
LOGICOV_STUB_FUNCTION int logicov_writes(const char* name, const volatile void* address, int flags,
                                         unsigned long long value) {
  if (is_fixed(address)) {
    effect_log().add({"write", name, {value}, reinterpret_cast<std::uintptr_t>(address)});
  } else if ((flags & (kNotVolatile | kOfVariable)) == 0) {
    effect_log().add({"write", name, {value}});
  }
  return is_fixed(address);
}
LOGICOV_STUB_FUNCTION void logicov_operand(unsigned long long value) {
  hardware().operands.emplace_back(value);
}
LOGICOV_STUB_FUNCTION void logicov_assembly(const char* text, int operands, int /*has_memory_outputs*/) {
  std::vector<Operand>& all = hardware().operands;
  effect_log().add({"assembly", text, Operands(all.end() - operands, all.end())});
  all.resize(all.size() - operands);
}
LOGICOV_STUB_FUNCTION unsigned long long logicov_output(const char* text, int /*width*/) {
  return hardware().next(text);
}
LOGICOV_STUB_FUNCTION void logicov_round() {
  if (++hardware().rounds <= hardware().max_rounds) return;
  if (hardware().way_out != nullptr) std::longjmp(*hardware().way_out, 1);
  std::clog << std::unitbuf << "logicov: the source is in an endless loop that this test does not expect.\n";
  std::_Exit(kUnlikelyStatus);
}
}

}  // namespace logicov

/// Runs `check` with `difference_of_effects`, a string that says how the test's effects differ from the
/// listed ones.
#define LOGICOV_CHECK_EFFECTS(check, ...)                                                                  \
  do {                                                                                                     \
    using logicov::any_value, logicov::effects::write, logicov::effects::assembly, logicov::effects::call, \
        logicov::effects::and_more, logicov::effects::elements, logicov::effects::fields;                  \
    const std::string difference_of_effects = logicov::difference_from({__VA_ARGS__});                     \
    check;                                                                                                 \
  } while (false)
