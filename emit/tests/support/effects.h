
// ---- Effects: what the unit does outside itself, in one list

#include "model/print_format.h"

namespace logicov {

inline std::string quoted(std::string_view text) {
  std::string word = "\"";
  for (const unsigned char letter : text) {
    const auto digit = [&](int shift) { return static_cast<char>('0' + (letter >> shift & 7)); };
    const bool is_plain = letter >= ' ' && letter <= '~' && letter != '\\' && letter != '"';
    word += is_plain         ? std::string(1, static_cast<char>(letter))
            : letter == '\n' ? "\\n"
                             : std::string{'\\', digit(6), digit(3), digit(0)};
  }
  return word + '"';
}

/// A value that an effect has, in the words that a test writes it in.
struct Operand {
  Operand() = default;
  template <class Value>
  Operand(const Value& value) {  // NOLINT(google-explicit-constructor)
    std::array<char, 32> digits{};
    char* end = digits.data();
    if constexpr (std::is_array_v<Value>) {
      word = logicov::quoted(value);
    } else if constexpr (std::is_same_v<Value, double>) {
      end = std::to_chars(end, end + digits.size(), value, std::chars_format::general, 12).ptr;
    } else if constexpr ((std::is_integral_v<Value> || std::is_enum_v<Value>) && sizeof(Value) <= 8) {
      const auto number = static_cast<long long>(value);
      word = number < 10 ? "" : "0x";
      end = std::to_chars(end, end + digits.size(), number, number < 10 ? 10 : 16).ptr;
    }
    word.append(digits.data(), end);
  }

  /// Without a word, it matches any other.
  [[nodiscard]] bool matches(const Operand& other) const {
    const auto match = [](const Operand& one, const Operand& another) { return one.matches(another); };
    if (word == "elements" && other.word == "first_elements")
      return parts.size() <= other.parts.size() &&
             std::equal(parts.begin(), parts.end(), other.parts.begin(), match);
    return word.empty() || (word == other.word && std::equal(parts.begin(), parts.end(), other.parts.begin(),
                                                             other.parts.end(), match));
  }

  [[nodiscard]] std::string text() const {
    std::string list;
    for (const Operand& part : parts) list += (list.empty() ? "(" : ", ") + part.text();
    return word.empty() ? "any_value" : word + list + (parts.empty() ? "" : ")");
  }

  std::string word;
  std::vector<Operand> parts;
};
inline const Operand any_value;
using Operands = std::vector<Operand>;

inline Operand operand_of(std::string word, Operands parts = {}) {
  Operand operand;
  operand.word = std::move(word);
  operand.parts = std::move(parts);
  return operand;
}

/// A call of a stub, a write to a register or a piece of assembly.
struct Effect {
  Effect(std::string its_kind, std::string its_name, Operands its_operands, Operand where = {})
      : kind(std::move(its_kind)),
        name(std::move(its_name)),
        operands(std::move(its_operands)),
        address(std::move(where)) {}

  /// For a write: it must go to this address.
  [[nodiscard]] Effect at(Operand where) const { return {kind, name, operands, std::move(where)}; }

  /// It happens this often in a row.
  [[nodiscard]] Effect times(std::size_t count) const {
    Effect repeated = *this;
    repeated.repeats = count;
    return repeated;
  }

  [[nodiscard]] bool matches(const Effect& seen) const {
    for (std::size_t index = 0; index < operands.size(); ++index) {
      if (!operands[index].matches(index < seen.operands.size() ? seen.operands[index] : any_value))
        return false;
    }
    return kind == seen.kind && name == seen.name && address.matches(seen.address);
  }

  [[nodiscard]] std::string text() const {
    std::string text = kind + '(' + name;
    for (const Operand& operand : operands) text += ", " + operand.text();
    return text + (address.word.empty() ? ")" : ").at(" + address.text() + ')');
  }

  std::string kind;
  std::string name;
  Operands operands;
  Operand address;
  std::size_t repeats = 1;
};

/// It lies in memory that a child process shares, so a test also sees the effects of a call that ends its
/// process.
class EffectLog {
 public:
  static constexpr std::size_t kMaxKept = 10000;

  void clear() { shared_->count = shared_->kept = shared_->size = 0; }
  [[nodiscard]] std::size_t count() const { return shared_->count; }

  void add(const Effect& effect) {
    if (++shared_->count > kMaxKept) return;
    std::string record = effect.kind + '\0' + effect.name + '\0';
    append(operand_of("", {effect.address, operand_of("", effect.operands)}), record);
    if (shared_->kept + 1 != shared_->count || record.size() > sizeof shared_->bytes - shared_->size) return;
    shared_->size += record.copy(shared_->bytes + shared_->size, record.size());
    ++shared_->kept;
  }

