// Takes a listing apart with the searches of the C++ library.

#include "driver.h"
#include <algorithm>
#include <string_view>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  const char *end = text + size, *previous = text;
  for (const char *start = text, *stop; start < end; start = stop + 1) {
    stop = std::find(start, end, '\n');
    std::string_view line(start, stop - start);
    size_t indent = line.find_first_not_of(" \t\r");
    if (indent == line.npos)
      continue;
    addNumber(&sum, line.find_first_of(",.&", indent));
    addNumber(&sum, std::find_if(start + indent, stop, [](char c) {
                      return c >= '0' && c <= '9';
                    }) - start);
    addNumber(&sum, std::mismatch(start, stop, previous).first - start);
    previous = start;
  }
  return sum.value;
}
