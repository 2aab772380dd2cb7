#include "emit/tests/form_text.h"

#include <fmt/format.h>

#include <cstring>

#include "emit/tests/literals.h"

namespace logicov::emit {
namespace {

using enum Form::Kind;

class MirrorReader {
 public:
  MirrorReader(const Unit& unit, const Plan& plan) : unit_(unit), plan_(plan) {}

  /// `start` is the address of the mirror, or null for one of zeros.
  [[nodiscard]] FormValue read(FormId id, const Value& start) const {
    const Form& form = unit_.forms[id];
    const std::vector<Field>& fields = unit_.types[form.mirror].fields;
    const auto field = [&](std::size_t index) { return moved(start, fields[index].bit_offset / 8); };
    FormValue value{id};
    switch (form.kind) {
      case plain: value.number = at(start).bits; break;
      case text: {
        Word nuls = form.holds_nuls && at(field(1)).bits <= Form::kMaxNuls ? at(field(1)).bits : 0;
        for (Value letter = at(field(0)); at(letter).bits != 0 || nuls-- != 0; ++letter.bits)
          value.text += static_cast<char>(at(letter).bits);
        break;
      }
      case sequence:
        for (Word index = 0; index < at(field(1)).bits; ++index) {
          const Word size = unit_.types[unit_.forms[form.parts[0]].mirror].size;
          value.parts.push_back(read(form.parts[0], moved(at(field(0)), index * size)));
        }
        break;
      case optional:
        if (!form.parts.empty() && at(field(0)).bits != 0)
          value.parts.push_back(read(form.parts[0], field(1)));
        break;
      case aggregate:
        for (const FormId part : form.parts) value.parts.push_back(read(part, field(value.parts.size())));
        break;
      case choice:
        value.number = std::min<Word>(at(field(0)).bits, form.parts.size() - 1);
        value.parts.push_back(read(form.parts[value.number], field(value.number + 1)));
        break;
    }
    return value;
  }

 private:
  static Value moved(Value address, Word bytes) {
    address.bits += bytes;
    return address;
  }

  [[nodiscard]] Value at(const Value& address) const {
    if (address.kind != Value::Kind::object) return {};
    const std::vector<Cell>& cells = plan_.objects[address.target].cells;
    const auto cell = std::ranges::lower_bound(cells, address.bits * 8, {},
                                               [](const Cell& one) { return Word{one.place.bit_offset}; });
    return cell != cells.end() && cell->place.bit_offset == address.bits * 8 ? cell->value : Value{};
  }

  const Unit& unit_;
  const Plan& plan_;
};

}  // namespace

FormValue value_in(const Unit& unit, const Plan& plan, FormId form, const Value& mirror) {
  return MirrorReader(unit, plan).read(form, mirror);
}

FormValue value_in(const Unit& unit, FormId id, std::span<const Note>& notes) {
  const Form& form = unit.forms[id];
  FormValue value{id};
  if (!form.is_readable || (form.kind == text && form.readers.empty())) return {id, false};
  if (form.kind != aggregate) {
    if (notes.empty()) return {id, false};
    value.is_known = notes.front().has_value();
    value.text = notes.front().value_or("");
    const unsigned size = std::min(value.text.size(), sizeof value.number);
    std::memcpy(&value.number, value.text.data(), size);
    if (unit.target.is_big_endian) value.number = reversed_bytes(value.number, size);
    notes = notes.subspan(1);
  }
  const auto add = [&](FormId part) {
    value.is_known &= value.parts.emplace_back(value_in(unit, part, notes)).is_known;
  };
  if (form.kind == aggregate) std::ranges::for_each(form.parts, add);
  if (form.kind == choice && value.number < form.parts.size()) add(form.parts[value.number]);
  for (Word index = 0;
       (form.kind == sequence || form.kind == optional) && !form.parts.empty() && index < value.number;
       ++index)
    add(form.parts[0]);
  return value;
}

std::string exactly(const Names& names, TypeId id, const std::string& text) {
  const Type& type = names.unit().types[id];
  const bool is_numeral = text.find_first_not_of("-0123456789") == std::string::npos;
  if (type.name == "long" && is_numeral) return text + 'L';
  if (type.name == "unsigned long" && text.ends_with('u')) return text + 'l';
  const bool is_exact =
      type.kind == TypeKind::pointer
          ? text.starts_with('"') || (text != "nullptr" && !type.target_is_const &&
                                      names.unit().types[type.target].kind != TypeKind::nothing)
      : type.kind == TypeKind::floating ? text.find_first_of("IN") == std::string::npos
                                        : type.kind != TypeKind::integer || type.name == "int" ||
                                              type.name == "unsigned int" || type.is_character();
  return is_exact ? text : fmt::format("static_cast<{}>({})", names.declare(id), text);
}

std::string literal_of(const Names& names, const FormValue& value, bool is_typed) {
  const Unit& unit = names.unit();
  const Form& form = unit.forms[value.form];
  if (form.kind == plain) return names.literal(form.mirror, unit.types[form.mirror].width, value.number);
  if (form.kind == text) {
    const std::string literal = string_literal(value.text);
    if (value.text.find('\0') != std::string::npos)
      return fmt::format(fmt::runtime(form.is_copyable ? "{}({}, {})" : "{}{{std::string({}, {})}}"),
                         form.type, literal, value.text.size());
    return is_typed && !form.type.ends_with('*') ? fmt::format("{}{{{}}}", form.type, literal) : literal;
  }
  if (form.kind == optional && value.parts.empty()) {
    if (is_typed && !form.parts.empty()) return form.type + "{}";
    return form.type.starts_with("std::optional") ? "std::nullopt" : "nullptr";
  }

  if (form.kind == choice && !form.is_variant) return literal_of(names, value.parts.front(), true);

  // The library's templates deduce their arguments' types, and so cannot take bare braces.
  const bool deduces = form.kind != sequence && form.type.starts_with("std::");
  std::vector<std::string> parts;
  for (const FormValue& part : value.parts) {
    const Form& inner = unit.forms[part.form];
    const bool is_exact = form.kind == choice || form.is_overloaded || inner.runs_code ||
                          (inner.kind != text && (deduces || !form.maker.empty()));
    parts.push_back(literal_of(names, part, is_exact));
    if (form.is_overloaded && inner.kind == plain) parts.back() = exactly(names, inner.mirror, parts.back());
    if (form.is_overloaded && parts.back() == "nullptr")
      parts.back() = fmt::format("static_cast<{}>(nullptr)", inner.type);
  }
  if (form.kind == choice) parts.insert(parts.begin(), fmt::format("std::in_place_index<{}>", value.number));
  return assembled(form, parts, is_typed || form.kind == optional || form.kind == choice);
}

}  // namespace logicov::emit
