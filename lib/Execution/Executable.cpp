//===- Executable.cpp - Write a native executable -------------------------===//
#include "CodeGenerator.h"
#include "Symbols.h"
#include "joinir/Support/ReplaceFile.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::joinir;
using llvm::Error;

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
  SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  llvm::legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr,
                                  llvm::CodeGenFileType::ObjectFile))
    return llvm::createStringError("the target has no object files");
  passes.run(code);

  SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  TemporaryFile object, linked;
  for (auto [file, suffix, contents] :
       {std::tuple(&object, ".o", bytes.str()), {&linked, "", ""}})
    if (Error error = file->create(folder, suffix, contents))
      return llvm::createFileError(folder, std::move(error));
  if (Error error =
          runLinker(object.getPath(), linkArguments, linked.getPath()))
    return error;
  auto contents = llvm::MemoryBuffer::getFile(linked.getPath());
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
