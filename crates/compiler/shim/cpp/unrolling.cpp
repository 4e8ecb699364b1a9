// Withdraws the requests to unroll a loop where that would only make much code, and makes new ones.

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace {

struct Limits {
  uint64_t small_body, unrolled;
  const char *mark;
};

bool asks_to_unroll(const Loop &loop) {
  auto has = [&](const char *hint) { return findOptionMDForLoop(&loop, hint) != nullptr; };
  return has("llvm.loop.unroll.enable") || has("llvm.loop.unroll.full") || has("llvm.loop.unroll.count");
}

// The instructions of a loop, where `inner_size` gives those of each loop inside it.
uint64_t size_of(Loop &loop, const LoopInfo &loops, function_ref<uint64_t(Loop &)> inner_size) {
  uint64_t size = 0;
  for (Loop *inner : loop) size += inner_size(*inner);
  for (BasicBlock *block : loop.blocks())
    if (loops.getLoopFor(block) == &loop) size += block->size();
  return size;
}

// Returns the instructions that the loop will have.
uint64_t limit(Loop &loop, const LoopInfo &loops, ScalarEvolution &evolution, const Limits &limits) {
  uint64_t size = size_of(loop, loops, [&](Loop &inner) { return limit(inner, loops, evolution, limits); });
  // The loop has yet to be rotated, so its header runs once more than its body.
  uint64_t headers = evolution.getSmallConstantMaxTripCount(&loop);
  if (!asks_to_unroll(loop) || headers < 3 || headers > UINT16_MAX) return size;
  uint64_t unrolled = size * (headers - 1);
  if (size <= limits.small_body || unrolled <= limits.unrolled) return unrolled;

  LLVMContext &context = loop.getHeader()->getContext();
  MDNode *disable = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"));
  MDNode *mark = MDNode::get(context, {MDString::get(context, limits.mark), ConstantAsMetadata::get(ConstantInt::getTrue(context))});
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {"llvm.loop.unroll."}, {disable, mark}));
  return size;
}

bool has_convergent_call(const BasicBlock *block) {
  return any_of(*block, [](const Instruction &it) { return isa<CallBase>(it) && cast<CallBase>(it).isConvergent(); });
}

// Returns the instructions that the loop will have. `room` is how many more the module may get.
uint64_t request(Loop &loop, const LoopInfo &loops, ScalarEvolution &evolution, uint64_t &room) {
  uint64_t size = size_of(loop, loops, [&](Loop &inner) { return request(inner, loops, evolution, room); });
  uint64_t trips = evolution.getSmallConstantTripCount(&loop);
  // Each copy of a barrier would begin another region, with its own loop over the work-group.
  if (trips < 2 || size * (trips - 1) > room || any_of(loop.blocks(), has_convergent_call)) return size;
  room -= size * (trips - 1);
  LLVMContext &context = loop.getHeader()->getContext();
  MDNode *full = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"));
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {"llvm.loop.unroll."}, {full}));
  return size * trips;
}

void for_each_nest(LLVMModuleRef handle, function_ref<void(Loop &, const LoopInfo &, ScalarEvolution &)> act) {
  Module &module = *unwrap(handle);
  TargetLibraryInfoImpl known(module.getTargetTriple());
  TargetLibraryInfo library(known);
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    AssumptionCache assumptions(function);
    ScalarEvolution evolution(function, library, assumptions, dominators, loops);
    for (Loop *loop : loops) act(*loop, loops, evolution);
  }
}

} // namespace

extern "C" void keel_limit_unrolling(LLVMModuleRef module, uint64_t small_body, uint64_t unrolled, const char *mark) {
  for_each_nest(module, [&](Loop &loop, const LoopInfo &loops, ScalarEvolution &evolution) {
    limit(loop, loops, evolution, {small_body, unrolled, mark});
  });
}

extern "C" bool keel_request_unrolling(LLVMModuleRef module, uint64_t growth) {
  uint64_t room = growth;
  for_each_nest(module, [&](Loop &loop, const LoopInfo &loops, ScalarEvolution &evolution) {
    request(loop, loops, evolution, room);
  });
  return room < growth;
}
