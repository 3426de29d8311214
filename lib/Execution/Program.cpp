//===- Program.cpp - Run a whole program on one engine --------------------===//
#include "joinir/Execution/Program.h"
#include "Symbols.h"
#include "joinir/Interpreter/Interpreter.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/raw_os_ostream.h"

#include <iostream>

using namespace mlir;
using namespace mlir::joinir;

/// C's `argv` over `arguments`.
static std::vector<char *> makeArgv(std::vector<std::string> &arguments) {
  std::vector<char *> argv;
  for (std::string &argument : arguments)
    argv.push_back(argument.data());
  argv.push_back(nullptr);
  return argv;
}

static SmallVector<memref::GlobalOp> getVisibleGlobals(ModuleOp module) {
  return llvm::filter_to_vector(
      module.getOps<memref::GlobalOp>(), [](memref::GlobalOp global) {
        return global.isPublic() && !global.getConstant() &&
               !global.isExternal() &&
               global.getType().getLayout().isIdentity() &&
               global.getType().getElementType().isIntOrIndexOrFloat();
      });
}

FailureOr<int> Program::interpret(GlobalVisitor visit) const {
  // Unbuffered std::cout keeps its order with what native code prints.
  llvm::raw_os_ostream output(std::cout);
  output.SetUnbuffered();
  ModuleOp root = module;
  Interpreter interpreter(root.getContext(), output);
  SymbolMap symbols;
  language.addSymbols(symbols);
  language.addSemantics(interpreter.getSemantics());
  addNativeFunctions(root, symbols, interpreter.getSemantics());

  std::vector<std::string> strings = arguments;
  std::vector<char *> argv = makeArgv(strings);
  FailureOr<RuntimeValues> status = interpreter.call(
      root.lookupSymbol<FunctionOpInterface>(programEntryName),
      {APInt(32, strings.size()), RuntimeValue::opaque<void *>(argv.data())});
  if (failed(status))
    return failure();
  if (status->front().isPoison())
    return emitError(root.getLoc(), "the exit status is poison");

  if (visit) {
    for (memref::GlobalOp global : getVisibleGlobals(root)) {
      FailureOr<MemRef> memory = interpreter.getGlobal(global);
      if (failed(memory))
        return failure();
      visit(global.getName(), *memory->buffer);
    }
  }
  return static_cast<int>(status->front().getIndex());
}

LogicalResult Program::lower(const CompileOptions &options) const {
  PassManager pm(module->getContext());
  language.addPasses(pm, options.optLevel > 0);
  addLoweringPasses(pm, options);
  return pm.run(module);
}

FailureOr<int> Program::runCompiled(const CompileOptions &options,
                                    function_ref<void()> beforeStart,
                                    GlobalVisitor visit) const {
  SmallVector<std::pair<StringRef, int64_t>> globalSizes;
  for (memref::GlobalOp global : getVisibleGlobals(module))
    globalSizes.emplace_back(
        global.getName(),
        global.getType().getNumElements() *
            Buffer::getElementSize(global.getType().getElementType()));

  SymbolMap symbols;
  language.addSymbols(symbols);
  if (failed(lower(options)))
    return failure();
  FailureOr<JitModule> jit =
      JitModule::compileLowered(module, options, symbols);
  if (failed(jit))
    return failure();
  auto *entry = jit->lookup<int(int, char **)>(programEntryName);
  if (!entry)
    return emitError(module->getLoc(), "the program could not be linked");

  std::vector<std::string> strings = arguments;
  if (beforeStart)
    beforeStart();
  int status =
      entry(static_cast<int>(strings.size()), makeArgv(strings).data());
  if (visit)
    for (auto [name, size] : globalSizes)
      visit(name, *Buffer::borrow(jit->lookup(name), size));
  return status;
}

LogicalResult Program::link(const CompileOptions &options, StringRef libraryDir,
                            ArrayRef<std::string> extraLibraries,
                            StringRef path) const {
  std::vector<std::string> linkArguments = {
      (libraryDir + "/libJoinIRLauncher.a").str()};
  language.addLinkArguments(libraryDir, linkArguments);
  llvm::append_range(linkArguments, extraLibraries);
  return success(
      succeeded(lower(options)) &&
      succeeded(writeExecutable(module, options, linkArguments, path)));
}
