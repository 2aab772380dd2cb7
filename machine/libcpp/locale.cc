// The C locale, in which tests run, and the console. Their objects have the library's layout, and are
// constant data because nothing runs before a unit's own initialisers.
#include <cstring>
#include <istream>
#include <locale>
#include <ostream>

#include "streams.h"

namespace {

using Mask = std::ctype_base;

constexpr Mask::mask class_of(int letter) {
  const auto when = [&](int first, int last, int mask) {
    return letter >= first && letter <= last ? mask : 0;
  };
  const int word = when('A', 'Z', Mask::upper | Mask::alpha) | when('a', 'z', Mask::lower | Mask::alpha) |
                   when('0', '9', Mask::digit | Mask::xdigit) | when('A', 'F', Mask::xdigit) |
                   when('a', 'f', Mask::xdigit);
  return word | when('!', '~', word == 0 ? Mask::punct : 0) | when(' ', '~', Mask::print) |
         when('\t', '\r', Mask::space) | when('\t', '\t', Mask::blank) |
         when(' ', ' ', Mask::space | Mask::blank) | when(0, 0x1F, Mask::cntrl) |
         when(0x7F, 0x7F, Mask::cntrl);
}

template <class Entry>
struct ByLetter {
  template <class Rule>
  constexpr explicit ByLetter(Rule rule) {
    for (int letter = 0; letter < 256; ++letter) entries[letter] = static_cast<Entry>(rule(letter));
  }
  Entry entries[256] = {};
};

constexpr ByLetter<Mask::mask> kClasses(class_of);
constexpr ByLetter<char> kSame([](int letter) { return letter; });

template <char First, char Last, int Shift>
char convert(const void*, char letter) {
  return static_cast<char>(letter >= First && letter <= Last ? letter + Shift : letter);
}

template <char First, char Last, int Shift>
const char* convert_all(const void*, char* at, const char* end) {
  for (; at != end; ++at) *at = convert<First, Last, Shift>(nullptr, *at);
  return end;
}

/// The virtual functions of `std::ctype<char>`, in their order.
constexpr struct {
  const void* destructors[2] = {};
  decltype(&convert<0, 0, 0>) to_upper = convert<'a', 'z', 'A' - 'a'>;
  decltype(&convert_all<0, 0, 0>) all_to_upper = convert_all<'a', 'z', 'A' - 'a'>;
  decltype(to_upper) to_lower = convert<'A', 'Z', 'a' - 'A'>;
  decltype(all_to_upper) all_to_lower = convert_all<'A', 'Z', 'a' - 'A'>;
  const void* widen[2] = {};
  decltype(to_upper) narrow = convert<0, 0, 0>;
} kCtypeFunctions;

struct Ctype {
  const void* functions = &kCtypeFunctions;
  int references = 1;
  const void* c_locale = nullptr;
  bool owns_classes = false;
  const void* cases[2] = {};
  const Mask::mask* classes = kClasses.entries;
  char is_widening_known = 1;
  ByLetter<char> widened = kSame;
  ByLetter<char> narrowed = kSame;
  char is_narrowing_known = 1;
};
static_assert(sizeof(Ctype) == sizeof(std::ctype<char>));

}  // namespace

struct __logicov_Discard final : std::streambuf {
  int overflow(int letter) override;
  std::streamsize xsputn(const char* /*text*/, std::streamsize length) override { return length; }
};

int __logicov_Discard::overflow(int /*letter*/) {
  return 0;
}

/// A test never reads the real standard input.
struct __logicov_Keyboard final : std::streambuf {
  int underflow() override;
};

int __logicov_Keyboard::underflow() {
  __logicov_unsupported();
}

extern "C" {

extern const void* const _ZTV17__logicov_Discard[];
extern const void* const _ZTV18__logicov_Keyboard[];
extern const void* const _ZTVSi[];
extern const void* const _ZTVSo[];

Ctype __logicov_ctype;

struct Buffer {
  const void* functions = _ZTV17__logicov_Discard + 2;
  const void* areas_and_locale[7] = {};
} __logicov_discard;
static_assert(sizeof(Buffer) == sizeof(std::streambuf));

Buffer __logicov_keyboard{_ZTV18__logicov_Keyboard + 2};

/// A `std::ios`.
struct State {
  const void* functions;
  std::streamsize precision = 6;
  std::streamsize width = 0;
  int flags = std::ios::skipws | std::ios::dec;
  int exceptions = 0;
  int status = 0;
  const void* callbacks_and_words[22] = {};
  const void* tied = nullptr;
  char fill = ' ';
  bool has_fill = true;
  const void* buffer = &__logicov_discard;
  const void* facets[3] = {&__logicov_ctype};
};

struct Output {
  const void* functions = _ZTVSo + 3;
  State state{_ZTVSo + 8};
} _ZSt4cout, _ZSt4cerr, _ZSt4clog;
static_assert(sizeof(Output) == sizeof(std::ostream));

struct Input {
  const void* functions = _ZTVSi + 3;
  std::streamsize count = 0;
  State state{.functions = _ZTVSi + 8, .buffer = &__logicov_keyboard};
} _ZSt3cin;
static_assert(sizeof(Input) == sizeof(std::istream));

std::streambuf* __logicov_console_buffer() {
  return reinterpret_cast<std::streambuf*>(&__logicov_discard);
}

}  // extern "C"

MODEL(_ZNSt9basic_iosIcSt11char_traitsIcEE15_M_cache_localeERKSt6locale, void, void* state, const void*) {
  // The state of a stream ends with its three facets.
  const void** facets = reinterpret_cast<const void**>(static_cast<char*>(state) + sizeof(std::ios)) - 3;
  facets[0] = &__logicov_ctype;
  facets[1] = facets[2] = nullptr;
}

#define GIVES(symbol, address) \
  MODEL(symbol, const void*) { \
    __logicov_inexact();       \
    return address;            \
  }
GIVES(_ZSt9use_facetISt5ctypeIcEERKT_RKSt6locale, &__logicov_ctype)
GIVES(_ZSt15__try_use_facetISt5ctypeIcEEPKT_RKSt6locale, &__logicov_ctype)
GIVES(_ZNSt6locale7classicEv, &kCtypeFunctions)

// There is one locale, so an object of that class holds nothing.
MODEL(_ZNSt6localeC1Ev, void, void*) {}
MODEL(_ZNSt6localeC1ERKS_, void, void*, const void*) {}
MODEL(_ZNSt6localeD1Ev, void, void*) {}
MODEL(_ZNSt6localeaSERKS_, void*, void* own, const void*) {
  return own;
}
MODEL(_ZNSt6localeC1EPKc, void, void*, const char* name) {
  __logicov_inexact();
  if (std::strcmp(name, "C") != 0) __logicov_unsupported();
}
