// What the frontend learns about one source file.
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <map>
#include <set>
#include "model/adapter.h"
#include "model/contract.h"
#include "model/flow.h"
#include "model/hardware.h"
#include "model/id.h"
#include "model/location.h"
#include "model/mutant.h"
#include "model/predicate.h"
#include "model/target.h"
#include "model/type.h"

namespace logicov::inline model {

struct Parameter {
  std::string name;
  TypeId type{};
  std::uint64_t least_count = 1;  ///< The elements that an array parameter's declaration promises.
};

struct Function {
  std::string name;
  std::string symbol;
  TypeId type{};
  std::vector<Parameter> parameters;
  Location location;
  bool is_defined = false;
  bool is_subject = false;  ///< Defined in the unit's own file, so it has requirements.
  bool is_static = false;
  bool is_inline = false;
  bool is_library = false;  ///< A system header declares it.
  /// The project declares it by itself, with the name and the type of one of the C library's.
  bool resembles_library = false;
  bool is_pure = false;  ///< It is declared to compute its result from its arguments, and to do nothing else.
  bool is_method = false;
  bool hides_library =
      false;  ///< The project defines it, and this machine's C library has one of the same name.
  bool is_portable = true;  ///< GCC and Clang both see it.
  bool never_returns = false;
  /// Stands for whatever function a test passes as a pointer of this type. It is in no source.
  bool is_callback = false;
  Hardware hardware = Hardware::none;
  bool is_handler = false;  ///< It looks like an interrupt handler, so a test may run it during a read.
  /// A function of its first parameters that tells whether the user's assumptions hold for a call.
  std::optional<FunctionId> assumption;
  std::optional<Adapter> adapter;  ///< Set if this is one. Tests of C++ call nothing else.
  std::string obstacle;            ///< Why a C++ subject has no adapter.
  ProbeId entry{};                 ///< Of a subject.
  FlowGraph graph;                 ///< Of a subject, if its flow is probed.

  /// It is the stub that the unit calls in place of a function of its own.
  [[nodiscard]] bool is_replacement() const { return symbol.starts_with(kReplacedPrefix); }
};

struct Global {
  std::string name;
  std::string symbol;
  TypeId type{};
  bool is_defined = false;
  bool is_static = false;
  bool is_const = false;
  bool is_volatile = false;
  bool is_library = false;
  bool is_thread_local = false;
  bool is_portable = true;  ///< GCC and Clang both see it.
};

enum class ProbeKind {
  entry,
  clause,
  predicate,
  case_label,
  watch,
  mark,       ///< One of a mutation site's.
  infection,  ///< Reports for a plan under which a mutant's state differs from the original's.
  kill,       ///< Reports for a plan whose test fails on a mutant.
  broken_promise,
};

/// A point in the code that reports a row each time that it is passed.
struct Probe {
  ProbeKind kind = ProbeKind::entry;
  FunctionId function{};
  Location location;
  std::string text;
  PredicateId predicate{};  ///< Of a clause or a predicate.
  ClauseIndex clause = 0;   ///< Of a clause.
  std::uint32_t watch = 0;
  MutantId mutant{};

  [[nodiscard]] bool compares_runs() const { return kind == ProbeKind::infection || kind == ProbeKind::kill; }
};

struct Switch {
  struct Case {
    Word low = 0;
    Word high = 0;
    ProbeId probe{};
  };
  FunctionId function{};
  std::string text;
  unsigned ordinal = 1;
  std::vector<Case> cases;
  ProbeId otherwise{};     ///< The default, written or not.
  std::uint32_t line = 0;  ///< Of what it selects by.
};

/// A source file whose real code stands where the unit's stubs would.
struct LinkedFile {
  std::filesystem::path file;
  std::filesystem::path directory;
  std::vector<std::string> flags;
  std::string proof_obstacle;           ///< From a flag that was dropped.
  std::vector<std::string> hidden;      ///< Its functions for which the unit gets stubs all the same.
  std::vector<std::string> imports;     ///< The symbols that it uses and does not define.
  std::vector<std::string> unresolved;  ///< Those of them that the test program may lack.
  bool is_cpp = false;
  /// The user has not named it. Another program of the build may have other definitions, so no proof uses it.
  bool is_guessed = false;
};

struct Inclusion {
  std::filesystem::path path;  ///< As written between `<>`, if it is the system's.
  bool is_system = false;
};

/// A template that nothing instantiates, and that so has no code.
struct IdleTemplate {
  std::string name;
  Location location;
};

/// Where a subject is written, and what tells its code from any other.
struct Definition {
  std::filesystem::path file;  ///< Canonical.
  std::uint32_t line = 0;      ///< On which its body starts.
  std::uint32_t column = 0;
  std::string name;  ///< Without scopes.
  /// The same in each compilation that gives the function the same code, whatever else that has.
  std::uint64_t key = 0;
  bool is_instance = false;  ///< Of a template, or inside one.
  bool is_emitted = false;   ///< The module has its code.
  std::uint32_t end_line = 0;
  /// Of its tokens and what its macros give. Unlike `key`, it stays the same when the function moves.
  std::uint64_t code_digest = 0;
};

/// What a macro such as `__FILE__` expanded to. Another build gives another text.
struct BuildText {
  std::string text;
  bool is_timestamp = false;  ///< Its length and the kind of each of its characters stay the same.

