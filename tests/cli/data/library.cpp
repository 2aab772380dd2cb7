// The standard library's types as parameters, results and members. Every requirement can be met.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

struct Lap {
  unsigned millis;
  bool pitted;
};

struct Driver {
  std::string name;
  std::vector<int> points;
};

std::string greeting(const std::string& name) { return name == "Ada" ? "hello, " + name : "hi"; }
bool is_option(std::string_view word) { return word.size() > 2 && word.starts_with("--"); }
bool has_colon(const char* text) { return std::strchr(text, ':') != nullptr; }

std::vector<Lap> clean_laps(const std::vector<Lap>& laps) {
  std::vector<Lap> clean;
  for (const Lap& lap : laps) {
    if (!lap.pitted && lap.millis > 1000) clean.push_back(lap);
  }
  return clean;
}

bool is_leader(const Driver& driver) { return !driver.name.empty() && driver.points.size() > 1; }
void sort_if_short(std::vector<int>& values) {
  if (values.size() == 3) std::sort(values.begin(), values.end());
}
bool rises(const std::array<int, 2>& pair) { return pair[0] < pair[1]; }
bool ends_in_seven(std::span<const int> values) { return !values.empty() && values.back() == 7; }
std::optional<int> half(std::optional<int> value) {
  if (value && *value % 2 == 0) return *value / 2;
  return std::nullopt;
}
std::variant<int, std::string> named(const std::variant<int, std::string>& value) {
  if (std::holds_alternative<int>(value) && std::get<int>(value) == 1) return "one";
  return value;
}
std::tuple<int, bool> swapped(std::tuple<bool, int> both) { return {std::get<1>(both), !std::get<0>(both) ? true : false}; }
int price(const std::map<std::string, int>& prices) { return prices.at("tea") > 3 ? 3 : 0; }
std::set<int> without_two(std::set<int> values) {
  if (values.count(2) != 0 && values.size() > 1) values.erase(2);
  return values;
}
bool has_nine(const std::unordered_map<int, int>& stock) {
  const auto entry = stock.find(9);
  return entry != stock.end() && entry->second > 0;
}
int owned(std::unique_ptr<int> value) { return value && *value > 4 ? *value : 0; }
bool shared(const std::shared_ptr<Lap>& lap) { return lap != nullptr && lap->pitted; }
int twice(const std::function<int(int)>& step) { return step(1) == 5 ? step(5) : 0; }
std::chrono::seconds patience(std::chrono::milliseconds waited) {
  return waited > std::chrono::milliseconds(1500) ? std::chrono::seconds(0) : std::chrono::seconds(2);
}
int first_number(std::istream& in) {
  int number = 0;
  return in >> number && number > 7 ? number : -1;
}
void print(std::ostream& out, const std::string& label, int value) {
  if (value < 0) out << label << ": " << value;
}
bool can_buffer() {
  void* const block = std::malloc(8);
  std::free(block);
  return block != nullptr;
}

class Ledger {
 public:
  void book(const std::string& who, int amount) {
    if (amount > 0 && amount < 1000) balances_[who] += amount;
  }
  bool is_busy() const { return balances_.size() >= 2; }

 private:
  std::map<std::string, int> balances_;
};
