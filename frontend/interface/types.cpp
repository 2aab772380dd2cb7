#include "frontend/interface/types.h"

#include <algorithm>

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/RecordLayout.h>
#include <fmt/format.h>

#include "frontend/driver/bits.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/interface/harness.h"
#include "frontend/interface/passing.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using llvm::dyn_cast;

std::string name_of(const clang::TagDecl& tag) {
  const clang::ASTContext& context = tag.getASTContext();
  if (context.getLangOpts().CPlusPlus)
    return tag.hasNameForLinkage() ? spelled(context, type_declared_by(tag)) : "";
  if (const auto* alias = tag.getTypedefNameForAnonDecl()) return alias->getNameAsString();
  return tag.getNameAsString();
}

/// It says nothing of what it points to.
bool is_blind_pointer(clang::QualType type) {
  return type->isPointerType() && (type->isVoidPointerType() || (type->getPointeeType()->isRecordType() &&
                                                                 type->getPointeeType()->isIncompleteType()));
}

/// Records whose insides belong to the C library or to the compiler.
bool is_handle(const clang::RecordDecl& record) {
  return record.getName() == "_IO_FILE" || record.getName().starts_with("__va_list");
}

}  // namespace

TypeReader::TypeReader(clang::ASTContext& context, clang::CodeGen::CodeGenModule& generator, Unit& unit)
    : context_(context), generator_(generator), unit_(unit) {
  read(context.UnsignedCharTy);
  for (const clang::QualType type : {context.IntTy, context.LongTy, context.DoubleTy}) read(type);
  read(context.getPointerType(context.CharTy.withConst()));
  for (const clang::QualType type : {context.CharTy, context.ShortTy, context.UnsignedIntTy, context.FloatTy})
    read(type);
}

void TypeReader::note_casts(const clang::Stmt* code) {
  if (code == nullptr) return;
  const auto* cast = dyn_cast<clang::CastExpr>(code);
  if (cast != nullptr && is_blind_pointer(cast->getSubExpr()->getType()) &&
      cast->getType()->isPointerType()) {
    const clang::QualType target = cast->getType()->getPointeeType();
    const clang::Decl* holder = cast->getSubExpr()->getReferencedDeclOfCallee();
    if (holder != nullptr && !target->isIncompleteType() && !target->isFunctionType())
      casts_.try_emplace(holder, target);
  }
  for (const clang::Stmt* part : code->children()) note_casts(part);
}

TypeId TypeReader::read(clang::QualType type, const clang::NamedDecl* holder) {
  const TypeId id = read_named(type, holder != nullptr ? holder->getNameAsString() : "");
  const auto cast = casts_.find(holder);
  if (cast == casts_.end() || !is_blind_pointer(type)) return id;
  const TypeId used_as = read(cast->second);
  Type hinted = unit_.types[id];
  hinted.used_as = used_as;
  return unit_.types.add(hinted);
}

TypeId TypeReader::read_named(clang::QualType type, const std::string& holder) {
  clang::Qualifiers dropped;
  const bool is_portable = !unit_.target.is_host() && !context_.getLangOpts().CPlusPlus;
  const auto plain = [&](clang::QualType any) {
    return is_portable ? portable(context_, any) : any.getCanonicalType();
  };
  type = plain(context_.getUnqualifiedArrayType(plain(type).getAtomicUnqualifiedType(), dropped));
  // A pointer to rows of variable length is laid out like a pointer to their elements.
  if (type->isArrayType() && type->isVariablyModifiedType()) {
    return read_named(context_.getAsArrayType(type)->getElementType(), holder);
  }
  const auto [entry, is_new] = known_.try_emplace(type.getTypePtr(), static_cast<TypeId>(unit_.types.size()));
  const TypeId id = entry->second;
  if (is_new) {
    unit_.types.add({});
    Type described = describe(type, holder);
    unit_.types[id] = std::move(described);
  }
  return id;
}

bool TypeReader::needs_calls(clang::QualType type) const {
  if (!context_.getLangOpts().CPlusPlus || type->isVoidType() || is_plain(type)) return false;
  // A plain record may hold one without a name. A pointer to a class that is not defined is a mere handle.
  const clang::RecordDecl* record = type->getAsRecordDecl();
  return record == nullptr ||
         (record->hasNameForLinkage() &&
          (!type->isIncompleteType() || !is_nameable(type) || !standard_name(type).empty()));
}

/// What a mirror points to gets a type of its own, so that no other pointer ever shares it.
void TypeReader::set_apart(Type& mirror) {
  mirror.is_mirror = true;
  for (Field& field : mirror.fields) {
    if (unit_.types[field.type].kind != TypeKind::pointer) continue;
    Type pointer = unit_.types[field.type];
    Type target = unit_.types[pointer.target];
    target.is_mirror = true;
    pointer.target = unit_.types.add(std::move(target));
    field.type = unit_.types.add(std::move(pointer));
  }
}

