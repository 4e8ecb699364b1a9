// What the host's pass and the device's must agree on: the names of kernels, and the layout of their arguments.

#include "wrap.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

using namespace clang;

namespace {

constexpr unsigned MOST_LINES = 1'000'000;

// The ABI counts a function's lambdas, so one that only the host's pass sees would shift the numbers of the later ones,
// and a launch would run another lambda's kernel. A line's number is the same in both passes, even after preprocessing.
UnsignedOrNone number_by_line(ASTContext &context, const NamedDecl *declaration) {
  auto is_lambda = [](const Decl *it) { return isa<CXXRecordDecl>(it) && cast<CXXRecordDecl>(it)->isLambda(); };
  auto line_of = [&](const Decl *it) { return context.getSourceManager().getPresumedLineNumber(it->getLocation()); };
  if (!is_lambda(declaration) || !declaration->getDeclContext()->isFunctionOrMethod() ||
      cast<CXXRecordDecl>(declaration)->getLambdaManglingNumber() == 0)
    return std::nullopt;
  unsigned line = line_of(declaration), earlier_on_line = 0;
  for (const Decl *other : declaration->getDeclContext()->decls()) {
    if (other == declaration) break;
    earlier_on_line += is_lambda(other) && line_of(other) == line;
  }
  return std::max(line, 1u) + MOST_LINES * earlier_on_line;
}

bool holds_long_double(const ASTContext &context, QualType type) {
  type = context.getBaseElementType(type);
  if (auto *complex = type->getAs<ComplexType>()) type = complex->getElementType();
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition()) return type->isSpecificBuiltinType(BuiltinType::LongDouble);
  auto holds = [&](QualType part) { return holds_long_double(context, part); };
  // A union may use one only for its alignment.
  return !record->isUnion() && (llvm::any_of(record->bases(), [&](auto &base) { return holds(base.getType()); }) ||
                                llvm::any_of(record->fields(), [&](auto *field) { return holds(field->getType()); }));
}

} // namespace

// The host's own symbols keep the ABI's numbers.
WRAP(MangleContext *, mangler, "_ZN5clang10ASTContext19createMangleContextEPKNS_10TargetInfoE", ASTContext *self,
     const TargetInfo *target) {
  bool is_for_device = self->getLangOpts().CUDAIsDevice || (target && target == self->getAuxTargetInfo());
  if (!self->getLangOpts().CUDA || !is_for_device) return clang_mangler(self, target);
  return ItaniumMangleContext::create(*self, self->getDiagnostics(), number_by_line);
}

WRAP(void, generate,
     "_ZN5clang7CodeGen15CodeGenFunction12GenerateCodeENS_10GlobalDeclEPN4llvm8FunctionERKNS0_14CGFunctionInfoE",
     void *self, GlobalDecl declaration, llvm::Function *code, const void *signature) {
  auto *function = cast<FunctionDecl>(declaration.getDecl());
  ASTContext &context = function->getASTContext();
  if (context.getLangOpts().CUDAIsDevice && function->hasAttr<CUDAGlobalAttr>())
    for (const ParmVarDecl *parameter : function->parameters()) {
      QualType type = parameter->getType();
      if (!holds_long_double(context, type->isPointerType() ? type->getPointeeType() : type)) continue;
      DiagnosticsEngine &errors = context.getDiagnostics();
      auto message = errors.getCustomDiagID(DiagnosticsEngine::Error, "a kernel's parameter of type %0 holds a long "
                                            "double, which has 16 bytes on the host and 8 in a kernel: use double");
      errors.Report(parameter->getLocation(), message) << type;
    }
  clang_generate(self, declaration, code, signature);
  // The host names a kernel by a variable that points to its stub. Clang exports that of a hidden kernel, and a
  // library would then launch the kernel of that name in another.
  bool is_stub = !context.getLangOpts().CUDAIsDevice && function->hasAttr<CUDAGlobalAttr>();
  if (is_stub && !code->hasLocalLinkage() && function->getVisibility() == HiddenVisibility)
    for (llvm::User *user : code->users())
      if (auto *handle = dyn_cast<llvm::GlobalVariable>(user)) handle->setVisibility(llvm::GlobalValue::HiddenVisibility);
}
