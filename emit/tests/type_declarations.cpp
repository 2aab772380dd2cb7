#include "emit/tests/type_declarations.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/literals.h"

namespace logicov::emit {
namespace {

bool is_anonymous_member(const Field& field) {
  return field.name.empty() && !field.bit_width;
}

class TypeDeclarer {
 public:
  explicit TypeDeclarer(const Names& names) : names_(names), types_(names.unit().types) {}

  std::string write() {
    for (const Type& type : types_) {
      for (const Field& field : type.fields) {
        if (is_anonymous_member(field) && types_[field.type].name.empty()) defined_.insert(field.type);
      }
    }
    std::string forward;
    for (const TypeId id : types_.ids()) {
      const Type& type = types_[id];
      if (type.kind == TypeKind::enumeration) write_enumeration(id);
      if ((type.kind == TypeKind::record || type.kind == TypeKind::opaque) && !defined_.contains(id))
        forward += names_.is_for_c() ? fmt::format("typedef {};\n", names_.declare(id, names_[id], true))
                                     : names_.declare(id, "", true) + ";\n";
    }
    if (!forward.empty()) code_ += '\n' + forward;
    for (const TypeId id : types_.ids()) define(id);
    return code_;
  }

 private:
  void write_enumeration(TypeId id) {
    const Type& type = types_[id];
    if (names_.is_for_c()) code_ += fmt::format("\ntypedef {};\n", names_.declare(type.target, names_[id]));
    if (names_.is_for_c() && type.enumerators.empty()) return;
    code_ += names_.is_for_c() ? "enum {\n"
                               : fmt::format("\nenum {} : {} {{\n", names_[id], names_.declare(type.target));
    for (std::size_t index = 0; index < type.enumerators.size(); ++index) {
      code_ += fmt::format("  {} = {},\n", names_.enumerator(id, index),
                           names_.literal(type.target, type.width, type.enumerators[index].value));
    }
    code_ += "};\n";
  }

  void define_parts(const Type& type) {
    for (const Field& field : type.fields) {
      if (is_anonymous_member(field)) define_parts(types_[field.type]);
      define(field.type);
    }
  }

  void define(TypeId id) {
    const Type& type = types_[id];
    if (type.kind == TypeKind::array) return define(type.target);
    if ((type.kind != TypeKind::record && (type.kind != TypeKind::opaque || type.size == 0)) ||
        !defined_.insert(id).second)
      return;
    if (type.kind == TypeKind::opaque) {
      code_ += fmt::format("\nstruct __attribute__((aligned({}))) {} {{\n  unsigned char bytes[{}];\n}};\n",
                           type.alignment, names_.tag(id), type.size);
      return;
    }
    define_parts(type);
    code_ += '\n';
    if (type.max_field_alignment != 0)
      code_ += fmt::format("#pragma pack(push, {})\n", type.max_field_alignment);
    code_ += record(type, names_.tag(id), "");
    if (type.max_field_alignment != 0) code_ += "#pragma pack(pop)\n";
    if (names_.unit().target.is_host())
      code_ += fmt::format(
          fmt::runtime(names_.is_for_c() ? "typedef char logicov_size_of_{0}[sizeof({0}) == {1} ? 1 : -1];\n"
                                         : "static_assert(sizeof({}) == {});\n"),
          names_[id], type.size);
  }

  [[nodiscard]] std::string record(const Type& type, const std::string& name,
                                   const std::string& indent) const {
    unsigned natural = 1;
    std::string fields;
    for (const Field& field : type.fields) {
      if (!type.is_packed && !field.packed) natural = std::max(natural, types_[field.type].alignment);
      if (is_anonymous_member(field)) {
        fields += record(types_[field.type], "", indent + "  ");
        continue;
      }
      fields += fmt::format(
          "{}  {}{}{}{};\n", indent,
          names_.declare(field.type, field.name.empty() ? "" : identifier(field.name), true),
          field.bit_width ? fmt::format(" : {}", *field.bit_width) : "",
          field.packed ? " __attribute__((packed))" : "",
          field.forced_alignment != 0 ? fmt::format(" __attribute__((aligned({})))", field.forced_alignment)
                                      : "");
    }
    return fmt::format(
        "{0}{1}{2}{3} {4}{{\n{5}{0}}};\n", indent, type.is_union ? "union" : "struct",
        type.is_packed ? " __attribute__((packed))" : "",
        type.alignment > natural ? fmt::format(" __attribute__((aligned({})))", type.alignment) : "",
        name.empty() ? "" : name + ' ', fields);
  }

  const Names& names_;
  const Types& types_;
  std::set<TypeId> defined_;
  std::string code_;
};

}  // namespace

std::string type_declarations(const Names& names) {
  return TypeDeclarer(names).write();
}

std::string macros_to_remove(const Names& names) {
  const Unit& unit = names.unit();
  std::set<std::string> shouting;
  const auto consider = [&](const std::string& name) {
    if (name.size() > 1 &&
        std::ranges::none_of(name, [](unsigned char letter) { return std::islower(letter) != 0; }))
      shouting.insert(name);
  };
  for (const TypeId id : unit.types.ids()) {
    consider(names[id]);
    for (const Field& field : unit.types[id].fields) consider(identifier(field.name));
    for (std::size_t index = 0; index < unit.types[id].enumerators.size(); ++index)
      consider(names.enumerator(id, index));
  }
  for (const GlobalId id : unit.globals.ids()) consider(names[id]);
  for (const FunctionId id : unit.functions.ids()) {
    consider(names[id]);
    for (const Parameter& parameter : unit.functions[id].parameters) consider(identifier(parameter.name));
  }
  for (const char* own : {"WRITES", "RUNS", "CALLS"}) shouting.erase(own);
  if (shouting.empty()) return "";
  return fmt::format("\n// The headers that tests include may have macros of these names.\n#undef {}\n",
                     fmt::join(shouting, "\n#undef "));
}

}  // namespace logicov::emit
