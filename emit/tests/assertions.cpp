#include "emit/tests/assertions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "emit/tests/form_text.h"
#include "emit/tests/literals.h"
#include "emit/tests/macros.h"
#include "model/error_number.h"

namespace logicov::emit {
namespace {

/// A test says this much about one object at most, so that it stays readable.
constexpr std::size_t kMaxAssertions = 16;
constexpr std::size_t kMaxElements = 64;
constexpr std::size_t kMinSlice = 3;

bool is_packed(const Type& type) {
  return type.is_packed || type.max_field_alignment != 0 || std::ranges::any_of(type.fields, &Field::packed);
}

class Asserter {
 public:
  Asserter(const Names& names, const PlanText& text, const Test& test, Style style)
      : names_(names),
        unit_(names.unit()),
        text_(text),
        test_(test),
        framework_(style.framework),
        is_open_(style.is_skeleton) {}

  Lines write() {
    for (std::size_t call = 0; call < test_.plan.calls.size(); ++call) write_call(call);
    for (std::size_t object = 0; object < test_.expected.contents.size(); ++object) write_contents(object);
    for (const StubLog& log : test_.expected.stubs) write_stub(log);
    if (test_.expected.error_number.value_or(0) != 0)
      equal("errno", std::to_string(*test_.expected.error_number));
    if (is_open_ && !has_gap_)
      lines_.insert(lines_.begin(), "GTEST_SKIP() << \"Say what must happen here, then delete this line.\";");
    return std::move(lines_);
  }

 private:
  void expect(std::string_view macro, const std::string& actual, const std::string& expected) {
    has_gap_ = true;
    lines_.push_back(is_open_ ? assertion(framework_, "EXPECT_EQ", actual, "FILL_IN")
                              : assertion(framework_, macro, actual, expected));
  }

  void equal(const std::string& actual, const std::string& expected) {
    expect("EXPECT_EQ", actual, expected);
  }

  void expect_number(const std::string& actual, const Place& place, Word bits) {
    const Type& type = unit_.types[place.type];
    if (type.kind == TypeKind::boolean) return expect(bits != 0 ? "EXPECT_TRUE" : "EXPECT_FALSE", actual, "");
    const std::string literal = names_.literal(place.type, place.width, bits);
    if (type.name.find("_BitInt") != std::string::npos && !is_open_)
      return expect("EXPECT_TRUE", fmt::format("{} == {}", actual, literal), "");
    if (type.kind != TypeKind::floating) return equal(actual, literal);
    if (std::isnan(to_real(bits, place.width)) && !is_open_)
      return expect("EXPECT_TRUE", fmt::format("std::isnan({})", actual), "");
    expect(place.width == 32   ? "EXPECT_FLOAT_EQ"
           : place.width == 64 ? "EXPECT_DOUBLE_EQ"
                               : "EXPECT_EQ",
           actual, literal);
  }

  void expect_value(const std::string& actual, const Observation& seen) {
    switch (seen.value.kind) {
      case Value::Kind::number: return expect_number(actual, seen.place, seen.value.bits);
      case Value::Kind::string: return expect("EXPECT_STREQ", actual, string_literal(seen.text));
      case Value::Kind::negative: return expect("EXPECT_LT", actual, "0");
      case Value::Kind::positive: return expect("EXPECT_GT", actual, "0");
      case Value::Kind::object: break;
      default: return expect("EXPECT_NE", actual, "nullptr");
    }
    const TypeId element = test_.plan.objects[seen.value.target].element;
    const TypeId target = unit_.types[seen.place.type].target;
    const bool is_typed = target == element || unit_.types[target].kind == TypeKind::nothing;
    if (is_typed && seen.value.bits % unit_.types[element].size == 0)
      return equal(actual, text_.value(seen.place, seen.value));
    equal(fmt::format("logicov::bytes_between({}, {})", text_.address(seen.value.target), actual),
          fmt::to_string(seen.value.bits));
  }

  /// A reference to a packed field would be misaligned, and assertions take references.
  [[nodiscard]] std::string readable(const std::string& place, TypeId holder) const {
    return has_inside(unit_.types, holder, is_packed) ? fmt::format("logicov::copy_of({})", place) : place;
  }

