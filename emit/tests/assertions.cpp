#include "emit/tests/assertions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "emit/tests/literals.h"
#include "emit/tests/plan_queries.h"

namespace logicov::emit {
namespace {

using tree::Check;

/// A test says this much about one object at most, so that it stays readable.
constexpr std::size_t kMaxAssertions = 16;
constexpr std::size_t kMaxElements = 64;
constexpr std::size_t kMinSlice = 3;

bool is_packed(const Type& type) {
  return type.is_packed || type.max_field_alignment != 0 || std::ranges::any_of(type.fields, &Field::packed);
}

/// How many observations from `first` on are integers that follow each other in one array.
std::size_t slice_length(const Types& types, std::span<const Observation> seen,
                         const std::vector<tree::Expression>& places, std::size_t first) {
  const Type& type = types[seen[first].place.type];
  const auto array_of = [&](std::size_t index) {
    return places[index].ends_with(']') ? places[index].substr(0, places[index].rfind('[')) : "";
  };
  std::size_t end = first;
  while (end < seen.size() && type.kind == TypeKind::integer && seen[end].value.kind == Value::Kind::number &&
         !array_of(end).empty() && array_of(end) == array_of(first) &&
         seen[end].place.first_byte() == seen[first].place.first_byte() + (end - first) * type.size) {
    ++end;
  }
  return end - first;
}

}  // namespace

void AssertionWriter::add(tree::Assertion assertion) {
  if (is_skeleton_) assertion = {Check::equal, assertion.actual, kFillIn};
  block_.emplace_back(std::move(assertion));
}

void AssertionWriter::equal(const tree::Expression& actual, const tree::Expression& expected,
                            tree::Operand operand) {
  add({.actual = actual, .expected = expected, .operand = operand});
}

void AssertionWriter::number(const tree::Expression& actual, const Place& place, Word bits) {
  const Type& type = unit_.types[place.type];
  if (type.kind == TypeKind::boolean) return add({bits != 0 ? Check::is_true : Check::is_false, actual});
  const std::string literal = expressions_.names().literal(place.type, place.width, bits);
  // A framework cannot print such a number.
  const bool is_for_c = expressions_.names().is_for_c();
  if ((type.name.find("_BitInt") != std::string::npos && !is_skeleton_) ||
      (is_for_c && place.width > 64 && literal.find("NAN") == std::string::npos))
    return add({Check::is_true, fmt::format("{} == {}", actual, literal)});
  if (type.kind == TypeKind::pointer) return equal(actual, literal, tree::Operand::pointer);
  if (type.kind != TypeKind::floating)
    return equal(actual, literal, place.width > 32 ? tree::Operand::wide_number : tree::Operand::number);
  if (std::isnan(to_real(bits, place.width)) && !is_skeleton_)
    return add({Check::is_true, fmt::format("{}isnan({})", is_for_c ? "__builtin_" : "std::", actual)});
  add({place.width == 32   ? Check::equal_floats
       : place.width == 64 ? Check::equal_doubles
                           : Check::equal,
       actual, literal});
}

void AssertionWriter::scalar(const tree::Expression& actual, const Observation& seen) {
  switch (seen.value.kind) {
    case Value::Kind::number: return number(actual, seen.place, seen.value.bits);
    case Value::Kind::string: return add({Check::equal_strings, actual, string_literal(seen.text)});
    case Value::Kind::negative: return add({Check::less, actual, "0"});
    case Value::Kind::positive: return add({Check::greater, actual, "0"});
    case Value::Kind::object: break;
    default: return add({Check::not_equal, actual, expressions_.names().null()});
  }
  const TypeId element = expressions_.plan().objects[seen.value.target].element;
  const TypeId target = unit_.types[seen.place.type].target;
  const bool is_typed = target == element || unit_.types[target].kind == TypeKind::nothing;
  if (is_typed && seen.value.bits % unit_.types[element].size == 0)
    return equal(actual, expressions_.value(seen.place, seen.value), tree::Operand::pointer);
  // The offset of a field may be another on this machine than on the target.
  if (const auto part = expressions_.address_of_part(seen.place, seen.value); part && !unit_.target.is_host())
    return equal(actual, *part, tree::Operand::pointer);
  equal(fmt::format("{}({}, {})", expressions_.names().support("bytes_between"),
                    expressions_.address(seen.value.target), actual),
        fmt::to_string(seen.value.bits));
}

bool AssertionWriter::is_one_assertion(const FormValue& value) const {
  const Form& shape = unit_.forms[value.form];
  return value.is_known &&
         (shape.kind == Form::Kind::text || (shape.is_comparable && value.parts.size() <= kMaxElements));
}

void AssertionWriter::form(const tree::Expression& actual, const FormValue& value) {
  const Form& shape = unit_.forms[value.form];
  if (!value.is_known && value.parts.empty()) return;
  if (shape.kind == Form::Kind::plain)
    return number(actual, {0, unit_.types[shape.mirror].width, shape.mirror}, value.number);
  if (shape.kind == Form::Kind::text)
    return equal(filled(shape.readers[0], actual), literal_of(expressions_.names(), value, false));
  if (shape.kind == Form::Kind::sequence && value.parts.empty())
    return add({Check::is_true, actual + ".empty()"});
  if (shape.kind == Form::Kind::optional && value.parts.empty())
    return add({value.number != 0 ? Check::is_true : Check::is_false, actual});
  if (is_one_assertion(value)) return equal(actual, literal_of(expressions_.names(), value, true));
  parts(actual, value);
}

/// A fatal assertion first makes sure that the parts exist.
void AssertionWriter::parts(const tree::Expression& actual, const FormValue& value) {
  constexpr bool kFatal = true;
  const Form& shape = unit_.forms[value.form];
  if (shape.kind == Form::Kind::optional) {
    if (!is_skeleton_) add({Check::is_true, actual, "", kFatal});
    return form("(*" + actual + ')', value.parts[0]);
  }
  if (shape.kind == Form::Kind::choice) {
    add({Check::equal, actual + ".index()", fmt::format("{}u", value.number), kFatal});
    return form(filled(shape.readers[value.number], actual), value.parts[0]);
  }
  const bool is_sequence = shape.kind == Form::Kind::sequence;
  if (is_sequence) add({Check::equal, actual + ".size()", fmt::format("{}u", value.parts.size()), kFatal});
  for (std::size_t index = 0; index < std::min(value.parts.size(), kMaxAssertions); ++index) {
    form(!is_sequence      ? filled(shape.readers[index], actual)
         : shape.has_index ? fmt::format("{}[{}]", actual, index)
                           : fmt::format("(*std::next({}.begin(), {}))", actual, index),
         value.parts[index]);
  }
}

void AssertionWriter::places(std::span<const Observation> all, TypeId holder,
                             const std::function<tree::Expression(const Place&)>& name_of) {
  // Assertions take references, and a reference or a pointer to a packed field would be misaligned.
  const bool has_packing = has_inside(unit_.types, holder, is_packed);
  const auto assert_alone = [&](const tree::Expression& place, const Observation& one) {
    scalar(
        has_packing && !expressions_.names().is_for_c() ? fmt::format("logicov::copy_of({})", place) : place,
        one);
  };
  const std::span<const Observation> seen = all.first(std::min(all.size(), kMaxAssertions * kMaxElements));
  std::vector<tree::Expression> names;
  for (const Observation& one : seen) names.push_back(name_of(one.place));
  std::vector<bool> is_asserted(all.size());
  for (std::size_t first = 0, written = 0; first < seen.size() && written < kMaxAssertions; ++written) {
    const std::size_t length = has_packing ? 0 : slice_length(unit_.types, seen, names, first);
    const bool is_text = unit_.types[seen[first].place.type].is_character();
    if (length < (is_text ? 2 : kMinSlice)) {
      assert_alone(names[first], seen[first]);
      is_asserted[first++] = true;
      continue;
    }
    const std::span elements =
        seen.subspan(first, std::min(length, is_text ? 4 * kMaxElements : kMaxElements));
    slice(elements, names[first], is_text);
    // A text is compared only up to its first NUL.
    for (std::size_t index = 0;
         index < elements.size() && (index == 0 || !is_text || !elements[index - 1].value.is_zero()); ++index)
      is_asserted[first + index] = true;
    first += length;
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index].is_decisive && !is_asserted[index]) assert_alone(name_of(all[index].place), all[index]);
  }
}

