// Converts the text from UTF-8 to UCS-4, and back.

#include "driver.h"
#include <kcutil.h>
#include <memory>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  std::unique_ptr<uint32_t[]> wide(new uint32_t[size]);
  std::unique_ptr<char[]> narrow(new char[size + 1]);
  size_t count;
  kyotocabinet::strutftoucs(text, size, wide.get(), &count);
  addBytes(&sum, wide.get(), count * sizeof(uint32_t));
  size = kyotocabinet::strucstoutf(wide.get(), count, narrow.get());
  addBytes(&sum, narrow.get(), size);
  return sum.value;
}
