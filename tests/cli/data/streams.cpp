// Each function prints what the streams do with some fixed inputs. Its test asserts that text, and so holds the
// executor's streams against the real ones.
#include <iomanip>
#include <iostream>
#include <iterator>
#include <locale>
#include <sstream>
#include <string>

namespace {

template <class Value>
std::string read_each(std::initializer_list<const char*> texts, std::ios::fmtflags base = std::ios::dec) {
  std::ostringstream out;
  for (const char* text : texts) {
    std::istringstream in(text);
    in.imbue(std::locale::classic());
    in.setf(base, std::ios::basefield);
    Value value = 1;
    in >> value;
    out << value << '/' << in.rdstate() << '/';
    in.clear();
    out << in.peek() << ' ';
  }
  return out.str();
}

struct Doubler : std::streambuf {
  std::string text;
  int overflow(int letter) override {
    text.append(2, static_cast<char>(letter));
    return letter;
  }
};

}  // namespace

std::string integers() {
  return read_each<int>({"", " 12x", "-", "+7", "2147483648", "-2147483649", "007"}) +
         read_each<unsigned short>({"-1", "65536", "-65536"}) + read_each<bool>({"0", "2", "x"}) +
         read_each<long>({"0x1fg", "0x", "ff", "-0X10"}, std::ios::hex) +
         read_each<long>({"010", "0x10", "09", "0"}, {}) + read_each<long>({"178"}, std::ios::oct);
}

std::string reals() {
  return read_each<double>({"1.5e3x", ".5", "1.", ".", "1e", "1e+", "-1e999", "1.2.3", "e5", "1e-999", "inf"}) +
         read_each<float>({"0.1", "1e39"});
}

std::string formats() {
  std::ostringstream out;
  out << std::setw(5) << 42 << std::left << std::setfill('.') << std::setw(4) << "ab" << std::internal
      << std::setw(6) << -3 << std::showbase << std::hex << std::setw(6) << 255 << std::uppercase << 171U << 0
      << short{-1} << std::oct << 8 << std::dec << std::showpos << 5 << 5U << std::noshowpos << std::nouppercase
      << std::boolalpha << true << ' ' << 1e10 << std::fixed << std::setprecision(2) << 2.5F << std::scientific
      << 1234.5 << std::endl;
  std::cout << std::setw(3) << 1 << ' ' << 2.5 << std::endl;
  return out.str();
}

std::string characters() {
  std::istringstream in("ab cd\nline two\nxyz;rest of it");
  std::ostringstream out;
  char buffer[6] = {};
  std::string word;
  out << in.get() << in.peek() << in.unget().get() << (in >> word).tellg() << word;
  out << in.ignore(10, '\n').gcount() << in.getline(buffer, 6).rdstate() << buffer << in.gcount();
  in.clear();
  out << std::getline(in, word).good() << word << in.read(buffer, 2).gcount() << in.putback('y').get();
  out << in.rdbuf()->sbumpc() << in.rdbuf()->sgetn(buffer, 3) << in.ignore(2).gcount() << in.rdbuf();
  out << std::getline(in, word).rdstate();
  in.clear();
  in.seekg(3);
  out << std::string(std::istreambuf_iterator<char>(in), {}).size();
  Doubler doubler;
  std::ostream(&doubler) << 12 << "ab";
  return out.str() + doubler.text + std::toupper('q', std::locale()) + std::to_string(std::isspace('\v', std::locale()));
}

int header_of(std::istream& in) {
  if (in.get() != '#') return 0;
  double version = 0;
  return in >> version && version > 1.5 ? 2 : 1;
}
