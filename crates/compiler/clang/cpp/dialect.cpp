// What nvcc accepts and clang's semantic analysis does not.
//
// To nvcc, `__host__` and `__device__` say where a function may run, and are no part of its signature. Clang
// overloads on them, which Keel's own headers need. So most of this applies only outside system headers.

#include "dialect.h"
#include "wrap.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/DeclSpec.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;
using keel::accepts_nvcc_dialect;

bool keel::accepts_nvcc_dialect = false;

namespace {

// While this is set, a specialisation or an instantiation matches its template wherever that runs.
bool matches_any_target = false;

bool is_programs(const Decl &declaration) {
  const SourceManager &sources = declaration.getASTContext().getSourceManager();
  return accepts_nvcc_dialect && !declaration.isImplicit() && !sources.isInSystemHeader(declaration.getLocation());
}

// Lifts a check that depends on one of the language's options, for the length of a call.
class WithRelocatableCuda {
  LangOptions &options;
  bool was_hip = options.HIP, was_relocatable = options.GPURelocatableDeviceCode;

public:
  explicit WithRelocatableCuda(const Sema &sema) : options(const_cast<LangOptions &>(sema.getLangOpts())) {
    options.HIP = false;
    options.GPURelocatableDeviceCode = true;
  }
  ~WithRelocatableCuda() {
    options.HIP = was_hip;
    options.GPURelocatableDeviceCode = was_relocatable;
  }
};

// Where a declaration says that its function runs.
struct Spaces {
  bool is_host, is_device, is_kernel;

  template <class Attribute> static bool states(const FunctionDecl &function) {
    return function.hasAttr<Attribute>() && !function.getAttr<Attribute>()->isImplicit();
  }

  template <class Attribute> static void add(FunctionDecl &function) {
    if (!function.hasAttr<Attribute>()) function.addAttr(Attribute::Create(function.getASTContext(), function.getLocation()));
  }

  explicit Spaces(const FunctionDecl &function)
      : is_host(states<CUDAHostAttr>(function)), is_device(states<CUDADeviceAttr>(function)),
        is_kernel(states<CUDAGlobalAttr>(function)) {}

  bool are_stated() const { return is_host || is_device || is_kernel; }
  bool are_both() const { return is_host && is_device; }

  void add_to(FunctionDecl &function) const {
    if (is_kernel) return add<CUDAGlobalAttr>(function);
    if (is_host) add<CUDAHostAttr>(function);
    if (is_device) add<CUDADeviceAttr>(function);
  }
};

// Gives two declarations of one function the spaces of both, where a declaration that states none means the host.
// A pair for the host alone and the device alone stays two overloads, unless the later can only be a definition.
void unite(FunctionDecl &earlier, FunctionDecl &later) {
  Spaces first(earlier), second(later), all = first;
  if (first.is_kernel || second.is_kernel) {
    if (first.are_stated() && second.are_stated()) return;
    all = first.is_kernel ? first : second;
  } else {
    bool completes = !earlier.isDefined() && (!first.are_stated() || !second.are_stated());
    if (!first.are_both() && !second.are_both() && !completes && !later.isOutOfLine()) return;
    all.is_device = first.is_device || second.is_device;
    all.is_host = all.is_device && (first.is_host || second.is_host || first.is_device != second.is_device);
  }
  for (FunctionDecl *declaration : earlier.redecls()) all.add_to(*declaration);
  all.add_to(later);
}

} // namespace

// A function's declarations need not repeat its execution spaces.
WRAP(void, add_spaces, "_ZN5clang8SemaCUDA23maybeAddHostDeviceAttrsEPNS_12FunctionDeclERKNS_12LookupResultE",
     SemaCUDA *self, FunctionDecl *function, const LookupResult &previous) {
  if (accepts_nvcc_dialect)
    for (NamedDecl *found : previous) {
      FunctionDecl *earlier = found->getAsFunction();
      // The headers declare a function of C's library once for each side, and a program may repeat it for both.
      if (earlier && !is_programs(*earlier) && earlier->isExternC() && Spaces(*function).are_both() &&
          Spaces(*earlier).is_device && !Spaces(*earlier).is_host && function->getDeclContext()->isExternCContext()) {
        function->dropAttr<CUDAHostAttr>();
        function->dropAttr<CUDADeviceAttr>();
      }
      if (!earlier || !is_programs(*earlier) || (!Spaces(*earlier).are_stated() && !Spaces(*function).are_stated()))
        continue;
      bool shares_scope = earlier->getDeclContext()->getRedeclContext()->Equals(function->getDeclContext()->getRedeclContext());
      if (shares_scope && !self->SemaRef.IsOverload(function, earlier, false, false)) unite(*earlier, *function);
    }
  clang_add_spaces(self, function, previous);
}

// Nor need a specialisation or an instantiation.
WRAP(CUDAFunctionTarget, target, "_ZN5clang8SemaCUDA14IdentifyTargetEPKNS_12FunctionDeclEb", SemaCUDA *self,
     const FunctionDecl *function, bool is_for_matching) {
  return matches_any_target && is_for_matching ? CUDAFunctionTarget::Host : clang_target(self, function, is_for_matching);
}

WRAP(CUDAFunctionTarget, stated_target, "_ZN5clang8SemaCUDA14IdentifyTargetERKNS_20ParsedAttributesViewE",
     SemaCUDA *self, const ParsedAttributesView &attributes) {
  return matches_any_target ? CUDAFunctionTarget::Host : clang_stated_target(self, attributes);
}

