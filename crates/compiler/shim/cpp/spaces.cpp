// Renumbers address spaces, which LLVM's C API cannot do.

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace {

// Functions and allocas must stay in space 0. If pointers of that space move, their uses go through a cast.
struct Renumbering final : ValueMapTypeRemapper, ValueMaterializer {
  ArrayRef<unsigned> numbers;
  // The new space of the variables in space 0.
  unsigned default_variable_space;
  ValueToValueMapTy values;
  DenseMap<Type *, Type *> types;
  ValueMapper mapper{values, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges, this, this};

  Type *remapType(Type *type) override {
    if (Type *known = types.lookup(type)) return known;
    Type *rebuilt = rebuild(type);
    return types[type] = rebuilt;
  }

  Type *rebuild(Type *type) {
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

  void map(GlobalObject &old, GlobalObject *fresh) {
    fresh->takeName(&old);
    fresh->setComdat(old.getComdat());
    fresh->copyMetadata(&old, 0);
    values[&old] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(fresh, remapType(old.getType()));
  }

  // The new function has the old one's code, which still has the old types.
  void replace(Function &old) {
    auto *type = cast<FunctionType>(remapType(old.getFunctionType()));
    Function *fresh = Function::Create(type, old.getLinkage(), "", old.getParent());
    map(old, fresh);
    fresh->updateAfterNameChange();
    fresh->copyAttributesFrom(&old);
    fresh->splice(fresh->end(), &old);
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

  // The new variable gets its initializer once all symbols have been mapped.
  GlobalVariable *replace(GlobalVariable &old) {
    unsigned space = old.getAddressSpace() == 0 ? default_variable_space : numbers[old.getAddressSpace()];
    auto *fresh = new GlobalVariable(*old.getParent(), remapType(old.getValueType()), old.isConstant(),
                                     old.getLinkage(), nullptr, "", nullptr, old.getThreadLocalMode(), space);
    map(old, fresh);
    fresh->copyAttributesFrom(&old);
    return fresh;
  }

  void retype(Function &function) {
    for (Instruction &instruction : instructions(function)) {
      mapper.remapDbgRecordRange(function.getParent(), instruction.getDbgRecordRange());
      if (!isa<LifetimeIntrinsic>(instruction)) mapper.remapInstruction(instruction);
    }
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      if (auto *variable = dyn_cast<AllocaInst>(&instruction); variable && variable->getAddressSpace() != 0) {
        keep_in_space_0(*variable);
      } else if (auto *call = dyn_cast<CallBase>(&instruction)) {
        if (auto *callee = dyn_cast<Function>(call->getCalledOperand()->stripPointerCasts()))
          call->setCalledOperand(callee);
      } else if (isa<AddrSpaceCastInst>(instruction) && instruction.getType() == instruction.getOperand(0)->getType()) {
        instruction.replaceAllUsesWith(instruction.getOperand(0));
        instruction.eraseFromParent();
      }
    }
  }

  static void keep_in_space_0(AllocaInst &variable) {
    Type *moved = variable.getType();
    variable.mutateType(PointerType::get(variable.getContext(), 0));
    auto place = variable.getIterator();
    while (isa<AllocaInst>(*place)) ++place;
    auto *cast = new AddrSpaceCastInst(&variable, moved, "", place);
    variable.replaceUsesWithIf(cast, [&](Use &use) {
      return use.getUser() != cast && !isa<LifetimeIntrinsic>(use.getUser());
    });
  }
};

// These take an alloca itself, and so keep their type.
bool is_lifetime_marker(const Function &function) { return function.getName().starts_with("llvm.lifetime."); }

} // namespace

extern "C" void keel_renumber_spaces(LLVMModuleRef reference, const unsigned *numbers, size_t count,
                                     unsigned default_variable_space) {
  Module &module = *unwrap(reference);
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  Renumbering renumbering;
  renumbering.numbers = {numbers, count};
  renumbering.default_variable_space = default_variable_space;
  SmallVector<Function *> old_functions(make_pointer_range(module));
  erase_if(old_functions, [](Function *function) { return is_lifetime_marker(*function); });
  SmallVector<GlobalVariable *> old_variables(make_pointer_range(module.globals()));
  SmallVector<GlobalVariable *> new_variables;
  for (Function *function : old_functions) renumbering.replace(*function);
  for (GlobalVariable *variable : old_variables) new_variables.push_back(renumbering.replace(*variable));
  for (auto [old, fresh] : zip(old_variables, new_variables)) {
    if (!old->hasInitializer()) continue;
    fresh->setInitializer(renumbering.mapper.mapConstant(*old->getInitializer()));
    old->setInitializer(nullptr);
  }
  for (Function &function : module) renumbering.retype(function);
  renumbering.values.clear();
  for (Function *function : old_functions) {
    function->removeDeadConstantUsers();
    function->eraseFromParent();
  }
  for (GlobalVariable *variable : old_variables) {
    variable->removeDeadConstantUsers();
    variable->eraseFromParent();
  }
  for (Function &function : make_early_inc_range(module)) {
    // The casts of a function that is only called would make it look as if its address were taken.
    function.removeDeadConstantUsers();
    // An intrinsic's name includes its pointers' address spaces.
    if (auto renamed = Intrinsic::remangleIntrinsicFunction(&function)) {
      function.replaceAllUsesWith(*renamed);
      function.eraseFromParent();
    }
  }
  for (GlobalVariable &variable : module.globals()) variable.removeDeadConstantUsers();
}