Type TypeReader::describe(clang::QualType clang_type, const std::string& holder) {
  Type type;
  if (!clang_type->isIncompleteType() && !clang_type->isFunctionType() && !clang_type->isSizelessType()) {
    type.size = context_.getTypeSizeInChars(clang_type).getQuantity();
    type.alignment = context_.getTypeAlignInChars(clang_type).getQuantity();
  }
  const auto* builtin = clang_type->getAs<clang::BuiltinType>();
  if (builtin != nullptr) type.name = builtin->getName(context_.getPrintingPolicy()).str();
  if (const auto* alias = dyn_cast<clang::TypedefType>(clang_type.getTypePtr()))
    type.name = alias->getDecl()->getName();

  if (needs_calls(clang_type)) {
    type = {.kind = TypeKind::record, .name = spelled(context_, clang_type), .size = 1, .is_class = true};
    if (!clang_type->isRecordType()) type.name = "std::enable_if_t<true, " + type.name + '>';
  } else if (clang_type->isVoidType()) {
    type.kind = TypeKind::nothing;
  } else if (clang_type->isIntegralOrEnumerationType() && context_.getIntWidth(clang_type) <= kMaxWidth) {
    type.kind = clang_type->isBooleanType() ? TypeKind::boolean : TypeKind::integer;
    type.width = context_.getIntWidth(clang_type);
    type.is_signed = clang_type->isSignedIntegerOrEnumerationType();
    if (clang_type->isBooleanType()) type.name = "bool";
    if (clang_type->isBitIntType()) type.name = clang_type.getAsString();
    if (const auto* enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(clang_type->getAsTagDecl()))
      describe_enumeration(*enumeration, type);
  } else if (type.name == "float" || type.name == "double" || type.name == "long double") {
    type.width = llvm::APFloat::semanticsSizeInBits(context_.getFloatTypeSemantics(clang_type));
    type.is_signed = true;
    if (type.width <= 80) type.kind = TypeKind::floating;
  } else if (clang_type->isPointerType()) {
    const clang::QualType target = clang_type->getPointeeType();
    type.kind = TypeKind::pointer;
    type.width = type.size * 8;
    type.target = read_named(target, holder);
    type.target_is_const = context_.getBaseElementType(target).isConstQualified();
    type.target_is_volatile = target.isVolatileQualified();
    if (target->isFunctionType() && !needs_calls(target)) {
      unit_.functions.add(
          {.name = holder.empty() ? "callback" : holder, .type = type.target, .is_callback = true});
    }
  } else if (const clang::ArrayType* array = context_.getAsArrayType(clang_type)) {
    type.kind = TypeKind::array;
    type.target = read_named(array->getElementType(), holder);
    type.alignment = context_.getTypeAlignInChars(array->getElementType()).getQuantity();
    if (const auto* sized = dyn_cast<clang::ConstantArrayType>(array)) type.count = sized->getZExtSize();
  } else if (const auto* record = clang_type->getAsRecordDecl()) {
    type.name = name_of(*record);
    if (type.size != 0 && !is_handle(*record)) describe_record(*record->getDefinition(), type);
    if (type.name.starts_with(kMirrorPrefix)) set_apart(type);
  } else if (const auto* function = clang_type->getAs<clang::FunctionType>()) {
    describe_function(*function, type);
  }
  return type;
}

void TypeReader::describe_enumeration(const clang::EnumDecl& declaration, Type& type) {
  type.kind = TypeKind::enumeration;
  type.name = name_of(declaration);
  type.target = read(declaration.getIntegerType());
  for (const clang::EnumConstantDecl* constant : declaration.enumerators()) {
    type.enumerators.push_back(
        {context_.getLangOpts().CPlusPlus ? spelled(*constant) : constant->getNameAsString(),
         bits_of(constant->getInitVal().extOrTrunc(type.width))});
  }
}

void TypeReader::describe_record(const clang::RecordDecl& declaration, Type& type) {
  type.kind = TypeKind::record;
  type.is_union = declaration.isUnion();
  const auto is_volatile = [&](const clang::FieldDecl* member) {
    return context_.getBaseElementType(member->getType()).isVolatileQualified();
  };
  type.is_register_block = 2 * llvm::count_if(declaration.fields(), is_volatile) >
                           std::distance(declaration.field_begin(), declaration.field_end());
  type.is_packed = declaration.hasAttr<clang::PackedAttr>();
  if (const auto* pack = declaration.getAttr<clang::MaxFieldAlignmentAttr>()) {
    type.max_field_alignment = pack->getAlignment() / 8;
  }
  for (const clang::FieldDecl* member : declaration.fields()) {
    Field field{
        .name = member->getNameAsString(),
        .type = read(member->getType(), member),
        .bit_offset = context_.getASTRecordLayout(&declaration).getFieldOffset(member->getFieldIndex()),
        .forced_alignment = member->getMaxAlignment() / 8,
        .packed = member->hasAttr<clang::PackedAttr>()};
    if (member->isBitField()) field.bit_width = width_of_bit_field(*member);
    // Only by its type is a place of one bit told from a whole `bool`, whose bit is at the other end.
    if (member->isBitField() && member->getType()->isBooleanType() && unit_.target.is_big_endian)
      field.type = kByteType;
    // An aligned typedef is lost with the rest of the sugar.
    const clang::TypeInfo sugared = context_.getTypeInfo(member->getType());
    if (sugared.AlignRequirement == clang::AlignRequirementKind::RequiredByTypedef) {
      field.forced_alignment = std::max(field.forced_alignment, sugared.Align / 8);
    }
    type.fields.push_back(std::move(field));
  }
}

void TypeReader::describe_function(const clang::FunctionType& function, Type& type) {
  type.kind = TypeKind::function;
  type.target = read(function.getReturnType());
  if (const auto* prototype = dyn_cast<clang::FunctionProtoType>(&function)) {
    type.is_variadic = prototype->isVariadic();
    for (const clang::QualType parameter : prototype->param_types())
      type.parameters.push_back(read(parameter));
  }
  describe_passing(context_, generator_, function, type);
}

}  // namespace logicov::frontend
