// Writes an array of the text's lines as TOML.

#include "driver.h"
#include <sstream>
#include <toml++/toml.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static toml::array lines;
  if (isThorough) {
    lines.clear();
    for (Line line = {text, text + size}; readLine(&line);)
      lines.push_back(std::string_view(line.text, line.size));
  }
  Checksum sum = {1, isThorough};
  std::ostringstream out;
  out << lines;
  if (isThorough)
    addString(&sum, out.str().c_str());
  return sum.value;
}
