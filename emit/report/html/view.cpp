#include "emit/report/html/view.h"

#include <fmt/format.h>

#include "emit/report/html/elements.h"

namespace logicov::emit::html {

std::string anchor(const stored::Unit& unit, char part, std::size_t number) {
  return fmt::format("u{}{}{}", unit.index, part, number);
}

std::string View::address_of(const stored::Unit& unit, std::uint32_t line) const {
  if (kind != Kind::index) return '#' + anchor(unit, 'l', line);
  return page_names[unit.index] + (line == 0 ? "" : '#' + anchor(unit, 'l', line));
}

std::string View::link_to(const stored::Unit& unit, std::uint32_t line) const {
  return link(address_of(unit, line),
              markup_text(has_several() || line == 0 ? stored::place_text(unit.name, line)
                                                     : fmt::format("line {}", line)));
}

}  // namespace logicov::emit::html
