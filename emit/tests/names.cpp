#include "emit/tests/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/literals.h"
#include "model/error_number.h"
#include "span"

namespace logicov::emit {
namespace {

/// C++ keywords that C lacks, and the lower-case macros and few upper-case ones that tests cannot do without.
constexpr std::string_view kReserved =
    " alignas alignof and and_eq asm bitand bitor bool catch char8_t char16_t char32_t class co_await "
    "co_return"
    " co_yield compl concept const_cast consteval constexpr constinit decltype delete dynamic_cast explicit "
    "export"
    " false friend inline mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
    "protected public"
    " reinterpret_cast requires static_assert static_cast template this thread_local throw true try typeid "
    "typename"
    " typeof using virtual wchar_t xor xor_eq"
    " assert errno linux unix stdin stdout stderr offsetof alloca major minor sa_handler sa_sigaction "
    "sched_priority"
    " si_addr si_band si_fd si_int si_pid si_ptr si_status si_uid si_value st_atime st_ctime st_mtime"
    " htobe16 htobe32 htobe64 htole16 htole32 htole64 be16toh be32toh be64toh le16toh le32toh le64toh"
    " NULL NAN INFINITY INT_MIN INT_MAX UINT_MAX LONG_MIN LONG_MAX ULONG_MAX TEST FILL_IN ";

/// Names that tests use themselves, or inherit from `testing::Test`.
constexpr std::array kOwnNames{"std",      "testing", "logicov",    "stub",     "Stubs",
                               "fresh",    "Run",     "SetUp",      "Setup",    "TearDown",
                               "TestBody", "Test",    "HasFailure", "IsSkipped"};
/// Tests in C have no namespace, and Unity includes some headers of the library.
constexpr std::array kOwnNamesInC{"main",  "setUp",       "tearDown", "Unity",   "WRITES", "RUNS",
                                  "CALLS", "max_align_t", "fpos_t",   "jmp_buf", "wchar_t"};

}  // namespace

std::string identifier(const std::string& name) {
  return kReserved.find(' ' + name + ' ') != std::string_view::npos ? name + '_' : name;
}

std::string NamePool::take(const std::string& wanted, std::string_view separator) {
  std::string name = wanted;
  for (unsigned number = 2; !taken_.insert(name).second; ++number)
    name = fmt::format("{}{}{}", wanted, separator, number);
  return name;
}

Names::Names(const Unit& unit, Language language)
    : unit_(unit),
      language_(language),
      functions_(unit.functions.size()),
      types_(unit.types.size()),
      enumerators_(unit.types.size()) {
  for (const char* name : kOwnNames) pool_.take(name);
  for (const char* name : is_for_c() ? std::span(kOwnNamesInC) : std::span<const char* const>())
    pool_.take(name);
  if (std::ranges::count(unit.functions, Hardware::none, &Function::hardware) != std::ssize(unit.functions)) {
    for (const char* name : {"device", "Device"}) pool_.take(name);
  }
  if (unit.tests_see_its_declarations()) {
    keep_real_names();
    return;
  }
  for (const FunctionId id : unit.functions.ids()) {
    const Function& function = unit.functions[id];
    if (function.is_callback || function.hardware != Hardware::none) continue;
    if (is_for_c() && function.is_subject && (function.hides_library || function.is_library) &&
        !pool_.has(function.name))
      pool_.take(function.name);
    // Only `stub` has a member of this name, and the function itself may be tested too.
    functions_[id] =
        function.is_replacement() ? identifier(function.name) : pool_.take(identifier(function.name), "_");
  }
  for (const Global& global : unit.globals)
    globals_.add(is_error_number(global) ? global.name : pool_.take(identifier(global.name), "_"));
  for (const TypeId id : unit.types.ids()) {
    for (const Enumerator& constant : unit.types[id].enumerators)
      enumerators_[id].push_back(pool_.take(identifier(constant.name), "_"));
  }
  for (const TypeId id : unit.types.ids()) {
    const Type& type = unit.types[id];
    if (type.kind == TypeKind::record || type.kind == TypeKind::enumeration ||
        type.kind == TypeKind::opaque) {
      const bool is_plain = !type.name.empty() && type.name.find(' ') == std::string::npos &&
                            (type.kind != TypeKind::opaque || type.size == 0);
      const std::string name = is_plain                        ? identifier(type.name)
                               : type.kind == TypeKind::opaque ? "Opaque"
                                                               : "Unnamed";
      types_[id] = pool_.take(
          is_plain && (pool_.has(name) || (is_for_c() && name.starts_with("__"))) ? name + "_type" : name);
    }
  }
  for (const FunctionId id : unit.functions.ids()) {
    if (unit.functions[id].is_callback) functions_[id] = pool_.take("fake_" + unit.functions[id].name);
  }
}

/// A local variable must not hide what `code` names without a scope or an object before it.
void Names::reserve_words(std::string_view code) {
  const auto is_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string word(code.begin() + at, std::find_if_not(code.begin() + at, code.end(), is_word));
    if ((at == 0 || (code[at - 1] != '.' && code[at - 1] != ':')) && !pool_.has(word)) pool_.take(word);
    at += word.size();
  }
}

