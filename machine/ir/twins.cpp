#include "machine/ir/twins.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <functional>
#include <set>
#include <span>

#include "model/probe_calls.h"

namespace logicov::machine {
namespace {

bool reads_version(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && llvm::is_contained({probe_calls::kVersion, probe_calls::kChecks},
                                               std::string_view(call->getCalledOperand()->getName()));
}

std::uint32_t mutant_of(const llvm::Instruction& call) {
  return llvm::mdconst::extract<llvm::ConstantInt>(
             call.getMetadata(probe_calls::kMutantMetadata)->getOperand(0))
      ->getZExtValue();
}

/// Takes out the switches of all mutants but those from `first` to before `end`. Only what depends on the
/// version is folded, since a wider folding would make use of undefined behaviour.
void keep_switches(llvm::Function& function, std::uint32_t first, std::uint32_t end) {
  std::vector<std::pair<llvm::WeakVH, llvm::Value*>> known;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (reads_version(instruction) && (mutant_of(instruction) < first || mutant_of(instruction) >= end))
      known.emplace_back(&instruction, llvm::Constant::getNullValue(instruction.getType()));
  }
  for (const auto& [call, zero] : known) {
    std::vector<llvm::User*> users(call->user_begin(), call->user_end());
    call->replaceAllUsesWith(zero);
    llvm::cast<llvm::Instruction>(call)->eraseFromParent();
    for (llvm::User* difference : users) {
      // The number is only ever tested for lying in a range that starts above zero.
      if (!llvm::isa<llvm::BinaryOperator>(difference) || !zero->getType()->isIntegerTy(32)) continue;
      auto* test = llvm::cast<llvm::Instruction>(difference->user_back());
      test->replaceAllUsesWith(llvm::ConstantInt::getFalse(function.getContext()));
      llvm::RecursivelyDeleteTriviallyDeadInstructions(test);
    }
  }
  for (llvm::BasicBlock& block : function) {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (branch != nullptr && branch->isConditional() && llvm::isa<llvm::ConstantInt>(branch->getCondition()))
      llvm::ConstantFoldTerminator(&block);
  }
  llvm::EliminateUnreachableBlocks(function);
}

llvm::Function& twin_of(llvm::Function& function, const llvm::Twine& name) {
  llvm::ValueToValueMapTy values;
  llvm::Function* twin = llvm::CloneFunction(&function, values);
  twin->setName(name);
  twin->setLinkage(llvm::GlobalValue::ExternalLinkage);
  return *twin;
}

/// Halves `twin` until each part has few sites. `sites` has the first mutant of each, and then an end.
void split_twin(llvm::Function& twin, const std::string& prefix, std::span<const std::uint32_t> sites,
                std::size_t most) {
  if (sites.size() - 1 <= most) return twin.setName(prefix + std::to_string(sites.front()));
  const std::size_t middle = sites.size() / 2;
  llvm::Function& second = twin_of(twin, "");
  keep_switches(twin, sites.front(), sites[middle]);
  keep_switches(second, sites[middle], sites.back());
  split_twin(twin, prefix, sites.first(middle + 1), most);
  split_twin(second, prefix, sites.subspan(middle), most);
}

}  // namespace

void make_twins(const Unit& unit, llvm::Module& module, std::size_t max_split_size) {
  constexpr std::size_t kFewSites = 16;
  constexpr std::size_t kMaxParts = 12;
  std::vector<llvm::Function*> originals;
  for (llvm::Function& function : module) {
    if (llvm::any_of(llvm::instructions(function), reads_version)) originals.push_back(&function);
  }
  for (llvm::Function* original : originals) {
    const std::string name = original->getName().str() + std::string(kTwinSuffix);
    twin_of(*original, name);
    std::set<std::uint32_t> firsts;
    for (const llvm::Instruction& instruction : llvm::instructions(*original)) {
      if (!reads_version(instruction)) continue;
      std::uint32_t first = mutant_of(instruction);
      const auto site_of = [&](std::uint32_t id) {
        return unit.mutants[static_cast<MutantId>(id)].site.reached;
      };
      while (first != 0 && site_of(first - 1) == site_of(first)) --first;
      firsts.insert(first);
    }
    std::vector<std::uint32_t> sites(firsts.begin(), firsts.end());
    sites.push_back(unit.mutants.size());
    if (firsts.size() > 2 * kFewSites && original->getInstructionCount() <= max_split_size)
      split_twin(twin_of(*original, ""), name, sites, std::max(kFewSites, firsts.size() / kMaxParts));
    keep_switches(*original, 0, 0);
  }
}

}  // namespace logicov::machine
