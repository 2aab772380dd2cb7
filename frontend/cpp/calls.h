// Writes the adapter for a call of one function.
#pragma once

#include "frontend/cpp/draft.h"

namespace clang {
class CXXConstructorDecl;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

/// What a constructor's arguments go into.
struct Construction {
  std::string type;   ///< Of the object that results.
  std::string maker;  ///< A function that takes the arguments, if the type's own constructor does not.
  std::string mock;
  bool has_public_fields = false;
  bool is_static = false;  ///< The class is in an unnamed namespace.
};

/// Where no test can make the call, the harness gets the reason. `object` is the class that a method is
/// called on.
void add_call(Workbench& bench, const clang::FunctionDecl& function, clang::QualType object = {});

/// Without a `constructor`, the object is value-initialised.
void add_construction(Workbench& bench, const clang::CXXConstructorDecl* constructor,
                      const Construction& construction);

/// "BikeLock" gives "bike_lock".
std::string variable_for(clang::QualType type);

}  // namespace logicov::frontend