  void expect_form(const std::string& actual, const FormValue& value) {
    const Form& form = unit_.forms[value.form];
    const auto require = [&](std::string_view macro, const std::string& what, const std::string& expected) {
      if (is_open_ && macro == "ASSERT_TRUE") return;
      expect(macro, what, expected);
    };
    if (!value.is_known && value.parts.empty()) return;
    if (form.kind == Form::Kind::plain)
      return expect_number(actual, {0, unit_.types[form.mirror].width, form.mirror}, value.number);
    if (form.kind == Form::Kind::text)
      return equal(filled(form.readers[0], actual), literal_of(names_, value, false));
    if (form.kind == Form::Kind::sequence && value.parts.empty())
      return expect("EXPECT_TRUE", actual + ".empty()", "");
    if (form.kind == Form::Kind::optional && value.parts.empty())
      return expect(value.number != 0 ? "EXPECT_TRUE" : "EXPECT_FALSE", actual, "");
    if (form.is_comparable && value.is_known && value.parts.size() <= kMaxElements)
      return equal(actual, literal_of(names_, value, true));

    if (form.kind == Form::Kind::optional) {
      require("ASSERT_TRUE", actual, "");
      return expect_form("(*" + actual + ')', value.parts[0]);
    }
    if (form.kind == Form::Kind::choice) {
      require("ASSERT_EQ", actual + ".index()", fmt::format("{}u", value.number));
      return expect_form(filled(form.readers[value.number], actual), value.parts[0]);
    }
    const bool is_sequence = form.kind == Form::Kind::sequence;
    if (is_sequence) require("ASSERT_EQ", actual + ".size()", fmt::format("{}u", value.parts.size()));
    for (std::size_t index = 0; index < std::min(value.parts.size(), kMaxAssertions); ++index) {
      expect_form(!is_sequence     ? filled(form.readers[index], actual)
                  : form.has_index ? fmt::format("{}[{}]", actual, index)
                                   : fmt::format("(*std::next({}.begin(), {}))", actual, index),
                  value.parts[index]);
    }
  }

  /// The result gets a variable unless one assertion says it all.
  void write_noted(std::size_t index, const FormValue& result) {
    const Form& form = unit_.forms[result.form];
    if (result.is_known &&
        (form.kind == Form::Kind::text || (form.is_comparable && result.parts.size() <= kMaxElements))) {
      const bool has_operator =
          !unit_.functions[test_.plan.calls[index].function].adapter->pattern.ends_with(')');
      return expect_form(
          has_operator && form.kind != Form::Kind::text ? '(' + text_.call(index) + ')' : text_.call(index),
          result);
    }
    const std::size_t start = lines_.size();
    expect_form(text_.result(index), result);
    lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(start),
                  lines_.size() == start
                      ? text_.discarded(index) + ';'
                      : fmt::format("const auto& {} = {};", text_.result(index), text_.call(index)));
  }

  void write_ending(std::size_t index) {
    const Expectations& expected = test_.expected;
    const std::string call = text_.discarded(index);
    has_gap_ = false;
    if (expected.ending == Ending::exits) {
      lines_.push_back(fmt::format("EXPECT_EXIT({}, testing::ExitedWithCode({}), \"\");",
                                   as_macro_argument(call), is_open_ ? 0 : expected.exit_status));
    } else if (expected.ending == Ending::aborts) {
      lines_.push_back(assertion(framework_, "EXPECT_ABORT", call, ""));
    } else if (expected.exit_status < std::ssize(unit_.exception_types)) {
      lines_.push_back(
          assertion(framework_, "EXPECT_THROW", call, unit_.exception_types[expected.exit_status]));
    } else {
      lines_.push_back(assertion(framework_, "EXPECT_ANY_THROW", call, ""));
    }
  }

  void write_call(std::size_t index) {
    std::ranges::move(text_.preparation(index), std::back_inserter(lines_));
    if (test_.plan.calls[index].repeats > 1) lines_.push_back(text_.repetition(index));
    if (index >= test_.expected.results.size()) return write_ending(index);
    const std::optional<Adapter>& adapter = unit_.functions[test_.plan.calls[index].function].adapter;
    if (!adapter) return write_result(index);

    std::span<const Note> notes = test_.expected.results[index].notes;
    if (adapter->result) {
      write_noted(index, value_in(unit_, *adapter->result, notes));
    } else if (adapter->object_type.empty()) {
      write_result(index);
    } else {
      lines_.push_back(text_.declaration(index));
      std::ranges::move(text_.expectations(index), std::back_inserter(lines_));
    }
    for (std::size_t at = 0; at < adapter->arguments.size(); ++at) {
      if (adapter->arguments[at].may_change)
        expect_form(text_.variable(index, at), value_in(unit_, *adapter->arguments[at].form, notes));
    }
  }

  void write_result(std::size_t index) {
    const std::string call = text_.call(index);
    const CallResult& result = test_.expected.results[index];
    const TypeId type = unit_.result_of(test_.plan.calls[index].function);
    if (!text_.is_used(index) && result.returned.empty())
      return lines_.push_back(text_.discarded(index) + ';');
    if (!text_.is_used(index) && unit_.types[type].is_scalar() && result.pointee.empty())
      return expect_value(call, result.returned.front());

    const std::string& name = text_.result(index);
    lines_.push_back(fmt::format("{} = {};", names_.declare(type, name), call));
    if (!result.pointee.empty() ||
        (points_to_class(unit_.types, type) && result.returned.front().value.kind == Value::Kind::address)) {
      lines_.push_back(assertion(framework_, "ASSERT_NE", name, "nullptr"));
      const TypeId target = unit_.types[type].target;
      // What is only made for later calls is looked at by them.
      if (!text_.is_used(index))
        write_places(result.pointee, target,
                     [&](const Place& place) { return text_.place_in(name, true, target, place); });
    } else {
      write_places(result.returned, type,
                   [&](const Place& place) { return text_.place_in(name, false, type, place); });
    }
  }

