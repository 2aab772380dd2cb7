// Each `return 1` can be reached, though only past something that a proof might wrongly assume.
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

struct Base {
  virtual ~Base() = default;
  virtual int rank() const { return 0; }
};
int overridden_elsewhere(const Base& base) { return base.rank() == 42 ? 1 : 0; }

void notify();
struct Counter {
  int hits = 0;
  mutable int looks = 0;
  int changed_by_unseen_code() {
    hits = 0;
    notify();
    return hits == 5 ? 1 : 0;
  }
  int changed_while_const() const {
    const int before = looks;
    looks ^= 1;
    return looks != before ? 1 : 0;
  }
  int is_its_own_argument(Counter& other) {
    hits = 1;
    other.hits = 2;
    return hits == 2 ? 1 : 0;
  }
};

int same_vector(std::vector<int>& a, const std::vector<int>& b) {
  const auto before = b.size();
  a.push_back(1);
  return b.size() != before ? 1 : 0;
}
int element_as_argument(std::vector<int>& values, const int& value) {
  if (values.empty() || value != 3) return 0;
  values[0] = 4;
  return value == 4 ? 1 : 0;
}
int long_vector(const std::vector<char>& bytes) { return bytes.size() > 100000 ? 1 : 0; }
int spare_capacity(const std::vector<int>& values) { return values.capacity() > values.size() ? 1 : 0; }
int nul_in_string(const std::string& text) { return text.size() == 3 && text[1] == '\0' ? 1 : 0; }
int large_map(const std::map<int, int>& entries) { return entries.size() == 5000 ? 1 : 0; }
int other_owners(const std::shared_ptr<int>& value) { return value.use_count() == 9 ? 1 : 0; }
int empty_function(const std::function<void()>& action) { return !action ? 1 : 0; }

int unseen_code_throws(int code) {
  try {
    notify();
  } catch (const std::range_error&) {
    return code == 3 ? 1 : 0;
  }
  return 0;
}
int allocation_fails(int code) {
  try {
    delete new int(code);
  } catch (const std::bad_alloc&) {
    return code == 3 ? 1 : 0;
  }
  return 0;
}
int destructor_runs_while_unwinding(int code) {
  struct Guard {
    int& flag;
    ~Guard() { flag = 7; }
  };
  int flag = 0;
  try {
    const Guard guard{flag};
    if (code == 2) throw code;
    return 0;
  } catch (int) {
  }
  return flag == 7 ? 1 : 0;
}

class Safe {
 public:
  int set_by_a_friend() const { return code_ == 1234 ? 1 : 0; }
  friend void crack(Safe&);

 private:
  int code_ = 0;
};

enum class Colour : int { red, green };
int unnamed_enumerator(Colour colour) { return colour != Colour::red && colour != Colour::green ? 1 : 0; }

int initial_value();
const int kFromElsewhere = initial_value();
int constructed_constant() { return kFromElsewhere == 8 ? 1 : 0; }
