// Writes an array of the text's lines as JSON.

#include "driver.h"
#include <json/writer.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static Json::Value lines;
  if (isThorough) {
    lines.clear();
    for (Line line = {text, text + size}; readLine(&line);)
      lines.append(Json::Value(line.text, line.text + line.size));
  }
  Checksum sum = {1, isThorough};
  std::string out = Json::FastWriter().write(lines);
  addBytes(&sum, out.data(), out.size());
  return sum.value;
}
