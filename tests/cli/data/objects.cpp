// Each function needs its arguments built in another way.
#include <sys/stat.h>

#include <functional>
#include <map>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

struct Point {
  Point() : x(0), y(0) {}
  Point(int across, int up) : x(across), y(up) {}
  int x;
  int y;
};

int rises(const Point* points, int count) {
  int found = 0;
  for (int at = 1; at < count; ++at) found += points[at].y > points[at - 1].y ? 1 : 0;
  return found;
}

bool has_corner(const std::vector<Point>& points) { return points.size() == 2 && points[1].x == 7; }

int digits(const char* begin, const char* end) {
  int found = 0;
  for (; begin != end; ++begin) found += *begin >= '0' && *begin <= '9' ? 1 : 0;
  return found;
}

bool is_rising(std::vector<int>::const_iterator first, std::vector<int>::const_iterator last) {
  return last - first == 2 && first[0] < first[1];
}

bool append(std::string& to, const std::string& from) {
  if (&to == &from) return false;
  to += from;
  return true;
}

bool is_frame(const std::string& bytes) { return bytes.size() == 3 && bytes[1] == '\0' && bytes[2] == 'x'; }

class Settings {
 public:
  static Settings& instance() {
    static Settings only;
    return only;
  }
  void raise() { ++level_; }
  bool is_high() const { return level_ > 1; }

 private:
  Settings() = default;
  int level_ = 0;
};

class Timer {
 public:
  void on_tick(std::function<bool(const std::string&)> listener) { listener_ = std::move(listener); }
  int tick() { return listener_ && listener_("tick") ? 1 : 0; }

 private:
  std::function<bool(const std::string&)> listener_;
};

bool greets(std::string (*greeting)(const std::string&)) { return greeting != nullptr && greeting("Ada") == "hi"; }

class Colour {
 public:
  enum class Type { warm, cold };
  static const Colour kRed;
  static const int kLimit = 200;
  int red() const { return red_; }

 private:
  Colour() = default;
  int red_ = 255;
};
const Colour Colour::kRed;

bool is_bright(const Colour& colour, int least) { return colour.red() > std::max(least, Colour::kLimit); }

class Store {
 public:
  virtual ~Store() = default;
  virtual bool load(int key, std::string* value) = 0;
  virtual void count(int& entries) = 0;
  virtual const std::string& name() const = 0;
};

int lookup(Store& store) {
  std::string value;
  try {
    return store.load(1, &value) && value == "on" ? 1 : 0;
  } catch (const std::out_of_range&) {
    return store.name() == "disk" ? -1 : -2;
  }
}

bool is_larger(Store& one, Store& other) {
  int first = 0;
  int second = 0;
  one.count(first);
  other.count(second);
  return &one != &other && first > second;
}

int buffer_size(int wanted) {
  char* buffer = new (std::nothrow) char[16];
  if (buffer == nullptr) return 0;
  delete[] buffer;
  return wanted;
}

bool is_large_file(const char* path) {
  struct stat status = {};
  return stat(path, &status) == 0 && status.st_size > 100;
}

struct Connection;
int send_on(Connection* connection);

bool ping(Connection* connection) { return connection != nullptr && send_on(connection) > 0; }

template <class Value, int Size>
class Window {
 public:
  void add(Value value) { values_[count_++ % Size] = value; }
  bool is_full() const { return count_ >= Size; }

 private:
  Value values_[Size] = {};
  int count_ = 0;
};

template <class Iterator>
bool starts_with_one(Iterator begin, Iterator end) {
  return begin != end && *begin == 1;
}
