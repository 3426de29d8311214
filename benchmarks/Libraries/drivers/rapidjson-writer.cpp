// Writes a tree as compact JSON.

#include "driver.h"
#include <rapidjson/document.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static rapidjson::Document tree;
  if (isThorough && tree.Parse(text).HasParseError())
    return 0;
  Checksum sum = {1, isThorough};
  rapidjson::StringBuffer out;
  rapidjson::Writer<rapidjson::StringBuffer> writer(out);
  tree.Accept(writer);
  addBytes(&sum, out.GetString(), out.GetSize());
  return sum.value;
}
