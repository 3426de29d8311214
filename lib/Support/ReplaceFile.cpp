//===- ReplaceFile.cpp - Write a file whole or not at all -----------------===//
#include "joinir/Support/ReplaceFile.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileOutputBuffer.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

Error mlir::joinir::replaceFile(StringRef path, StringRef contents,
                                bool isExecutable) {
  SmallString<128> target;
  if (sys::fs::real_path(path, target))
    target = path;
  auto file = FileOutputBuffer::create(
      target, contents.size(),
      isExecutable ? FileOutputBuffer::F_executable : 0);
  if (!file)
    return file.takeError();
  copy(contents, (*file)->getBufferStart());
  return (*file)->commit();
}
