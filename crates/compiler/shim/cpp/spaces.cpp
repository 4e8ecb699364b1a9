// Renumbers address spaces, which LLVM's C API cannot do.

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace {

struct Renumbering final : ValueMapTypeRemapper, ValueMaterializer {
  ArrayRef<unsigned> numbers;
  ValueToValueMapTy values;

  Type *remapType(Type *type) override {
    if (auto *pointer = dyn_cast<PointerType>(type))
      return PointerType::get(type->getContext(), numbers[pointer->getAddressSpace()]);
    SmallVector<Type *> parts;
    for (Type *part : type->subtypes()) parts.push_back(remapType(part));
    if (equal(parts, type->subtypes())) return type;
    if (auto *array = dyn_cast<ArrayType>(type)) return ArrayType::get(parts[0], array->getNumElements());
    if (auto *vector = dyn_cast<VectorType>(type)) return VectorType::get(parts[0], vector->getElementCount());
    if (auto *function = dyn_cast<FunctionType>(type))
      return FunctionType::get(parts[0], ArrayRef(parts).drop_front(), function->isVarArg());
    return StructType::get(type->getContext(), parts, cast<StructType>(type)->isPacked());
  }

  // A constant cast between two spaces that are merged is replaced by its operand.
  Value *materialize(Value *value) override {
    auto *cast = dyn_cast<ConstantExpr>(value);
    if (!cast || cast->getOpcode() != Instruction::AddrSpaceCast) return nullptr;
    Value *operand = MapValue(cast->getOperand(0), values, RF_None, this, this);
    return operand->getType() == remapType(cast->getType()) ? operand : nullptr;
  }

  // The new function has the old one's code, which still has the old types.
  void replace(Function &old) {
    auto *type = cast<FunctionType>(remapType(old.getFunctionType()));
    Function *fresh = Function::Create(type, old.getLinkage(), "", old.getParent());
    fresh->takeName(&old);
    fresh->updateAfterNameChange();
    fresh->copyAttributesFrom(&old);
    fresh->splice(fresh->end(), &old);
    values[&old] = fresh;
    for (auto [before, after] : zip(old.args(), fresh->args())) {
      values[&before] = &after;
      for (auto kind : {Attribute::ByVal, Attribute::StructRet}) {
        if (!before.hasAttribute(kind)) continue;
        Type *held = remapType(before.getAttribute(kind).getValueAsType());
        after.removeAttr(kind);
        after.addAttr(Attribute::get(old.getContext(), kind, held));
      }
    }
  }

  void replace(GlobalVariable &old) {
    auto *fresh = new GlobalVariable(*old.getParent(), old.getValueType(), old.isConstant(), old.getLinkage(),
                                     old.hasInitializer() ? old.getInitializer() : nullptr, "", nullptr,
                                     old.getThreadLocalMode(), numbers[old.getAddressSpace()]);
    fresh->takeName(&old);
    fresh->copyAttributesFrom(&old);
    values[&old] = fresh;
  }

  void retype(Function &function) {
    for (Instruction &instruction : instructions(function))
      RemapInstruction(&instruction, values, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges, this, this);
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      if (!isa<AddrSpaceCastInst>(instruction) || instruction.getType() != instruction.getOperand(0)->getType()) continue;
      instruction.replaceAllUsesWith(instruction.getOperand(0));
      instruction.eraseFromParent();
    }
  }
};

} // namespace

extern "C" void keel_renumber_spaces(LLVMModuleRef reference, const unsigned *numbers, size_t count) {
  Module &module = *unwrap(reference);
  Renumbering renumbering;
  renumbering.numbers = {numbers, count};
  SmallVector<Function *> old(make_pointer_range(module));
  SmallVector<GlobalVariable *> old_variables(make_pointer_range(module.globals()));
  for (Function *function : old) renumbering.replace(*function);
  for (GlobalVariable *variable : old_variables) renumbering.replace(*variable);
  for (Function &function : module) renumbering.retype(function);
  renumbering.values.clear();
  for (Function *function : old) function->eraseFromParent();
  for (GlobalVariable *variable : old_variables) {
    variable->removeDeadConstantUsers();
    variable->eraseFromParent();
  }
  // An intrinsic's name includes its pointers' address spaces.
  for (Function &function : make_early_inc_range(module)) {
    if (auto renamed = Intrinsic::remangleIntrinsicFunction(&function)) {
      function.replaceAllUsesWith(*renamed);
      function.eraseFromParent();
    }
  }
}
