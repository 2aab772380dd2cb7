#include <stdexcept>

class Tank {
 public:
  void fill(int amount) {
    /* answer: covered covered */
    if (amount < 1 || amount > 10) throw std::invalid_argument("amount");
    /* answer: covered */
    if (level_ < 25) level_ += amount;
  }

  int level() const { return level_; }

  bool is_unmarked(unsigned char mark) const {
    const int wide = mark;
    /* answer: infeasible */
    return wide < 0;
  }

 private:
  int level_ = 0;
};