  friend auto operator<=>(const BuildText&, const BuildText&) = default;
};

/// What the framework and the options let a test do.
struct TestAbilities {
  bool expects_death = true;  ///< It can expect a call to end the process.
  /// Its stubs can call back, and can read and assign what C can only reach with the types at hand: variable
  /// arguments, and the fields of records.
  bool has_generic_stubs = true;
  /// On this machine, it may change a volatile variable at any read, though that takes a derived copy and a
  /// stub could change it between reads.
  bool scripts_variables = false;

  [[nodiscard]] unsigned key() const {
    return (expects_death ? 1 : 0) + (has_generic_stubs ? 2 : 0) + (scripts_variables ? 4 : 0);
  }
};

/// What the executors must know of a unit's language.
struct LanguageRules {
  bool has_exceptions = false;
  bool has_compiled_runtime = false;  ///< Its library has code and data that no header shows.
  bool constructs_constants = false;  ///< A constant may get its value at run time.
  bool may_add_zero_to_null = false;
};

struct Unit {
  std::filesystem::path file;       ///< As the user named it.
  std::filesystem::path host;       ///< If `file` is a header: the source that is compiled to get at it.
  std::filesystem::path directory;  ///< What relative paths in `flags` start from.
  std::vector<std::string> flags;
  Target target;
  std::vector<std::string> notes;    ///< What the user should know of its flags and its target.
  std::vector<std::string> stubbed;  ///< Patterns for the functions of its own that its calls leave out.
  bool reads_as_gcc = false;         ///< See `frontend::Source`.
  bool has_file_assembly = false;    ///< Outside any function.
  /// If its tests cannot compile the source itself: the derived copy of that, and of each linked file.
  std::vector<std::string> copies;
  std::set<HookedPlace> hooked_places;  ///< In those copies.
  std::vector<std::string> assumptions;
  std::vector<ContractCheck> contracts;
  std::vector<LinkedFile> linked;
  std::set<std::string> plain_symbols;  ///< Those that it imports, and those of its own that are not mangled.
  std::set<BuildText> build_texts;
  bool depends_on_ndebug = false;    ///< It has an `assert`, or asks about `NDEBUG`.
  bool depends_on_compiler = false;  ///< It asks about `__GNUC__`, `__clang__` or the like.
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
      skipped_lines;  ///< From a `#if` to the directive that ends what it left out.

  Types types;
  Table<FunctionId, Function> functions;
  Table<FunctionId, Definition> definitions;  ///< Of the subjects, which are the first functions.
  Table<GlobalId, Global> globals;
  Table<ProbeId, Probe> probes;
  Table<PredicateId, Predicate> predicates;
  std::vector<Switch> switches;
  Table<PointId, FlowPoint> points;
  Table<VariableId, FlowVariable> variables;
  std::vector<Watch> watches;
  Table<MutantId, Mutant> mutants;

  TestAbilities abilities;

  bool is_cpp = false;
  Table<FormId, Form> forms;
  std::vector<std::string> exception_types;  ///< Those that adapters tell apart.
  std::vector<std::string> unresolved;  ///< Symbols that nothing defines, and for which no stub can stand.

