// String streams, the console and the C locale. A stream has the real layout as far as inline code reads it.
#include <cctype>
#include <cstdio>
#include <cstring>
#include <ios>
#include <limits>
#include <string>

#include <utility>
#include "model.h"

namespace {

using Ios = std::ios_base;

/// Lies where the stream's `std::basic_ios` does.
struct State {
  const void* table;
  long precision;
  long width;
  Ios::fmtflags flags;
  Ios::iostate exceptions;
  Ios::iostate status;
  char fill;
  std::string* text;  ///< Null for the console.
  size_t read;
  size_t written;
};

/// A `std::istream` or `std::ostream`.
struct Stream {
  const long* table;  ///< Three entries before it stands the way to the state.
  [[nodiscard]] State& state() {
    return *reinterpret_cast<State*>(reinterpret_cast<char*>(this) + table[-3]);
  }
};

template <long Offset>
constexpr long kTable[] = {Offset, 0, 0, 8};

template <long Offset>
void open(Stream* stream, const std::string& text, Ios::openmode mode) {
  __logicov_inexact();
  stream->table = kTable<Offset> + 3;
  const bool is_at_end = (mode & (Ios::ate | Ios::app)) != 0;
  stream->state() = {nullptr,
                     6,
                     0,
                     Ios::dec | Ios::skipws,
                     Ios::goodbit,
                     Ios::goodbit,
                     ' ',
                     new std::string(text),
                     0,
                     is_at_end ? text.size() : 0};
}

void open_both(Stream* stream, const std::string& text, Ios::openmode mode) {
  if ((mode & Ios::in) == 0 || (mode & Ios::out) == 0) __logicov_unsupported();
  open<128>(stream, text, mode);
  stream[2].table = kTable<112> + 3;
}

Stream* put(Stream* stream, const char* text, size_t length) {
  __logicov_inexact();
  State& state = stream->state();
  const size_t padding = state.width > static_cast<long>(length) ? state.width - length : 0;
  if (state.status != Ios::goodbit) return stream;
  state.width = 0;
  __logicov_in_bounds(text, length);
  if (state.text == nullptr) return stream;
  if ((state.flags & Ios::internal) != 0) __logicov_unsupported();
  std::string padded(text, length);
  padded.insert((state.flags & Ios::left) != 0 ? length : 0, padding, state.fill);
  state.text->replace(state.written, padded.size(), padded);
  state.written += padded.size();
  return stream;
}

template <class... Values>
Stream* print(Stream* stream, const char* format, Values... values) {
  __logicov_inexact();
  if (stream->state().text == nullptr) return stream;
  if ((stream->state().flags & (Ios::showbase | Ios::showpoint | Ios::showpos)) != 0) __logicov_unsupported();
  char digits[400];
  const size_t length = std::snprintf(digits, sizeof digits, format, values...);
  if (length >= sizeof digits) __logicov_unsupported();
  return put(stream, digits, length);
}

template <class Integer>
Stream* put_integer(Stream* stream, Integer value) {
  const Ios::fmtflags flags = stream->state().flags;
  if ((flags & (Ios::hex | Ios::oct)) == 0 && value < 0)
    return print(stream, "%lld", static_cast<long long>(value));
  const char* format = (flags & Ios::oct) != 0         ? "%llo"
                       : (flags & Ios::hex) == 0       ? "%llu"
                       : (flags & Ios::uppercase) != 0 ? "%llX"
                                                       : "%llx";
  return print(stream, format,
               static_cast<unsigned long long>(static_cast<std::make_unsigned_t<Integer>>(value)));
}

Stream* put_real(Stream* stream, double value) {
  const Ios::fmtflags style = stream->state().flags & (Ios::floatfield | Ios::uppercase);
  if (style != 0 && style != Ios::fixed && style != Ios::scientific) __logicov_unsupported();
  return print(stream,
               style == Ios::fixed        ? "%.*f"
               : style == Ios::scientific ? "%.*e"
                                          : "%.*g",
               static_cast<int>(stream->state().precision), value);
}

/// Whether something can be read. If it `skips`, white space goes first.
bool start_reading(State& state, bool skips) {
  __logicov_inexact();
  if (state.exceptions != Ios::goodbit) __logicov_unsupported();
  if (state.status == Ios::goodbit) {
    const std::string& text = *state.text;
    while (skips && (state.flags & Ios::skipws) != 0 && state.read < text.size() &&
           std::isspace(static_cast<unsigned char>(text[state.read])) != 0)
      ++state.read;
    if (state.read < text.size() || !skips) return true;
    state.status |= Ios::eofbit;
  }
  state.status |= Ios::failbit;
  return false;
}

template <class Test>
std::string take_while(State& state, Test test) {
  const size_t start = state.read;
  while (state.read < state.text->size() && test(static_cast<unsigned char>((*state.text)[state.read])))
    ++state.read;
  if (state.read == state.text->size()) state.status |= Ios::eofbit;
  return state.text->substr(start, state.read - start);
}

template <class Integer>
Stream* get_integer(Stream* stream, Integer& value) {
  using Limits = std::numeric_limits<Integer>;
  State& state = stream->state();
  if (!start_reading(state, true)) return stream;
  const char sign = (*state.text)[state.read];
  if ((state.flags & Ios::basefield) != Ios::dec || (sign == '-' && !Limits::is_signed))
    __logicov_unsupported();
  if (sign == '-' || sign == '+') ++state.read;
  const std::string digits = take_while(state, [](int letter) { return letter >= '0' && letter <= '9'; });
  const unsigned long long limit = static_cast<unsigned long long>(Limits::max()) + (sign == '-' ? 1 : 0);
  unsigned long long number = 0;
  bool fits = !digits.empty();
  for (const char digit : digits) {
    fits = fits && number <= (limit - (digit - '0')) / 10;
    number = fits ? number * 10 + (digit - '0') : limit;
  }
  value = static_cast<Integer>(sign == '-' ? -number : number);
  if (!fits) state.status |= Ios::failbit;
  return stream;
}

struct Console {
  const long* table = kTable<8> + 3;
  State state{nullptr, 6, 0, Ios::dec, Ios::goodbit, Ios::goodbit, ' ', nullptr, 0, 0};
};

}  // namespace

