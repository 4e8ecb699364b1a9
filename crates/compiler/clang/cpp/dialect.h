#pragma once

#include <llvm/Support/VirtualFileSystem.h>

namespace keel {

// Whether this process compiles CUDA, and so accepts what nvcc does.
extern bool accepts_nvcc_dialect;

// The real files, with their launches in the form that clang parses.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files_with_plain_launches();

} // namespace keel
