//===- ReplaceFile.cpp - Write a file whole or not at all -----------------===//
#include "joinir/Support/ReplaceFile.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>
#include <tuple>
#include <unistd.h>

using namespace llvm;
using mlir::joinir::TemporaryFile;
namespace fs = sys::fs;

/// A stream that is destroyed with an error would end the process.
static Error takeError(raw_fd_ostream &stream) {
  std::error_code error = stream.error();
  stream.clear_error();
  return errorCodeToError(error);
}

static Error writeAndClose(int descriptor, StringRef contents) {
  raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  stream << contents;
  stream.close();
  return takeError(stream);
}

Error TemporaryFile::create(StringRef folder, StringRef suffix,
                            StringRef contents, unsigned mode) {
  SmallString<128> name, whole(folder);
  fs::createUniquePath(".joinir-%%%%%%%%%%%%%%%%" + suffix, name,
                       /*MakeAbsolute=*/false);
  sys::path::append(whole, name);
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(
          whole, descriptor, fs::CD_CreateNew, fs::OF_None, mode))
    return errorCodeToError(error);
  path = whole.str();
  sys::RemoveFileOnSignal(path);
  return writeAndClose(descriptor, contents);
}

TemporaryFile::~TemporaryFile() {
  if (path.empty())
    return;
  std::ignore = fs::remove(path);
  sys::DontRemoveFileOnSignal(path);
}

/// Where `path` leads, also if nothing is there yet.
static std::string followLinks(StringRef path) {
  std::filesystem::path target = path.str();
  for (std::error_code error; std::filesystem::is_symlink(target, error);)
    target =
        target.parent_path() / std::filesystem::read_symlink(target, error);
  return target;
}

Error mlir::joinir::replaceFile(StringRef path, StringRef contents,
                                bool isExecutable) {
  if (path == "-" || path == "/dev/stdout") {
    outs() << contents;
    outs().flush();
    return takeError(outs());
  }
  // A cycle of links fails here.
  fs::file_status old;
  if (std::error_code error = fs::status(path, old);
      error && error != std::errc::no_such_file_or_directory)
    return errorCodeToError(error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    int descriptor = -1;
    if (std::error_code error =
            fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting))
      return errorCodeToError(error);
    return writeAndClose(descriptor, contents);
  }

  unsigned mode = isExecutable ? 0777 : 0666;
  if (fs::exists(old)) {
    // Renaming would not ask whether the file may be written.
    if (!fs::can_write(path))
      return errorCodeToError(make_error_code(std::errc::permission_denied));
    mode = old.permissions() & fs::all_all;
    if (isExecutable)
      mode |= (mode & fs::all_read) >> 2;
  }
  std::string target = followLinks(path);
  TemporaryFile file;
  if (Error error =
          file.create(sys::path::parent_path(target), "", contents, mode))
    return error;
  if (fs::exists(old)) {
    // Only root may give a file away, and some file systems have no modes.
    std::ignore =
        chown(file.getPath().str().c_str(), old.getUser(), old.getGroup());
    std::ignore = fs::setPermissions(file.getPath(), fs::perms(mode));
  }
  return errorCodeToError(fs::rename(file.getPath(), target));
}
