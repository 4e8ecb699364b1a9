// The functions that LLVM's C API lacks. They share one file, since reading the headers is most of its
// compile time. src/ffi.rs declares the same structs and functions.

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <lld/Common/Driver.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <dlfcn.h>
#include <link.h>

LLD_HAS_DRIVER(elf)

using namespace llvm;

struct Bytes {
  const char *start;
  size_t length;
  StringRef ref() const { return {start, length}; }
};

// A byte vector that the caller owns.
struct Sink {
  void *vector;
  void (*append)(void *vector, Bytes bytes);
  void write(StringRef text) const { append(vector, {text.data(), text.size()}); }
};

enum class NodeKind : uint32_t { Nothing, Folder, File, Unreadable };

struct Node {
  NodeKind kind;
  uint64_t identity[2];
  Bytes contents;
};

struct Files {
  void *state;
  Node (*look_up)(void *state, Bytes path);
};

struct Compiled {
  LLVMModuleRef module;
  bool arguments_valid;
  bool reads_clock;
};

namespace {

class OpenFile : public vfs::File {
  vfs::Status known;
  StringRef contents;

public:
  OpenFile(vfs::Status known, StringRef contents) : known(known), contents(contents) {}
  ErrorOr<vfs::Status> status() override { return known; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &name, int64_t, bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(contents, name);
  }
  std::error_code close() override { return {}; }
};

// Clang sees files only through the caller, who can thus record all that a build depends on.
class CallerFiles : public vfs::FileSystem {
  Files files;

  ErrorOr<vfs::Status> find(const Twine &name, Node &node) {
    std::string path = name.str();
    node = files.look_up(files.state, {path.data(), path.size()});
    if (node.kind == NodeKind::Nothing)
      return std::make_error_code(std::errc::no_such_file_or_directory);
    auto type = node.kind == NodeKind::Folder ? sys::fs::file_type::directory_file
                                              : sys::fs::file_type::regular_file;
    return vfs::Status(path, {node.identity[0], node.identity[1]}, {}, 0, 0, node.contents.length, type,
                       sys::fs::all_read);
  }

public:
  explicit CallerFiles(Files files) : files(files) {}
  ErrorOr<vfs::Status> status(const Twine &path) override {
    Node node;
    return find(path, node);
  }
  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
    Node node;
    auto status = find(path, node);
    if (!status)
      return status.getError();
    if (node.kind == NodeKind::Unreadable)
      return std::make_error_code(std::errc::permission_denied);
    return std::make_unique<OpenFile>(*status, node.contents.ref());
  }
  vfs::directory_iterator dir_begin(const Twine &, std::error_code &) override { return {}; }
  std::error_code setCurrentWorkingDirectory(const Twine &) override { return {}; }
  // The working directory has no name, so that none reaches the output.
  ErrorOr<std::string> getCurrentWorkingDirectory() const override { return std::string("."); }
};

// __TIMESTAMP__ need not be tracked, since every file above has the same time.
struct Action : clang::EmitLLVMOnlyAction {
  using EmitLLVMOnlyAction::EmitLLVMOnlyAction;
  bool reads_clock = false;
  void EndSourceFileAction() override {
    reads_clock = getCompilerInstance().getPreprocessor().SawDateOrTime();
    EmitLLVMOnlyAction::EndSourceFileAction();
  }
};

struct Preprocess : clang::PreprocessorFrontendAction {
  std::string text;
  void ExecuteAction() override {
    clang::CompilerInstance &compiler = getCompilerInstance();
    raw_string_ostream stream(text);
    clang::DoPrintPreprocessedInput(compiler.getPreprocessor(), &stream, compiler.getPreprocessorOutputOpts());
  }
};

// Turns the opaque types of images, samplers and events into i64.
struct HandleTypes : ValueMapTypeRemapper {
  DenseMap<Type *, Type *> known;

  Type *remapType(Type *type) override {
    if (type->isTargetExtTy())
      return Type::getInt64Ty(type->getContext());
    if (!type->isAggregateType() && !type->isFunctionTy())
      return type;
    if (Type *found = known.lookup(type))
      return found;
    Type *rebuilt = rebuild(type);
    return known[type] = rebuilt;
  }

  Type *rebuild(Type *type) {
    SmallVector<Type *> parts;
    for (Type *part : type->subtypes())
      parts.push_back(remapType(part));
    if (type->subtypes().equals(parts))
      return type;
    if (auto *array = dyn_cast<ArrayType>(type))
      return ArrayType::get(parts[0], array->getNumElements());
    if (auto *function = dyn_cast<FunctionType>(type))
      return FunctionType::get(parts[0], ArrayRef(parts).drop_front(), function->isVarArg());
    return StructType::get(type->getContext(), parts, cast<StructType>(type)->isPacked());
  }

