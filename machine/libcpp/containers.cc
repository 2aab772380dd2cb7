// What the containers and strings leave to the compiled library.
#include <list>
#include <map>
#include <unordered_map>

#include "model.h"

namespace std {

// The search tree is left unbalanced, which nobody outside can see. Only its header is red.
_Rb_tree_node_base* _Rb_tree_increment(_Rb_tree_node_base* node) throw() {
  __logicov_require(node->_M_color == _S_black);
  if (node->_M_right != nullptr) return _Rb_tree_node_base::_S_minimum(node->_M_right);
  while (node->_M_parent->_M_color == _S_black && node == node->_M_parent->_M_right) node = node->_M_parent;
  return node->_M_parent;
}

_Rb_tree_node_base* _Rb_tree_decrement(_Rb_tree_node_base* node) throw() {
  if (node->_M_color == _S_red) return node->_M_right;
  if (node->_M_left != nullptr) return _Rb_tree_node_base::_S_maximum(node->_M_left);
  while (node->_M_parent->_M_color == _S_black && node == node->_M_parent->_M_left) node = node->_M_parent;
  __logicov_require(node->_M_parent->_M_color == _S_black);
  return node->_M_parent;
}

const _Rb_tree_node_base* _Rb_tree_increment(const _Rb_tree_node_base* node) throw() {
  return _Rb_tree_increment(const_cast<_Rb_tree_node_base*>(node));
}

const _Rb_tree_node_base* _Rb_tree_decrement(const _Rb_tree_node_base* node) throw() {
  return _Rb_tree_decrement(const_cast<_Rb_tree_node_base*>(node));
}

void _Rb_tree_insert_and_rebalance(bool goes_left, _Rb_tree_node_base* node, _Rb_tree_node_base* parent,
                                   _Rb_tree_node_base& header) throw() {
  __logicov_inexact();
  *node = {_S_black, parent, nullptr, nullptr};
  if (parent == &header) {
    header._M_parent = header._M_left = header._M_right = node;
    return;
  }
  (goes_left ? parent->_M_left : parent->_M_right) = node;
  _Rb_tree_node_base*& outermost = goes_left ? header._M_left : header._M_right;
  if (outermost == parent) outermost = node;
}

_Rb_tree_node_base* _Rb_tree_rebalance_for_erase(_Rb_tree_node_base* node,
                                                 _Rb_tree_node_base& header) throw() {
  __logicov_inexact();
  // The left subtree is hung below the least node of the right one.
  _Rb_tree_node_base* const heir = node->_M_right != nullptr ? node->_M_right : node->_M_left;
  if (node->_M_right != nullptr && node->_M_left != nullptr) {
    node->_M_left->_M_parent = _Rb_tree_node_base::_S_minimum(heir);
    node->_M_left->_M_parent->_M_left = node->_M_left;
  }
  _Rb_tree_node_base* const parent = node->_M_parent;
  (parent == &header         ? header._M_parent
   : parent->_M_left == node ? parent->_M_left
                             : parent->_M_right) = heir;
  if (heir != nullptr) heir->_M_parent = parent;
  const bool is_empty = header._M_parent == nullptr;
  header._M_left = is_empty ? &header : _Rb_tree_node_base::_S_minimum(header._M_parent);
  header._M_right = is_empty ? &header : _Rb_tree_node_base::_S_maximum(header._M_parent);
  return node;
}

/// The order of an unordered container shows, so this and the bucket counts are exactly the library's.
size_t _Hash_bytes(const void* start, size_t length, size_t seed) {
  constexpr size_t kFactor = 0xC6A4A7935BD1E995;
  const auto* bytes = static_cast<const unsigned char*>(start);
  size_t hash = seed ^ (length * kFactor);
  for (size_t at = 0; at < length; at += 8) {
    size_t word = 0;
    for (size_t index = 0; index < 8 && at + index < length; ++index)
      word |= size_t{bytes[at + index]} << 8 * index;
    if (at + 8 <= length) word = ((word * kFactor) ^ (word * kFactor >> 47)) * kFactor;
    hash = (hash ^ word) * kFactor;
  }
  hash = (hash ^ (hash >> 47)) * kFactor;
  return hash ^ (hash >> 47);
}

namespace __detail {

size_t _Prime_rehash_policy::_M_next_bkt(size_t least) const {
  // Past this, the library's table leaves primes out.
  constexpr size_t kLastPrime = 97;
  if (least == 0) return 1;
  if (least > kLastPrime || _M_max_load_factor != 1) __logicov_unsupported();
  const auto is_prime = [](size_t number) {
    for (size_t divisor = 2; divisor * divisor <= number; ++divisor) {
      if (number % divisor == 0) return false;
    }
    return number > 1;
  };
  while (!is_prime(least)) ++least;
  return _M_next_resize = least;
}

pair<bool, size_t> _Prime_rehash_policy::_M_need_rehash(size_t buckets, size_t elements, size_t added) const {
  if (_M_max_load_factor != 1) __logicov_unsupported();
  if (elements + added <= _M_next_resize) return {false, 0};
  const size_t needed = std::max<size_t>(elements + added, _M_next_resize == 0 ? 11 : 0);
  if (needed >= buckets) return {true, _M_next_bkt(std::max(needed + 1, 2 * buckets))};
  _M_next_resize = buckets;
  return {false, 0};
}

void _List_node_base::_M_hook(_List_node_base* const next) noexcept {
  _M_next = next;
  _M_prev = next->_M_prev;
  _M_prev->_M_next = next->_M_prev = this;
}

void _List_node_base::_M_unhook() noexcept {
  _M_prev->_M_next = _M_next;
  _M_next->_M_prev = _M_prev;
}

void _List_node_base::_M_transfer(_List_node_base* first, _List_node_base* const end) noexcept {
  while (first != end && this != end) {
    _List_node_base* const next = first->_M_next;
    first->_M_unhook();
    first->_M_hook(this);
    first = next;
  }
}

}  // namespace __detail
}  // namespace std

// The allocators of `char` and `wchar_t` have no state.
#define ALLOCATOR(code)                                      \
  MODEL(_ZNSaI##code##EC1Ev, void, void*) {}                 \
  MODEL(_ZNSaI##code##EC2Ev, void, void*) {}                 \
  MODEL(_ZNSaI##code##EC1ERKS_, void, void*, const void*) {} \
  MODEL(_ZNSaI##code##EC2ERKS_, void, void*, const void*) {} \
  MODEL(_ZNSaI##code##ED1Ev, void, void*) {}                 \
  MODEL(_ZNSaI##code##ED2Ev, void, void*) {}
ALLOCATOR(c)
ALLOCATOR(w)

/// `std::basic_string::_M_disjunct`. The real one orders the addresses of different objects.
template <class Letter>
static bool is_disjunct(const void* string, const Letter* text) {
  __logicov_inexact();
  struct Layout {
    const Letter* data;
    size_t size;
  };
  const auto& [data, size] = *static_cast<const Layout*>(string);
  for (size_t index = 0; index <= size; ++index) {
    if (data + index == text) return false;
  }
  return true;
}
MODEL(_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE11_M_disjunctEPKc, bool, const void* string,
      const char* text) {
  return is_disjunct(string, text);
}
MODEL(_ZNKSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEE11_M_disjunctEPKw, bool, const void* string,
      const wchar_t* text) {
  return is_disjunct(string, text);
}
