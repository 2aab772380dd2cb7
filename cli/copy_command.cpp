#include "cli/copy_command.h"

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/options.h"
#include "project/copying.h"
#include "project/work.h"

namespace logicov::cli {

Command add_copy_command(CLI::App& app) {
  const auto request = std::make_shared<project::CopyRequest>();
  CLI::App* command = app.add_subcommand(
      "copy",
      "Write the copy of a source in which a test plays the hardware; a generated suite's build runs this");
  command->add_option("file", request->file, "A source file")->required()->type_name("FILE");
  command->add_option("-o,--output", request->output, "The file to write")->required()->type_name("FILE");
  command->add_option("--header", request->header, "The header that is tested through the source")
      ->type_name("FILE");
  add_repeatable(*command, "--compiler", request->compiler, "WORD",
                 "The cross-compiler to take headers and macros from, and then each of its flags");
  add_repeatable(*command, "--stub", request->stubbed, "PATTERN",
                 "Call stubs in place of the functions that match");

  command->add_flag("--as-gcc", request->reads_as_gcc, "Take the code that the source has for GCC");
  command->add_flag("--for-target", request->is_for_target,
                    "The target's compiler will compile it, and not this machine's");
  command->add_flag("--renew-statics", request->renews_statics,
                    "Give static locals their initial values again in each test");
  command->footer("Compiler flags go last, after --.");

  const auto run = [request] {
    project::run_jobs(1, 1, [&](std::size_t /*index*/) { project::write_derived_copy(*request); });
    return project::ExitStatus::done;
  };
  return {command, run, &request->flags};
}

}  // namespace logicov::cli
