// Which names of an expression stand for numbers. The others are Boolean.
#pragma once

#include <set>
#include <span>
#include <string>

#include "logic/expression/syntax.h"
#include "model/declared.h"

namespace logicov::logic {

/// A name that is not declared is a number if it is used as one anywhere: in arithmetic, in an ordering,
/// in `&`, `|` or `^` with a number, or in `==` or `!=` with anything that is not plainly Boolean. It is a
/// real number if it is compared or computed with one, such as `0.5`, and is no operand of what only takes
/// integers.
class NumberNames {
 public:
  NumberNames(const Declarations& declared, std::span<const Syntax* const> expressions);

  [[nodiscard]] bool contains(const std::string& name) const { return numbers_.contains(name); }
  [[nodiscard]] bool is_real(const std::string& name) const { return reals_.contains(name); }
  [[nodiscard]] bool is_boolean(const Syntax& syntax) const;

 private:
  /// A name that nothing has made a number so far is only presumed to be Boolean.
  enum class Sort { number, presumed, boolean };

  Sort visit(const Syntax& syntax);
  void make_number(const Syntax& syntax);

  bool find_reals(const Syntax& syntax);
  void find_integers(const Syntax& syntax);

  const Declarations& declared_;
  std::set<std::string> numbers_;
  std::set<std::string> integers_;
  std::set<std::string> reals_;
};

}  // namespace logicov::logic
