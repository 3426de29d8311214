// Escapes each line as a C string literal, and undoes that.

#include "driver.h"
#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>
#include <cstdlib>

// Only the message for a bad escape reaches this.
std::string absl::StrCat(const AlphaNum &, const AlphaNum &) { std::abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  std::string plain;
  for (Line line = {text, text + size}; readLine(&line);) {
    std::string escaped = absl::CEscape({line.text, line.size});
    addBytes(&sum, escaped.data(), escaped.size());
    if (!absl::CUnescape(escaped, &plain))
      return 0;
    addBytes(&sum, plain.data(), plain.size());
  }
  return sum.value;
}
