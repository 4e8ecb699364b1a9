// What LLVM's C API lacks.

#include <llvm/IR/BasicBlock.h>

extern "C" void keel_rename_predecessor(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    llvm::unwrap(block)->replacePhiUsesWith(llvm::unwrap(from), llvm::unwrap(to));
}
