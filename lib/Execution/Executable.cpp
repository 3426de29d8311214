//===- Executable.cpp - Write a native executable -------------------------===//
#include "CodeGenerator.h"
#include "Symbols.h"
#include "joinir/Support/ReplaceFile.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::joinir;
using llvm::Error;

static Error writeObject(llvm::Module &code, llvm::TargetMachine &machine,
                         StringRef path) {
  return llvm::writeToOutput(path, [&](raw_ostream &file) -> Error {
    llvm::buffer_ostream object(file);
    llvm::legacy::PassManager passes;
    if (machine.addPassesToEmitFile(passes, object, nullptr,
                                    llvm::CodeGenFileType::ObjectFile))
      return llvm::createStringError("the target has no object files");
    passes.run(code);
    return Error::success();
  });
}

static Error runLinker(StringRef object, ArrayRef<std::string> linkArguments,
                       StringRef output) {
  std::string name = llvm::sys::Process::GetEnv("CXX").value_or("c++");
  llvm::ErrorOr<std::string> linker = llvm::sys::findProgramByName(name);
  if (!linker)
    return llvm::createStringError(
        "'" + name + "' was not found; set CXX to a C++ compiler for linking");

  SmallVector<StringRef> command = {*linker, "-o", output, object};
  llvm::append_range(command, linkArguments);
  command.append({"-Wl,--as-needed", getRunnerLibrary(), "-Xlinker", "-rpath",
                  "-Xlinker",
                  llvm::sys::path::parent_path(getRunnerLibrary())});
  if (llvm::sys::ExecuteAndWait(*linker, command) != 0)
    return llvm::createStringError("linking with '" + name + "' failed");
  return Error::success();
}

static Error link(llvm::Module &code, llvm::TargetMachine &machine,
                  ArrayRef<std::string> linkArguments, StringRef path) {
  SmallString<128> object;
  if (auto error = llvm::sys::fs::createTemporaryFile("joinir", "o", object))
    return llvm::errorCodeToError(error);
  llvm::FileRemover removeObject(object);
  SmallString<128> linked;
  if (auto error = llvm::sys::fs::createTemporaryFile("joinir", "", linked))
    return llvm::errorCodeToError(error);
  llvm::FileRemover removeLinked(linked);

  if (Error error = writeObject(code, machine, object))
    return error;
  if (Error error = runLinker(object, linkArguments, linked))
    return error;
  auto contents = llvm::MemoryBuffer::getFile(linked);
  if (!contents)
    return llvm::errorCodeToError(contents.getError());
  return replaceFile(path, (*contents)->getBuffer(), /*isExecutable=*/true);
}

LogicalResult joinir::writeExecutable(ModuleOp module,
                                      const CompileOptions &options,
                                      ArrayRef<std::string> linkArguments,
                                      StringRef path) {
  std::unique_ptr<llvm::TargetMachine> machine =
      createTargetMachine(options, module.getContext());
  if (!machine)
    return failure();
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> code =
      buildLLVMModule(module, *machine, context);
  if (!code)
    return failure();
  if (Error error = link(*code, *machine, linkArguments, path))
    return emitError(UnknownLoc::get(module.getContext()))
           << "cannot write '" << path
           << "': " << llvm::toString(std::move(error));
  return success();
}
