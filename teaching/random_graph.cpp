#include "teaching/random_graph.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <set>

namespace logicov::teaching {
namespace {

/// Each part goes on from the last node, and ends in a new last one.
class GraphWriter {
 public:
  using Part = std::function<void()>;

  explicit GraphWriter(Random& random) : random_(random) {}

  [[nodiscard]] unsigned last() const { return last_; }
  [[nodiscard]] const std::set<std::pair<unsigned, unsigned>>& edges() const { return edges_; }

  void maybe_step() {
    if (random_.one_in(4)) go_on_from(last_);
  }

  void branch(const Part& inside) {
    const unsigned test = last_;
    go_on_from(test);
    inside();
    const unsigned first_end = last_;
    const bool has_else = random_.one_in(2);
    if (has_else) go_on_from(test);
    go_on_from(has_else ? last_ : test);
    edges_.emplace(first_end, last_);
  }

  void loop(const Part& inside) {
    go_on_from(last_);
    const unsigned head = last_;
    go_on_from(head);
    inside();
    const unsigned end = last_;
    edges_.emplace(end, head);
    go_on_from(random_.one_in(3) ? end : head);
  }

 private:
  void go_on_from(unsigned node) { edges_.emplace(node, ++last_); }

  Random& random_;
  unsigned last_ = 1;
  std::set<std::pair<unsigned, unsigned>> edges_;
};

}  // namespace

std::string invent_graph(Random& random, unsigned level) {
  GraphWriter graph(random);
  const GraphWriter::Part plain = [&] { graph.maybe_step(); };
  const GraphWriter::Part branch = [&] { graph.branch(plain); };
  const GraphWriter::Part loop = [&] { graph.loop(level == 3 ? branch : plain); };
  const GraphWriter::Part other = level == 1 ? branch : loop;
  graph.maybe_step();
  if (const std::uint64_t order = random.below(level == 3 ? 5 : 3); order == 0) {
    graph.branch(other);
  } else if (order > 2) {
    other();
  } else {
    (order == 1 ? branch : other)();
    (order == 1 ? other : branch)();
  }
  graph.maybe_step();

  std::string text;
  for (const auto& [from, to] : graph.edges()) text += fmt::format("{} {}\n", from, to);
  std::vector<unsigned> inner;
  for (unsigned node = 2; node < graph.last(); ++node) inner.push_back(node);
  const auto some = [&](std::size_t count) {
    const std::vector<unsigned> mixed = random.shuffled(inner);
    return std::set(mixed.begin(), mixed.begin() + static_cast<std::ptrdiff_t>(count));
  };
  const std::string name = random.pick<std::string>({"total", "speed", "count", "level", "fee"});
  text += fmt::format("def {} 1 {}\n", name, fmt::join(some(level < 3 ? 1 : 2), " "));
  return text + fmt::format("use {} {} {}\n", name, fmt::join(some(2), " "), graph.last());
}

}  // namespace logicov::teaching
