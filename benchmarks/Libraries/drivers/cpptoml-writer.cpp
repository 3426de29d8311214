// Escapes each line as a string of TOML.

#include "driver.h"
#include <cpptoml.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  std::string plain;
  for (Line line = {text, text + size}; readLine(&line);) {
    std::string escaped =
        cpptoml::toml_writer::escape_string(plain.assign(line.text, line.size));
    addBytes(&sum, escaped.data(), escaped.size());
  }
  return sum.value;
}
