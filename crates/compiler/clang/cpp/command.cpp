// Clang's driver and its compiler, in one process.

#include "dialect.h"

#include <clang/Basic/Stack.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>

using namespace clang;

namespace {

std::unique_ptr<FrontendAction> action_of(frontend::ActionKind kind) {
  switch (kind) {
  case frontend::EmitObj: return std::make_unique<EmitObjAction>();
  case frontend::EmitAssembly: return std::make_unique<EmitAssemblyAction>();
  case frontend::EmitBC: return std::make_unique<EmitBCAction>();
  case frontend::EmitLLVM: return std::make_unique<EmitLLVMAction>();
  case frontend::ParseSyntaxOnly: return std::make_unique<SyntaxOnlyAction>();
  case frontend::PrintPreprocessedInput: return std::make_unique<PrintPreprocessedAction>();
  case frontend::RunPreprocessorOnly: return std::make_unique<PreprocessOnlyAction>();
  default: return nullptr;
  }
}

struct Attempt {
  bool has_succeeded = false;
  // The first error lies in a template that has not been instantiated.
  bool fails_in_template = false;
  std::string messages;
};

class Printer : public TextDiagnosticPrinter {
  CompilerInstance &compiler;
  Attempt &attempt;

public:
  Printer(llvm::raw_ostream &stream, CompilerInstance &compiler, Attempt &attempt)
      : TextDiagnosticPrinter(stream, compiler.getDiagnosticOpts()), compiler(compiler), attempt(attempt) {}

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
    if (level >= DiagnosticsEngine::Error && getNumErrors() == 0 && compiler.hasSema())
      attempt.fails_in_template = compiler.getSema().CurContext->isDependentContext();
    TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
  }
};

Attempt compile(ArrayRef<const char *> arguments, bool delays_templates) {
  Attempt attempt;
  // These are never freed: the process is about to end, and tearing down a syntax tree takes time.
  auto &compiler = *new CompilerInstance;
  auto &stream = *new llvm::raw_string_ostream(attempt.messages);
  DiagnosticOptions plain;
  TextDiagnosticPrinter printer(stream, plain);
  DiagnosticsEngine early(DiagnosticIDs::create(), plain, &printer, false);
  if (!CompilerInvocation::CreateFromArgs(compiler.getInvocation(), arguments.drop_front(2), early, arguments[0]))
    return attempt;
  compiler.getLangOpts().DelayedTemplateParsing |= delays_templates;
  stream.enable_colors(compiler.getDiagnosticOpts().ShowColors);
  compiler.setVerboseOutputStream(stream);
  compiler.createVirtualFileSystem(keel::accepts_nvcc_dialect ? keel::files_with_plain_launches()
                                                              : llvm::vfs::getRealFileSystem());
  compiler.createDiagnostics(new Printer(stream, compiler, attempt));

  SmallVector<const char *> for_llvm{"clang"};
  for (const std::string &option : compiler.getFrontendOpts().LLVMArgs) for_llvm.push_back(option.c_str());
  llvm::cl::ResetAllOptionOccurrences();
  llvm::cl::ParseCommandLineOptions(for_llvm.size(), for_llvm.data());

  if (FrontendAction *action = action_of(compiler.getFrontendOpts().ProgramAction).release())
    attempt.has_succeeded = compiler.ExecuteAction(*action);
  else
    stream << "error: Keel's clang can only preprocess, check and compile\n";
  return attempt;
}

// nvcc checks little of a template until it is instantiated, so a template may use a type that is completed later.
// Clang can work that way too, but then finds names that are declared later. So it is only the second choice.
int run_compiler(SmallVectorImpl<const char *> &arguments) {
  if (StringRef(arguments[1]) != "-cc1") {
    llvm::errs() << "error: Keel's clang has no assembler: give this file to the host's compiler\n";
    return 1;
  }
  Attempt attempt = compile(arguments, false);
  if (keel::accepts_nvcc_dialect && attempt.fails_in_template)
    if (Attempt second = compile(arguments, true); second.has_succeeded) attempt = second;
  llvm::errs() << attempt.messages;
  return !attempt.has_succeeded;
}

} // namespace

extern "C" void keel_accept_nvcc_dialect() { keel::accepts_nvcc_dialect = true; }

extern "C" int keel_run_clang(const char *const *words, size_t count) {
  noteBottomOfStack();
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();

  SmallVector<const char *> arguments(words, words + count);
  arguments.insert(arguments.begin() + 1, {"--driver-mode=g++", "-fintegrated-cc1", "-fno-crash-diagnostics"});
  std::unique_ptr<DiagnosticOptions> options = CreateAndPopulateDiagOpts(arguments);
  TextDiagnosticPrinter printer(llvm::errs(), *options);
  DiagnosticsEngine diagnostics(DiagnosticIDs::create(), *options, &printer, false);
  ProcessWarningOptions(diagnostics, *options, *llvm::vfs::getRealFileSystem(), false);

  driver::Driver driver(arguments[0], llvm::sys::getDefaultTargetTriple(), diagnostics);
  driver.CC1Main = run_compiler;
  std::unique_ptr<driver::Compilation> compilation(driver.BuildCompilation(arguments));
  if (!compilation || compilation->containsError()) return 1;
  SmallVector<std::pair<int, const driver::Command *>> failures;
  bool has_failed = driver.ExecuteCompilation(*compilation, failures) != 0 || !failures.empty();
  llvm::outs().flush();
  return has_failed;
}