extern "C" {
Console _ZSt4cout;
Console _ZSt4cerr;
Console _ZSt4clog;
}
MODEL(_ZNSt8ios_base4InitC1Ev, void, void*) {}
MODEL(_ZNSt8ios_base4InitD1Ev, void, void*) {}

#define STRING_STREAM(name, opener, usual)                                                                \
  MODEL(_ZNSt7__cxx11##name##IcSt11char_traitsIcESaIcEEC1Ev, void, Stream* stream) {                      \
    opener(stream, "", usual);                                                                            \
  }                                                                                                       \
  MODEL(_ZNSt7__cxx11##name##IcSt11char_traitsIcESaIcEEC1ERKNS_12basic_stringIcS2_S3_EESt13_Ios_Openmode, \
        void, Stream* stream, const std::string& text, Ios::openmode mode) {                              \
    opener(stream, text, mode);                                                                           \
  }                                                                                                       \
  MODEL(_ZNSt7__cxx11##name##IcSt11char_traitsIcESaIcEEC1EONS_12basic_stringIcS2_S3_EESt13_Ios_Openmode,  \
        void, Stream* stream, std::string& text, Ios::openmode mode) {                                    \
    opener(stream, std::string(std::move(text)), mode);                                                   \
  }                                                                                                       \
  MODEL(_ZNSt7__cxx11##name##IcSt11char_traitsIcESaIcEED1Ev, void, Stream* stream) {                      \
    __logicov_inexact();                                                                                  \
    delete stream->state().text;                                                                          \
  }                                                                                                       \
  MODEL(_ZNKSt7__cxx11##name##IcSt11char_traitsIcESaIcEE3strEv, std::string*, std::string* result,        \
        Stream* stream) {                                                                                 \
    __logicov_inexact();                                                                                  \
    return new (result) std::string(*stream->state().text);                                               \
  }                                                                                                       \
  MODEL(_ZNKRSt7__cxx11##name##IcSt11char_traitsIcESaIcEE3strEv, std::string*, std::string* result,       \
        Stream* stream) {                                                                                 \
    __logicov_inexact();                                                                                  \
    return new (result) std::string(*stream->state().text);                                               \
  }                                                                                                       \
  MODEL(_ZNSt7__cxx11##name##IcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE, void,          \
        Stream* stream, const std::string& text) {                                                        \
    __logicov_inexact();                                                                                  \
    *stream->state().text = text;                                                                         \
    stream->state().read = stream->state().written = 0;                                                   \
  }
