// What the models of the streams share.
#pragma once

#include <iosfwd>

#include "model.h"

/// The library catches what a user's buffer throws, and the models do not.
template <class Action>
auto unless_it_throws(Action action) {
  __logicov_inexact();
  try {
    return action();
  } catch (...) {
    __logicov_unsupported();
  }
}

/// The buffer of `std::cout`, `std::cerr` and `std::clog`. No test sees what it gets.
extern "C" std::streambuf* __logicov_console_buffer();
