#include "emit/tests/printers/framework.h"

#include <array>

#include "emit/tests/printers/printer.h"

namespace logicov::emit {

const Printer& gtest_printer();
const Printer& catch2_printer();
const Printer& plain_c_printer();
const Printer& unity_printer();

namespace {

/// In the order of `Framework`.
constexpr std::array kPrinters{&gtest_printer, &catch2_printer, &plain_c_printer, &unity_printer};

}  // namespace

const Printer& printer_for(Framework framework) {
  return kPrinters.at(static_cast<std::size_t>(framework))();
}

Language language_of(Framework framework) {
  return printer_for(framework).traits().language;
}

std::string name_of(Framework framework) {
  return printer_for(framework).traits().name;
}

std::map<std::string, Framework> frameworks() {
  std::map<std::string, Framework> all;
  for (std::size_t index = 0; index < kPrinters.size(); ++index) {
    const auto framework = static_cast<Framework>(index);
    all[name_of(framework)] = framework;
  }
  return all;
}

}  // namespace logicov::emit