STRING_STREAM(18basic_stringstream, open_both, Ios::in | Ios::out)
STRING_STREAM(19basic_istringstream, open<120>, Ios::in)
STRING_STREAM(19basic_ostringstream, open<112>, Ios::out)

#define INTEGER(code, Integer)                                      \
  MODEL(_ZNSolsE##code, Stream*, Stream* stream, Integer value) {   \
    return put_integer(stream, value);                              \
  }                                                                 \
  MODEL(_ZNSirsER##code, Stream*, Stream* stream, Integer& value) { \
    return get_integer(stream, value);                              \
  }
INTEGER(s, short)
INTEGER(t, unsigned short)
INTEGER(i, int)
INTEGER(j, unsigned)
INTEGER(l, long)
INTEGER(m, unsigned long)
INTEGER(x, long long)
INTEGER(y, unsigned long long)

MODEL(_ZNSolsEf, Stream*, Stream* stream, float value) {
  return put_real(stream, value);
}
MODEL(_ZNSolsEd, Stream*, Stream* stream, double value) {
  return put_real(stream, value);
}
MODEL(_ZNSolsEb, Stream*, Stream* stream, bool value) {
  if ((stream->state().flags & Ios::boolalpha) == 0) return put_integer(stream, value ? 1 : 0);
  return value ? put(stream, "true", 4) : put(stream, "false", 5);
}
MODEL(_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c, Stream*, Stream* stream, char letter) {
  return put(stream, &letter, 1);
}
MODEL(_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_h, Stream*, Stream* stream, char letter) {
  return put(stream, &letter, 1);
}
MODEL(_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc, Stream*, Stream* stream, const char* text) {
  __logicov_inexact();
  return put(stream, text, std::strlen(text));
}
MODEL(_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l, Stream*, Stream* stream,
      const char* text, long length) {
  return put(stream, text, length);
}
MODEL(_ZStlsIcSt11char_traitsIcESaIcEERSt13basic_ostreamIT_T0_ES7_RKNSt7__cxx1112basic_stringIS4_S5_T1_EE,
      Stream*, Stream* stream, const std::string& text) {
  return put(stream, text.data(), text.size());
}
MODEL(_ZNSo5writeEPKcl, Stream*, Stream* stream, const char* text, long length) {
  __logicov_inexact();
  const long width = std::exchange(stream->state().width, 0);
  put(stream, text, length)->state().width = width;
  return stream;
}
MODEL(_ZNSo3putEc, Stream*, Stream* stream, char letter) {
  return _ZNSo5writeEPKcl(stream, &letter, 1);
}
MODEL(_ZNSo5flushEv, Stream*, Stream* stream) {
  return _ZNSo5writeEPKcl(stream, "", 0);
}
MODEL(_ZSt4endlIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_, Stream*, Stream* stream) {
  if (stream->state().width != 0) __logicov_unsupported();
  return put(stream, "\n", 1);
}
MODEL(_ZSt5flushIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_, Stream*, Stream* stream) {
  return put(stream, "", 0);
}
MODEL(_ZNSolsEPFRSoS_E, Stream*, Stream* stream, Stream* (*change)(Stream*)) {
  return change(stream);
}
MODEL(_ZNSolsEPFRSt8ios_baseS0_E, Stream*, Stream* stream, State& (*change)(State&)) {
  change(stream->state());
  return stream;
}
MODEL(_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St5_Setw, Stream*, Stream* stream, int width) {
  stream->state().width = width;
  return stream;
}
MODEL(_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St13_Setprecision, Stream*, Stream* stream,
      int precision) {
  stream->state().precision = precision;
  return stream;
}
MODEL(_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St8_SetfillIS3_E, Stream*, Stream* stream,
      char fill) {
  __logicov_inexact();
  stream->state().fill = fill;
  return stream;
}

