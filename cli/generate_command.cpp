#include "cli/generate_command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/generation.h"

namespace logicov {

Command add_generate_command(CLI::App& app) {
  constexpr unsigned kMaxThreads = 256;
  const auto request = std::make_shared<GenerateRequest>();
  CLI::App* command =
      app.add_subcommand("generate", "Write a GoogleTest suite and a report for C and C++ files");
  command->add_option("files", request->files, "The source files")->required()->type_name("FILE");
  command->add_option("-o", request->folder, "Where the tests and report.json go")
      ->required()
      ->type_name("DIR");
  request->analysis.add_to(*command);
  command->add_option("-j", request->threads, "How many files to work on at once (default: 1)")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxThreads).description(""));
  command->add_option("--proofs", request->proofs, "Write each proof of infeasibility here, in SMT-LIB")
      ->type_name("DIR");
  const std::map<std::string, Framework> frameworks{{"gtest", Framework::gtest},
                                                    {"catch2", Framework::catch2}};
  command->add_option("--framework", request->style.framework, "gtest (the default) or catch2")
      ->type_name("NAME")
      ->transform(CLI::CheckedTransformer(frameworks, CLI::ignore_case).description(""));
  command->add_flag("--skeleton", request->style.is_skeleton, "Leave the expected values for you to fill in");
  command->add_flag("--verify", request->verifies,
                    "Build and run the tests under sanitizers, and check every claim");
  command->add_flag("--force", request->may_overwrite, "Overwrite files that you wrote or edited");
  command->add_flag("--verbose", request->lists_all, "List everything that is not covered");
  return {command, [request] { return generate(*request); }, &request->analysis.flags};
}

}  // namespace logicov
