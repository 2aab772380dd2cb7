#include "measure/drawing.h"

#include <llvm/Support/Program.h>

#include "measure/build_folder.h"
#include "model/error.h"

namespace logicov::measure {

std::string svg_of(const std::string& dot) {
  constexpr unsigned kDrawingSeconds = 120;
  const auto program = llvm::sys::findProgramByName("dot");
  if (!program) throw InputError("drawing a graph needs Graphviz's `dot` (in Debian, graphviz)");
  const BuildFolder build_folder;
  build_folder.write("graph.dot", dot);
  const BuildFolder::Outcome outcome = build_folder.run(
      {*program, "-Tsvg", "-o", build_folder / "graph.svg", build_folder / "graph.dot"}, kDrawingSeconds);
  if (!outcome.succeeded()) throw InputError("Graphviz cannot draw the graph: " + outcome.output);
  return build_folder.read("graph.svg");
}

}  // namespace logicov::measure
