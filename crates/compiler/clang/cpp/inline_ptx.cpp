// The forms of `asm` that nvcc accepts and clang does not.

#include "dialect.h"
#include "wrap.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace {

StringLiteral *literal(ASTContext &context, StringRef text, SourceLocation place) {
  QualType type = context.getStringLiteralArrayType(context.CharTy, text.size());
  return StringLiteral::Create(context, text, StringLiteralKind::Ordinary, false, type, place);
}

// The operand of a constraint "C" is a constant string, which becomes a part of the text. Returns those strings by the
// operands' numbers, and leaves zeros in their places. Until a template is instantiated, "X" stands for "C".
std::map<unsigned, std::string> take_strings(ASTContext &context, MultiExprArg constraints, MultiExprArg operands) {
  std::map<unsigned, std::string> strings;
  for (unsigned n = 0; n < constraints.size(); n++) {
    auto *constraint = dyn_cast<StringLiteral>(constraints[n]);
    if (!constraint || (constraint->getBytes() != "C" && constraint->getBytes() != "X")) continue;
    SourceLocation place = constraint->getBeginLoc();
    if (operands[n]->isInstantiationDependent()) {
      constraints[n] = literal(context, "X", place);
      continue;
    }
    Expr *pointer = operands[n];
    if (pointer->getType()->isArrayType())
      pointer = ImplicitCastExpr::Create(context, context.getArrayDecayedType(pointer->getType()),
                                         CK_ArrayToPointerDecay, pointer, nullptr, VK_PRValue, FPOptionsOverride());
    if (auto string = pointer->getType()->isPointerType() ? pointer->tryEvaluateString(context) : std::nullopt) {
      strings[n] = *string;
      constraints[n] = literal(context, "n", place);
      operands[n] = IntegerLiteral::Create(context, llvm::APInt(32, 0), context.IntTy, place);
    }
  }
  return strings;
}

// In PTX a register's name starts with `%`, and nvcc lets it stand undoubled: it has no operand modifiers such as `%b0`.
std::string rewritten(StringRef text, const std::map<unsigned, std::string> &strings) {
  std::string result;
  while (text.contains('%')) {
    auto [before, rest] = text.split('%');
    result += before;
    StringRef digits = rest.take_while(isDigit);
    unsigned number;
    if (!digits.getAsInteger(10, number) && strings.count(number)) {
      result += strings.at(number);
      text = rest.drop_front(digits.size());
    } else {
      bool is_register = rest.consume_front("%") || (!rest.empty() && isAsciiIdentifierStart(rest[0], true));
      result += is_register ? "%%" : "%";
      text = rest;
    }
  }
  return result + text.str();
}

} // namespace

WRAP(StmtResult, assembly,
     "_ZN5clang4Sema15ActOnGCCAsmStmtENS_14SourceLocationEbbjjPPNS_14IdentifierInfoEN4llvm15MutableArrayRefIPNS_4ExprEEES9_S8_S9_jS1_",
     Sema *self, SourceLocation place, bool is_simple, bool is_volatile, unsigned outputs, unsigned inputs,
     IdentifierInfo **names, MultiExprArg constraints, MultiExprArg operands, Expr *text, MultiExprArg clobbers,
     unsigned labels, SourceLocation close) {
  CUDAFunctionTarget target = self->CUDA().CurrentTarget();
  bool is_ptx = target == CUDAFunctionTarget::HostDevice ? self->getLangOpts().CUDAIsDevice : target != CUDAFunctionTarget::Host;
  auto *written = dyn_cast<StringLiteral>(text);
  if (keel::accepts_nvcc_dialect && is_ptx && !is_simple && written && written->isOrdinary()) {
    std::string plain = rewritten(written->getBytes(), take_strings(self->Context, constraints, operands));
    if (plain != written->getBytes()) text = literal(self->Context, plain, written->getBeginLoc());
  }
  return clang_assembly(self, place, is_simple, is_volatile, outputs, inputs, names, constraints, operands, text, clobbers,
                        labels, close);
}
