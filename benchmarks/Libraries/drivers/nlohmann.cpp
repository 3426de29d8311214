// Parses a document into a tree.

#include "driver.h"
#include <nlohmann/json.hpp>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  auto tree = nlohmann::json::parse(text, text + size, nullptr,
                                    /*allow_exceptions=*/false);
  if (isThorough)
    addString(&sum, tree.dump().c_str());
  return tree.is_discarded() ? 0 : sum.value;
}
