#include "frontend/instrument/hardware_stubs.h"

#include <fmt/format.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <bit>

#include "frontend/hardware/hook_calls.h"

namespace logicov::frontend {
namespace {

class HardwareResolver {
 public:
  HardwareResolver(std::span<const HardwareSite> sites, llvm::Module& module)
      : sites_(sites), module_(module), builder_(module.getContext()) {}

  std::vector<HardwareStub> resolve() {
    for_each_call(kRegisterMarker, [&](llvm::CallInst& call) { return expand(call); });
    for_each_call(hook_calls::kTakesScript, [&](llvm::CallInst& call) {
      const unsigned flags = number(call, 2);
      return takes_script(register_stub(name(call), flags, 1), call.getArgOperand(1), flags);
    });
    for_each_call(hook_calls::kRead, [&](llvm::CallInst& call) {
      return builder_.CreateCall(register_stub(name(call), number(call, 1), number(call, 2)));
    });
    for_each_call(hook_calls::kWrites, [&](llvm::CallInst& call) {
      const unsigned flags = number(call, 2);
      return writes(register_stub(name(call), flags, 1), call.getArgOperand(1), flags, call.getArgOperand(3));
    });
    for_each_call(hook_calls::kOperand, [&](llvm::CallInst& call) {
      return hook(hooks::kOperand, builder_.getVoidTy(), {call.getArgOperand(0)});
    });
    for_each_call(hook_calls::kAssembly, [&](llvm::CallInst& call) {
      return hook(hooks::kAssembly, builder_.getVoidTy(),
                  {stub(name(call), Hardware::assembly, 1), builder_.getInt32(number(call, 1)),
                   builder_.getInt32(number(call, 2))});
    });
    for_each_call(hook_calls::kOutput, [&](llvm::CallInst& call) {
      return builder_.CreateCall(stub(name(call), Hardware::assembly, number(call, 1)));
    });
    for_each_call(hook_calls::kRound,
                  [&](llvm::CallInst& /*call*/) { return hook(hooks::kRound, builder_.getVoidTy(), {}); });
    const auto stubs = std::views::values(stubs_);
    return {stubs.begin(), stubs.end()};
  }

 private:
  /// `replacement` makes what stands for a call, just before it.
  template <class Replacement>
  void for_each_call(std::string_view callee, Replacement replacement) {
    llvm::Function* function = module_.getFunction(callee);
    if (function == nullptr) return;
    for (llvm::User* user : llvm::to_vector(function->users())) {
      // C++ has Clang prepare for an exception, which no hook throws.
      auto* invocation = llvm::dyn_cast<llvm::InvokeInst>(user);
      auto& call =
          invocation != nullptr ? *llvm::changeToCall(invocation) : *llvm::cast<llvm::CallInst>(user);
      builder_.SetInsertPoint(&call);
      llvm::Value* result = replacement(call);
      if (call.getType()->isIntegerTy()) result = builder_.CreateZExt(result, call.getType());
      if (!call.getType()->isVoidTy()) call.replaceAllUsesWith(result);
      call.eraseFromParent();
    }
    function->eraseFromParent();
  }

  static unsigned number(const llvm::CallInst& call, unsigned index) {
    return llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue();
  }

  /// A derived copy has a string where a marker has the number of its site.
  [[nodiscard]] std::string name(const llvm::CallInst& call) const {
    llvm::StringRef text;
    return llvm::getConstantStringInfo(call.getArgOperand(0), text) ? text.str()
                                                                    : sites_[number(call, 0)].name;
  }

  llvm::Function* stub(const std::string& name, Hardware kind, unsigned width, bool is_volatile = true) {
    const std::string symbol =
        fmt::format("__logicov_{} {}", kind == Hardware::assembly ? "assembly" : "register", name);
    HardwareStub& known = stubs_.try_emplace(symbol, HardwareStub{name, symbol, kind}).first->second;
    known.kind = std::min(known.kind, kind);
    known.width = std::max(known.width, width);
    known.is_volatile &= is_volatile;
    auto* function =
        llvm::cast<llvm::Function>(module_.getOrInsertFunction(symbol, builder_.getInt64Ty()).getCallee());
    function->setDoesNotThrow();
    return function;
  }

  llvm::Function* register_stub(const std::string& name, unsigned flags, unsigned width) {
    return stub(name, (flags & hooks::kOfVariable) != 0 ? Hardware::variable : Hardware::device_register,
                width, (flags & hooks::kNotVolatile) == 0);
  }

  llvm::Value* hook(std::string_view name, llvm::Type* result, const std::vector<llvm::Value*>& arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    llvm::CallInst* call = builder_.CreateCall(
        module_.getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)), arguments);
    call->setDoesNotThrow();
    return call;
  }

  llvm::Value* takes_script(llvm::Function* stub, llvm::Value* address, unsigned flags) {
    return hook(hooks::kTakesScript, builder_.getInt1Ty(), {stub, address, builder_.getInt32(flags)});
  }

  llvm::Value* writes(llvm::Function* stub, llvm::Value* address, unsigned flags, llvm::Value* value) {
    return hook(hooks::kWrites, builder_.getInt1Ty(), {stub, address, builder_.getInt32(flags), value});
  }

  /// The bytes that hold a site's value, as one number.
  struct Storage {
    llvm::Value* address = nullptr;
    llvm::IntegerType* type = nullptr;
    unsigned shift = 0;
  };

