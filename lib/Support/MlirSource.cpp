//===- MlirSource.cpp - Open MLIR input safely ----------------------------===//
#include "joinir/Support/MlirSource.h"
#include "joinir/Support/Limits.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

/// The offset of the quote that closes the string opened at `start`.
static size_t skipString(StringRef text, size_t start) {
  size_t position = start + 1;
  while (position < text.size() && text[position] != '"' &&
         text[position] != '\n')
    position += text[position] == '\\' ? 2 : 1;
  return position;
}

std::optional<size_t> joinir::findExcessNesting(StringRef text) {
  SmallVector<char> open;
  for (size_t position = 0; position < text.size(); ++position) {
    StringRef rest = text.substr(position);
    char c = rest.front();
    if (c == '"') {
      position = skipString(text, position);
    } else if (rest.starts_with("//")) {
      position = std::min(text.find_first_of("\r\n", position), text.size());
    } else if (rest.starts_with("->") || rest.starts_with("<=") ||
               rest.starts_with(">=")) {
      ++position;
    } else if (c == '(' || c == '[' || c == '{' || c == '<') {
      open.push_back(c);
      if (open.size() > maxMlirNesting)
        return position;
    } else if (c == '>') {
      if (!open.empty() && open.back() == '<')
        open.pop_back();
    } else if (c == ')' || c == ']' || c == '}') {
      // An op's own syntax may use `<` without a partner.
      while (!open.empty() && open.pop_back_val() == '<') {
      }
    }
  }
  return std::nullopt;
}

std::string joinir::describeExcessNesting() {
  return "regions and brackets nest more than " +
         std::to_string(maxMlirNesting) + " deep, which is the limit";
}

std::unique_ptr<llvm::MemoryBuffer> joinir::openMlirSource(StringRef path) {
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> buffer = openInputFile(path, &message);
  if (!buffer) {
    llvm::WithColor::error() << message << "\n";
    return nullptr;
  }
  if (isBytecode(*buffer))
    return buffer;

  if (StringRef text = buffer->getBuffer(); text.consume_front("\xEF\xBB\xBF"))
    buffer = llvm::MemoryBuffer::getMemBufferCopy(
        text, buffer->getBufferIdentifier());
  std::optional<size_t> excess = findExcessNesting(buffer->getBuffer());
  if (!excess)
    return buffer;

  // The line is not shown, since it may be megabytes long.
  StringRef before = buffer->getBuffer().take_front(*excess);
  llvm::errs() << buffer->getBufferIdentifier() << ":" << before.count('\n') + 1
               << ":" << *excess - before.rfind('\n') << ": ";
  llvm::WithColor::error() << describeExcessNesting() << "\n";
  return nullptr;
}
