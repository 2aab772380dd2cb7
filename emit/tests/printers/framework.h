// The test frameworks that suites can be written for.
//
// To add one, write its `Printer` in a new file beside gtest.cpp, and name it in `Framework` and in
// framework.cpp.
#pragma once

#include <map>
#include <string>

namespace logicov::emit {

/// Shards store these as numbers, so a new one goes last.
enum class Framework { gtest, catch2, plain_c, unity };

/// Of the tests, which need not be that of their unit.
enum class Language { cpp, c };
Language language_of(Framework framework);

class Printer;
const Printer& printer_for(Framework framework);

/// The name that `--framework` takes and that an output folder records.
std::string name_of(Framework framework);

/// All frameworks, by those names.
std::map<std::string, Framework> frameworks();

}  // namespace logicov::emit
