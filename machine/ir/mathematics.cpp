#include "machine/ir/mathematics.h"

#include <cerrno>
#include <cmath>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>

namespace logicov::machine {
namespace {

template <class Number>
constexpr unsigned kWidth = std::is_same_v<Number, long double> ? 80 : sizeof(Number) * 8;

template <class Number>
Word encode(Number number) {
  Word bits = 0;
  std::memcpy(&bits, &number, kWidth<Number> / 8);
  return bits;
}

/// One argument of a call: a number, or room for the number that the function stores.
template <class Parameter>
struct Argument {
  using Number = std::remove_pointer_t<Parameter>;
  Number number{};

  explicit Argument(Word bits) { std::memcpy(&number, &bits, kWidth<Number> / 8); }
  Parameter get() {
    if constexpr (std::is_pointer_v<Parameter>) {
      return &number;
    } else {
      return number;
    }
  }
};

template <auto Function>
struct Binding;

template <class Result, class... Parameters, Result (*Function)(Parameters...) noexcept>
struct Binding<Function> {
  static constexpr std::size_t kLast = sizeof...(Parameters) - 1;
  using Last = std::tuple_element_t<kLast, std::tuple<Parameters...>>;

  static MathFunction::Result call(const MathFunction::Arguments& bits) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      std::tuple arguments{Argument<Parameters>(bits[Index])...};
      errno = 0;
      const Result result = Function(std::get<Index>(arguments).get()...);
      return MathFunction::Result{encode(result), encode(std::get<kLast>(arguments).number), errno};
    }(std::index_sequence_for<Parameters...>{});
  }

  static std::pair<std::string_view, MathFunction> entry(std::string_view name) {
    return {name,
            {call, kWidth<std::tuple_element_t<0, std::tuple<Parameters...>>>,
             std::is_pointer_v<Last> ? kWidth<std::remove_pointer_t<Last>> : 0}};
  }
};

}  // namespace

// The three precisions of one function.
#define FAMILY(name) \
  Binding<::name>::entry(#name), Binding<::name##f>::entry(#name "f"), Binding<::name##l>::entry(#name "l")

const MathFunction* math_function_named(std::string_view symbol) {
  static const std::unordered_map<std::string_view, MathFunction> functions{
      FAMILY(acos),   FAMILY(acosh), FAMILY(asin),      FAMILY(asinh),     FAMILY(atan),   FAMILY(atan2),
      FAMILY(atanh),  FAMILY(cbrt),  FAMILY(ceil),      FAMILY(copysign),  FAMILY(cos),    FAMILY(cosh),
      FAMILY(erf),    FAMILY(erfc),  FAMILY(exp),       FAMILY(exp2),      FAMILY(expm1),  FAMILY(fabs),
      FAMILY(fdim),   FAMILY(floor), FAMILY(fma),       FAMILY(fmax),      FAMILY(fmin),   FAMILY(fmod),
      FAMILY(frexp),  FAMILY(hypot), FAMILY(ilogb),     FAMILY(ldexp),     FAMILY(llrint), FAMILY(llround),
      FAMILY(log),    FAMILY(log10), FAMILY(log1p),     FAMILY(log2),      FAMILY(logb),   FAMILY(lrint),
      FAMILY(lround), FAMILY(modf),  FAMILY(nearbyint), FAMILY(nextafter), FAMILY(pow),    FAMILY(remainder),
      FAMILY(rint),   FAMILY(round), FAMILY(scalbn),    FAMILY(sin),       FAMILY(sinh),   FAMILY(sqrt),
      FAMILY(tan),    FAMILY(tanh),  FAMILY(tgamma),    FAMILY(trunc)};
  const auto function = functions.find(symbol);
  return function == functions.end() ? nullptr : &function->second;
}

}  // namespace logicov::machine
