#include "measure/drawing.h"

#include <llvm/Support/Program.h>

#include "measure/workshop.h"
#include "model/error.h"

namespace logicov {

std::string svg_of(const std::string& dot) {
  constexpr unsigned kDrawingSeconds = 120;
  const auto program = llvm::sys::findProgramByName("dot");
  if (!program) throw InputError("drawing a graph needs Graphviz's `dot` (in Debian, graphviz)");
  const Workshop workshop;
  workshop.write("graph.dot", dot);
  const Workshop::Outcome outcome = workshop.run(
      {*program, "-Tsvg", "-o", workshop / "graph.svg", workshop / "graph.dot"}, kDrawingSeconds);
  if (!outcome.succeeded()) throw InputError("Graphviz cannot draw the graph: " + outcome.output);
  return workshop.read("graph.svg");
}

}  // namespace logicov
