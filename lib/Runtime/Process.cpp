//===- Process.cpp - Starting, printing and failing -----------------------===//

#include "Internal.h"

#include <cstdio>
#include <cstdlib>

namespace mlir::hako::runtime {

Tagged hakoStart(Tagged argc, Tagged argv, Tagged boxNames) {
  startCollector();
  globals.boxNames = hakoSplit(boxNames, Tagged::view(" "));
  globals.staticBoxes = hakoNewArray();
  Tagged arguments = hakoNewArray();
  for (int64_t index = 1; index < argc.getInteger(); ++index)
    hakoArrayPush(arguments, copyString(argv.get<char *>()[index]));
  return arguments;
}

void fail(Site site, const std::string &message) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s:%u:%u: error: %s\n", site.get<char>(),
               unsigned(site.head >> 32), unsigned(site.head), message.c_str());
  // Under the JIT, `exit` would destroy a compiler that still has threads.
  std::_Exit(1);
}

Tagged hakoFail(Tagged message, Tagged value, Site site) {
  std::string text(message.getString());
  if (size_t hole = text.find("{}"); hole != std::string::npos)
    text.replace(hole, 2, describeKind(value));
  fail(site, text);
}

Tagged hakoPrint(Tagged value) {
  std::string text;
  if (!value.is(String))
    appendText(text, value.is(Null) ? Tagged::view("null") : value);
  std::string_view line = value.is(String) ? value.getString() : text;
  if ((!line.empty() &&
       std::fwrite(line.data(), line.size(), 1, stdout) != 1) ||
      std::putchar('\n') == EOF) {
    std::perror("error: cannot write the output");
    std::_Exit(1);
  }
  return Tagged::null();
}

Tagged hakoGetEnv(Tagged name) {
  // No variable's name holds these, and `getenv` would match a part of it.
  std::string text(name.getString());
  if (text.find('=') != text.npos || text.find('\0') != text.npos)
    return Tagged::null();
  const char *value = std::getenv(text.c_str());
  return value ? copyString(value) : Tagged::null();
}

Tagged hakoNewConsole() { return Tagged::pointer(Console, allocateBytes(1)); }

} // namespace mlir::hako::runtime
