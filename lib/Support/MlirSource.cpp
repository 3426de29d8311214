//===- MlirSource.cpp - Open MLIR input safely ----------------------------===//
#include "joinir/Support/MlirSource.h"
#include "joinir/Support/Limits.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Operation.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/BuryPointer.h"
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

static bool startsWithAffineOperator(StringRef text) {
  return StringRef("+-*").contains(text.front()) || text.starts_with("mod") ||
         text.starts_with("floordiv") || text.starts_with("ceildiv");
}

/// The offset of the first bracket that passes the limit. Each operator of an
/// affine expression nests too, and stands in `open` as a `+`.
static std::optional<size_t> findExcessNesting(StringRef text) {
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
    } else if (!open.empty() && StringRef("([+").contains(open.back()) &&
               startsWithAffineOperator(rest)) {
      open.push_back('+');
    } else if (c == ',') {
      while (!open.empty() && open.back() == '+')
        open.pop_back();
    } else if (c == '>') {
      if (!open.empty() && open.back() == '<')
        open.pop_back();
    } else if (c == ')' || c == ']' || c == '}') {
      // An op's own syntax may use `<` without a partner.
      while (!open.empty() && StringRef("<+").contains(open.pop_back_val())) {
      }
    }
    if (open.size() > joinir::maxMlirNesting)
      return position;
  }
  return std::nullopt;
}

std::string joinir::describeExcessNesting() {
  return "regions and brackets nest more than " +
         std::to_string(maxMlirNesting) + " deep, which is the limit";
}

LogicalResult joinir::checkNesting(llvm::MemoryBufferRef text) {
  std::optional<size_t> excess = findExcessNesting(text.getBuffer());
  if (!excess)
    return success();
  // The line is not shown, since it may be megabytes long.
  StringRef before = text.getBuffer().take_front(*excess);
  llvm::errs() << text.getBufferIdentifier() << ":" << before.count('\n') + 1
               << ":" << *excess - before.rfind('\n') << ": ";
  llvm::WithColor::error() << describeExcessNesting() << "\n";
  return failure();
}

static bool nestsTooDeeply(Block &top) {
  SmallVector<std::pair<Block *, unsigned>> pending = {{&top, 0}};
  while (!pending.empty()) {
    auto [block, depth] = pending.pop_back_val();
    // Text need not spell out the module around it.
    if (depth > joinir::maxMlirNesting + 1)
      return true;
    for (Operation &op : *block)
      for (Region &region : op.getRegions())
        for (Block &inner : region)
          pending.emplace_back(&inner, depth + 1);
  }
  return false;
}

/// Bytecode shows its nesting only once it is read, which takes no recursion.
/// Other faults are left for the real reading to report.
static LogicalResult checkBytecodeNesting(llvm::MemoryBufferRef bytecode,
                                          const DialectRegistry &registry) {
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  auto top = std::make_unique<Block>();
  if (failed(readBytecodeFile(
          bytecode, top.get(),
          ParserConfig(context.get(), /*verifyAfterParse=*/false))) ||
      !nestsTooDeeply(*top))
    return success();
  llvm::errs() << bytecode.getBufferIdentifier() << ": ";
  llvm::WithColor::error() << joinir::describeExcessNesting() << "\n";
  // Destroying the IR would take time quadratic in its depth.
  llvm::BuryPointer(std::move(top));
  llvm::BuryPointer(std::move(context));
  return failure();
}

std::unique_ptr<llvm::MemoryBuffer>
joinir::openMlirSource(StringRef path, const DialectRegistry &registry) {
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> buffer = openInputFile(path, &message);
  if (!buffer) {
    llvm::WithColor::error() << message << "\n";
    return nullptr;
  }
  if (isBytecode(*buffer))
    return succeeded(checkBytecodeNesting(*buffer, registry))
               ? std::move(buffer)
               : nullptr;

  if (StringRef text = buffer->getBuffer(); text.consume_front("\xEF\xBB\xBF"))
    buffer = llvm::MemoryBuffer::getMemBufferCopy(
        text, buffer->getBufferIdentifier());
  if (failed(checkNesting(*buffer)))
    return nullptr;
  return buffer;
}