  [[nodiscard]] std::vector<Effect> effects() const {
    std::vector<Effect> all;
    for (const char* at = shared_->bytes; all.size() < shared_->kept;) {
      const std::string kind = take_word(at);
      const std::string name = take_word(at);
      const Operand values = take_operand(at);
      all.emplace_back(kind, name, values.parts[1].parts, values.parts[0]);
    }
    return all;
  }

 private:
  struct Shared {
    std::size_t count, kept, size;
    char bytes[1 << 23];
  };

  static void append(const Operand& operand, std::string& record) {
    record += operand.word + '\0' + std::to_string(operand.parts.size()) + '\0';
    for (const Operand& part : operand.parts) append(part, record);
  }
  static std::string take_word(const char*& at) {
    std::string word = at;
    at += word.size() + 1;
    return word;
  }
  static Operand take_operand(const char*& at) {
    Operand operand = operand_of(take_word(at));
    operand.parts.resize(std::stoul(take_word(at)));
    for (Operand& part : operand.parts) part = take_operand(at);
    return operand;
  }

  Shared* shared_ = static_cast<Shared*>(
      LOGICOV_REAL(mmap)(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
};

inline EffectLog& effect_log() {
  return lasting<EffectLog>();
}
// The unit's initialisers may have had effects. Only a variable that is not inline is sure to be initialised
// after them.
[[maybe_unused]] static const bool effects_are_reset =
    (effect_log().clear(), between_tests([] { effect_log().clear(); }));

/// The bytes at `start`, as far as there is memory. A stub cannot know whether the unit has passed it all
/// that its parameters promise, so this must not fail. A text ends before its NUL.
__attribute__((no_sanitize_address)) inline std::string bytes_at(const volatile void* start, std::size_t size,
                                                                 bool is_text = false) {
  constexpr std::uintptr_t kPage = 4096;
  const int error_number = errno;
  std::string bytes;
  for (auto at = reinterpret_cast<std::uintptr_t>(start); bytes.size() < size; ++at) {
    const bool starts_page = bytes.empty() || at % kPage == 0;
    if (starts_page &&
        (at < kPage || LOGICOV_REAL(msync)(reinterpret_cast<void*>(at - at % kPage), 1, MS_ASYNC) != 0))
      break;
    const char byte = *reinterpret_cast<const volatile char*>(at);
    if (is_text && byte == '\0') break;
    bytes += byte;
  }
  errno = error_number;
  return bytes;
}

inline Operand text_at(const char* text) {
  return operand_of(text == nullptr ? "nullptr" : logicov::quoted(bytes_at(text, kMaxLoggedText, true)));
}

template <class Integer>
Operand integer_at(const Integer* place) {
  std::string bytes = bytes_at(place, sizeof *place);
  if (bytes.size() < sizeof *place) return any_value;
  bool is_signed = std::is_signed_v<Integer>;
  if constexpr (std::is_enum_v<Integer>) is_signed = std::is_signed_v<std::underlying_type_t<Integer>>;
  bytes.resize(sizeof(long long), is_signed && (bytes.back() & 0x80) != 0 ? '\xFF' : '\0');
  long long number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

template <class Element, class Count>
Operand elements_at(const Element* first, Count count) {
  using Integer = std::conditional_t<std::is_void_v<Element>, unsigned char, Element>;
  Operands parts;
  while (parts.size() < std::min<unsigned long long>(count, kMaxLoggedElements)) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(first) + parts.size() * sizeof(Integer);
    parts.push_back(integer_at(reinterpret_cast<const Integer*>(address)));
  }
  return operand_of("elements", parts);
}

/// Where no parameter has the length, a test compares as many elements as it lists.
template <class Element>
Operand elements_at(const Element* first) {
  return operand_of("first_elements", elements_at(first, kMaxLoggedElements).parts);
}

/// `read` gives the operands for the fields of a record.
template <class Record, class Reader>
Operand fields_at(const Record* record, Reader read) {
  const bool is_there =
      reinterpret_cast<std::uintptr_t>(record) % alignof(Record) == 0 && !bytes_at(record, 1).empty();
  return is_there ? operand_of("fields", read()) : any_value;
}

/// A value that `scanf` assigns. Its type is the one that the format asks for.
struct Scanned {
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  Scanned(Number number)  // NOLINT(google-explicit-constructor)
      : bytes(reinterpret_cast<const char*>(&number), sizeof number) {}
  Scanned(const char* text) : bytes(text, std::strlen(text) + 1) {}  // NOLINT(google-explicit-constructor)

  std::string bytes;
};

/// Stands in for a function whose calls are effects.
template <class Result, class... Parameters>
class LoggedStub : public Stub<Result, Parameters...> {
 public:
  using Reader = Operands (*)(Parameters...);

  /// `read` gives the operands of a call, if there is more to them than its integers.
  LoggedStub(const char* its_name, Reader read = nullptr)  // NOLINT(google-explicit-constructor)
      : name(its_name), read_(read) {}

  /// For `scanf`: the values that each call assigns, and counts for its result. The last ones repeat.
  void assigns(std::initializer_list<std::vector<Scanned>> values) { scanned_ = values; }

  Result operator()(Parameters... arguments) {
    Operands operands = read_ != nullptr ? read_(arguments...) : Operands{Operand(arguments)...};
    operands.insert(operands.end(), variable_.begin(), variable_.end());
    variable_.clear();
    effect_log().add({"call", name, operands});
    if constexpr (std::is_same_v<Result, int>) {
      if (const int count = std::exchange(assigned_, 0); count != 0)
        return Stub<Result, Parameters...>::operator()(arguments...), count;
    }
    return Stub<Result, Parameters...>::operator()(arguments...);
  }

  // One of these three takes the variable arguments of the next call.

  __attribute__((no_sanitize_address)) void take_printed(const char* format, std::va_list rest) {
    using Kind = PrintedArgument::Kind;
    for (const auto [kind, is_long] : printed_arguments(bytes_at(format, kMaxLoggedText, true))) {
      if (kind == Kind::real) {
        variable_.emplace_back(va_arg(rest, double));
      } else if (kind == Kind::text) {
        variable_.push_back(text_at(va_arg(rest, const char*)));
      } else if (kind == Kind::pointer || is_long) {
        variable_.emplace_back(va_arg(rest, long));
      } else {
        const int number = va_arg(rest, int);
        variable_.push_back(kind == Kind::signed_integer ? Operand(number)
                                                         : Operand(static_cast<unsigned>(number)));
      }
    }
  }

  __attribute__((no_sanitize_address)) void take_integers(std::va_list rest) {
    while (variable_.size() < kMaxLoggedIntegers) variable_.emplace_back(va_arg(rest, int));
  }

  void take_scanned(std::va_list rest) {
    if (scanned_.empty()) return;
    for (const Scanned& value : scanned_[std::min<std::size_t>(this->calls(), scanned_.size() - 1)]) {
      value.bytes.copy(va_arg(rest, char*), value.bytes.size());
      ++assigned_;
    }
  }

  const char* name;

 private:
  Reader read_;
  Operands variable_;
  std::vector<std::vector<Scanned>> scanned_;
  int assigned_ = 0;
};

/// The names that `EXPECT_EFFECTS` knows.
namespace effects {

template <class AnyStub, class... Arguments>
Effect call(const AnyStub& stub, const Arguments&... arguments) {
  return {"call", stub.name, {Operand(arguments)...}};
}

/// What a pointer points to.
template <class... Values>
Operand elements(const Values&... values) {
  return operand_of("elements", {Operand(values)...});
}
template <std::size_t Size>
Operand elements(const char (&text)[Size]) {
  return operand_of("elements", Operands(text, text + Size - 1));
}

/// The integers of the record that a pointer points to.
template <class... Values>
Operand fields(const Values&... values) {
  return operand_of("fields", {Operand(values)...});
}

/// Ends a list that leaves out this many effects.
inline Effect and_more(std::size_t count) {
  return Effect("and_more", "", {}).times(count);
}

}  // namespace effects

/// Says how the test's effects so far differ from `expected`. Empty if they do not.
inline std::string difference_from(const std::vector<Effect>& expected) {
  const std::vector<Effect> seen = effect_log().effects();
  const auto text_of = [&](std::size_t index) {
    return "effect " + std::to_string(index + 1) + " is " +
           (index < seen.size() ? seen[index].text() : "missing");
  };
  std::size_t count = 0;
  for (const Effect& effect : expected) {
    for (std::size_t index = count; effect.kind != "and_more" && index < count + effect.repeats; ++index) {
      if (index >= seen.size() || !effect.matches(seen[index]))
        return text_of(index) + ", but should be " + effect.text();
    }
    count += effect.repeats;
  }
  if (count < seen.size()) return text_of(count) + ", but should be none";
  return effect_log().count() == count
             ? ""
             : std::to_string(effect_log().count()) + " effects, not " + std::to_string(count);
}

}  // namespace logicov
