// Writes each line as the text of an element, with the streaming printer.

#include "driver.h"
#include <string>
#include <tinyxml2.h>
#include <vector>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static std::vector<std::string> lines;
  if (isThorough) {
    lines.clear();
    for (Line line = {text, text + size}; readLine(&line);)
      lines.emplace_back(line.text, line.size);
  }
  Checksum sum = {1, isThorough};
  tinyxml2::XMLPrinter printer(nullptr, /*compact=*/true);
  printer.OpenElement("text");
  for (const std::string &line : lines) {
    printer.OpenElement("line");
    printer.PushText(line.c_str());
    printer.CloseElement();
  }
  printer.CloseElement();
  addBytes(&sum, printer.CStr(), printer.CStrSize());
  return sum.value;
}
