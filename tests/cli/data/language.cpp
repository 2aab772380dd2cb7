// One use of each part of the language. Every requirement can be met.
#include <memory>
#include <stdexcept>
#include <utility>

namespace shop {
inline namespace v2 {

enum class Tier : unsigned char { basic, silver, gold };

constexpr int discount(Tier tier, int years = 0) { return tier == Tier::gold || years > 9 ? 20 : 0; }
static_assert(discount(Tier::gold) == 20);

int scale(int value) { return value > 100 ? 100 : value; }
double scale(double value) { return value < 0.5 ? 0.5 : value; }

}  // namespace v2

struct Money {
  long cents = 0;
  friend bool operator<(const Money& a, const Money& b) { return a.cents < b.cents; }
  Money& operator+=(const Money& other) {
    if (other.cents > 0 && other.cents < 1000 && cents < 1000) cents += other.cents;
    return *this;
  }
  explicit operator bool() const { return cents != 0; }
};

namespace {
bool is_round(int value) { return value % 10 == 0; }
}  // namespace

void clamp_to(int& value, const int& limit) {
  if (const bool is_over = value > limit; is_over && !is_round(value)) value = limit;
}

int larger(std::pair<int, int> both) {
  const auto [first, second] = both;
  return first > second ? first : second;
}

int count_above(const int (&values)[3], int limit) {
  const auto is_above = [limit](int value) { return value > limit; };
  int count = 0;
  for (const int value : values) count += is_above(value);
  return count;
}

class Ticket {
 public:
  static Ticket issue(int seat) { return Ticket(seat < 0 ? 0 : seat); }
  Ticket(Ticket&& other) noexcept : seat_(std::exchange(other.seat_, -1)) {}
  Ticket(const Ticket&) = delete;
  int seat() const { return seat_; }

 private:
  explicit Ticket(int seat) : seat_(seat) {}
  int seat_;
};

bool admit(Ticket ticket) { return ticket.seat() == 17; }
bool peek(Ticket&& ticket) { return ticket.seat() > 40; }

class Shape {
 public:
  virtual ~Shape() = default;
  virtual int corners() const { return 0; }
  bool is_pointed() const { return is_closed() && corners() > 2; }

 protected:
  virtual bool is_closed() const { return true; }
};

class Polygon : public Shape {
 public:
  explicit Polygon(int corners) : corners_(corners) {
    if (corners < 0) throw std::invalid_argument("corners");
  }
  int corners() const override { return corners_; }
  void cut() { is_cut_ = true; }

 private:
  bool is_closed() const override { return !is_cut_; }
  int corners_;
  bool is_cut_ = false;
};

bool is_polygon(const Shape& shape) { return dynamic_cast<const Polygon*>(&shape) != nullptr; }

int corners_or_zero(int corners) {
  try {
    return std::make_unique<Polygon>(corners)->corners();
  } catch (const std::logic_error& error) {
    if (corners < -5) throw;
    return 0;
  }
}

template <class Number, int Limit>
class Gauge {
 public:
  void add(Number amount) {
    if (amount > 0 && amount <= Limit - level_) level_ += amount;
  }
  bool is_full() const { return level_ == Limit; }

 private:
  Number level_ = 0;
};

template <class Number>
Number never_used(Number number) {
  return number > 0 ? number : 0;
}

int tickets_sold() {
  static int sold = 0;
  return ++sold > 2 ? -1 : sold;
}

}  // namespace shop