  /// How many observations from `first` on are numbers that follow each other in one array.
  [[nodiscard]] std::size_t run_length(std::span<const Observation> seen,
                                       const std::vector<std::string>& places, std::size_t first) const {
    const Type& type = unit_.types[seen[first].place.type];
    const auto array_of = [&](std::size_t index) {
      return places[index].ends_with(']') ? places[index].substr(0, places[index].rfind('[')) : "";
    };
    std::size_t end = first;
    while (end < seen.size() && type.kind == TypeKind::integer &&
           seen[end].value.kind == Value::Kind::number && !array_of(end).empty() &&
           array_of(end) == array_of(first) &&
           seen[end].place.first_byte() == seen[first].place.first_byte() + (end - first) * type.size) {
      ++end;
    }
    return end - first;
  }

  template <class Namer>
  void write_places(std::span<const Observation> seen, TypeId holder, Namer name_of) {
    const std::span<const Observation> all = seen;
    seen = seen.first(std::min(seen.size(), kMaxAssertions * kMaxElements));
    std::vector<std::string> places;
    for (const Observation& one : seen) places.push_back(name_of(one.place));
    const bool may_slice = !has_inside(unit_.types, holder, is_packed);
    std::vector<bool> is_asserted(all.size());
    for (std::size_t first = 0, written = 0; first < seen.size() && written < kMaxAssertions; ++written) {
      const std::size_t length = may_slice ? run_length(seen, places, first) : 0;
      const bool is_text = unit_.types[seen[first].place.type].is_character();
      if (length < (is_text ? 2 : kMinSlice)) {
        expect_value(readable(places[first], holder), seen[first]);
        is_asserted[first++] = true;
        continue;
      }
      const std::span run = seen.subspan(first, std::min(length, is_text ? 4 * kMaxElements : kMaxElements));
      write_run(run, places[first], is_text);
      // A text is compared only up to its first NUL.
      for (std::size_t index = 0;
           index < run.size() && (index == 0 || !is_text || !run[index - 1].value.is_zero()); ++index)
        is_asserted[first + index] = true;
      first += length;
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (all[index].is_decisive && !is_asserted[index])
        expect_value(readable(name_of(all[index].place), holder), all[index]);
    }
  }

  void write_run(std::span<const Observation> run, const std::string& first, bool is_text) {
    const std::string start = first.ends_with("[0]") ? first.substr(0, first.size() - 3) : '&' + first;
    std::string text;
    std::vector<std::string> values;
    for (const Observation& one : run) {
      text += static_cast<char>(one.value.bits);
      values.push_back(names_.literal(one.place.type, one.place.width, one.value.bits));
    }
    if (is_text && text.find('\0') != std::string::npos &&
        text.find_first_not_of('\0', text.find('\0')) == std::string::npos) {
      return expect("EXPECT_STREQ", is_open_ ? fmt::format("std::string({})", start) : start,
                    string_literal(text.substr(0, text.find('\0'))));
    }
    if (is_text && text.find('\0') == std::string::npos)
      return equal(fmt::format("std::string({}, {})", start, run.size()), string_literal(text));
    equal(fmt::format("logicov::slice({}, {})", start, run.size()),
          fmt::format("(std::vector<{}>{{{}}})", names_.declare(run[0].place.type), fmt::join(values, ", ")));
  }

  void write_contents(std::size_t object) {
    const std::optional<GlobalId> global = test_.plan.objects[object].global;
    if (global && is_error_number(unit_.globals[*global])) return;
    write_places(test_.expected.contents[object], test_.plan.objects[object].element,
                 [&](const Place& place) { return text_.place(object, place); });
  }

  void write_stub(const StubLog& log) {
    if ((log.calls == 0 && !log.is_decisive) || is_mocked(unit_, log.stub, framework_)) return;
    equal(fmt::format("stub.{}.calls()", names_[log.stub]), std::to_string(log.calls));
    for (const StubLog::Argument& argument : log.arguments) {
      const std::string call = log.calls == 1 ? "" : fmt::format("/*call=*/{}", argument.call);
      expect_value(fmt::format("stub.{}.argument<{}>({})", names_[log.stub], argument.parameter, call),
                   argument.observed);
    }
  }

  const Names& names_;
  const Unit& unit_;
  const PlanText& text_;
  const Test& test_;
  Framework framework_;
  bool is_open_;
  bool has_gap_ = false;  ///< In a skeleton, something is left to fill in.
  Lines lines_;
};

}  // namespace

Lines calls_and_assertions(const Names& names, const PlanText& text, const Test& test, Style style) {
  return Asserter(names, text, test, style).write();
}

}  // namespace logicov::emit
