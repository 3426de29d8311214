// Formats each line as a quoted string, and padded to a column's width.

#include "driver.h"
#include <fmt/format.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  fmt::memory_buffer out;
  for (Line line = {text, text + size}; readLine(&line);)
    fmt::format_to(fmt::appender(out), "{0:?}\n{0:<80}|\n",
                   fmt::string_view(line.text, line.size));
  addBytes(&sum, out.data(), out.size());
  return sum.value;
}
