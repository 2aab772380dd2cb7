#define CATCH_CONFIG_RUNNER
#include "catch.h"

// NOLINTNEXTLINE(bugprone-exception-escape): to end the process is the right way to fail here.
int main(int argc, char** argv) {
  return Catch::Session().run(argc, argv);
}
