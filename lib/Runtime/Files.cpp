//===- Files.cpp - FileBox ------------------------------------------------===//

#include "Internal.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <sys/stat.h>

namespace mlir::hako::runtime {

namespace {
/// A file is read as it is opened, so a program that never closes it holds no
/// descriptor.
struct FileBox {
  /// Null unless the file is open.
  Tagged contents;
};
} // namespace

Tagged hakoNewFile() {
  Tagged self = Tagged::pointer(File, allocate(sizeof(FileBox)));
  hakoFileClose(self);
  return self;
}

Tagged hakoFileCheckMode(Tagged mode, Site site) {
  if (mode.getString() != "r")
    fail(site, "a FileBox only reads: the mode must be \"r\", not \"" +
                   std::string(mode.getString()) + "\"");
  return Tagged::null();
}

/// The size is only a hint: a pipe has none, and a file may grow.
static Tagged readAll(std::FILE *stream) {
  struct stat status = {};
  bool isRegular =
      fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
  Tagged contents = allocateString(isRegular ? status.st_size : 0);
  contents.head =
      int64_t(std::fread(contents.get<char>(), 1, contents.head, stream));
  std::array<char, 1 << 16> block;
  while (size_t size = std::fread(block.data(), 1, block.size(), stream))
    contents = hakoAppendCopy(contents, Tagged::view({block.data(), size}));
  return contents;
}

Tagged hakoFileOpen(Tagged self, Tagged name, Site site) {
  std::string path(name.getString());
  if (path.find('\0') != std::string::npos)
    fail(site, "a file's name cannot hold a zero byte");
  std::FILE *stream = std::fopen(path.c_str(), "rb");
  if (stream)
    self.get<FileBox>()->contents = readAll(stream);
  if (!stream || std::ferror(stream)) {
    const char *reason = std::strerror(errno);
    fail(site, "cannot read '" + path + "': " + reason);
  }
  std::fclose(stream);
  return Tagged::boolean(true);
}

Tagged hakoFileRead(Tagged self, Site site) {
  Tagged contents = self.get<FileBox>()->contents;
  if (contents.is(Null))
    fail(site, "cannot read a FileBox that is not open");
  return contents;
}

Tagged hakoFileClose(Tagged self) {
  return self.get<FileBox>()->contents = Tagged::null();
}

} // namespace mlir::hako::runtime
