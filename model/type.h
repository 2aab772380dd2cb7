// The types of a unit's interface, with the layout that Clang gave them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/id.h"
#include "model/word.h"

namespace logicov::inline model {

enum class TypeKind {
  nothing,  ///< `void`
  boolean,
  integer,
  enumeration,
  floating,
  pointer,
  array,
  record,
  function,
  opaque,  ///< Incomplete, or of a kind whose values we cannot build.
};

struct Field {
  std::string name;  ///< Empty for padding and for anonymous members.
  TypeId type{};
  std::uint64_t bit_offset = 0;
  std::optional<unsigned> bit_width;
  unsigned forced_alignment = 0;
  bool packed = false;
};

struct Enumerator {
  std::string name;
  Word value = 0;
};

/// How the calling convention hands a value over: by address, or in pieces, one to a register.
struct Passing {
  struct Piece {
    std::uint32_t offset = 0;
    unsigned width = 0;
    bool is_pointer = false;
  };
  bool by_address = false;
  std::vector<Piece> pieces;
};

struct Type {
  TypeKind kind = TypeKind::opaque;
  std::string name;  ///< Of a built-in type, a record or an enumeration; may be empty for those two.
  std::uint64_t size = 0;
  unsigned alignment = 1;

  unsigned width = 0;  ///< The value bits of a scalar.
  bool is_signed = false;
  std::vector<Enumerator> enumerators;

  /// What a pointer points to, an array holds, a function returns, or an enumeration is stored as.
  TypeId target{};
  bool target_is_const = false;
  bool target_is_volatile = false;
  std::optional<TypeId>
      used_as;              ///< What the code casts it to, if it points to `void` or to an incomplete record.
  std::uint64_t count = 0;  ///< Of an array; zero for a flexible member.

  std::vector<Field> fields;
  bool is_class = false;           ///< Only calls can make and change it, so it shows no fields.
  bool is_handle = false;          ///< A class whose objects only the object that gave them out understands.
  bool is_mirror = false;          ///< It stands for a form, or a part of one, and so appears in no test.
  bool is_register_block = false;  ///< Most of its fields are volatile.
  bool is_union = false;
  bool is_packed = false;
  unsigned max_field_alignment = 0;  ///< From `#pragma pack`.

  std::vector<TypeId> parameters;
  bool is_variadic = false;
  std::vector<Passing> parameter_passing;
  Passing result_passing;

  [[nodiscard]] bool is_number() const {
    return kind == TypeKind::boolean || kind == TypeKind::integer || kind == TypeKind::enumeration ||
           kind == TypeKind::floating;
  }
  [[nodiscard]] bool is_scalar() const { return is_number() || kind == TypeKind::pointer; }
  [[nodiscard]] bool is_character() const { return kind == TypeKind::integer && name == "char"; }
  [[nodiscard]] bool may_be_size() const { return kind == TypeKind::integer && width >= 16 && width <= 64; }
  /// The log of a test's effects has the arguments of such a type.
  [[nodiscard]] bool is_effect_operand() const {
    return is_number() && kind != TypeKind::floating && width <= 64;
  }
  [[nodiscard]] bool is_byte() const { return kind == TypeKind::integer && width == 8; }
};

using Types = Table<TypeId, Type>;

/// Every table of types starts with `unsigned char`, and then with `int`, `long`, `double` and
/// `const char *`, which are what tests pass to variadic functions.
inline constexpr TypeId kByteType{0};
inline constexpr std::array kVariadicTypes{TypeId{1}, TypeId{2}, TypeId{3}, TypeId{4}};

/// After those come the further types that `scanf` assigns to.
inline constexpr TypeId kCharType{5};
inline constexpr TypeId kShortType{6};
inline constexpr TypeId kUnsignedType{7};
inline constexpr TypeId kFloatType{8};

/// The type of the objects that a data pointer is given to point to.
TypeId pointee_of(const Types& types, TypeId pointer);

[[nodiscard]] bool is_function_pointer(const Types& types, TypeId type);

[[nodiscard]] bool points_to_class(const Types& types, TypeId type);
[[nodiscard]] bool is_void_pointer(const Types& types, TypeId type);
[[nodiscard]] bool points_to_registers(const Types& types, TypeId type);

/// Whether a function of this type may be an allocator: it takes integers and returns `void *`.
/// `block_size.h` says how large its block is. The last `void *` that it takes, if that is a block, gives the
/// new one its first bytes.
[[nodiscard]] bool allocates(const Types& types, TypeId function);

/// Tells a type from others in a way that outlasts edits of the source: `*const char`, `[4]point`.
std::string spelling_of(const Types& types, TypeId type);

/// The same with the size and the place of everything that is inside a value of it.
std::string layout_of(const Types& types, TypeId type);

/// The last field of a record, if that is a flexible array member.
const Field* flexible_member(const Types& types, TypeId record);

}  // namespace logicov::inline model
