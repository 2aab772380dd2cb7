// The streams of `char`, from the library's own templates, and what those leave to its compiled part.
#include <iomanip>
#include <istream>
#include <limits>
#include <ostream>
#include <sstream>

#include "model.h"
#include "streams.h"

namespace std {

ios_base::ios_base() throw()
    : _M_precision(),
      _M_width(),
      _M_flags(),
      _M_exception(),
      _M_streambuf_state(),
      _M_callbacks(),
      _M_word_size(_S_local_word_size),
      _M_word(_M_local_word) {}
ios_base::~ios_base() {}
void ios_base::_M_init() throw() {
  _M_precision = 6;
  _M_width = 0;
  _M_flags = skipws | dec;
}
void ios_base::_M_move(ios_base& other) noexcept {
  _M_precision = other._M_precision;
  _M_width = other._M_width;
  _M_flags = other._M_flags;
  _M_exception = other._M_exception;
  _M_streambuf_state = other._M_streambuf_state;
}
locale ios_base::imbue(const locale& next) throw() {
  return next;
}
bool ios_base::sync_with_stdio(bool) {
  __logicov_inexact();
  return true;
}
ios_base::Init::Init() {}
ios_base::Init::~Init() {}

/// Gives `take` each character until that refuses one, which stays. Returns false at the end of the input.
template <class Taker>
static bool read_while(streambuf& buffer, Taker take) {
  return unless_it_throws([&] {
    int letter = buffer.sgetc();
    while (letter != EOF && take(static_cast<char>(letter))) letter = buffer.snextc();
    return letter != EOF;
  });
}

template <>
streamsize __copy_streambufs_eof(streambuf* from, streambuf* to, bool& is_at_end) {
  streamsize count = 0;
  is_at_end = !read_while(*from, [&](char letter) { return to->sputc(letter) != EOF && ++count != 0; });
  return count;
}

template <>
istream& istream::getline(char* line, streamsize size, char end) {
  _M_gcount = 0;
  iostate status = goodbit;
  if (sentry(*this, true)) {
    const auto take = [&](char letter) {
      if (letter == end || _M_gcount + 1 >= size) return false;
      *line++ = letter;
      return ++_M_gcount != 0;
    };
    if (!read_while(*rdbuf(), take)) {
      status = eofbit;
    } else if (rdbuf()->sgetc() == static_cast<unsigned char>(end)) {
      ++_M_gcount;
      rdbuf()->sbumpc();
    } else {
      status = failbit;
    }
  }
  if (size > 0) *line = '\0';
  setstate(_M_gcount == 0 ? status | failbit : status);
  return *this;
}

template <>
istream& istream::ignore(streamsize count, int end) {
  _M_gcount = 0;
  if (!sentry(*this, true) || count <= 0) return *this;
  const bool has_more = read_while(*rdbuf(), [&](char letter) {
    return _M_gcount < count && static_cast<unsigned char>(letter) != end && ++_M_gcount != 0;
  });
  if (_M_gcount == count) return *this;
  if (!has_more) return setstate(eofbit), *this;
  ++_M_gcount;
  rdbuf()->sbumpc();
  return *this;
}

template <>
istream& istream::ignore(streamsize count) {
  return ignore(count, EOF);
}

template <>
istream& getline(istream& stream, string& line, char end) {
  if (!istream::sentry(stream, true)) return stream;
  line.clear();
  if (read_while(*stream.rdbuf(), [&](char letter) { return letter != end && (line += letter, true); })) {
    stream.rdbuf()->sbumpc();
  } else {
    stream.setstate(line.empty() ? ios::eofbit | ios::failbit : ios::eofbit);
  }
  return stream;
}

template <>
istream& operator>>(istream& stream, string& word) {
  if (!istream::sentry(stream)) return stream;
  word.clear();
  const size_t limit = stream.width() > 0 ? stream.width() : word.max_size();
  const bool has_more = read_while(*stream.rdbuf(), [&](char letter) {
    return word.size() < limit && !isspace(letter, locale::classic()) && (word += letter, true);
  });
  // Releases of the library differ here.
  if (!has_more && word.size() == limit) __logicov_unsupported();
  stream.width(0);
  stream.setstate((has_more ? ios::goodbit : ios::eofbit) | (word.empty() ? ios::failbit : ios::goodbit));
  return stream;
}

template class basic_streambuf<char>;
template class basic_ios<char>;
template class basic_istream<char>;
template class basic_ostream<char>;
template class basic_iostream<char>;
template class basic_stringbuf<char>;
template class basic_istringstream<char>;
template class basic_ostringstream<char>;
template class basic_stringstream<char>;

template streamsize __copy_streambufs(streambuf*, streambuf*);
template ostream& __ostream_insert(ostream&, const char*, streamsize);
template ostream& endl(ostream&);
template ostream& ends(ostream&);
template ostream& flush(ostream&);
template ostream& operator<<(ostream&, char);
template ostream& operator<<(ostream&, signed char);
template ostream& operator<<(ostream&, unsigned char);
template ostream& operator<<(ostream&, const char*);
template ostream& operator<<(ostream&, const unsigned char*);
template ostream& operator<<(ostream&, const string&);
template ostream& operator<<(ostream&, _Setw);
template ostream& operator<<(ostream&, _Setbase);
template ostream& operator<<(ostream&, _Setprecision);
template ostream& operator<<(ostream&, _Setfill<char>);
template ostream& operator<<(ostream&, _Setiosflags);
template ostream& operator<<(ostream&, _Resetiosflags);
template istream& ws(istream&);
template istream& getline(istream&, string&);
template istream& operator>>(istream&, char&);
template istream& operator>>(istream&, signed char&);
template istream& operator>>(istream&, unsigned char&);
template istream& operator>>(istream&, _Setw);
template istream& operator>>(istream&, _Setbase);

}  // namespace std

// C++20 has other symbols for these.
#define SINCE_CPP20(name, Class)                                                                            \
  MODEL(_ZNKRSt7__cxx11##name##IcSt11char_traitsIcESaIcEE3strEv, void, std::string* result, Class* own) {   \
    new (result) std::string(own->str());                                                                   \
  }                                                                                                         \
  MODEL(_ZNSt7__cxx11##name##IcSt11char_traitsIcESaIcEE3strEONS_12basic_stringIcS2_S3_EE, void, Class* own, \
        std::string& text) {                                                                                \
    own->str(std::string(std::move(text)));                                                                 \
  }                                                                                                         \
  MODEL(_ZNSt7__cxx11##name##IcSt11char_traitsIcESaIcEEC1EONS_12basic_stringIcS2_S3_EESt13_Ios_Openmode,    \
        void, Class* own, std::string& text, std::ios::openmode mode) {                                     \
    new (own) Class(std::string(std::move(text)), mode);                                                    \
  }
SINCE_CPP20(15basic_stringbuf, std::stringbuf)
SINCE_CPP20(18basic_stringstream, std::stringstream)
SINCE_CPP20(19basic_istringstream, std::istringstream)
SINCE_CPP20(19basic_ostringstream, std::ostringstream)
