#include "frontend/cpp/form_code.h"

#include <fmt/format.h>
#include <array>

namespace logicov::frontend {
namespace {

using enum Form::Kind;

std::string part_of(const std::string& mirror, std::size_t index) {
  return fmt::format("{}.part{}", mirror, index);
}

std::string fields_of(const Form& form) {
  if (form.kind == text)
    return form.holds_nuls ? "const char* text; unsigned char nuls;" : "const char* text;";
  if (form.kind == sequence) return mirror_name(form.parts[0]) + "* items; unsigned char size;";
  std::string fields = form.kind == optional ? "bool is_present;"
                       : form.kind == choice ? "unsigned char index;"
                                             : "";
  for (std::size_t index = 0; index < form.parts.size(); ++index)
    fields += fmt::format(" {} part{};", mirror_name(form.parts[index]), index);
  return fields;
}

/// The body of the function that makes a value from `mirror`.
std::string making(const FormTable& forms, const Form& form) {
  const auto part = [&](std::size_t index) {
    return value_from(forms, form.parts[index], part_of("mirror", index));
  };
  if (form.kind == text) {
    // A view gets a copy that ends where the test's literal does.
    return fmt::format(
        "const auto size = __logicov_length(mirror.text, {}); const char* text = {}; return {};",
        form.holds_nuls ? fmt::format("mirror.nuls <= {} ? mirror.nuls : 0", Form::kMaxNuls) : "0",
        form.is_view ? "__logicov_literal(mirror.text, size)" : "mirror.text",
        !form.is_copyable  ? "Value(std::string(text, size))"
        : !form.holds_nuls ? "text"
        : form.runs_code   ? "size == __logicov_length(text, 0) ? Value(text) : Value(text, size)"
                           : "Value(text, size)");
  }
  if (form.kind == sequence) {
    // A literal leaves no capacity to spare, and its items are copied.
    return fmt::format(
        "Value value; {} for (int at = 0; at != mirror.size; ++at) {{ const auto& item = {}; value.{}(item); "
        "}} "
        "return value;",
        form.type.starts_with("std::vector") ? "value.reserve(mirror.size);" : "",
        value_from(forms, form.parts[0], "mirror.items[at]"),
        form.has_index || form.type.starts_with("std::list") ? "push_back" : "insert");
  }
  if (form.kind == optional) {
    if (form.parts.empty()) return "return {};";
    return fmt::format("if (!mirror.is_present) return {{}}; return {};",
                       assembled(form, std::array{part(0)}));
  }
  std::string code;
  for (std::size_t index = form.parts.size(); index-- > 0;) {
    code +=
        fmt::format("if (mirror.index >= {}) return {};", index,
                    form.is_variant ? fmt::format("Value{{std::in_place_index<{}>, {}}}", index, part(index))
                                    : part(index));
  }
  return code;
}

}  // namespace

std::string mirror_name(FormId form) {
  return fmt::format("{}{}", kMirrorPrefix, index_of(form));
}

std::string definitions_for(const FormTable& forms, FormId id) {
  const Form& form = forms[id];
  if (form.kind == plain) return fmt::format("using {} = {};", mirror_name(id), form.type);
  std::string mirror = fmt::format("struct {} {{ {} }};", mirror_name(id), fields_of(form));
  if (form.kind == aggregate) return mirror;
  return fmt::format("{0} inline auto {1}_value(const {1}& mirror) -> {2} {{ using Value = {2}; {3} }}",
                     mirror, mirror_name(id), form.type, making(forms, form));
}

std::string value_from(const FormTable& forms, FormId id, const std::string& mirror) {
  const Form& form = forms[id];
  if (form.kind == plain) return mirror;
  if (form.kind != aggregate) return fmt::format("{}_value({})", mirror_name(id), mirror);
  std::vector<std::string> parts;
  for (const FormId part : form.parts)
    parts.push_back(value_from(forms, part, part_of(mirror, parts.size())));
  return assembled(form, parts);
}

std::string noting(const FormTable& forms, FormId id, const std::string& value) {
  const Form& form = forms[id];
  if (!form.is_readable) return "";
  const auto number = [](const std::string& type, const std::string& expression) {
    return fmt::format("{{ const {} number = {}; __logicov_note(&number, sizeof number); }}", type,
                       expression);
  };
  std::string code;
  switch (form.kind) {
    case plain: return number(form.type, value);
    case text:
      if (form.readers.empty()) return "";
      return fmt::format("{{ const auto& text = {}; __logicov_note(text.data(), text.size()); }}",
                         filled(form.readers[0], value));
    case sequence: {
      const std::string item = fmt::format("item{}", index_of(id));
      return fmt::format("{} for (const auto& {} : {}) {{ {} }}", number("unsigned long", value + ".size()"),
                         item, value, noting(forms, form.parts[0], item));
    }
    case optional:
      return fmt::format("{} if ({}) {{ {} }}", number("bool", "!!" + value), value,
                         form.parts.empty() ? "" : noting(forms, form.parts[0], "(*" + value + ')'));
    case choice: code = number("unsigned long", value + ".index()"); break;
    case aggregate: break;
  }
  for (std::size_t index = 0; index < form.parts.size(); ++index) {
    const std::string part = noting(forms, form.parts[index], filled(form.readers[index], value));
    code += form.kind == choice ? fmt::format("if ({}.index() == {}) {{ {} }}", value, index, part) : part;
  }
  return code;
}

}  // namespace logicov::frontend
