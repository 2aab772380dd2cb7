#include "frontend/driver/library_headers.h"

#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>
#include <filesystem>

#include "frontend/driver/system_paths.h"

namespace logicov::frontend {
namespace {

constexpr llvm::StringLiteral kAdaptedFolder = "/logicov/";
constexpr const char* kForEveryLibrary = "/logicov/library";
constexpr const char* kForHostLibrary = "/logicov/host";

constexpr std::array kStandardHeaders{
    "alloca.h", "assert.h",   "complex.h", "ctype.h",    "errno.h",       "fcntl.h",     "fenv.h",
    "float.h",  "inttypes.h", "iso646.h",  "limits.h",   "locale.h",      "math.h",      "pthread.h",
    "setjmp.h", "signal.h",   "stat.h",    "stdalign.h", "stdarg.h",      "stdatomic.h", "stdbool.h",
    "stddef.h", "stdint.h",   "stdio.h",   "stdlib.h",   "stdnoreturn.h", "string.h",    "strings.h",
    "time.h",   "types.h",    "unistd.h",  "wchar.h",    "wctype.h"};

std::string without_macros(std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) text += fmt::format("#undef {}\n", name);
  return text;
}

/// avr-libc reads constants in flash by assembly, whose result would be the test's to choose. A test's copy
/// has such constants in ordinary memory.
std::string program_memory_header() {
  std::string text = "#include_next <avr/pgmspace.h>\n#include <string.h>\n";
  for (const auto& [name, type] : {std::pair{"byte", "uint8_t"},
                                   {"word", "uint16_t"},
                                   {"dword", "uint32_t"},
                                   {"float", "float"},
                                   {"ptr", "void*"}})
    text +=
        fmt::format("#undef pgm_read_{0}_near\n#define pgm_read_{0}_near(address) (*({1} const*)(address))\n",
                    name, type);
  for (const char* name :
       {"memchr", "memcmp", "memcpy", "strcat", "strchr", "strcmp", "strcpy", "strcasecmp", "strlen",
        "strncat", "strncmp", "strncpy", "strncasecmp", "strnlen", "strrchr", "strstr"})
    text += fmt::format("#undef {0}_P\n#define {0}_P {0}\n", name);
  return text;
}

/// Each of these macros reads data that is private to one library. The functions behind them are standard.
std::vector<std::pair<const char*, std::string>> headers_for_every_library() {
  const std::string start = "#if !defined __GLIBC__\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
  const std::string end = "#ifdef __cplusplus\n}\n#endif\n#endif\n";
  return {{"avr/pgmspace.h", program_memory_header()},
          {"ctype.h", "#include_next <ctype.h>\n" +
                          without_macros({"isalnum", "isalpha", "isblank", "iscntrl", "isdigit", "isgraph",
                                          "islower", "isprint", "ispunct", "isspace", "isupper", "isxdigit",
                                          "tolower", "toupper"})},
          {"errno.h",
           "#include_next <errno.h>\n" + start +
               "#undef errno\nint* __errno_location(void);\n#define errno (*__errno_location())\n" + end},
          {"stdio.h", "#include_next <stdio.h>\n" + start +
                          without_macros({"stdin", "stdout", "stderr", "getc", "putc", "getchar", "putchar",
                                          "feof", "ferror", "clearerr"}) +
                          "#ifndef __PICOLIBC__\nextern FILE *stdin, *stdout, *stderr;\n#endif\n" + end}};
}

/// The host's integer types of fixed width and its byte order are those of x86-64, so Clang's take their
/// place.
std::vector<std::pair<const char*, std::string>> headers_for_host_library(const std::string& resources) {
  std::string integers = fmt::format(
      "#pragma push_macro(\"__STDC_HOSTED__\")\n#undef __STDC_HOSTED__\n#define __STDC_HOSTED__ 0\n"
      "#include \"{}/include/stdint.h\"\n#pragma pop_macro(\"__STDC_HOSTED__\")\n",
      resources);
  // glibc has types of these names.
  for (const int width : {8, 16, 32, 64})
    integers += fmt::format("#undef __int_least{0}_t\n#undef __uint_least{0}_t\n", width);
  return {{"stdint.h", integers},
          {"bits/stdint-intn.h", "#include <stdint.h>\n"},
          {"bits/stdint-uintn.h", "#include <stdint.h>\n"},
          {"bits/endianness.h", "#define __BYTE_ORDER __BYTE_ORDER__\n"},
          {"gnu/stubs-32.h", ""},
          {"gnu/stubs-x32.h", ""}};
}

}  // namespace

std::vector<std::string> library_flags(const Target& target, bool is_for_own_library) {
  std::vector<std::string> flags;
  if (target.uses_host_library) flags = {"-isystem", kForHostLibrary};
  if (!is_for_own_library &&
      (target.uses_host_library || llvm::is_contained(target.toolchain.flags, "-isystem")))
    flags.insert(flags.end(), {"-isystem", kForEveryLibrary});
  return flags;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> with_adapted_headers(const std::string& resources) {
  const auto headers = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto add = [&](const char* folder, const auto& files) {
    for (const auto& [name, text] : files)
      headers->addFile(fmt::format("{}/{}", folder, name), 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  };
  add(kForEveryLibrary, headers_for_every_library());
  add(kForHostLibrary, headers_for_host_library(resources));
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  files->pushOverlay(headers);
  return files;
}

bool is_in_host_library(const clang::SourceManager& sources, clang::SourceLocation place) {
  const clang::FileEntry* file = sources.getFileEntryForID(sources.getFileID(sources.getSpellingLoc(place)));
  if (file == nullptr) return false;
  const std::string path = as_system_path(file->tryGetRealPathName());
  return path.starts_with("/usr/include/") && !path.starts_with("/usr/include/clang/") &&
         path.find("/c++/") == std::string::npos;
}

bool has_host_counterpart(const Target& target, llvm::StringRef path) {
  if (path.starts_with(kAdaptedFolder)) return !path.contains("/avr/");
  const bool is_standard =
      path.contains("/c++/") || llvm::is_contained(kStandardHeaders, llvm::sys::path::filename(path));
  if (!target.uses_host_library) {
    return is_standard && llvm::any_of(target.toolchain.flags, [&](const std::string& folder) {
             return folder.starts_with('/') && path.starts_with(folder + '/');
           });
  }
  const std::string installed = as_system_path(std::filesystem::path(path.str()).lexically_normal().string());
  const bool is_clangs = installed.find("/clang/") != std::string::npos;
  return installed.starts_with("/usr/") && (target.is_host() || is_standard || !is_clangs);
}

bool is_in_standard_header(const Target& target, const clang::SourceManager& sources,
                           clang::SourceLocation place) {
  for (place = sources.getExpansionLoc(place); place.isValid() && sources.isInSystemHeader(place);
       place = sources.getExpansionLoc(sources.getIncludeLoc(sources.getFileID(place)))) {
    if (has_host_counterpart(target, sources.getFilename(place))) return true;
  }
  return false;
}

}  // namespace logicov::frontend
