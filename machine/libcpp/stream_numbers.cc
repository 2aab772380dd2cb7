// Numbers in streams, in the C locale. The library's own code for them would need all its facets.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <istream>
#include <limits>
#include <ostream>

#include "streams.h"

namespace {

using Ios = std::ios_base;

template <class... Values>
std::ostream& print(std::ostream& stream, const char* format, Values... values) {
  __logicov_inexact();
  char text[400] = "";
  const size_t length =
      stream.rdbuf() == __logicov_console_buffer() ? 0 : std::snprintf(text, sizeof text, format, values...);
  if (length >= sizeof text) __logicov_unsupported();
  // Under `internal`, the padding follows the sign or the base.
  const size_t prefix = (stream.flags() & Ios::adjustfield) != Ios::internal ? 0
                        : text[0] == '-' || text[0] == '+'                   ? 1
                        : text[0] == '0' && (text[1] | ' ') == 'x'           ? 2
                                                                             : 0;
  if (prefix != 0) stream.write(text, prefix).width(stream.width() - prefix);
  return std::__ostream_insert(stream, text + prefix, length - prefix);
}

template <class Integer>
std::ostream& put_integer(std::ostream& stream, Integer value) {
  const Ios::fmtflags flags = stream.flags();
  const Ios::fmtflags base = flags & Ios::basefield;
  if (base != Ios::hex && base != Ios::oct && std::numeric_limits<Integer>::is_signed)
    return print(stream, (flags & Ios::showpos) != 0 ? "%+lld" : "%lld", static_cast<long long>(value));
  const char letter = base == Ios::oct                ? 'o'
                      : base != Ios::hex              ? 'u'
                      : (flags & Ios::uppercase) != 0 ? 'X'
                                                      : 'x';
  const char format[] = {'%', (flags & Ios::showbase) != 0 && letter != 'u' ? '#' : '-', 'l', 'l', letter,
                         '\0'};
  return print(stream, format, static_cast<unsigned long long>(value));
}

/// Reads from a stream's buffer, one character ahead.
class Scanner {
 public:
  explicit Scanner(std::istream& stream) : buffer_(*stream.rdbuf()), next_(buffer_.sgetc()) {}

  bool takes(char one, char other) {
    const bool fits = next_ == one || next_ == other;
    if (fits) advance();
    return fits;
  }
  /// Negative if there is none.
  int take_digit(int base) {
    const int lower = next_ | ' ';
    const int digit = next_ >= '0' && next_ <= '9'   ? next_ - '0'
                      : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10
                                                     : base;
    if (digit >= base) return -1;
    advance();
    return digit;
  }
  bool take_digits() {
    bool has_any = false;
    while (take_digit(10) >= 0) has_any = true;
    return has_any;
  }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Ios::iostate status(bool has_failed) const {
    return (next_ == EOF ? Ios::eofbit : Ios::goodbit) | (has_failed ? Ios::failbit : Ios::goodbit);
  }

 private:
  void advance() {
    text_ += static_cast<char>(next_);
    next_ = buffer_.snextc();
  }

  std::streambuf& buffer_;
  int next_;
  std::string text_;
};

template <class Integer>
Ios::iostate scan_integer(std::istream& stream, Integer& value) {
  using Limits = std::numeric_limits<Integer>;
  Scanner scanner(stream);
  const bool is_negative = scanner.takes('-', '+') && scanner.text()[0] == '-';
  const Ios::fmtflags style = stream.flags() & Ios::basefield;
  int base = style == Ios::oct ? 8 : style == Ios::hex ? 16 : 10;
  bool has_digits = (style == 0 || style == Ios::hex) && scanner.takes('0', '0');
  if (has_digits && style == 0) base = 8;
  if (has_digits && scanner.takes('x', 'X')) {
    base = 16;
    has_digits = false;
  }
  const unsigned long long limit =
      static_cast<unsigned long long>(Limits::max()) + (is_negative && Limits::is_signed ? 1 : 0);
  unsigned long long number = 0;
  bool fits = true;
  for (int digit = 0; (digit = scanner.take_digit(base)) >= 0; has_digits = true) {
    fits = fits && number <= (limit - digit) / base;
    number = number * base + digit;
  }
  value = fits                               ? static_cast<Integer>(is_negative ? -number : number)
          : is_negative && Limits::is_signed ? Limits::min()
                                             : Limits::max();
  return scanner.status(!fits || !has_digits);
}

template <class Real>
Ios::iostate scan_real(std::istream& stream, Real& value) {
  Scanner scanner(stream);
  scanner.takes('-', '+');
  bool has_digits = scanner.take_digits();
  if (scanner.takes('.', '.')) has_digits |= scanner.take_digits();
  if (has_digits && scanner.takes('e', 'E')) {
    scanner.takes('-', '+');
    has_digits = scanner.take_digits();
  }
  const char* const text = scanner.text().c_str();
  value = !has_digits                     ? 0
          : sizeof value == sizeof(float) ? std::strtof(text, nullptr)
                                          : std::strtod(text, nullptr);
  constexpr Real kMax = std::numeric_limits<Real>::max();
  const bool fits = value >= -kMax && value <= kMax;
  if (!fits) value = value < 0 ? -kMax : kMax;
  return scanner.status(!fits || !has_digits);
}

Ios::iostate scan_bool(std::istream& stream, bool& value) {
  if ((stream.flags() & Ios::boolalpha) != 0) __logicov_unsupported();
  long number = 0;
  const Ios::iostate status = scan_integer(stream, number);
  value = number != 0;
  return number == 0 || number == 1 ? status : status | Ios::failbit;
}

}  // namespace

