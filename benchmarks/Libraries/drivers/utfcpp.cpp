// Converts the text from UTF-8 to UTF-16 and back, with checks, as TagLib does
// with its strings.

#include "driver.h"
#include <checked.h>
#include <memory>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  std::unique_ptr<uint16_t[]> wide(new uint16_t[size]);
  std::unique_ptr<char[]> narrow(new char[size]);
  uint16_t *wideEnd = utf8::utf8to16(text, text + size, wide.get());
  addBytes(&sum, wide.get(), (wideEnd - wide.get()) * sizeof(uint16_t));
  char *narrowEnd = utf8::utf16to8(wide.get(), wideEnd, narrow.get());
  addBytes(&sum, narrow.get(), narrowEnd - narrow.get());
  return sum.value;
}
