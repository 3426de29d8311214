//===- SourceNames.cpp - Names of values, from their source ---------------===//
// MLIR's parser drops the names of values, but their locations lead back to
// the text, as they do for a diagnostic.
//===----------------------------------------------------------------------===//

#include "Explanation.h"
#include "joinir/Support/Operations.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::joinir;

FileLineColLoc mlir::joinir::findPosition(Location loc) {
  return withoutCallers(loc)->findInstanceOf<FileLineColLoc>();
}

namespace {
class SourceFiles {
public:
  /// The line of MLIR text that `loc` points into, split there.
  std::pair<StringRef, StringRef> getLine(Location loc) {
    auto position = dyn_cast<FileLineColLoc>(loc);
    unsigned file = position ? open(position.getFilename()) : 0;
    SMLoc at = file ? sources.FindLocForLineAndColumn(file, position.getLine(),
                                                      position.getColumn())
                    : SMLoc();
    if (!at.isValid() || position.getColumn() == 0)
      return {};
    unsigned before = position.getColumn() - 1;
    const char *end = sources.getMemoryBuffer(file)->getBufferEnd();
    return {StringRef(at.getPointer() - before, before),
            StringRef(at.getPointer(), end - at.getPointer())};
  }

private:
  unsigned open(StringAttr path) {
    auto [entry, isNew] = files.try_emplace(path);
    if (isNew && llvm::sys::fs::is_regular_file(path.getValue()))
      if (auto buffer = llvm::MemoryBuffer::getFile(path.getValue()))
        entry->second = sources.AddNewSourceBuffer(std::move(*buffer), SMLoc());
    return entry->second;
  }

  llvm::SourceMgr sources;
  DenseMap<StringAttr, unsigned> files;
};
} // namespace

/// Takes `name` from a text that starts with `%name`.
static void nameFromText(Value value, StringRef text) {
  if (!text.consume_front("%"))
    return;
  StringRef name = text.take_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_$.-").contains(c); });
  if (!name.empty() && !llvm::isDigit(name.front()))
    value.setLoc(withSourceName(value.getLoc(), name));
}

void mlir::joinir::nameValuesFromSource(Operation *root) {
  SourceFiles files;
  root->walk([&](Operation *op) {
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      for (Value argument : function.getArguments())
        nameFromText(argument, files.getLine(argument.getLoc()).second);
    if (op->getNumResults() != 1)
      return;
    StringRef before = files.getLine(op->getLoc()).first.rtrim();
    if (before.consume_back("=") && before.contains('%'))
      nameFromText(op->getResult(0), before.substr(before.rfind('%')));
  });
}