  std::vector<StandIn> stand_ins;
  std::map<std::string, Mock> mocks;
  std::vector<std::string> constants;  ///< Definitions of the static members that only have a value here.
  std::vector<std::string> library_headers;  ///< They declare what linked files call, for its stubs.
  /// What the source includes before any code of its own. Empty if its own macros may affect that.
  std::vector<Inclusion> inclusions;
  bool is_compiled_apart = false;   ///< Its tests include those headers, and not the source itself.
  bool handles_failed_new = false;  ///< It catches `std::bad_alloc`, or uses `std::nothrow`.
  std::vector<IdleTemplate> idle_templates;
  std::vector<IdleTemplate> untested_functions;  ///< They have code that only another compile command builds.
  std::vector<std::string> macros;  ///< Those of the user's that could spoil the text after the unit's own.
  bool defines_main = false;

  [[nodiscard]] const std::filesystem::path& compiled_file() const { return host.empty() ? file : host; }
  [[nodiscard]] LinkedFile own_file() const {
    return {.file = compiled_file(), .directory = directory, .flags = flags, .is_cpp = is_cpp};
  }
  [[nodiscard]] bool is_called_through_adapters() const { return is_cpp; }
  [[nodiscard]] bool tests_see_its_declarations() const { return is_cpp; }

  /// Tests know each block that the unit allocates, and free what is left.
  [[nodiscard]] bool tests_track_heap() const { return !tests_see_its_declarations(); }
  [[nodiscard]] bool has_copy() const { return !copies.empty(); }
  /// Then each of its tests asserts its effects. Otherwise only those do that play the hardware.
  [[nodiscard]] bool drives_hardware() const {
    return !target.is_host() && std::ranges::any_of(functions, [](const Function& function) {
      return function.hardware == Hardware::device_register || function.hardware == Hardware::assembly;
    });
  }
  [[nodiscard]] LanguageRules rules() const {
    return is_cpp ? LanguageRules{true, true, true, true} : LanguageRules{};
  }

  [[nodiscard]] const StandIn* stand_in_for(FunctionId stub) const {
    const auto found = std::ranges::find(stand_ins, stub, &StandIn::stub);
    return found == stand_ins.end() ? nullptr : &*found;
  }

  /// Whether the calls of `stub` are effects. A compiler may merge those of a pure function, and a mock
  /// checks its own.
  [[nodiscard]] bool logs_calls_of(FunctionId stub) const {
    const StandIn* stand_in = stand_in_for(stub);
    return functions[stub].hardware == Hardware::none && !functions[stub].is_pure &&
           (stand_in == nullptr || (stand_in->mock.empty() && !stand_in->is_side_effect()));
  }
  /// The function that a test is about if it calls `function`.
  [[nodiscard]] FunctionId subject_of(FunctionId function) const {
    return functions[function].adapter ? functions[function].adapter->subject.value_or(function) : function;
  }

  [[nodiscard]] TypeId result_of(FunctionId function) const { return types[functions[function].type].target; }

  [[nodiscard]] ProbeId entry_of(FunctionId subject) const { return functions[subject].entry; }

  /// Points are numbered function by function.
  [[nodiscard]] auto points_of(FunctionId subject) const {
    const auto found = std::ranges::equal_range(points, subject, {}, &FlowPoint::function);
    return points.ids() | std::views::drop(found.begin() - points.begin()) | std::views::take(found.size());
  }

  /// The clause that `probe` reports, which must be that of a clause.
  [[nodiscard]] const Clause& clause_at(ProbeId probe) const {
    return predicates[probes[probe].predicate].clauses[probes[probe].clause];
  }

  /// Why `probe` could not be placed, if it could not.
  [[nodiscard]] std::string_view obstacle_at(ProbeId probe) const {
    if (probes[probe].kind == ProbeKind::watch) return watches[probes[probe].watch].obstacle;
    return letters_of(probe) == 0 ? std::string_view() : predicates[probes[probe].predicate].obstacle;
  }

  /// The letters in each row that `probe` reports.
  [[nodiscard]] std::size_t letters_of(ProbeId probe) const {
    if (probes[probe].kind == ProbeKind::predicate) return predicates[probes[probe].predicate].clauses.size();
    return probes[probe].kind == ProbeKind::clause ? 1 : 0;
  }
};

}  // namespace logicov::inline model
