#include <stdexcept>
#include <string>
#include <vector>

struct Lock {
  virtual ~Lock() = default;
  virtual bool turn(int key) = 0;
};

std::string unlock(Lock& lock, int key) {
  if (key < 0) throw std::domain_error("key");
  return lock.turn(key) ? "open" : "shut";
}

void add_first(std::vector<int>& keys) {
  if (keys.empty()) keys.push_back(7);
}