MODEL(
    _ZSt7getlineIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EES4_,
    Stream*, Stream* stream, std::string& line, char end) {
  __logicov_inexact();
  State& state = stream->state();
  if (!start_reading(state, false)) return stream;
  line = take_while(state, [&](int letter) { return letter != static_cast<unsigned char>(end); });
  if (state.status == Ios::goodbit) {
    ++state.read;
  } else if (line.empty()) {
    state.status |= Ios::failbit;
  }
  return stream;
}
MODEL(
    _ZSt7getlineIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE,
    Stream*, Stream* stream, std::string& line) {
  return _ZSt7getlineIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EES4_(
      stream, line, '\n');
}
MODEL(_ZStrsIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE,
      Stream*, Stream* stream, std::string& word) {
  State& state = stream->state();
  if (state.width != 0 || (state.flags & Ios::skipws) == 0) __logicov_unsupported();
  if (start_reading(state, true))
    word = take_while(state, [](int letter) { return std::isspace(letter) == 0; });
  return stream;
}
MODEL(_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_, Stream*, Stream* stream, char& letter) {
  State& state = stream->state();
  if ((state.flags & Ios::skipws) == 0) __logicov_unsupported();
  if (start_reading(state, true)) letter = (*state.text)[state.read++];
  return stream;
}

#define STATUS(name, bits, when_set)                                                 \
  MODEL(_ZNKSt9basic_iosIcSt11char_traitsIcEE##name##Ev, bool, const State* state) { \
    return ((state->status & (bits)) != 0) == (when_set);                            \
  }
STATUS(cvb, Ios::failbit | Ios::badbit, false)
STATUS(nt, Ios::failbit | Ios::badbit, true)
STATUS(4fail, Ios::failbit | Ios::badbit, true)
STATUS(3bad, Ios::badbit, true)
STATUS(3eof, Ios::eofbit, true)
STATUS(4good, ~Ios::goodbit, false)
MODEL(_ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate, void, State* state, Ios::iostate status) {
  __logicov_inexact();
  state->status = status;
}

// Tests run in the C locale.
MODEL(_ZNSt6localeC1Ev, void, void*) {
  __logicov_inexact();
}
MODEL(_ZNSt6localeC1ERKS_, void, void*, const void*) {
  __logicov_inexact();
}
MODEL(_ZNSt6localeD1Ev, void, void*) {
  __logicov_inexact();
}
#define IN_LOCALE(length, name)                                                           \
  MODEL(_ZSt##length##name##IcEbT_RKSt6locale, bool, unsigned char letter, const void*) { \
    __logicov_inexact();                                                                  \
    return std::name(letter) != 0;                                                        \
  }
IN_LOCALE(7, isspace)
IN_LOCALE(7, isdigit)
IN_LOCALE(7, isalpha)
IN_LOCALE(7, isalnum)
IN_LOCALE(7, isupper)
IN_LOCALE(7, islower)
IN_LOCALE(7, ispunct)
IN_LOCALE(7, isprint)
IN_LOCALE(8, isxdigit)
MODEL(_ZSt7tolowerIcET_S0_RKSt6locale, char, unsigned char letter, const void*) {
  __logicov_inexact();
  return std::tolower(letter);
}
MODEL(_ZSt7toupperIcET_S0_RKSt6locale, char, unsigned char letter, const void*) {
  __logicov_inexact();
  return std::toupper(letter);
}