  Storage storage_of(const HardwareSite& site, llvm::Value* place, llvm::Type* type) {
    if (!site.bit_offset) return {place, llvm::cast<llvm::IntegerType>(type)};
    const unsigned first = *site.bit_offset % 8;
    const unsigned bits = (first + site.width + 7) / 8 * 8;
    return {builder_.CreateConstGEP1_64(builder_.getInt8Ty(), place, *site.bit_offset / 8),
            builder_.getIntNTy(bits),
            module_.getDataLayout().isBigEndian() ? bits - first - site.width : first};
  }

  llvm::Value* cut(const HardwareSite& site, llvm::Value* value, llvm::Type* type) {
    value = builder_.CreateZExtOrTrunc(value, type);
    const unsigned width = type->getIntegerBitWidth();
    return site.width >= width ? value
                               : builder_.CreateAnd(value, llvm::APInt::getLowBitsSet(width, site.width));
  }

  /// The load comes from memory only if no script gives its value.
  void expand_load(const HardwareSite& site, llvm::Value* place, llvm::LoadInst& load) {
    builder_.SetInsertPoint(&load);
    llvm::Function* const reads = register_stub(site.name, site.flags, site.width);
    llvm::Instruction* scripted = nullptr;
    llvm::Instruction* stored = nullptr;
    llvm::SplitBlockAndInsertIfThenElse(takes_script(reads, place, site.flags), &load, &scripted, &stored);
    builder_.SetInsertPoint(scripted);
    llvm::Value* const from_script = cut(site, builder_.CreateCall(reads), load.getType());
    builder_.SetInsertPoint(stored);
    const Storage storage = storage_of(site, place, load.getType());
    llvm::Value* from_memory =
        builder_.CreateAlignedLoad(storage.type, storage.address, llvm::Align(1), load.isVolatile());
    if (site.bit_offset)
      from_memory = cut(site, builder_.CreateLShr(from_memory, storage.shift), load.getType());
    builder_.SetInsertPoint(&load);
    llvm::PHINode* value = builder_.CreatePHI(load.getType(), 2);
    value->addIncoming(from_script, scripted->getParent());
    value->addIncoming(from_memory, stored->getParent());
    load.replaceAllUsesWith(value);
  }

  /// The store is logged, and goes to memory if there is any.
  void expand_store(const HardwareSite& site, llvm::Value* place, llvm::StoreInst& store) {
    builder_.SetInsertPoint(&store);
    llvm::Value* value = store.getValueOperand();
    llvm::Value* const is_fixed = writes(register_stub(site.name, site.flags, site.width), place, site.flags,
                                         cut(site, value, builder_.getInt64Ty()));
    builder_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(builder_.CreateNot(is_fixed), &store, false));
    const Storage storage = storage_of(site, place, value->getType());
    if (site.bit_offset) {
      const auto mask =
          llvm::APInt::getBitsSet(storage.type->getBitWidth(), storage.shift, storage.shift + site.width);
      llvm::Value* const others = builder_.CreateAnd(
          builder_.CreateAlignedLoad(storage.type, storage.address, llvm::Align(1), store.isVolatile()),
          ~mask);
      value = builder_.CreateOr(others, builder_.CreateShl(cut(site, value, storage.type), storage.shift));
    }
    builder_.CreateAlignedStore(value, storage.address, llvm::Align(1), store.isVolatile());
  }

  /// Gives what the sanitizer's checks of the pointer see. The executors check the access themselves.
  llvm::Value* expand(llvm::CallInst& marker) {
    const HardwareSite& site = sites_[number(marker, 0)];
    for (llvm::User* user : llvm::to_vector(marker.users())) {
      if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
        expand_load(site, marker.getArgOperand(1), *load);
        load->eraseFromParent();
      } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
        expand_store(site, marker.getArgOperand(1), *store);
        store->eraseFromParent();
      }
    }
    const bool is_only_checked = llvm::all_of(marker.users(), [](const llvm::User* user) {
      return llvm::isa<llvm::PtrToIntInst, llvm::ICmpInst>(user);
    });
    constexpr unsigned kAligned = 16;
    return is_only_checked ? llvm::ConstantExpr::getIntToPtr(
                                 builder_.getIntN(module_.getDataLayout().getPointerSizeInBits(), kAligned),
                                 marker.getType())
                           : marker.getArgOperand(1);
  }

  std::span<const HardwareSite> sites_;
  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  std::map<std::string, HardwareStub> stubs_;
};

}  // namespace

std::vector<HardwareStub> resolve_hardware(std::span<const HardwareSite> sites, llvm::Module& module) {
  return HardwareResolver(sites, module).resolve();
}

void add_hardware_stubs(std::span<const HardwareStub> stubs, Unit& unit) {
  std::map<unsigned, TypeId> signatures;
  for (const HardwareStub& stub : stubs) {
    const auto [signature, is_new] = signatures.try_emplace(stub.width);
    if (is_new) {
      const TypeId value = unit.types.add({.kind = TypeKind::integer,
                                           .name = fmt::format("__register{}", stub.width),
                                           .size = std::bit_ceil((stub.width + 7) / 8),
                                           .width = stub.width});
      signature->second = unit.types.add(
          {.kind = TypeKind::function, .target = value, .result_passing = {.pieces = {{0, stub.width}}}});
    }
    // What is not volatile keeps its value.
    unit.functions.add({.name = stub.name,
                        .symbol = stub.symbol,
                        .type = signature->second,
                        .is_pure = !stub.is_volatile,
                        .hardware = stub.kind});
  }
}

}  // namespace logicov::frontend
