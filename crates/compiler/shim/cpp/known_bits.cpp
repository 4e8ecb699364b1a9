// Asks LLVM's value tracking how wide an integer really is.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

extern "C" uint32_t keel_significant_bits(LLVMModuleRef module, LLVMValueRef value, bool is_signed) {
  const DataLayout &layout = unwrap(module)->getDataLayout();
  if (is_signed) return ComputeMaxSignificantBits(unwrap(value), layout);
  return computeKnownBits(unwrap(value), layout).countMaxActiveBits();
}
