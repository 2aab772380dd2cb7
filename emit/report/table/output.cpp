#include "emit/report/table/output.h"

#include <stdexcept>

namespace logicov::emit {
namespace {

template <class Subject>
std::string print(const Subject& subject, TableFormat format) {
  switch (format) {
    case TableFormat::text: return document::as_text(layout_of(subject));
    case TableFormat::markdown: return document::as_markdown(layout_of(subject));
    case TableFormat::csv: return document::as_csv(layout_of(subject));
    case TableFormat::latex: return document::as_latex(layout_of(subject));
    case TableFormat::json: return json_of(subject);
  }
  throw std::logic_error("unknown format");
}

}  // namespace

std::string print_table(const TruthTable& table, TableFormat format) {
  return print(table, format);
}

std::string print_criteria(std::span<const logic::Criterion> criteria, TableFormat format) {
  return print(criteria, format);
}

}  // namespace logicov::emit
