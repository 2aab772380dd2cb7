#include "teaching/subject.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

#include "logic/meeting.h"
#include "model/error.h"

namespace logicov::teaching {
namespace {

std::string value_text(const Type& type, std::int64_t value) {
  return type.kind == TypeKind::boolean ? fmt::to_string(value != 0) : fmt::to_string(value);
}

/// Values around each number that the source compares with `name`.
std::vector<std::int64_t> values_near(const std::string& source, const std::string& name) {
  const std::regex comparison("\\b" + std::regex_replace(name, std::regex("\\W"), ".") +
                              R"(\s{0,9}(?:[<>]=?|[=!]=)\s{0,9}(-?\d{1,9}))");
  std::vector<std::int64_t> values;
  for (std::sregex_iterator match(source.begin(), source.end(), comparison), end; match != end; ++match) {
    const std::int64_t limit = std::stoll((*match)[1]);
    values.insert(values.end(),
                  {limit - 1, limit, limit + 1, limit / 2, limit + limit / 2 + 2, 2 * limit + 4});
  }
  return values.empty() ? std::vector<std::int64_t>{0, 1, 2, 3, 5, 8, 10, 12, 20, 30} : values;
}

}  // namespace

bool is_askable(const Unit& unit, const Function& function) {
  const auto is_integer = [&](TypeId id) {
    const Type& type = unit.types[id];
    return type.is_number() && type.kind != TypeKind::floating && type.width <= 64;
  };
  return function.is_subject && !function.parameters.empty() && function.parameters.size() <= 6 &&
         is_integer(unit.types[function.type].target) &&
         std::ranges::all_of(function.parameters, is_integer, &Parameter::type);
}

Subject::Subject(const Engines& engines, Excerpt excerpt, const std::vector<std::string>& criteria)
    : excerpt_(std::move(excerpt)), specimen_(engines.compile(excerpt_.source, criteria)) {
  const auto found = std::ranges::find(unit().functions, excerpt_.function, &Function::name);
  if (found == unit().functions.end() || !is_askable(unit(), *found))
    throw InputError(fmt::format("the code has no function `{}` of integers", excerpt_.function));
  id_ = static_cast<FunctionId>(found - unit().functions.begin());
}

std::vector<std::size_t> Subject::requirements(std::string_view criterion, bool only_own) const {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < specimen_->requirements().size(); ++index) {
    if (requirement(index).criterion == criterion && (!only_own || requirement(index).function == id_))
      found.push_back(index);
  }
  return found;
}

std::size_t Subject::requirement_called(const std::string& id) const {
  const auto found = std::ranges::find(specimen_->requirements(), id, &Requirement::id);
  if (found == specimen_->requirements().end())
    throw InputError(fmt::format("the code has no requirement {}", id));
  return found - specimen_->requirements().begin();
}

std::vector<std::size_t> Subject::unmet(const Calls& calls, std::vector<std::size_t> wanted) const {
  std::map<ProbeId, std::vector<Row>> rows;
  for (const Arguments& arguments : calls) {
    const Specimen::Outcome outcome = run(arguments);
    if (!outcome.result) continue;
    for (const Event& event : outcome.events) rows[event.probe].push_back(event.row);
  }
  std::erase_if(wanted, [&](std::size_t index) {
    return logic::is_met(requirement(index), rows[requirement(index).probe]);
  });
  return wanted;
}

Calls Subject::samples(Random& random, std::size_t count) const {
  std::vector<std::vector<std::int64_t>> pools;
  for (const Parameter& parameter : function().parameters) {
    std::vector<std::int64_t> pool = values_near(excerpt_.source, parameter.name);
    std::erase_if(pool, [&](std::int64_t value) { return !accepts(pools.size(), value); });
    pools.push_back(pool.empty() ? std::vector<std::int64_t>{0, 1} : pool);
  }
  Calls calls;
  for (std::size_t attempt = 0; attempt < 4 * count && calls.size() < count; ++attempt) {
    Arguments arguments;
    for (const std::vector<std::int64_t>& pool : pools) arguments.push_back(random.pick(pool));
    if (std::ranges::count(calls, arguments) == 0 && run(arguments).result)
      calls.push_back(std::move(arguments));
  }
  return calls;
}

bool Subject::accepts(std::size_t parameter, std::int64_t value) const {
  const Type& type = type_of(parameter);
  const unsigned width = type.kind == TypeKind::boolean ? 1 : type.width;
  return type.is_signed ? to_signed(static_cast<Word>(value), width) == value
                        : static_cast<Word>(value) <= mask_of(width);
}

std::string Subject::tuple_text(const Arguments& arguments) const {
  std::vector<std::string> values;
  for (const std::int64_t value : arguments) values.push_back(value_text(type_of(values.size()), value));
  return fmt::format("({})", fmt::join(values, ", "));
}

std::string Subject::result_text(const Specimen::Outcome& outcome) const {
  return outcome.result ? value_text(unit().types[unit().result_of(id_)], *outcome.result) : outcome.fault;
}

}  // namespace logicov::teaching
