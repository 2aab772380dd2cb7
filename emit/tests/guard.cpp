#include "emit/tests/guard.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "emit/tests/printers/printer.h"

namespace logicov::emit {
namespace {

/// What opens or changes something outside the process. Without these, `write` and `send` have no target.
constexpr std::array kGuardedFunctions{
    "open",         "open64",    "openat",    "openat64",     "creat",         "creat64",      "fopen",
    "fopen64",      "freopen",   "freopen64", "opendir",      "nftw",          "nftw64",       "mkstemp",
    "mkstemp64",    "mkdtemp",   "mkostemp",  "mkostemp64",   "mkstemps",      "mkstemps64",   "remove",
    "unlink",       "unlinkat",  "rmdir",     "rename",       "renameat",      "renameat2",    "truncate",
    "truncate64",   "mkdir",     "mkdirat",   "mkfifo",       "mknod",         "link",         "linkat",
    "symlink",      "symlinkat", "chmod",     "fchmodat",     "chown",         "lchown",       "fchownat",
    "utime",        "utimes",    "utimensat", "chdir",        "chroot",        "mount",        "umount",
    "umount2",      "ioctl",     "reboot",    "settimeofday", "clock_settime", "syslog",       "shm_open",
    "shm_unlink",   "mq_open",   "sem_open",  "dlopen",       "system",        "popen",        "posix_spawn",
    "posix_spawnp", "execl",     "execle",    "execlp",       "execv",         "execve",       "execvp",
    "execvpe",      "kill",      "killpg",    "socket",       "getaddrinfo",   "gethostbyname"};

struct GuardedCppFunction {
  std::string_view symbol;
  std::string_view name;
};

/// By their symbols in libstdc++.
constexpr std::array<GuardedCppFunction, 18> kGuardedCppFunctions{{
    {"_ZNSt10filesystem6removeERKNS_7__cxx114pathE", "std::filesystem::remove"},
    {"_ZNSt10filesystem6removeERKNS_7__cxx114pathERSt10error_code", "std::filesystem::remove"},
    {"_ZNSt10filesystem10remove_allERKNS_7__cxx114pathE", "std::filesystem::remove_all"},
    {"_ZNSt10filesystem10remove_allERKNS_7__cxx114pathERSt10error_code", "std::filesystem::remove_all"},
    {"_ZNSt10filesystem6renameERKNS_7__cxx114pathES3_", "std::filesystem::rename"},
    {"_ZNSt10filesystem6renameERKNS_7__cxx114pathES3_RSt10error_code", "std::filesystem::rename"},
    {"_ZNSt10filesystem11resize_fileERKNS_7__cxx114pathEm", "std::filesystem::resize_file"},
    {"_ZNSt10filesystem4copyERKNS_7__cxx114pathES3_NS_12copy_optionsE", "std::filesystem::copy"},
    {"_ZNSt10filesystem9copy_fileERKNS_7__cxx114pathES3_NS_12copy_optionsE", "std::filesystem::copy_file"},
    {"_ZNSt10filesystem16create_directoryERKNS_7__cxx114pathE", "std::filesystem::create_directory"},
    {"_ZNSt10filesystem18create_directoriesERKNS_7__cxx114pathE", "std::filesystem::create_directories"},
    {"_ZNSt14basic_ofstreamIcSt11char_traitsIcEEC1EPKcSt13_Ios_Openmode", "std::ofstream"},
    {"_ZNSt14basic_ofstreamIcSt11char_traitsIcEEC1ERKNSt7__cxx1112basic_stringIcS1_SaIcEEESt13_Ios_Openmode",
     "std::ofstream"},
    {"_ZNSt14basic_ofstreamIcSt11char_traitsIcEE4openEPKcSt13_Ios_Openmode", "std::ofstream"},
    {"_ZNSt14basic_ofstreamIcSt11char_traitsIcEE4openERKNSt7__cxx1112basic_stringIcS1_SaIcEEESt13_Ios_"
     "Openmode",
     "std::ofstream"},
    {"_ZNSt13basic_fstreamIcSt11char_traitsIcEEC1EPKcSt13_Ios_Openmode", "std::fstream"},
    {"_ZNSt13basic_fstreamIcSt11char_traitsIcEEC1ERKNSt7__cxx1112basic_stringIcS1_SaIcEEESt13_Ios_Openmode",
     "std::fstream"},
    {"_ZNSt13basic_fstreamIcSt11char_traitsIcEE4openEPKcSt13_Ios_Openmode", "std::fstream"},
}};

}  // namespace

std::string call_guard(const Report& report, Framework framework) {
  constexpr std::size_t kLineLength = 100;
  const Unit& unit = report.unit;
  std::set<std::string> known = unit.plain_symbols;
  for (const Function& function : unit.functions) known.insert(function.symbol);
  for (const Global& global : unit.globals) known.insert(global.symbol);
  for (const LinkedFile& file : unit.linked) known.insert(file.imports.begin(), file.imports.end());
  known.insert(unit.unresolved.begin(), unit.unresolved.end());

  std::vector<std::string> lines{".irp name"};
  const auto add = [&](std::string_view symbol, std::string_view name) {
    // An included unit shares its object file with the tests, and the user's own may call what they like.
    if (known.contains(std::string(symbol)) ||
        (unit.tests_see_its_declarations() &&
         report.names_in_tests.contains(std::string(name.substr(name.rfind(':') + 1)))))
      return;
    if (lines.back().size() + symbol.size() > kLineLength) lines.emplace_back();
    lines.back() += fmt::format(",{}", symbol);
  };
  for (const std::string_view symbol : kGuardedFunctions)
    add(symbol, symbol.substr(0, symbol.ends_with("64") ? symbol.size() - 2 : symbol.size()));
  const bool needs_streams =
      unit.tests_see_its_declarations() && printer_for(framework).traits().opens_streams;
  for (const auto& [symbol, name] : kGuardedCppFunctions) {
    if (unit.is_cpp && !(needs_streams && name.ends_with("stream"))) add(symbol, name);
  }
  return fmt::format(
      "\n/* These have no stubs, so a test fails if the source begins to call one. */\n"
      "__asm__(\"{}\"\n        \"\\n.weakref \\\\name, logicov_refused_\\\\name\\n.endr\");\n",
      fmt::join(lines, "\"\n        \""));
}

std::string refusing_functions(Language language) {
  std::string code;
  for (const std::string_view symbol : kGuardedFunctions)
    code += fmt::format("LOGICOV_REFUSE({0}, \"{0}\")\n", symbol);
  if (language == Language::c) return code;
  for (const auto& [symbol, name] : kGuardedCppFunctions)
    code += fmt::format("LOGICOV_REFUSE({}, \"{}\")\n", symbol, name);
  return code;
}

}  // namespace logicov::emit