void Names::keep_real_names() {
  NamePool stubs;
  for (const FunctionId id : unit_.functions.ids()) {
    const Function& function = unit_.functions[id];
    if (function.adapter) {
      reserve_words(function.adapter->pattern);
      reserve_words(function.adapter->object_type);
    } else if (!function.is_defined && function.hardware == Hardware::none) {
      const StandIn* stand_in = unit_.stand_in_for(id);
      const std::string& name = stand_in != nullptr ? stand_in->name : function.name;
      functions_[id] = stubs.take((function.is_callback ? "fake_" : "") + identifier(name),
                                  name.ends_with('_') ? "" : "_");
      if (function.is_callback) reserve_words(functions_[id]);
    }
  }
  for (const Global& global : unit_.globals) reserve_words(globals_[globals_.add(global.name)]);
  for (const Form& form : unit_.forms) reserve_words(form.type + ' ' + form.maker);
  for (const TypeId id : unit_.types.ids()) {
    reserve_words(types_[id] = unit_.types[id].name);
    for (const Enumerator& constant : unit_.types[id].enumerators)
      reserve_words(enumerators_[id].emplace_back(constant.name));
  }
}

std::string Names::declare(TypeId type, const std::string& inner, bool tagged) const {
  return declare(type, inner, tagged, false);
}

std::string Names::declare(TypeId id, const std::string& inner, bool tagged, bool is_const) const {
  const Type& type = unit_.types[id];
  if (type.kind == TypeKind::pointer) {
    const TypeKind target = unit_.types[type.target].kind;
    const std::string starred = (is_const ? "* const " : "*") + inner;
    const bool binds_tighter = target == TypeKind::array || target == TypeKind::function;
    return declare(type.target, binds_tighter ? '(' + starred + ')' : starred, tagged, type.target_is_const);
  }
  if (type.kind == TypeKind::array)
    return declare(type.target, fmt::format("{}[{}]", inner, type.count), tagged, is_const);
  if (type.kind == TypeKind::function) {
    std::vector<std::string> parameters;
    for (const TypeId parameter : type.parameters) parameters.push_back(declare(parameter, "", tagged));
    if (is_for_c() && parameters.empty()) {
      parameters.emplace_back(type.is_variadic ? "" : "void");
    } else if (type.is_variadic) {
      parameters.emplace_back("...");
    }
    return declare(type.target, fmt::format("{}({})", inner, fmt::join(parameters, ", ")), tagged);
  }
  const bool has_tag = tagged && !types_[id].empty() && !unit_.tests_see_its_declarations();
  // C99 cannot say how wide an enumeration is, so it is an integer type by another name.
  if (has_tag && is_for_c() && type.kind == TypeKind::enumeration)
    return declare(type.target, inner, tagged, is_const);
  const char* keyword = type.kind == TypeKind::enumeration ? "enum " : type.is_union ? "union " : "struct ";
  const std::string base = (is_const ? "const " : "") + (has_tag              ? keyword + tag(id)
                                                         : types_[id].empty() ? type.name
                                                                              : types_[id]);
  // The stars stand with the type.
  const std::size_t stars = std::min(inner.find_first_not_of('*'), inner.size());
  const std::string rest = inner.substr(stars);
  return base + inner.substr(0, stars) + (rest.empty() || rest[0] == ' ' || rest[0] == '[' ? "" : " ") + rest;
}

std::string Names::literal(TypeId id, unsigned width, Word bits) const {
  const Type& type = unit_.types[id];
  if (type.kind == TypeKind::pointer)
    return bits == 0
               ? null()
               : cast("reinterpret_cast", declare(id), fmt::format("{:#x}{}", bits, is_for_c() ? "" : "ul"));
  if (type.kind != TypeKind::enumeration) return number_literal(type, width, bits, language_);
  const Word value = type.is_signed ? static_cast<Word>(to_signed(bits, width)) & mask_of(type.width) : bits;
  const auto constant = std::ranges::find(type.enumerators, value, &Enumerator::value);
  if (constant != type.enumerators.end()) return enumerator(id, constant - type.enumerators.begin());
  return cast("static_cast", types_[id], number_literal(unit_.types[type.target], width, bits, language_));
}

std::string Names::cast(std::string_view kind, const std::string& type, const std::string& value) const {
  if (!is_for_c()) return fmt::format("{}<{}>({})", kind, type, value);
  return fmt::format(fmt::runtime(value.find(' ') == std::string::npos ? "({}){}" : "({})({})"), type, value);
}

}  // namespace logicov::emit
