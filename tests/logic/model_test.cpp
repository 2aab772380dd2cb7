#include <algorithm>
#include <numeric>

#include "catch.h"
#include "model/block_size.h"
#include "model/paths.h"
#include "model/random.h"

namespace logicov {
namespace {

TEST_CASE("a path lies in a folder by its parts, not by its letters") {
  CHECK(is_within("/a/b", "/a/b"));
  CHECK(is_within("/a/b/", "/a/b"));
  CHECK(is_within("/a/b/", "/a/b/c.h"));
  CHECK(is_within("/", "/a"));
  CHECK(is_within("/a/b", "/a/x/../b/c.h"));
  CHECK_FALSE(is_within("/a/b", "/a/bc"));
  CHECK_FALSE(is_within("/a/b", "/a/b/../c.h"));
  CHECK_FALSE(is_within("/a/b", "/a"));
}

TEST_CASE("an allocator's block fits the arguments of the standard allocators") {
  using Sizes = std::vector<std::size_t>;
  CHECK(block_size(Sizes{24}, std::size_t{0}) == 24);
  CHECK(block_size(Sizes{3, 8}, std::size_t{0}) == 24);
  CHECK(block_size(Sizes{3, 8}, std::size_t{0x1000}) == 8);
  CHECK(block_alignment({64, 128}) == 64);
  CHECK(block_alignment({48, 128}) == 16);
}

TEST_CASE("a shuffle keeps its items, and depends on all seeds and their order") {
  std::vector<int> items(40);
  std::iota(items.begin(), items.end(), 0);
  const std::vector<int> shuffled = Random{1, 2}.shuffled(items);
  CHECK(std::ranges::is_permutation(shuffled, items));
  CHECK(shuffled == Random{1, 2}.shuffled(items));
  CHECK(shuffled != Random{2, 1}.shuffled(items));
  CHECK(shuffled != Random{1, 3}.shuffled(items));
}

}  // namespace
}  // namespace logicov
