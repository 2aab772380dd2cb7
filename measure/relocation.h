// Moves the paths of traces from the checkout in which they were made to the one that is at hand.
#pragma once

#include "measure/trace.h"

namespace logicov::measure {

/// Units keep their paths if the current folder belongs to the tree that they were built from. Otherwise each
/// gets the longest end of its path that exists here. Their checksums tell whether that is the same file.
void relocate(Traces& traces);

}  // namespace logicov::measure
