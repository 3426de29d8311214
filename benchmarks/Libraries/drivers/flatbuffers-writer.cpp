// Writes a vector of the text's lines as JSON, from a FlexBuffer.

#include "driver.h"
#include <flatbuffers/flexbuffers.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static std::vector<uint8_t> buffer;
  if (isThorough) {
    flexbuffers::Builder builder;
    builder.Vector([&] {
      for (Line line = {text, text + size}; readLine(&line);)
        builder.String(line.text, line.size);
    });
    builder.Finish();
    buffer = builder.GetBuffer();
  }
  Checksum sum = {1, isThorough};
  std::string out;
  flexbuffers::GetRoot(buffer).ToString(true, true, out);
  addBytes(&sum, out.data(), out.size());
  return sum.value;
}