  bool changes(Type *type) { return remapType(type) != type; }

  bool changes(Instruction &instruction) {
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      return changes(variable->getAllocatedType());
    if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
      return changes(address->getSourceElementType());
    if (auto *call = dyn_cast<CallBase>(&instruction); call && changes(call->getFunctionType()))
      return true;
    return changes(instruction.getType()) ||
           any_of(instruction.operands(), [&](Use &operand) { return changes(operand->getType()); });
  }

  void retype(Function &old) {
    auto *type = cast<FunctionType>(remapType(old.getFunctionType()));
    Function *function = Function::Create(type, old.getLinkage(), old.getAddressSpace());
    old.getParent()->getFunctionList().insert(old.getIterator(), function);
    function->takeName(&old);
    function->copyAttributesFrom(&old);
    function->setComdat(old.getComdat());
    function->copyMetadata(&old, 0);
    function->splice(function->end(), &old);
    for (auto [from, to] : zip(old.args(), function->args())) {
      from.mutateType(to.getType());
      from.replaceAllUsesWith(&to);
    }
    old.replaceAllUsesWith(function);
    old.eraseFromParent();
  }

  void apply(Module &module) {
    ValueToValueMapTy values;
    for (Function &function : make_early_inc_range(module))
      if (changes(function.getFunctionType()))
        retype(function);
    for (Function &function : module)
      for (BasicBlock &block : function)
        for (Instruction &instruction : block)
          if (changes(instruction))
            RemapInstruction(&instruction, values, RF_NoModuleLevelChanges | RF_IgnoreMissingLocals, this);
  }
};

} // namespace

extern "C" {

Compiled keel_clang(LLVMContextRef context, const char *const *arguments, size_t count, Bytes name,
                    Bytes text, Files files, Sink log) {
  std::string messages;
  raw_string_ostream stream(messages);
  // This is never freed: a job is a short-lived process, and tearing down a syntax tree takes time.
  auto &compiler = *new clang::CompilerInstance;

  clang::DiagnosticOptions plain;
  clang::TextDiagnosticPrinter printer(stream, plain);
  clang::DiagnosticsEngine early(clang::DiagnosticIDs::create(), plain, &printer, false);
  Compiled compiled{};
  compiled.arguments_valid =
      clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), {arguments, count}, early);
  if (compiled.arguments_valid) {
    auto source = MemoryBuffer::getMemBufferCopy(text.ref(), name.ref());
    auto &input = compiler.getFrontendOpts().Inputs.front();
    input = clang::FrontendInputFile(source->getMemBufferRef(), input.getKind());
    compiler.setVirtualFileSystem(makeIntrusiveRefCnt<CallerFiles>(files));
    compiler.createDiagnostics(new clang::TextDiagnosticPrinter(stream, compiler.getDiagnosticOpts()));
    compiler.setVerboseOutputStream(nulls());
    if (compiler.getFrontendOpts().ProgramAction == clang::frontend::PrintPreprocessedInput) {
      Preprocess action;
      compiler.ExecuteAction(action);
      log.write(action.text);
      return compiled;
    }
    Action action(unwrap(context));
    if (compiler.ExecuteAction(action))
      compiled.module = wrap(action.takeModule().release());
    compiled.reads_clock = action.reads_clock;
    unwrap(context)->setDiscardValueNames(false);
  }
  if (compiled.module)
    HandleTypes().apply(*unwrap(compiled.module));
  log.write(messages);
  return compiled;
}

bool keel_lld(const char *const *arguments, size_t count, Sink log) {
  std::string messages;
  raw_string_ostream stream(messages);
  lld::Result result = lld::lldMain({arguments, count}, stream, stream, {{lld::Gnu, &lld::elf::link}});
  log.write(messages);
  return result.retCode == 0;
}

bool keel_has_imports(Bytes bytes) {
  auto file = expectedToOptional(object::ObjectFile::createObjectFile({bytes.ref(), "kernel.o"}));
  return file && any_of((*file)->symbols(), [](const object::SymbolRef &symbol) {
           return expectedToOptional(symbol.getFlags()).value_or(0) & object::SymbolRef::SF_Undefined;
         });
}

const char *keel_loaded_library(const char *name) {
  link_map *library = nullptr;
  void *handle = dlopen(name, RTLD_LAZY);
  return handle && dlinfo(handle, RTLD_DI_LINKMAP, &library) == 0 ? library->l_name : nullptr;
}

void keel_demangle(Bytes symbol, Sink name) { name.write(demangle(symbol.ref())); }

void keel_on_exhausted_memory(void (*handler)()) {
  std::set_new_handler(handler);
  install_bad_alloc_error_handler([](void *, const char *, bool) { std::get_new_handler()(); });
}
}
