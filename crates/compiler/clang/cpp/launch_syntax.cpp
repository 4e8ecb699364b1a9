// nvcc takes spaces inside a launch's chevrons, and braced lists for its grid and its block. Clang's parser has no
// hook for either, so it reads files in which they have been rewritten. Every other token keeps its line and column.

#include "dialect.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringMap.h>

using namespace clang;

namespace {

struct Piece {
  tok::TokenKind kind;
  size_t start, end;
  // The `#` that starts a directive, or a token that follows it.
  bool is_in_directive;
};

// It needs no lexer to see that most files have no launch.
bool may_have_launch(StringRef text) {
  for (size_t at = text.find('<'); at != StringRef::npos; at = text.find('<', at + 1)) {
    StringRef rest = text.substr(at + 1).ltrim();
    if (rest.consume_front("<") && rest.ltrim().starts_with("<")) return true;
  }
  return false;
}

// The tokens, with each `<` and each `>` as one of its own. `text` must be followed by a NUL.
std::vector<Piece> pieces_of(StringRef text) {
  LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.LineComment = language.RawStringLiterals = true;
  Lexer lexer(SourceLocation(), language, text.begin(), text.begin(), text.end());
  std::vector<Piece> pieces;
  bool is_in_directive = false;
  for (Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
    size_t end = lexer.getBufferLocation() - text.begin(), start = end - token.getLength();
    if (token.isAtStartOfLine()) is_in_directive = token.is(tok::hash);
    if (token.isOneOf(tok::lessless, tok::greatergreater)) {
      tok::TokenKind kind = token.is(tok::lessless) ? tok::less : tok::greater;
      pieces.push_back({kind, start, start + 1, is_in_directive});
      pieces.push_back({kind, end - 1, end, is_in_directive});
    } else {
      pieces.push_back({token.getKind(), start, end, is_in_directive});
    }
  }
  return pieces;
}

class Rewriter {
  StringRef text;
  std::vector<Piece> pieces = pieces_of(text);
  std::string rewritten;
  size_t copied = 0;
  size_t line = 1;
  bool numbers_own_lines = false;

  StringRef spelling(size_t at) const { return text.slice(pieces[at].start, pieces[at].end); }

  bool are_three(size_t at, tok::TokenKind kind) const {
    return at + 2 < pieces.size() && all_of(ArrayRef(pieces).slice(at, 3), [&](Piece it) { return it.kind == kind; });
  }

  void copy_up_to(size_t end) {
    rewritten += text.slice(copied, end);
    line += text.slice(copied, end).count('\n');
    copied = end;
  }

  // Moves the second and the third chevron up to the first.
  void join(size_t first) {
    copy_up_to(pieces[first].end);
    rewritten.append(2, text[pieces[first].start]);
    for (size_t next : {first + 1, first + 2}) {
      copy_up_to(pieces[next].start);
      copied = pieces[next].end;
    }
  }

  void name_type_before(Piece brace) {
    copy_up_to(brace.start);
    rewritten += "dim3";
    if (brace.is_in_directive || numbers_own_lines) return;
    size_t column = brace.start - (text.rfind('\n', brace.start) + 1);
    rewritten += "\n#line " + std::to_string(line) + "\n" + std::string(column, ' ');
  }

  void rewrite_launch(size_t open) {
    SmallVector<Piece, 2> lists;
    int depth = 0, commas = 0;
    for (size_t at = open + 3; at < pieces.size() && depth >= 0; at++) {
      tok::TokenKind kind = pieces[at].kind;
      if (depth == 0 && (kind == tok::semi || are_three(at, tok::less))) return;
      if (depth == 0 && are_three(at, tok::greater) && !are_three(at + 1, tok::greater)) {
        join(open);
        for (Piece brace : lists) name_type_before(brace);
        return join(at);
      }
      bool starts_argument = at == open + 3 || pieces[at - 1].kind == tok::comma;
      if (depth == 0 && kind == tok::l_brace && starts_argument && commas < 2) lists.push_back(pieces[at]);
      commas += depth == 0 && kind == tok::comma;
      depth += llvm::is_contained({tok::l_paren, tok::l_square, tok::l_brace}, kind);
      depth -= llvm::is_contained({tok::r_paren, tok::r_square, tok::r_brace}, kind);
    }
  }

public:
  explicit Rewriter(StringRef text) : text(text) {}

  std::string run() {
    for (size_t at = 1; at < pieces.size(); at++) {
      bool follows_hash = pieces[at - 1].kind == tok::hash;
      numbers_own_lines |= follows_hash && (spelling(at) == "line" || pieces[at].kind == tok::numeric_constant);
      // `operator<< <T>` names a template.
      if (pieces[at].start >= copied && are_three(at, tok::less) && spelling(at - 1) != "operator") rewrite_launch(at);
    }
    copy_up_to(text.size());
    return rewritten;
  }
};

class OpenFile : public llvm::vfs::File {
  llvm::vfs::Status known;
  std::unique_ptr<llvm::MemoryBuffer> contents;

public:
  OpenFile(const llvm::vfs::Status &real, std::unique_ptr<llvm::MemoryBuffer> text)
      : known(llvm::vfs::Status::copyWithNewSize(real, text->getBufferSize())), contents(std::move(text)) {}
  llvm::ErrorOr<llvm::vfs::Status> status() override { return known; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine &, int64_t, bool, bool) override {
    return std::move(contents);
  }
  std::error_code close() override { return {}; }
};

class RewrittenFiles : public llvm::vfs::ProxyFileSystem {
public:
  RewrittenFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  // Clang insists that a file has the size that it was first told.
  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &path) override {
    auto real = ProxyFileSystem::status(path);
    if (!real || !real->isRegularFile()) return real;
    auto file = openFileForRead(path);
    return file ? (*file)->status() : real;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    if (!file) return file;
    auto real = (*file)->status();
    if (!real || !real->isRegularFile()) return file;
    auto text = (*file)->getBuffer(path);
    if (!text) return text.getError();
    if (may_have_launch((*text)->getBuffer()))
      *text = llvm::MemoryBuffer::getMemBufferCopy(Rewriter((*text)->getBuffer()).run(), path);
    return std::make_unique<OpenFile>(*real, std::move(*text));
  }

  // `#embed` gets the bytes as they are.
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForReadBinary(const Twine &path) override {
    return ProxyFileSystem::openFileForRead(path);
  }
};

} // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> keel::files_with_plain_launches() {
  return llvm::makeIntrusiveRefCnt<RewrittenFiles>();
}