#define READER(symbol, Value, scan)                                           \
  MODEL(symbol, std::istream*, std::istream& stream, Value& value) {          \
    __logicov_inexact();                                                      \
    if (std::istream::sentry(stream))                                         \
      stream.setstate(unless_it_throws([&] { return scan(stream, value); })); \
    return &stream;                                                           \
  }
READER(_ZNSirsERs, short, scan_integer)
READER(_ZNSirsERi, int, scan_integer)
READER(_ZNSi10_M_extractItEERSiRT_, unsigned short, scan_integer)
READER(_ZNSi10_M_extractIjEERSiRT_, unsigned, scan_integer)
READER(_ZNSi10_M_extractIlEERSiRT_, long, scan_integer)
READER(_ZNSi10_M_extractImEERSiRT_, unsigned long, scan_integer)
READER(_ZNSi10_M_extractIxEERSiRT_, long long, scan_integer)
READER(_ZNSi10_M_extractIyEERSiRT_, unsigned long long, scan_integer)
READER(_ZNSi10_M_extractIfEERSiRT_, float, scan_real)
READER(_ZNSi10_M_extractIdEERSiRT_, double, scan_real)
READER(_ZNSi10_M_extractIbEERSiRT_, bool, scan_bool)

#define WRITER(code, Integer)                                                                  \
  MODEL(_ZNSo9_M_insertI##code##EERSoT_, std::ostream*, std::ostream& stream, Integer value) { \
    return &put_integer(stream, value);                                                        \
  }
WRITER(l, long)
WRITER(m, unsigned long)
WRITER(x, long long)
WRITER(y, unsigned long long)

MODEL(_ZNSo9_M_insertIbEERSoT_, std::ostream*, std::ostream& stream, bool value) {
  if ((stream.flags() & Ios::boolalpha) == 0) return &put_integer(stream, value ? 1L : 0L);
  return &print(stream, "%s", value ? "true" : "false");
}

MODEL(_ZNSo9_M_insertIdEERSoT_, std::ostream*, std::ostream& stream, double value) {
  const Ios::fmtflags flags = stream.flags();
  const Ios::fmtflags style = flags & Ios::floatfield;
  const bool is_upper = (flags & Ios::uppercase) != 0;
  if (style == Ios::floatfield || (is_upper && style == Ios::fixed)) __logicov_unsupported();
  const char letter = style == Ios::fixed ? 'f' : style == Ios::scientific ? 'e' : 'g';
  const char format[] = {'%',
                         (flags & Ios::showpos) != 0 ? '+' : '-',
                         (flags & Ios::showpoint) != 0 ? '#' : '-',
                         '.',
                         '*',
                         static_cast<char>(is_upper ? letter - 'a' + 'A' : letter),
                         '\0'};
  return &print(stream, format, static_cast<int>(stream.precision()), value);
}

MODEL(_ZNSo9_M_insertIPKvEERSoT_, std::ostream*, std::ostream& stream, const void*) {
  if (stream.rdbuf() != __logicov_console_buffer()) __logicov_unsupported();
  return &print(stream, "%s", "");
}
