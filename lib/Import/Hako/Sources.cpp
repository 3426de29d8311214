//===- Sources.cpp - Read a program's files -------------------------------===//

#include "Sources.h"

#include "Project.h"
#include "joinir/Import/Hako.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;
using namespace mlir::hako;

static constexpr StringLiteral byteOrderMark = "\xef\xbb\xbf";

static StringRef getPath(const llvm::SourceMgr &sources, unsigned index) {
  return sources.getMemoryBuffer(index + 1)->getBufferIdentifier();
}

/// The file's place among the buffers.
static FailureOr<unsigned> findOrRead(llvm::SourceMgr &sources, StringRef path,
                                      Location loc) {
  for (unsigned index = 0; index < sources.getNumBuffers(); ++index)
    if (llvm::sys::fs::equivalent(getPath(sources, index), path))
      return index;
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return emitError(loc) << "cannot read '" << path
                          << "': " << buffer.getError().message();
  // Without the mark, columns are those of a clean file.
  if (StringRef text = (*buffer)->getBuffer();
      text.consume_front(byteOrderMark))
    *buffer = llvm::MemoryBuffer::getMemBufferCopy(
        text, (*buffer)->getBufferIdentifier());
  return sources.AddNewSourceBuffer(std::move(*buffer), SMLoc()) - 1;
}

LogicalResult hako::addSourceFile(llvm::SourceMgr &sources, StringRef path,
                                  Location loc) {
  return findOrRead(sources, path, loc);
}

/// LLVM prints no caret under a line that is not all ASCII.
static void printWithCaret(const llvm::SMDiagnostic &diagnostic, void *) {
  diagnostic.print(nullptr, llvm::errs());
  StringRef line = diagnostic.getLineContents();
  if (llvm::isASCII(line) || diagnostic.getColumnNo() < 0)
    return;
  constexpr unsigned tabStop = 8;
  unsigned width = 0;
  for (StringRef part :
       llvm::split(line.take_front(diagnostic.getColumnNo()), '\t')) {
    int columns = llvm::sys::unicode::columnWidthUTF8(part);
    width =
        (part.begin() != line.begin() ? llvm::alignTo(width + 1, tabStop) : 0) +
        (columns < 0 ? part.size() : columns);
  }
  llvm::errs().indent(width) << "^\n";
}

/// The path of the file that `used` names in `file`, or "" for a dotted name
/// that the project does not know. The manifest is read when it is first
/// needed, so that a fault in it cannot stop a program that does without it.
static FailureOr<std::string> findUsed(const Using &used, const File &file,
                                       StringRef mainFile,
                                       std::optional<Project> &project) {
  SmallString<128> beside(llvm::sys::path::is_absolute(used.path)
                              ? ""
                              : llvm::sys::path::parent_path(file.path));
  llvm::sys::path::append(beside, used.path);
  if (!used.isDotted && llvm::sys::fs::exists(beside))
    return beside.str().str();
  if (!project && !(project = Project::read(mainFile, used.loc.getContext())))
    return failure();
  if (used.isDotted)
    return project->findModule(used.path);
  std::string found = project->findFile(used.path);
  return found.empty() ? beside.str().str() : found;
}

LogicalResult hako::parseSources(llvm::SourceMgr &sources, Program &program,
                                 MLIRContext *context) {
  if (!sources.getDiagHandler())
    sources.setDiagHandler(printWithCaret);
  unsigned numGiven = sources.getNumBuffers();
  std::optional<Project> project;
  for (unsigned index = 0; index < sources.getNumBuffers(); ++index) {
    File &file = program.files.emplace_back(
        File{getPath(sources, index), index < numGiven});
    StringRef text = sources.getMemoryBuffer(index + 1)->getBuffer();
    text.consume_front(byteOrderMark);
    if (failed(parseFile(program, file, text, context)))
      return failure();

    for (Using &used : file.usings) {
      FailureOr<std::string> path =
          findUsed(used, file, getPath(sources, 0), project);
      if (failed(path))
        return failure();
      // The other files on the command line may provide what a project lacks.
      if (used.isDotted &&
          (path->empty() || (numGiven > 1 && !llvm::sys::fs::exists(*path))))
        continue;
      used.file = findOrRead(sources, *path == "-" ? "./-" : *path, used.loc);
      if (!used.file)
        return failure();
    }
  }
  return success();
}
