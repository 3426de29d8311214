// Escapes each line for the path of a request, and undoes that.

#include "driver.h"
#include <cassert>
#include <cctype>
#include <cstdio>
#include <string>

#include <escapers.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  std::string path;
  for (Line line = {text, text + size}; readLine(&line);) {
    std::string escaped = encode_url(path.assign(line.text, line.size));
    addBytes(&sum, escaped.data(), escaped.size());
    std::string plain = decode_url(escaped, false);
    addBytes(&sum, plain.data(), plain.size());
  }
  return sum.value;
}
