// Code that leans on what it does not define. Every requirement can be met.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>

class Sensor {
 public:
  virtual ~Sensor() = default;
  virtual int read(int channel) = 0;
  virtual std::string name() const = 0;
  virtual void reset() = 0;
};

bool is_rising(Sensor& sensor) {
  const int first = sensor.read(1);
  return first > 10 && sensor.read(1) > first;
}

class Alarm {
 public:
  explicit Alarm(std::unique_ptr<Sensor> sensor) : sensor_(std::move(sensor)) {}
  bool check() {
    if (sensor_->name() != "oil") return false;
    sensor_->reset();
    return true;
  }

 private:
  std::unique_ptr<Sensor> sensor_;
};

namespace clock_source {
long now();
std::optional<int> zone(const std::string& city);
}  // namespace clock_source

class Store {
 public:
  Store();
  bool load(int key, int& value) const;
};

extern "C" int board_revision(void);

bool is_late() { return clock_source::now() > 1000 && clock_source::zone("Oslo").has_value(); }

int cached(const Store& store) {
  int value = 0;
  return store.load(3, value) && value > 2 ? value : board_revision();
}

bool is_configured() { return std::getenv("CONFIG") != nullptr && std::fopen("config", "r") != nullptr; }
