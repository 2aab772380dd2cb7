#include "frontend/cpp/compile_cpp.h"

#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include "frontend/cpp/adapters.h"
#include "frontend/cpp/builders.h"
#include "frontend/cpp/cpp_interface.h"
#include "frontend/cpp/inclusions.h"
#include "frontend/cpp/pieces.h"
#include "frontend/cpp/preparation.h"
#include "frontend/instrument/generate.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

constexpr std::string_view kLibraryPrelude = "#include <new>\n#include <utility>";
/// The compilers of small targets come without a C++ library.
constexpr std::string_view kBarePrelude = R"(namespace std {
template <class Type> __remove_reference_t(Type)&& move(Type&& value) { return (__remove_reference_t(Type)&&)value; }
template <class Type> const Type& as_const(Type& value) { return value; }
})";
constexpr std::string_view kPrelude = R"(

extern "C" {
bool __logicov_observing() noexcept;
void __logicov_note(const void*, unsigned long) noexcept;
void __logicov_inexact() noexcept;
void __logicov_unsupported() noexcept;
void* __logicov_allocate_surely(__SIZE_TYPE__) noexcept;
[[noreturn]] void __logicov_threw(int) noexcept;
inline bool __logicov_answering;
}
[[noreturn]] void __logicov_escape();
template <class Type> using __logicov_type = Type;
template <class Action> struct __logicov_at_end { Action& action; ~__logicov_at_end() { action(); } };
template <class Type> void __logicov_destroy(Type* object) { object->Type::~Type(); }

inline __SIZE_TYPE__ __logicov_length(const char* text, unsigned nuls) {
  __SIZE_TYPE__ size = 0;
  for (;; ++size, --nuls) {
    while (text[size] != 0) ++size;
    if (nuls == 0) return size;
  }
}
inline const char* __logicov_literal(const char* text, __SIZE_TYPE__ size) {
  return (const char*)__builtin_memcpy(__logicov_allocate_surely(size + 1), text, size + 1);
}
enum __logicov_lasting {};
inline void* operator new(__SIZE_TYPE__ size, __logicov_lasting) { return __logicov_allocate_surely(size); }
namespace logicov {
template <class Value> Value& kept(Value value) { return *::new (__logicov_lasting{}) Value(std::move(value)); }
template <class Range> int count_of(const Range& range) {
  int count = 0;
  for (auto at = range.begin(); at != range.end(); ++at) ++count;
  return count;
}
template <class Range> auto element_of(const Range& range, int index) {
  auto at = range.begin();
  for (; index > 0; --index) ++at;
  return *at;
}
}
template <class Mirror, class Maker> auto __logicov_answer(const Mirror& mirror, Maker make) {
  const auto end = [] { __logicov_answering = false; };
  const __logicov_at_end<decltype(end)> at_end{end};
  __logicov_answering = true;
  try { return make(mirror); } catch (...) { __logicov_unsupported(); throw; }
}
)";

std::string prelude_of(const std::vector<std::string>& macros, const Toolchain& toolchain) {
  std::string text;
  for (const std::string& macro : macros) text += "\n#undef " + macro;
  const bool has_library =
      toolchain.command.empty() ||
      llvm::any_of(toolchain.flags, [](llvm::StringRef flag) { return flag.contains("/c++/"); });
  return text +
         fmt::format("\n#line 1 \"harness\"\n{}{}", has_library ? kLibraryPrelude : kBarePrelude, kPrelude);
}

/// A contract of an overloaded function need only fit one of them.
void refuse_unusable_contracts(const Harness& harness, const Source& source) {
  for (const PlannedCheck& planned : harness.checks) {
    const Contract& contract = planned.check.contract;
    const auto is_usable = [&](const PlannedCheck& other) {
      return other.check.contract.origin() == contract.origin() &&
             other.check.contract.condition == contract.condition && !harness.errors.contains(other.piece);
    };
    if (std::ranges::none_of(harness.checks, is_usable))
      throw InputError(fmt::format("{}: `{}` does not compile for `{}` in {}: {}", contract.origin(),
                                   contract.condition, planned.check.function_name, source.file.string(),
                                   harness.errors.at(planned.piece)));
  }
}

Compiled generate_cpp(const Parsed& parsed, const Source& source, const PreparedCpp& prepared,
                      const LinkedCode& linked) {
  clang::ASTContext& context = parsed.compiler.getASTContext();
  mark_built_types(context, source.builders.size());
  const Inventory inventory = inventory_of(context, prepared.own_size);
  Compiled compiled{.unit = source.blank_unit()};
  Unit& unit = compiled.unit;
  unit.is_cpp = true;
  unit.macros = prepared.macros;
  llvm::append_range(unit.notes, prepared.notes);
  unit.idle_templates = inventory.idle_templates;
  if (source.host.empty()) unit.inclusions = opening_inclusions(parsed, prepared.own_size);
  // The host of a header may have one, which is no subject.
  unit.defines_main = !source.host.empty();
  generate(parsed, source, inventory.subjects, distinct_names(inventory.subjects), compiled,
           [&](clang::CodeGenerator& generator) {
             read_cpp_interface(context, generator, inventory.subjects, prepared.harness, linked, unit);
           });
  return compiled;
}

}  // namespace

Compiled compile_cpp(const Source& source, const LinkedCode& linked) {
  const auto prepared =
      std::make_shared<PreparedCpp>(source.prepared ? *source.prepared : prepare(source, linked));
  Harness& harness = prepared->harness;
  Source extended = source;
  extended.text =
      prepared->text + source.tests.value_or(prelude_of(prepared->macros, source.target.toolchain));
  Compiled compiled;
  parse_with_pieces(extended, harness.pieces, harness.errors, [&](const Parsed& parsed) {
    compiled = generate_cpp(parsed, source, *prepared, linked);
  });
  for (const Harness::Call& call : harness.calls) {
    if (!call.origin.empty() && harness.errors.contains(call.piece))
      throw InputError(
          fmt::format("{}: a test cannot use this: {}", call.origin, harness.errors.at(call.piece)));
  }
  if (!source.tests) refuse_unusable_contracts(harness, source);
  compiled.prepared = prepared;
  return compiled;
}

Compiled compile_cpp_alone(const Source& source, std::vector<std::string>& helpful) {
  const PreparedCpp prepared = unprepared(source);
  Compiled compiled;
  parse(source, [&](const Parsed& parsed) {
    clang::ASTContext& context = parsed.compiler.getASTContext();
    helpful = harness_for(context, inventory_of(context, prepared.own_size), source, nullptr).helpful;
    compiled = generate_cpp(parsed, source, prepared, LinkedCode({}, {}));
  });
  return compiled;
}

}  // namespace logicov::frontend
