// The models of memory, strings, characters, the heap and exits.
#include <array>
#include <cstring>

#include "native.h"

namespace logicov::native {
namespace {

using namespace std::string_literals;

constexpr int kRounds = 2000;

/// Two short strings over few letters, so that matches are common, in one block with room to grow.
struct Scene {
  explicit Scene(Dice& dice)
      : size(dice.below(9)), letter(dice.one_of<int>({'a', 'B', 0, 0xe9, -23, 'a' + 256})) {
    bytes.fill('#');
    const auto alphabet = dice.one_of<std::string_view>({"ab", "aAbB,", "a[{\xe9"});
    const std::string first = dice.text(alphabet, 8);
    const std::string second = dice.text(alphabet, 4);
    std::memcpy(a(), first.c_str(), first.size() + 1);
    std::memcpy(b(), second.c_str(), second.size() + 1);
  }

  char* a() { return bytes.data(); }
  char* b() { return bytes.data() + bytes.size() / 2; }
  ptrdiff_t offset(const char* pointer) { return pointer == nullptr ? -1 : pointer - a(); }

  std::array<char, 48> bytes{};
  size_t size;
  int letter;
};

/// Requires that `use(function, scene)` gives the same result and leaves the same bytes with either library.
template <class Signature, class Use>
void agree(std::initializer_list<const char*> names, Use use) {
  for (const char* name : names) {
    const Twin<Signature> twin(name);
    Dice dice;
    for (int round = 0; round < kRounds; ++round) {
      Scene ours(dice);
      Scene theirs = ours;
      CAPTURE(name, std::string(ours.a()), std::string(ours.b()), ours.size, ours.letter);
      REQUIRE(use(twin.model, ours) == use(twin.real, theirs));
      REQUIRE(ours.bytes == theirs.bytes);
    }
  }
}

int sign(int value) {
  return (value > 0) - (value < 0);
}

using OfTwo = char*(char*, char*);
using OfTwoCounted = char*(char*, char*, size_t);

TEST_CASE("copies and fills match the real library") {
  agree<OfTwo>({"strcpy", "stpcpy", "strcat"}, [](auto f, Scene& s) { return s.offset(f(s.a(), s.b())); });
  agree<OfTwoCounted>({"memcpy", "mempcpy", "strncpy", "stpncpy", "strncat"},
                      [](auto f, Scene& s) { return s.offset(f(s.a(), s.b(), s.size)); });
  agree<OfTwoCounted>({"memmove"}, [](auto f, Scene& s) { return s.offset(f(s.a() + 1, s.a(), s.size)); });
  agree<char*(char*, char*, int, size_t)>(
      {"memccpy"}, [](auto f, Scene& s) { return s.offset(f(s.a(), s.b(), s.letter, s.size)); });
  agree<char*(char*, int, size_t)>({"memset"},
                                   [](auto f, Scene& s) { return s.offset(f(s.a(), s.letter, s.size)); });
  agree<size_t(char*, char*, size_t)>(
      {"strxfrm"}, [](auto f, Scene& s) { return f(s.a(), s.b(), s.size < 5 ? 0 : s.size); });
  agree<void(char*, char*, size_t)>({"bcopy"}, [](auto f, Scene& s) {
    f(s.a() + 1, s.a(), s.size);
    return s.bytes;
  });
  agree<void(char*, size_t)>({"bzero", "explicit_bzero"}, [](auto f, Scene& s) {
    f(s.a(), s.size);
    return s.bytes;
  });
}

TEST_CASE("comparisons have the sign that the real library gives") {
  agree<int(char*, char*)>({"strcmp", "strcoll", "strcasecmp"},
                           [](auto f, Scene& s) { return sign(f(s.a(), s.b())); });
  agree<int(char*, char*, size_t)>({"memcmp", "bcmp", "strncmp", "strncasecmp"},
                                   [](auto f, Scene& s) { return sign(f(s.a(), s.b(), s.size)); });
}

TEST_CASE("a comparison hides its magnitude") {
  for (const char* name : {"memcmp", "bcmp", "strncmp", "strncasecmp"}) {
    CHECK(model_of<int(const char*, const char*, size_t)>(name)("z", "a", 1) == 1);
  }
  for (const char* name : {"strcmp", "strcoll", "strcasecmp"}) {
    CHECK(model_of<int(const char*, const char*)>(name)("a", "z") == -1);
  }
}

TEST_CASE("lengths and searches match the real library") {
  agree<size_t(char*)>({"strlen"}, [](auto f, Scene& s) { return f(s.a()); });
  agree<size_t(char*, size_t)>({"strnlen"}, [](auto f, Scene& s) { return f(s.a(), s.size); });
  agree<size_t(char*, char*)>({"strspn", "strcspn"}, [](auto f, Scene& s) { return f(s.a(), s.b()); });
  agree<OfTwo>({"strstr", "strcasestr", "strpbrk"},
               [](auto f, Scene& s) { return s.offset(f(s.a(), s.b())); });
  agree<char*(char*, int)>({"strchr", "strrchr", "strchrnul", "index", "rindex"},
                           [](auto f, Scene& s) { return s.offset(f(s.a(), s.letter)); });
  agree<char*(char*, int)>({"rawmemchr"}, [](auto f, Scene& s) { return s.offset(f(s.a(), s.a()[s.size])); });
  agree<char*(char*, int, size_t)>({"memchr", "memrchr"},
                                   [](auto f, Scene& s) { return s.offset(f(s.a(), s.letter, s.size)); });
  agree<char*(char*, size_t, char*, size_t)>(
      {"memmem"}, [](auto f, Scene& s) { return s.offset(f(s.a(), s.size, s.b(), std::strlen(s.b()))); });
}

TEST_CASE("tokens match the real library, past the last one too") {
  constexpr int kCalls = 10;
  agree<OfTwo>({"strtok"}, [](auto f, Scene& s) {
    std::array<ptrdiff_t, kCalls> tokens{};
    char* start = s.a();
    for (auto& token : tokens) token = s.offset(f(std::exchange(start, nullptr), s.b()));
    return tokens;
  });
  agree<char*(char*, char*, char**)>({"strtok_r"}, [](auto f, Scene& s) {
    std::array<std::array<ptrdiff_t, 2>, kCalls> steps{};
    char* start = s.a();
    char* rest = nullptr;
    for (auto& step : steps)
      step = {s.offset(f(std::exchange(start, nullptr), s.b(), &rest)), s.offset(rest)};
    return steps;
  });
  agree<char*(char**, char*)>({"strsep"}, [](auto f, Scene& s) {
    std::array<std::array<ptrdiff_t, 2>, kCalls> steps{};
    char* rest = s.a();
    for (auto& step : steps) step = {s.offset(f(&rest, s.b())), s.offset(rest)};
    return steps;
  });
}

TEST_CASE("copies between overlapping ranges are undefined") {
  char text[16] = "abc";
  for (const char* name : {"strcpy", "stpcpy", "strcat"}) {
    auto* const copy = model_of<OfTwo>(name);
    CHECK(run([&] { copy(text, text + 1); }) == Ending::undefined);
  }
  for (const char* name : {"memcpy", "mempcpy", "strncpy", "stpncpy", "strncat"}) {
    auto* const copy = model_of<OfTwoCounted>(name);
    CHECK(run([&] { copy(text, text + 1, 2); }) == Ending::undefined);
  }
}

TEST_CASE("strncat gives up where only ASan sees an overlap") {
  char text[] = "a\0\0b";
  auto* const append = model_of<OfTwoCounted>("strncat");
  CHECK(run([&] { append(text, text + 3, 2); }) == Ending::unsupported);
}

TEST_CASE("memcmp needs all its bytes, even after a difference") {
  auto* const compare = model_of<int(const char*, const char*, size_t)>("memcmp");
  REQUIRE(run([&] { compare("abc", "xyz", 3); }) == Ending::returned);
  CHECK(trace().checked_sizes == std::vector<size_t>{3, 3});
  CHECK_FALSE(trace().inexact);
}

TEST_CASE("character functions match the real library over their whole domain") {
  const std::string name =
      GENERATE("isalnum", "isalpha", "isblank", "iscntrl", "isdigit", "isgraph", "islower", "isprint",
               "ispunct", "isspace", "isupper", "isxdigit", "tolower", "toupper");
  const Twin<int(int)> twin(name);
  for (int c = -128; c <= 255; ++c) {
    CAPTURE(name, c);
    REQUIRE(twin.model(c) == (name == "isdigit" ? sign(twin.real(c)) : twin.real(c)));
  }
  CHECK(run([&] { twin.model(-129); }) == Ending::undefined);
  CHECK(run([&] { twin.model(256); }) == Ending::undefined);
  CHECK(trace().inexact);
}

template <class Entry>
void check_table(const char* name) {
  const Twin<const Entry**()> twin(name);
  const auto entries = [](const Entry* origin) { return std::vector<Entry>(origin - 128, origin + 256); };
  CHECK(entries(*twin.model()) == entries(*twin.real()));
}

TEST_CASE("character tables match the real library") {
  check_table<uint16_t>("__ctype_b_loc");
  check_table<int32_t>("__ctype_tolower_loc");
  check_table<int32_t>("__ctype_toupper_loc");
}

struct Heap {
  char* (*malloc)(size_t) = model_of<char*(size_t)>("malloc");
  char* (*calloc)(size_t, size_t) = model_of<char*(size_t, size_t)>("calloc");
  char* (*realloc)(char*, size_t) = model_of<char*(char*, size_t)>("realloc");
  char* (*reallocarray)(char*, size_t, size_t) = model_of<char*(char*, size_t, size_t)>("reallocarray");
  char* (*strdup)(const char*) = model_of<char*(const char*)>("strdup");
  char* (*strndup)(const char*, size_t) = model_of<char*(const char*, size_t)>("strndup");
  void (*free)(char*) = model_of<void(char*)>("free");
};

TEST_CASE_METHOD(Heap, "each call allocates once, and sets errno only if that fails") {
  const bool fails = GENERATE(false, true);
  const std::vector<std::function<char*()>> calls = {
      [&] { return malloc(0); },           [&] { return calloc(2, 3); },
      [&] { return realloc(nullptr, 0); }, [&] { return reallocarray(nullptr, 2, 3); },
      [&] { return strdup("abc"); },       [&] { return strndup("abc", 2); }};
  for (const auto& call : calls) {
    reset_errno();
    char* block = nullptr;
    REQUIRE(run([&] { block = call(); }, fails) == Ending::returned);
    CHECK(trace().allocations == 1);
    CHECK((block == nullptr) == fails);
    CHECK(*model_of<int*()>("__errno_location")() == (fails ? ENOMEM : EDOM));
    free(block);
    CHECK(trace().releases == (fails ? 0 : 1));
  }
}

TEST_CASE_METHOD(Heap, "new blocks hold what they should") {
  const auto take = [&](char* block, size_t size) {
    std::string bytes(block, size);
    free(block);
    return bytes;
  };
  CHECK(take(calloc(2, 3), 6) == std::string(6, '\0'));
  CHECK(take(strdup("abc"), 4) == "abc\0"s);
  CHECK(take(strndup("abc", 9), 4) == "abc\0"s);
  CHECK(take(strndup("abc", 2), 3) == "ab\0"s);
  CHECK(take(realloc(strdup("abc"), 2), 2) == "ab");
  CHECK(take(reallocarray(strdup("abc"), 4, 4), 4) == "abc\0"s);
}

TEST_CASE_METHOD(Heap, "realloc moves the block, or leaves it alive when it fails") {
  char* const old = strdup("abc");
  char* moved = nullptr;
  run([&] { moved = realloc(old, 4); }, /*allocation_fails=*/true);
  CHECK(trace().releases == 0);
  run([&] { moved = realloc(old, 4); });
  CHECK(moved != old);
  CHECK(trace().releases == 1);
  free(moved);
}

TEST_CASE_METHOD(Heap, "requests on which allocators differ are unsupported") {
  char* const block = malloc(1);
  CHECK(run([&] { realloc(block, 0); }) == Ending::unsupported);
  CHECK(run([&] { reallocarray(block, SIZE_MAX, 2); }) == Ending::unsupported);
  CHECK(run([&] { calloc(SIZE_MAX, 2); }) == Ending::unsupported);
  free(block);
}

TEST_CASE("exits keep their status, and failed assertions abort") {
  for (const char* name : {"exit", "_exit", "_Exit"}) {
    auto* const leave = model_of<void(int)>(name);
    CHECK(run([&] { leave(3); }) == Ending::exited);
    CHECK(trace().exit_status == 3);
  }
  CHECK(run(model_of<void()>("abort")) == Ending::aborted);
  auto* const fail = model_of<void(const char*, const char*, unsigned, const char*)>("__assert_fail");
  CHECK(run([&] { fail("x", "unit.c", 1, "f"); }) == Ending::aborted);
}

}  // namespace
}  // namespace logicov::native
