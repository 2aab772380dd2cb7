// The models of arithmetic, sorting, and conversion between numbers and text.
#include <array>
#include <bit>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "native.h"

namespace logicov::native {
namespace {

constexpr int kRounds = 2000;
constexpr int kFormatRounds = 20000;

template <class Result, class Integer>
void check_unary(std::initializer_list<const char*> names, bool defined_at_minimum = true) {
  for (const char* name : names) {
    const Twin<Result(Integer)> twin(name);
    Dice dice;
    for (int round = 0; round < kRounds; ++round) {
      const auto value = static_cast<Integer>(round == 0 ? std::numeric_limits<Integer>::min() : dice.bits());
      CAPTURE(name, value);
      if (defined_at_minimum || value != std::numeric_limits<Integer>::min()) {
        REQUIRE(twin.model(value) == twin.real(value));
      } else {
        REQUIRE(run([&] { twin.model(value); }) == Ending::undefined);
      }
    }
  }
}

TEST_CASE("functions of one integer match the real library") {
  check_unary<int, int>({"abs"}, /*defined_at_minimum=*/false);
  check_unary<long, long>({"labs", "llabs", "imaxabs"}, /*defined_at_minimum=*/false);
  check_unary<int, int>({"ffs", "isascii", "toascii"});
  check_unary<int, long>({"ffsl", "ffsll"});
  check_unary<uint16_t, uint16_t>({"htons", "ntohs"});
  check_unary<uint32_t, uint32_t>({"htonl", "ntohl"});
}

template <class Result, class Integer>
void check_division(const char* name) {
  const Twin<Result(Integer, Integer)> twin(name);
  constexpr Integer kMinimum = std::numeric_limits<Integer>::min();
  CAPTURE(name);
  CHECK(run([&] { twin.model(1, 0); }) == Ending::undefined);
  CHECK(run([&] { twin.model(kMinimum, -1); }) == Ending::undefined);
  Dice dice;
  for (int round = 0; round < kRounds; ++round) {
    const auto a = static_cast<Integer>(dice.bits());
    const auto b = static_cast<Integer>(dice.bits());
    if (b == 0 || (a == kMinimum && b == -1)) continue;
    CAPTURE(a, b);
    REQUIRE(twin.model(a, b).quot == twin.real(a, b).quot);
    REQUIRE(twin.model(a, b).rem == twin.real(a, b).rem);
  }
}

TEST_CASE("division matches the real library where it is defined") {
  check_division<div_t, int>("div");
  check_division<ldiv_t, long>("ldiv");
  check_division<lldiv_t, long long>("lldiv");
  check_division<imaxdiv_t, intmax_t>("imaxdiv");
}

/// The first byte of an element is its key, and the second tells equal keys apart.
std::vector<int> compared;
int compare_keys(const char* a, const char* b) {
  compared.insert(compared.end(), {a[1], b[1]});
  return a[0] - b[0];
}

std::vector<char> make_elements(Dice& dice, size_t count, size_t size) {
  std::vector<char> elements((count + 1) * size);
  for (size_t index = 0; index <= count; ++index) {
    elements[index * size] = static_cast<char>(dice.below(8));
    elements[index * size + 1] = static_cast<char>(index);
  }
  return elements;
}

TEST_CASE("sorting and searching make the comparisons of the real library") {
  using Compare = decltype(&compare_keys);
  using CompareThrough = int (*)(const char*, const char*, Compare);
  const Twin<void(char*, size_t, size_t, Compare)> sort("qsort");
  const Twin<void(char*, size_t, size_t, CompareThrough, Compare)> sort_through("qsort_r");
  const Twin<char*(char*, char*, size_t, size_t, Compare)> search("bsearch");
  const CompareThrough through = [](const char* a, const char* b, Compare inner) { return inner(a, b); };

  Dice dice;
  for (int round = 0; round < kRounds; ++round) {
    const size_t count = dice.below(20);
    const auto size = dice.one_of<size_t>({2, 4, 8, 12, 40});
    const std::vector<char> start = make_elements(dice, count, size);
    const auto observe = [&](auto sorter, auto sorter_through, auto searcher) {
      compared.clear();
      std::vector<char> elements = start;
      if (round % 2 == 0) sorter(elements.data(), count, size, compare_keys);
      if (round % 2 == 1) sorter_through(elements.data(), count, size, through, compare_keys);
      const char* const found = searcher(&elements[count * size], elements.data(), count, size, compare_keys);
      compared.push_back(found == nullptr ? -1 : found[1]);
      compared.insert(compared.end(), elements.begin(), elements.end());
      return compared;
    };
    CAPTURE(count, size);
    REQUIRE(observe(sort.model, sort_through.model, search.model) ==
            observe(sort.real, sort_through.real, search.real));
  }
}

/// Text that is a number, or nearly one.
std::string make_numeral(Dice& dice) {
  std::string text = dice.one_of({"", "", "", " ", "\t\n"});
  text += dice.one_of({"", "", "", "-", "+", "+-"});
  switch (dice.below(6)) {
    case 0: return text + std::to_string(dice.bits());
    case 1: return text + "0x" + dice.text("0189afFg", 18);
    case 2: return text + dice.text("0123456789", 22);
    case 3: return text + dice.text("019.e-", 6);
    case 4:
      return text + dice.one_of({"inf", "nan", "1e999", "1e-999", "1e39", "0x1.8p1", "18446744073709551616"});
    default: return text + dice.text("00178bxXzZ@[ \xe9", 4);
  }
}

TEST_CASE("strtol and its kin match the real library") {
  const std::string name = GENERATE("strtol", "strtoll", "strtoimax", "strtoul", "strtoull", "strtoumax");
  const Twin<uint64_t(const char*, char**, int)> twin(name);
  Dice dice;
  for (int round = 0; round < 2 * kRounds; ++round) {
    const std::string text = make_numeral(dice);
    const int base = dice.one_of({0, 0, 10, 10, 16, 2, 8, 36, 1, 37, -1});
    const bool valid = base == 0 || (base >= 2 && base <= 36);
    CAPTURE(name, text, base);
    char* our_end = nullptr;
    char* their_end = nullptr;
    reset_errno();
    const uint64_t theirs = twin.real(text.c_str(), valid ? &their_end : nullptr, base);
    const int their_errno = errno;
    REQUIRE(twin.model(text.c_str(), valid ? &our_end : nullptr, base) == theirs);
    REQUIRE(static_cast<void*>(our_end) == static_cast<void*>(their_end));
    REQUIRE(model_errno() == their_errno);
  }
}

TEST_CASE("only the C23 names read a binary prefix") {
  using Convert = long(const char*, char**, int);
  CHECK(model_of<Convert>("strtol")("0b11", nullptr, 0) == 0);
  CHECK(model_of<Convert>("__isoc23_strtol")("0b11", nullptr, 0) == 3);
  CHECK(model_of<Convert>("__isoc23_strtol")("0b11", nullptr, 16) == 0xb11);
  int value = 0;
  CHECK(model_of<int(const char*, const char*, ...)>("__isoc23_sscanf")("-0B11", "%i", &value) == 1);
  CHECK(value == -3);
}

template <class Integer>
void check_decimal(const char* name) {
  const Twin<Integer(const char*)> twin(name);
  Dice dice;
  for (int round = 0; round < kRounds; ++round) {
    const std::string text = make_numeral(dice);
    errno = 0;
    const bool fits = std::in_range<Integer>(std::strtol(text.c_str(), nullptr, 10)) && errno == 0;
    CAPTURE(name, text);
    Integer value = 0;
    REQUIRE(run([&] { value = twin.model(text.c_str()); }) == (fits ? Ending::returned : Ending::undefined));
    if (fits) REQUIRE(value == twin.real(text.c_str()));
  }
}

TEST_CASE("atoi and its kin match the real library, and are undefined out of range") {
  check_decimal<int>("atoi");
  check_decimal<long>("atol");
  check_decimal<long long>("atoll");
}

TEST_CASE("strtod and its kin match the real library") {
  const Twin<double(const char*, char**)> to_double("strtod");
  const Twin<float(const char*, char**)> to_float("strtof");
  const Twin<double(const char*)> plain("atof");
  Dice dice;
  for (int round = 0; round < kRounds; ++round) {
    const std::string text = make_numeral(dice);
    const auto observe = [&](auto convert, const int& error) {
      reset_errno();
      char* end = nullptr;
      const double value = convert(text.c_str(), &end);
      return std::array<int64_t, 3>{std::bit_cast<int64_t>(value), end - text.c_str(), error};
    };
    CAPTURE(text);
    REQUIRE(observe(to_double.model, model_errno()) == observe(to_double.real, errno));
    REQUIRE(observe(to_float.model, model_errno()) == observe(to_float.real, errno));
    REQUIRE(std::bit_cast<int64_t>(plain.model(text.c_str())) ==
            std::bit_cast<int64_t>(plain.real(text.c_str())));
  }
}

using Snprintf = int(char*, size_t, const char*, ...);

/// Prints `value` under a random directive that ends in `conversion`, into a buffer of random size.
template <class Value>
void check_print(Dice& dice, const std::string& conversion, Value value) {
  static const Twin<Snprintf> twin("snprintf");
  const bool starred = dice.below(4) == 0;
  std::string format = "<%" + dice.text("-+ #0", 3);
  format += starred ? "*" : dice.one_of({"", "", "1", "5", "24"});
  format += starred ? ".*" : dice.one_of({"", "", ".", ".0", ".1", ".4", ".23"});
  format += conversion + "%%>";
  const int width = dice.one_of({-9, 0, 9});
  const int precision = dice.one_of({-1, 0, 3});
  const auto size = dice.one_of<size_t>({0, 1, 2, 7, 64, 64, 64});

  const auto observe = [&](Snprintf* print) {
    std::string out(64, '#');
    const int length = starred ? print(out.data(), size, format.c_str(), width, precision, value)
                               : print(out.data(), size, format.c_str(), value);
    return out + std::to_string(length);
  };
  CAPTURE(format, width, precision, size, value);
  REQUIRE(observe(twin.model) == observe(twin.real));
}

TEST_CASE("snprintf matches the real library") {
  Dice dice;
  for (int round = 0; round < kFormatRounds / 4; ++round) {
    const std::string integer = dice.one_of({"d", "i", "u", "o", "x", "X"});
    const uint64_t bits = dice.below(8) == 0 ? 0 : dice.bits();
    check_print(dice, dice.one_of({"", "h", "hh"}) + integer, static_cast<int>(bits));
    check_print(dice, dice.one_of({"l", "ll", "z", "j", "t"}) + integer, bits);
    check_print(dice, "c", dice.one_of<int>({'a', 0, 0x1e9}));
    check_print(dice, "s", dice.one_of({"", "a", "abcdef"}));
    const std::string real = dice.one_of({"f", "lf", "F", "e", "E", "g", "G", "a", "A"});
    check_print(dice, real, dice.one_of<double>({0.0, -0.0, 0.5, -1234.5678, 1e300, INFINITY, NAN}));
  }
}

template <class Function, class... Leading>
struct Listed {
  /// Hands the arguments after `format` to a function that takes a `va_list`.
  static int call(Function* function, Leading... leading, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int result = function(leading..., format, arguments);
    va_end(arguments);
    return result;
  }
};

TEST_CASE("the other printf and scanf functions take their arguments alike") {
  char out[16] = {};
  CHECK(model_of<int(char*, const char*, ...)>("sprintf")(out, "%d %s %.1f", 1, "a", 2.0) == 7);
  CHECK(std::string(out) == "1 a 2.0");

  using Vsprintf = int(char*, const char*, va_list);
  CHECK(Listed<Vsprintf, char*>::call(model_of<Vsprintf>("vsprintf"), out, "%d%d%d%d%d%d%d", 1, 2, 3, 4, 5, 6,
                                      7) == 7);
  CHECK(std::string(out) == "1234567");

  using Vsnprintf = int(char*, size_t, const char*, va_list);
  CHECK(Listed<Vsnprintf, char*, size_t>::call(model_of<Vsnprintf>("vsnprintf"), out, 3, "%x", 0xabc) == 3);
  CHECK(std::string(out) == "ab");

  using Vsscanf = int(const char*, const char*, va_list);
  for (const char* name : {"vsscanf", "__isoc99_vsscanf", "__isoc23_vsscanf"}) {
    int value = 0;
    CHECK(Listed<Vsscanf, const char*>::call(model_of<Vsscanf>(name), "n=12", "n=%d", &value) == 1);
    CHECK(value == 12);
  }
}

TEST_CASE("snprintf refuses what it does not cover and what is undefined") {
  auto* const print = model_of<Snprintf>("snprintf");
  char out[8] = "a";
  for (const char* format :
       {"%p", "%n", "%ls", "%lc", "%Lf", "%llf", "%m", "%1$d", "%'d", "%", "%9999999999d"}) {
    CAPTURE(format);
    CHECK(run([&] { print(out, sizeof out, format, out); }) == Ending::unsupported);
  }
  CHECK(run([&] { print(out, sizeof out, "%s", nullptr); }) == Ending::undefined);
  CHECK(run([&] { print(out, sizeof out, "%s!", out); }) == Ending::undefined);
  CHECK(trace().inexact);
}

using Sscanf = int(const char*, const char*, ...);

std::string make_scan_directive(Dice& dice) {
  std::string text = dice.one_of({"", "", "", "", " ", " ", ",", " ,", "%%"});
  text += dice.one_of({"%", "%", "%", "%*"});
  if (dice.below(12) == 0) return text + dice.one_of({"n", "hhn", "ln"});
  text += dice.one_of({"", "", "", "1", "2", "3", "9"});
  switch (dice.below(4)) {
    case 0: return text + dice.one_of({"f", "lf", "g", "le"});
    case 1: return text + dice.one_of({"s", "s", "c", "[0-9]", "[^,]", "[]a-]", "[^]0-7-9]", "[-9-1]"});
    default:
      text += dice.one_of({"", "", "hh", "h", "l", "ll", "z"});
      return text + dice.one_of({"d", "d", "i", "u", "o", "x", "X"});
  }
}

TEST_CASE("sscanf matches the real library") {
  const Twin<Sscanf> twin(GENERATE("sscanf", "__isoc99_sscanf"));
  Dice dice;
  int returned = 0;
  for (int round = 0; round < kFormatRounds; ++round) {
    std::string format;
    std::string text;
    for (size_t fields = 1 + dice.below(3); fields > 0; --fields) {
      format += make_scan_directive(dice);
      text += dice.below(3) == 0 ? make_numeral(dice) : dice.text("01279", 3);
      text += dice.one_of({"", "", "", " ", " ", ",", "%", "]-"});
    }
    format += dice.one_of({"", "", " ", "x"});
    CAPTURE(text, format);

    constexpr size_t kField = 96;
    std::string ours(3 * kField, '#');
    std::string theirs = ours;
    const auto scan = [&](Sscanf* function, std::string& out) {
      return function(text.c_str(), format.c_str(), out.data(), &out[kField], &out[2 * kField]);
    };
    int our_count = 0;
    reset_errno();
    if (run([&] { our_count = scan(twin.model, ours); }) != Ending::returned) continue;
    ++returned;
    errno = EDOM;
    const int their_count = scan(twin.real, theirs);
    const int their_errno = errno;
    REQUIRE(our_count == their_count);
    REQUIRE(ours == theirs);
    REQUIRE(model_errno() == their_errno);
  }
  CHECK(returned > kFormatRounds * 4 / 5);
}

TEST_CASE("sscanf refuses what it does not cover and what is undefined") {
  auto* const scan = model_of<Sscanf>("__isoc99_sscanf");
  alignas(long) char out[16];
  const auto ending = [&](const char* text, const char* format) {
    return run([&] { scan(text, format, out); });
  };
  for (const char* format : {"%p", "%ls", "%ms", "%Lf", "%1$d", "%"})
    CHECK(ending("1", format) == Ending::unsupported);
  CHECK(ending("0x", "%x") == Ending::unsupported);
  CHECK(ending("1e", "%f") == Ending::unsupported);
  CHECK(ending("-128", "%hhd") == Ending::returned);
  CHECK(ending("128", "%hhd") == Ending::undefined);
  CHECK(ending("256", "%hhu") == Ending::undefined);
  CHECK(ending("a", "%[a") == Ending::undefined);
  CHECK(ending("a", "%15s") == Ending::returned);
  CHECK(trace().checked_sizes == std::vector<size_t>{16});
}

}  // namespace
}  // namespace logicov::native
