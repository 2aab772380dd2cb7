#include <string>
#include <vector>

struct Probe {
  virtual ~Probe() = default;
  virtual int read(int channel, int* raw) = 0;
};

std::string unit_name();

bool is_hot(Probe& probe, const std::vector<int>& limits) {
  return !limits.empty() && probe.read(1, nullptr) > limits[0];
}

bool is_unit(const std::string& name) { return name == "C" && unit_name() == name; }
