#include "frontend/flags.h"

#include <ranges>

#include <fmt/format.h>
#include <llvm/Support/Regex.h>

#include "frontend/target.h"
#include "model/error.h"

namespace logicov {
namespace {

using Flags = std::vector<std::string>;

/// These take a value, in the same word or in the next.
constexpr std::array kValueFlags{"-D",         "-U",       "-I",       "-isystem", "-iquote",
                                 "-idirafter", "-include", "-imacros", "-target"};
constexpr std::array kLanguageFlags{"-std=",
                                    "-ansi",
                                    "-nostdinc",
                                    "-pthread",
                                    "-fsigned-char",
                                    "-funsigned-char",
                                    "-fshort-enums",
                                    "-fshort-wchar",
                                    "-fpack-struct",
                                    "-fwrapv",
                                    "-fms-extensions",
                                    "-fgnu89-inline",
                                    "-ffreestanding",
                                    "-xc++",
                                    "-fno-strict-",
                                    "-m32",
                                    "--target=",
                                    "-fno-short-enums",
                                    "-fno-signed-char",
                                    "-fno-unsigned-char",
                                    "-fchar8_t",
                                    "-fno-char8_t",
                                    "-mx32",
                                    "-mbig-endian"};
/// Flags for warnings, optimisation, debugging, linking and the build itself, which nobody would miss.
constexpr const char* kIdleFlags =
    "^-([cgOWMlLo].*|w|s|x.*|pipe|pedantic.*|static.*|shared|nostdlib|nostartfiles|m64|mtune=.*|-coverage|-?"
    "specs=.*|Xclang|"
    "f(no-)?(PI[CE]|pi[ce]|common|lto.*|builtin.*|inline.*|strict-aliasing|visibility.*|diagnostics.*|color.*"
    "|message-length=.*|"
    "(function|data)-sections|stack-.*|omit-frame-pointer|cf-protection.*|.*-prefix-map=.*|sanitize.*|"
    "profile.*|.*unwind-tables|plt|"
    "exceptions|rtti|threadsafe-statics|use-cxa-atexit|pch.*))$";

std::string dropped_note(const Flags& flags, std::string_view why) {
  return fmt::format("dropped {}, {}", fmt::join(flags, " "), why);
}

/// The start of a name such as `arm-none-eabi-gcc-12`.
std::string machine_of(const Flags& words) {
  const llvm::Regex name("^(.+)-(gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+)(-[0-9.]+)?(\\.exe)?$");
  for (const std::string& word : words | std::views::take(2)) {
    llvm::SmallVector<llvm::StringRef> parts;
    const std::string program = std::filesystem::path(word).filename().string();
    if (name.match(program, &parts) && !word.starts_with('-')) return parts[1].str();
  }
  return "";
}

bool chooses_target(const std::string& flag) {
  return flag.starts_with("--target=") || flag == "-target" || flag == "-m32" || flag == "-mx32";
}

/// Those of `flags` that Clang takes after `first`, and the others.
std::pair<Flags, Flags> sift(const Flags& first, const Flags& flags) {
  const auto works = [&](Flags words) {
    words.insert(words.begin(), first.begin(), first.end());
    return describe_machine(words).has_value();
  };
  if (flags.empty() || works(flags)) return {flags, {}};
  std::pair<Flags, Flags> parts;
  for (const std::string& flag : flags) (works({flag}) ? parts.first : parts.second).push_back(flag);
  return parts;
}

}  // namespace

Flags meaningful_flags(const Flags& words) {
  Flags flags;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const auto starts = [&](const char* prefix) { return words[index].starts_with(prefix); };
    if (words[index] == "-include-pch") continue;
    if (!std::ranges::any_of(kValueFlags, starts) && !std::ranges::any_of(kLanguageFlags, starts)) continue;
    flags.push_back(words[index]);
    if (std::ranges::count(kValueFlags, words[index]) != 0 && index + 1 < words.size())
      flags.push_back(words[++index]);
  }
  return flags;
}

void take_command(const Flags& words, Source& source) {
  Flags kept = words;
  std::erase(kept, "-Xclang");
  source.flags = meaningful_flags(kept);
  const std::string machine = machine_of(words);
  if (!machine.empty() && !is_this_machine(machine)) {
    if (describe_machine({"--target=" + machine})) {
      source.flags.insert(source.flags.begin(), "--target=" + machine);
      // On bare Arm, GCC differs from Clang in this.
      if (machine.starts_with("arm-none-eabi") && std::ranges::count(words, "-fno-short-enums") == 0)
        source.flags.emplace_back("-fshort-enums");
    } else {
      source.notes.push_back(
          fmt::format("Clang does not know the target `{}`, so types have this machine's sizes; name one "
                      "like it with `-- --target=TRIPLE`",
                      machine));
    }
  }
  const bool is_cross = std::ranges::any_of(source.flags, chooses_target);
  const llvm::Regex idle(kIdleFlags);
  Flags dropped;
  for (const std::string& word : words) {
    if (!word.starts_with('-') || idle.match(word) || std::ranges::count(source.flags, word) != 0) continue;
    (is_cross && word.starts_with("-m") ? source.flags : dropped).push_back(word);
  }
  if (!dropped.empty())
    source.notes.push_back(dropped_note(dropped, "which the analysis and the tests do without"));
}

void settle_flags(Source& source) {
  Flags target;
  Flags doubtful;
  for (auto flag = source.flags.begin(); flag != source.flags.end(); ++flag) {
    if (*flag == "-target" && flag + 1 != source.flags.end()) {
      flag = source.flags.erase(flag);
      flag->insert(0, "--target=");
    }
    const bool is_value = flag != source.flags.begin() && (flag[-1] == "-Xclang" || flag[-1] == "-mllvm");
    if (chooses_target(*flag)) {
      target.push_back(*flag);
    } else if (!is_value && *flag != "-mllvm" &&
               (flag->starts_with("-m") || flag->starts_with("-f") || flag->find("specs=") < 3)) {
      doubtful.push_back(*flag);
    }
  }
  if (!target.empty() && !describe_machine(target))
    throw InputError(fmt::format("{}: Clang does not know the target of {}", source.file.string(),
                                 fmt::join(target, " ")));
  const auto [known, unknown] = sift(target, doubtful);
  for (const std::string& flag : unknown) std::erase(source.flags, flag);
  if (!unknown.empty()) source.notes.push_back(dropped_note(unknown, "which Clang does not take"));
  if (target.empty()) return;

  Flags words = target;
  words.insert(words.end(), known.begin(), known.end());
  const MachineKind machine = describe_machine(words).value();
  if (is_this_machine(machine.triple)) {
    std::erase_if(source.flags, chooses_target);
    return;
  }
  if (machine.is_big_endian)
    throw InputError(
        fmt::format("{}: the target, {}, is big-endian, and only little-endian ones are supported",
                    source.file.string(), machine.triple));
  std::ranges::copy_if(known, std::back_inserter(target),
                       [](const std::string& flag) { return flag.starts_with("-m"); });
  for (const std::string& flag : target) std::erase(source.flags, flag);
  if (!machine.has_signed_char) source.flags.emplace_back("-funsigned-char");
  source.target = std::move(target);
}

}  // namespace logicov
