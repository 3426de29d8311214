//===- MlirLanguage.cpp - MLIR files as programs --------------------------===//
#include "MlirEntry.h"
#include "joinir/Analysis/IntegerOps.h"
#include "joinir/Execution/Language.h"
#include "joinir/Interpreter/Interpreter.h"
#include "joinir/Launcher/Launcher.h"
#include "joinir/Support/MlirSource.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::joinir;

static OwningOpRef<ModuleOp> parse(StringRef path, llvm::SourceMgr &sources,
                                   MLIRContext &context) {
  std::unique_ptr<llvm::MemoryBuffer> buffer =
      openMlirSource(path, context.getDialectRegistry());
  if (!buffer)
    return nullptr;
  // The parser reads a source manager's first buffer, so it gets one of its
  // own.
  llvm::SourceMgr view;
  view.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(buffer->getMemBufferRef()), SMLoc());
  sources.AddNewSourceBuffer(std::move(buffer), SMLoc());
  return parseSourceFile<ModuleOp>(view, &context);
}

/// Moves the contents of `part` into `whole`, as a linker would: a definition
/// replaces a declaration, and private names stay apart. Whatever else clashes
/// is left for the verifier.
static LogicalResult merge(ModuleOp whole, ModuleOp part) {
  SymbolTable wholeSymbols(whole);
  SymbolTable partSymbols(part);
  for (auto symbol :
       llvm::make_early_inc_range(part.getOps<SymbolOpInterface>())) {
    auto other = wholeSymbols.lookup<SymbolOpInterface>(symbol.getNameAttr());
    if (!other)
      continue;
    if (symbol.isDeclaration()) {
      partSymbols.erase(symbol);
    } else if (other.isDeclaration()) {
      wholeSymbols.erase(other);
    } else if (symbol.isPrivate()) {
      if (failed(partSymbols.renameToUnique(symbol, &wholeSymbols)))
        return failure();
    } else if (other.isPrivate()) {
      if (failed(wholeSymbols.renameToUnique(other, &partSymbols)))
        return failure();
    }
  }
  whole.getBody()->getOperations().splice(whole.end(),
                                          part.getBody()->getOperations());
  return verify(whole);
}

namespace {
class MlirLanguage : public Language {
public:
  explicit MlirLanguage(MlirEntryOptions entry) : entry(std::move(entry)) {}

  bool recognizes(StringRef path) const override {
    return path.ends_with(".mlir") || path.ends_with(".mlirbc");
  }

  OwningOpRef<ModuleOp> load(ArrayRef<std::string> paths,
                             llvm::SourceMgr &sources,
                             MLIRContext &context) const override {
    OwningOpRef<ModuleOp> module = parse(paths.front(), sources, context);
    if (!module)
      return nullptr;
    for (const std::string &path : paths.drop_front()) {
      OwningOpRef<ModuleOp> part = parse(path, sources, context);
      if (!part || failed(merge(*module, *part)))
        return nullptr;
    }
    if (unsigned width = getIndexWidth(*module).value_or(64);
        entry.isRun && width != 64) {
      emitError(module->getLoc()) << "the module's target has an index of "
                                  << width << " bits, and this machine of 64";
      return nullptr;
    }
    if (entry.isRun && failed(addProgramEntry(*module, entry)))
      return nullptr;
    return module;
  }

  void addSymbols(llvm::StringMap<void *> &symbols) const override {
    auto add = [&](StringRef name, auto *function) {
      symbols[name] = reinterpret_cast<void *>(function);
    };
    add("_mlir_ciface_joinirOpenInput", _mlir_ciface_joinirOpenInput);
    add("joinirPrintResult", joinirPrintResult);
    add("joinirPrintResultF32", joinirPrintResultF32);
    add("joinirPrintResultF64", joinirPrintResultF64);
  }

  void addSemantics(Semantics &semantics) const override {
    semantics.addFunction(
        "joinirOpenInput", [](Operation *, ArrayRef<RuntimeValue> arguments) {
          MemRefDescriptor input{};
          _mlir_ciface_joinirOpenInput(
              &input, static_cast<int32_t>(arguments[0].getIndex()),
              static_cast<char **>(arguments[1].getOpaque<void *>()),
              arguments[2].getIndex());
          return RuntimeValues{MemRef::wrap(input.aligned, input.size)};
        });
  }

private:
  MlirEntryOptions entry;
};
} // namespace

std::unique_ptr<Language> joinir::createMlirLanguage(MlirEntryOptions entry) {
  return std::make_unique<MlirLanguage>(std::move(entry));
}
