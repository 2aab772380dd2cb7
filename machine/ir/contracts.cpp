#include "machine/ir/contracts.h"

#include "model/error.h"

#include <fmt/format.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <map>

namespace logicov::machine {
namespace {

std::string caller_name(const ContractCheck& contract, const std::string& symbol) {
  return contract.check_symbol + '.' + symbol;
}

void add_contract_caller(const ContractCheck& contract, const llvm::Function& target, llvm::Function& check) {
  std::vector<llvm::Type*> types = target.getFunctionType()->params();
  llvm::Type* const result = target.getReturnType();
  const bool takes_result = contract.is_on_return && !result->isVoidTy();
  if (takes_result) types.push_back(result);
  llvm::Function* const caller = llvm::Function::Create(
      llvm::FunctionType::get(check.getReturnType(), types, false), llvm::GlobalValue::ExternalLinkage,
      caller_name(contract, target.getName().str()), check.getParent());
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(check.getContext(), "", caller));

  std::vector<llvm::Value*> arguments;
  llvm::Value* held = llvm::ConstantPointerNull::get(builder.getPtrTy());
  for (const llvm::Argument& parameter : target.args()) {
    llvm::Value* const own = caller->getArg(parameter.getArgNo());
    parameter.hasStructRetAttr() ? static_cast<void>(held = own) : arguments.push_back(own);
  }
  if (takes_result) {
    // A record that comes back in registers has the same bytes there as in memory.
    constexpr unsigned kRoom = 64;
    llvm::AllocaInst* const room = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), kRoom));
    room->setAlignment(llvm::Align(16));
    llvm::Value* const value = caller->getArg(target.arg_size());
    builder.CreateStore(result->isIntegerTy(1) ? builder.CreateZExt(value, builder.getInt8Ty()) : value,
                        room);
    held = room;
  }
  if (contract.is_on_return) arguments.push_back(held);
  if (!std::ranges::equal(arguments, check.getFunctionType()->params(), {}, &llvm::Value::getType))
    throw InputError(
        fmt::format("{}: a contract cannot be applied to `{}`, because of how its arguments are passed",
                    contract.contract.origin(), contract.function_name));
  builder.CreateRet(builder.CreateCall(&check, arguments));
}

}  // namespace

void add_contract_callers(const Unit& unit, llvm::Module& module) {
  for (const ContractCheck& contract : unit.contracts) {
    for (const std::string& symbol : contract.symbols) {
      if (const llvm::Function* target = module.getFunction(symbol))
        add_contract_caller(contract, *target, *module.getFunction(contract.check_symbol));
    }
  }
}

void bind_contracts(Program& program) {
  const std::vector<ContractCheck>& contracts = program.unit.contracts;
  if (contracts.empty()) return;
  std::multimap<std::string, RoutineId> by_name;
  for (const RoutineId id : program.routines.ids()) by_name.emplace(program.routines[id].name, id);
  for (std::size_t index = 0; index < contracts.size(); ++index) {
    const ContractCheck& contract = contracts[index];
    for (const std::string& symbol : contract.symbols) {
      const auto caller = by_name.find(caller_name(contract, symbol));
      for (auto [entry, end] = by_name.equal_range(llvm::GlobalValue::dropLLVMManglingEscape(symbol).str());
           entry != end && caller != by_name.end(); ++entry) {
        Routine& routine = program.routines[entry->second];
        // What another file's real code promises is checked where that file is the unit.
        if (!contract.is_on_return || contract.subject || contract.has_stand_in ||
            routine.kind == Routine::Kind::stub)
          routine.contracts.emplace_back(index, caller->second);
      }
    }
  }
}

}  // namespace logicov::machine