WRAP(bool, specialise,
     "_ZN5clang4Sema35CheckFunctionTemplateSpecializationEPNS_12FunctionDeclEPNS_24TemplateArgumentListInfoERNS_12LookupResultEb",
     Sema *self, FunctionDecl *function, TemplateArgumentListInfo *arguments, LookupResult &previous, bool is_friend) {
  llvm::SaveAndRestore matching(matches_any_target, is_programs(*function));
  return clang_specialise(self, function, arguments, previous, is_friend);
}

WRAP(DeclResult, instantiate,
     "_ZN5clang4Sema26ActOnExplicitInstantiationEPNS_5ScopeENS_14SourceLocationES3_RNS_10DeclaratorE", Sema *self,
     Scope *scope, SourceLocation extern_place, SourceLocation place, Declarator &declarator) {
  llvm::SaveAndRestore matching(matches_any_target, accepts_nvcc_dialect);
  return clang_instantiate(self, scope, extern_place, place, declarator);
}

// Overload resolution considers a function for the other side too. The call is an error only if code is generated
// for it, so `decltype` may ask about a device's lambda, and the host's pass need not know that a function is also
// for the device.
WRAP(SemaCUDA::CUDAFunctionPreference, preference, "_ZN5clang8SemaCUDA18IdentifyPreferenceEPKNS_12FunctionDeclES3_",
     SemaCUDA *self, const FunctionDecl *caller, const FunctionDecl *callee) {
  auto preference = clang_preference(self, caller, callee);
  return preference == SemaCUDA::CFP_Never && is_programs(*callee) ? SemaCUDA::CFP_WrongSide : preference;
}

// The constructor of a `__shared__` variable is not run. A static `__constant__` one keeps its symbol, and kernels do not
// fold its first value: a program that loads the module may write it by name.
WRAP(void, check_initialiser, "_ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE", SemaCUDA *self,
     VarDecl *variable) {
  const auto *constant = variable->getAttr<CUDAConstantAttr>();
  if (self->getLangOpts().CUDAIsDevice && constant && !constant->isImplicit() && variable->isFileVarDecl() &&
      !variable->isTemplated() && !variable->getType().isConstant(self->getASTContext()))
    self->getASTContext().CUDADeviceVarODRUsedByHost.insert(variable);
  const Expr *initialiser = variable->getInit();
  bool is_constructed = initialiser && isa<CXXConstructExpr>(initialiser->IgnoreImplicit());
  if (!accepts_nvcc_dialect || !variable->hasAttr<CUDASharedAttr>() || !is_constructed)
    clang_check_initialiser(self, variable);
}

// `extern __shared__` may declare a variable of any type, a function's `__shared__` variable may say `__device__` too,
// and a deduction guide may name one side alone.
WRAP(void, add_attributes, "_ZN5clang4Sema21ProcessDeclAttributesEPNS_5ScopeEPNS_4DeclERKNS_10DeclaratorE", Sema *self,
     Scope *scope, Decl *declaration, const Declarator &declarator) {
  std::optional<WithRelocatableCuda> lifted;
  auto *variable = dyn_cast<VarDecl>(declaration);
  if (accepts_nvcc_dialect && variable && variable->hasExternalStorage()) lifted.emplace(*self);
  const ParsedAttributesView &stated = declarator.getDeclSpec().getAttributes();
  if (accepts_nvcc_dialect && variable && variable->hasLocalStorage() && stated.hasAttribute(ParsedAttr::AT_CUDAShared))
    for (const ParsedAttr &attribute : stated)
      if (attribute.getKind() == ParsedAttr::AT_CUDADevice) attribute.setInvalid();
  if (auto *guide = dyn_cast<CXXDeductionGuideDecl>(declaration); guide && accepts_nvcc_dialect) {
    Spaces::add<CUDAHostAttr>(*guide);
    Spaces::add<CUDADeviceAttr>(*guide);
  }
  clang_add_attributes(self, scope, declaration, declarator);
}

// With relocatable code a kernel may launch another. Clang compiles the file as HIP, which has no such launches.
WRAP(ExprResult, configure,
     "_ZN5clang8SemaCUDA19ActOnExecConfigExprEPNS_5ScopeENS_14SourceLocationEN4llvm15MutableArrayRefIPNS_4ExprEEES3_",
     SemaCUDA *self, Scope *scope, SourceLocation open, MultiExprArg configuration, SourceLocation close) {
  std::optional<WithRelocatableCuda> lifted;
  if (accepts_nvcc_dialect && self->getASTContext().getcudaLaunchDeviceDecl()) lifted.emplace(self->SemaRef);
  return clang_configure(self, scope, open, configuration, close);
}

// `#pragma unroll` is ignored where no loop follows.
WRAP(StmtResult, attribute_statement, "_ZN5clang4Sema19ActOnAttributedStmtERKNS_16ParsedAttributesEPNS_4StmtE",
     Sema *self, ParsedAttributes &attributes, Stmt *statement) {
  if (accepts_nvcc_dialect && !isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(statement))
    for (ParsedAttr *attribute : llvm::to_vector(llvm::make_pointer_range(attributes)))
      if (attribute->getKind() == ParsedAttr::AT_LoopHint) attributes.remove(attribute);
  return clang_attribute_statement(self, attributes, statement);
}