void AssertionWriter::slice(std::span<const Observation> elements, const tree::Expression& first,
                            bool is_text) {
  const Names& names = expressions_.names();
  const std::string start = first.ends_with("[0]") ? first.substr(0, first.size() - 3) : '&' + first;
  std::string text;
  std::vector<std::string> values;
  for (const Observation& one : elements) {
    text += static_cast<char>(one.value.bits);
    values.push_back(names.literal(one.place.type, one.place.width, one.value.bits));
  }
  const std::size_t end = text.find('\0');
  if (is_text && end == std::string::npos && !names.is_for_c())
    return equal(fmt::format("std::string({}, {})", start, elements.size()), string_literal(text));
  if (is_text && end != std::string::npos && text.find_first_not_of('\0', end) == std::string::npos) {
    return add({Check::equal_strings, is_skeleton_ ? fmt::format("std::string({})", start) : start,
                string_literal(text.substr(0, end))});
  }
  if (names.is_for_c()) return equal(start, fmt::to_string(fmt::join(values, ", ")), tree::Operand::elements);
  equal(
      fmt::format("logicov::slice({}, {})", start, elements.size()),
      fmt::format("(std::vector<{}>{{{}}})", names.declare(elements[0].place.type), fmt::join(values, ", ")));
}

}  // namespace logicov::emit
