// How tests name a unit's functions, globals and types. A unit that the tests include keeps its names. One
// that they link is declared again in C++, which has more keywords and fewer name spaces than C, so some
// names get a suffix.
#pragma once

#include <map>
#include <set>
#include <string>

#include "emit/tests/printers/framework.h"
#include "model/unit.h"

namespace logicov::emit {

/// `name`, with an underscore after it if C++ or its library has taken it.
std::string identifier(const std::string& name);

/// Hands out names that differ from each other.
class NamePool {
 public:
  /// `wanted`, or that with `separator` and a number after it.
  std::string take(const std::string& wanted, std::string_view separator = "");
  [[nodiscard]] bool has(const std::string& name) const { return taken_.contains(name); }

 private:
  std::set<std::string> taken_;
};

class Names {
 public:
  explicit Names(const Unit& unit, Language language = Language::cpp);

  [[nodiscard]] bool is_for_c() const { return language_ == Language::c; }
  [[nodiscard]] const char* null() const { return is_for_c() ? "NULL" : "nullptr"; }
  /// `kind` is the keyword for C++.
  [[nodiscard]] std::string cast(std::string_view kind, const std::string& type,
                                 const std::string& value) const;
  /// A function or a constant of logicov.h.
  [[nodiscard]] std::string support(const std::string& name) const {
    return (is_for_c() ? "logicov_" : "logicov::") + name;
  }
  /// What follows `struct` or `union`.
  [[nodiscard]] std::string tag(TypeId type) const { return (is_for_c() ? "unit_" : "") + types_[type]; }

  [[nodiscard]] const Unit& unit() const { return unit_; }
  /// All the names below, which a local variable must avoid.
  [[nodiscard]] const NamePool& pool() const { return pool_; }

  const std::string& operator[](FunctionId function) const { return functions_[function]; }
  const std::string& operator[](GlobalId global) const { return globals_[global]; }
  /// Empty for a type that has no name of its own.
  const std::string& operator[](TypeId type) const { return types_[type]; }
  [[nodiscard]] const std::string& enumerator(TypeId type, std::size_t index) const {
    return enumerators_[type][index];
  }

  [[nodiscard]] std::string field(const std::string& name) const {
    return unit_.tests_see_its_declarations() ? name : identifier(name);
  }

  /// `inner` declared as `type`. A `tagged` declaration says `struct` and `enum`, so that no field or
  /// parameter can hide the type.
  [[nodiscard]] std::string declare(TypeId type, const std::string& inner = "", bool tagged = false) const;
  /// A number, by its name if it has one.
  [[nodiscard]] std::string literal(TypeId type, unsigned width, Word bits) const;

 private:
  void keep_real_names();
  void reserve_words(std::string_view code);
  [[nodiscard]] std::string declare(TypeId type, const std::string& inner, bool tagged, bool is_const) const;

  const Unit& unit_;
  Language language_;
  NamePool pool_;
  Table<FunctionId, std::string> functions_;
  Table<GlobalId, std::string> globals_;
  Table<TypeId, std::string> types_;
  Table<TypeId, std::vector<std::string>> enumerators_;
};

}  // namespace logicov::emit
