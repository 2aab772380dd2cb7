// Writes one adapter: first its arguments, one by one, and then the call that they go into.
//
//   Draft draft(workbench, "Lock::dial");
//   const auto lock = draft.take(reference_to_lock, "lock");
//   const auto digit = draft.take(int_type, "digit");
//   draft.finish(*lock + ".dial(" + *digit + ")", void_type);
#pragma once

#include <deque>
#include <set>

#include "frontend/cpp/forms.h"

namespace logicov::frontend {

/// What the adapters of one unit share.
struct Workbench {
  clang::ASTContext& context;
  Harness& harness;
  RealFunctions real;
  Forms forms{context, harness};
  Forms literals{forms, real};
  std::vector<std::string> exceptions;  ///< Expressions for those that the unit catches.
  std::deque<clang::QualType>
      wanted_classes;  ///< Adapters take or give these, so they need some of their own.
  std::map<std::string, std::size_t> destroyers;
  std::set<std::string> written;
  std::map<std::pair<std::string, std::string>, std::string>
      fakes;  ///< By their types and their parameters' names.
};

/// Whether the type says nothing of its objects, so that a pointer to it may be a mere handle.
bool may_be_handle(clang::QualType type);

class Draft {
 public:
  Draft(Workbench& bench, std::string name) : bench_(bench), call_{.name = std::move(name)} {
    call_.adapter.is_const = true;
  }

  Harness::Call& call() { return call_; }

  /// Arguments that are passed by reference from now on live as long as the test.
  void keep_arguments() { keeps_arguments_ = true; }

  /// From now on, a class is written as one call of a constructor where it can be.
  void prefer_literals() { forms_ = &bench_.literals; }

  /// Whether, from now on, another function might be chosen for an argument that is not const.
  void set_rivals(bool has_rivals) { has_rivals_ = has_rivals; }

  /// How the call writes a new argument for a parameter of this type, if a test can build one.
  std::optional<std::string> take(clang::QualType type, const std::string& name);

  /// The same for an object of a class that only calls can make.
  std::string take_object(const std::string& type, const std::string& name, bool is_reference = true,
                          bool takes_const = false);

  /// A variable that holds a form, which the call may refer to more than once.
  std::string take_variable(FormId form, const std::string& name, bool may_change) {
    return take_form(form, name, true, may_change);
  }

  void finish(const std::string& pattern, clang::QualType result);

  /// The call gives an object of `type`, which the test then owns, or else a reference to one.
  void finish_with_object(const std::string& pattern, const std::string& type, bool is_owned);

 private:
  std::string add(const std::string& name, Adapter::Argument argument, const std::string& type);
  std::string take_plain(clang::QualType type, const std::string& name, bool is_reference);
  std::string take_form(FormId form, const std::string& name, bool is_named, bool may_change);
  std::optional<std::string> take_function(clang::QualType signature, const std::string& name);
  std::size_t destroyer_of(const std::string& type);
  void write(const std::string& pattern, const std::string& result, const std::string& statement);

  Workbench& bench_;
  Forms* forms_ = &bench_.forms;
  Harness::Call call_;
  std::vector<std::string> types_;     ///< Of the adapter's parameters.
  std::vector<std::size_t> borrowed_;  ///< The forms that are passed by reference.

  bool keeps_arguments_ = false;
  bool has_rivals_ = false;
};

}  // namespace logicov::frontend
