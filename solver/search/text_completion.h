// Lets a parser say what may come next in its input. A text is cut off and given a letter that it has nowhere
// else. Whatever the run compares that letter with is a way to go on. This spells out keywords and
// punctuation one letter at a time, also where no new edge rewards a right letter.
#pragma once

#include "solver/search/corpus.h"

namespace logicov::solver {

/// Offers the corpus continuations of one of the texts of `parent`, if it has any.
void complete_text(Corpus& corpus, const Entry& parent);

}  // namespace logicov::solver
